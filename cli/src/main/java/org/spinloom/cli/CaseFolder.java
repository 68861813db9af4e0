package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Signal;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.formats.PoolsFile;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.pulseq.Pulseq;

/** A folder with {@code sequence.seq}, {@code phantom.phantom} or {@code spins.csv}, and perhaps {@code pools.yaml} and the right answer, {@code signal.csv}. */
record CaseFolder(
        String name,
        Sequence sequence,
        Phantom phantom,
        MrScanner scanner,
        @Nullable Signal signal) {
    static final String SEQUENCE = "sequence.seq";
    static final String POOLS = "pools.yaml";
    private static final String SPINS = "spins.csv";
    private static final String PHANTOM = "phantom.phantom";

    /** Checks all folders before the first is run. Plain files, which a shell's * brings along, are passed over. */
    static List<Path> among(List<Path> paths, Terminal terminal) throws IOException {
        List<Path> folders = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (Path path : paths) {
            if (Files.isRegularFile(path)) {
                skipped.add(path + " is not a folder, and is skipped");
            } else if (Files.isRegularFile(path.resolve(SEQUENCE))
                    && Stream.of(PHANTOM, SPINS, POOLS).map(path::resolve).anyMatch(Files::isRegularFile)) {
                folders.add(path);
            } else {
                throw new IOException(path + ": is not a folder with " + SEQUENCE + " and " + PHANTOM);
            }
        }
        if (folders.isEmpty() && !paths.isEmpty()) {
            throw new IOException(paths.getFirst() + ": is not a folder with " + SEQUENCE + " and " + PHANTOM);
        }
        terminal.warn(skipped);
        return folders;
    }

    /** Returns whether a folder has pools but no spins, and so stands for a Z-spectrum. */
    static boolean isSpectrum(Path folder) {
        return Stream.of(PHANTOM, SPINS).map(folder::resolve).noneMatch(Files::exists);
    }

    static String nameOf(Path folder) {
        return String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    }

    static CaseFolder read(Path folder) throws IOException {
        if (isSpectrum(folder)) {
            throw new IOException(
                    folder + ": is a Z-spectrum, with no " + PHANTOM + " or " + SPINS + "; zspectrum and bench run it");
        }
        Sequence sequence = Pulseq.read(folder.resolve(SEQUENCE));
        Path answer = folder.resolve("signal.csv");
        Signal signal = Files.exists(answer) ? CsvFiles.readSignal(answer) : null;
        if (signal != null && signal.samples() != sequence.adcSamples()) {
            throw new IOException(
                    answer + ": has " + signal.samples() + " samples, but the sequence has " + sequence.adcSamples());
        }
        PoolsFile pools = Files.exists(folder.resolve(POOLS)) ? PoolsFile.read(folder.resolve(POOLS)) : null;
        MrScanner scanner = pools == null ? MrScanner.standard() : pools.scanner();
        Phantom phantom =
                PhantomFiles.read(folder.resolve(Files.exists(folder.resolve(PHANTOM)) ? PHANTOM : SPINS), scanner);
        return new CaseFolder(
                nameOf(folder), sequence, pools == null ? phantom : pools.applyTo(phantom), scanner, signal);
    }
}

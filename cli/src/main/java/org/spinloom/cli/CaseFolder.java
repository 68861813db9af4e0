package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.core.Signal;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.pulseq.Pulseq;

/** A folder with {@code sequence.seq}, {@code phantom.phantom} and perhaps the right answer, {@code signal.csv}. */
record CaseFolder(
        String name,
        Sequence sequence,
        Phantom phantom,
        @Nullable Signal signal) {
    private static final String SEQUENCE = "sequence.seq";
    private static final String PHANTOM = "phantom.phantom";

    /** Checks all folders before the first is run. Plain files, which a shell's * brings along, are passed over. */
    static List<Path> among(List<Path> paths, Terminal terminal) throws IOException {
        List<Path> folders = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (Path path : paths) {
            if (Files.isRegularFile(path)) {
                skipped.add(path + " is not a folder, and is skipped");
            } else if (Files.isRegularFile(path.resolve(SEQUENCE)) && Files.isRegularFile(path.resolve(PHANTOM))) {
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

    static CaseFolder read(Path folder) throws IOException {
        Sequence sequence = Pulseq.read(folder.resolve(SEQUENCE));
        Path answer = folder.resolve("signal.csv");
        Signal signal = Files.exists(answer) ? CsvFiles.readSignal(answer) : null;
        if (signal != null && signal.samples() != sequence.adcSamples()) {
            throw new IOException(
                    answer + ": has " + signal.samples() + " samples, but the sequence has " + sequence.adcSamples());
        }
        String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
        return new CaseFolder(name, sequence, PhantomFiles.read(folder.resolve(PHANTOM)), signal);
    }
}

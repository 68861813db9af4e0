package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.formats.internal.OutputFiles;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Sequences;
import org.spinloom.sequences.pulseq.Pulseq;
import org.spinloom.sequences.pulseq.PulseqFile;

/** Resolves the names on a command line. A file comes before a built-in of the same name. */
final class Inputs {
    private static final Map<String, Supplier<Sequence>> SEQUENCES = Map.of("epi", Sequences::epi);
    private static final Map<String, Supplier<Phantom>> PHANTOMS = Map.of("brain2d", Phantoms::brain2d);

    private Inputs() {}

    private static boolean isFile(String name) {
        return Files.exists(Path.of(name)) && !Files.isDirectory(Path.of(name));
    }

    private static IOException notFound(String name, String kind, Set<String> builtIn) {
        return new IOException(name + (Files.isDirectory(Path.of(name)) ? ": is a folder" : ": no such file")
                + ", and no built-in " + kind + " has that name (there is " + String.join(", ", new TreeSet<>(builtIn))
                + ")");
    }

    static PulseqFile sequence(String name) throws IOException {
        if (isFile(name)) {
            if (PhantomFiles.recognises(Path.of(name))) {
                throw new IOException(name + ": is an HDF5 file, such as a phantom, and not a Pulseq sequence");
            }
            return Pulseq.readFile(Path.of(name));
        }
        Supplier<Sequence> builtIn = SEQUENCES.get(name);
        if (builtIn == null) {
            throw notFound(name, "sequence", SEQUENCES.keySet());
        }
        return new PulseqFile(builtIn.get(), "built-in", PulseqFile.Signature.ABSENT);
    }

    static Phantom phantom(String name) throws IOException {
        if (isFile(name)) {
            return PhantomFiles.read(Path.of(name));
        }
        Supplier<Phantom> builtIn = PHANTOMS.get(name);
        if (builtIn == null) {
            throw notFound(name, "phantom", PHANTOMS.keySet());
        }
        return builtIn.get();
    }

    static boolean isPhantom(String name) throws IOException {
        return name.endsWith(".phantom")
                || (isFile(name) ? PhantomFiles.recognises(Path.of(name)) : PHANTOMS.containsKey(name));
    }

    /** Checks an output's format and that it can be written, before any long work. */
    static void requireCsvOutput(Path file) throws IOException {
        if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".csv")) {
            throw new IOException(file + ": the extension picks the output's format, and must be .csv");
        }
        OutputFiles.requireWritable(file);
    }
}

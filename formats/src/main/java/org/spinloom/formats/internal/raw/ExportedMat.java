package org.spinloom.formats.internal.raw;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.spinloom.common.internal.files.FileKinds;
import org.spinloom.common.internal.files.OutputFiles;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sink;
import us.hebi.matlab.mat.types.Sinks;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;

/** Reads single variables of the MAT-files that Spinloom writes. */
public final class ExportedMat {
    private static final int VERSION = 1;

    private ExportedMat() {}

    /** Returns whether a file is one of ours, and has a variable. */
    public static boolean has(Path file, String variable) throws IOException {
        return FileKinds.start(file).startsWith("MATLAB 5")
                && entries(file, List.of("format_version")).size() == 1
                && entries(file, List.of(variable)).size() == 1;
    }

    /** Returns some variables, in the order of their names. */
    public static List<Array> read(Path file, String... names) throws IOException {
        Map<String, Array> found = entries(
                file,
                Stream.concat(Stream.of(names), Stream.of("format_version")).toList());
        if (!(found.get("format_version") instanceof Matrix version)
                || !found.keySet().containsAll(List.of(names))) {
            throw new IOException(file + ": needs the variables " + String.join(", ", names) + " and format_version");
        }
        if (version.getDouble(0) > VERSION) {
            throw new IOException(file + ": was written by a later version of Spinloom");
        }
        return Stream.of(names)
                .map(name -> Objects.requireNonNull(found.get(name)))
                .toList();
    }

    private static Map<String, Array> entries(Path file, List<String> names) throws IOException {
        try (Source source = Sources.openFile(file.toFile())) {
            Map<String, Array> found = new HashMap<>();
            Mat5.newReader(source)
                    .setEntryFilter(header -> names.contains(header.getName()))
                    .readMat()
                    .getEntries()
                    .forEach(entry -> found.put(entry.getName(), entry.getValue()));
            return found;
        } catch (IOException | RuntimeException e) {
            throw new IOException(file + ": the file is cut off or damaged", e);
        }
    }

    public static void write(MatFile mat, Path file) throws IOException {
        OutputFiles.write(file, draft -> {
            try (Sink sink = Sinks.newStreamingFile(draft.toFile())) {
                mat.writeTo(sink);
            }
        });
    }
}

package org.spinloom.sequences;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Things outside the repository that some tests need. A missing one skips the test, or fails it in CI. */
public final class Prerequisites {
    private Prerequisites() {}

    public static void require(boolean present, String whatIsMissing) {
        if (!present) {
            if (Boolean.getBoolean("spinloom.strict")) {
                fail(whatIsMissing);
            }
            System.err.println("Skipped: " + whatIsMissing);
            abort(whatIsMissing);
        }
    }

    public static boolean isInstalled(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .anyMatch(place -> Files.isExecutable(Path.of(place, program)));
    }

    /** Returns a file or folder of the reference data. */
    public static Path referenceData(String relative) {
        Path path = Path.of(System.getProperty("spinloom.shared", "../../shared"), relative)
                .normalize();
        require(Files.exists(path), "no reference data at " + path);
        return path;
    }

    /** Lists a folder of the reference data in order. */
    public static List<Path> referenceFiles(String folder) {
        try (Stream<Path> files = Files.list(referenceData(folder))) {
            return files.sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

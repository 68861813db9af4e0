package org.spinloom.gpu.internal.worker;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Removes a worker's private folder. Whichever of host and worker outlives the other does it. */
public final class Folders {
    private Folders() {}

    public static void remove(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.sorted(Comparator.reverseOrder())
                    .forEach(path -> path.toFile().delete());
        } catch (IOException | UncheckedIOException _) {
            // The other side was quicker, or the system will clear its temporary folder.
        }
    }
}

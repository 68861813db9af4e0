package org.spinloom.core.internal.checkpoint;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.spinloom.core.Simulation;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.SimulationJobs;

/** What other work that resumes in a folder shares with checkpoints. */
public final class Resumable {
    private Resumable() {}

    /** Returns a text that only simulations with the same sequence, spins, motions and scanner have. */
    public static String identity(Simulation simulation) {
        return HexFormat.of()
                .formatHex(InputDigest.of(
                        SimulationJobs.of(simulation), false, null, List.of(), new Monitor(_ -> {}, () -> false)));
    }

    /** Returns a text that only files with the same content have. */
    public static String identity(Path file) throws IOException {
        return HexFormat.of()
                .formatHex(new Digest().bytes(Files.readAllBytes(file)).finish());
    }

    /** Makes a folder if need be, and keeps other runs out of it until the result is closed. */
    public static Closeable lock(Path folder) throws IOException {
        return FolderLock.take(folder, new Monitor(_ -> {}, () -> false))::close;
    }
}

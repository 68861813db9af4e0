package org.spinloom.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.spinloom.core.internal.cpu.KernelWarmUp;

/** The short run from which the launcher has Java make its class archive. It leaves its files in the folder given. */
final class Training {
    private Training() {}

    static void main(String[] args) {
        KernelWarmUp.start();
        PrintWriter log = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        String sequence = Path.of(args[0], "training.seq").toString();
        String phantom = Path.of(args[0], "training.phantom").toString();
        Main.run(log, log, "convert", "epi", sequence);
        Main.run(log, log, "convert", "brain2d", phantom, "--voxel", "0.002");
        Main.run(
                log,
                log,
                "simulate",
                "--sequence",
                sequence,
                "--phantom",
                phantom,
                "--out",
                Path.of(args[0], "training.csv").toString());
    }
}

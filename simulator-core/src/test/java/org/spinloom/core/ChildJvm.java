package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The outcome of running a main class of the tests in a fresh JVM. */
public record ChildJvm(int status, String out, String err) {
    public static final String VECTORS = "--add-modules=jdk.incubator.vector";

    public static ProcessBuilder command(List<String> flags, Class<?> main, String... args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(flags);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(args));
        return new ProcessBuilder(command);
    }

    public static ChildJvm run(List<String> flags, Map<String, String> environment, Class<?> main, String... args)
            throws IOException, InterruptedException {
        Path out = Files.createTempFile("spinloom", ".out");
        Path err = Files.createTempFile("spinloom", ".err");
        ProcessBuilder builder =
                command(flags, main, args).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("the child JVM ends")
                    .isTrue();
            return new ChildJvm(process.exitValue(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
            Files.delete(out);
            Files.delete(err);
        }
    }
}

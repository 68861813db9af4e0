package org.spinloom.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import jdk.jshell.tool.JavaShellToolBuilder;
import picocli.CommandLine.Command;

@Command(name = "shell", description = "Opens JShell with the whole library imported.")
final class ShellCommand extends Subcommand implements Callable<Integer> {
    @Override
    public Integer call() throws Exception {
        Path startup = Files.createTempFile("spinloom-", ".jsh");
        try {
            Files.write(startup, Scripts.IMPORTS);
            // Running snippets in this JVM gives them its flags, the Vector API among them.
            return JavaShellToolBuilder.builder()
                    .start(
                            "--execution",
                            "local",
                            "--class-path",
                            Scripts.classPath(),
                            "--startup",
                            startup.toString());
        } finally {
            Files.deleteIfExists(startup);
        }
    }
}

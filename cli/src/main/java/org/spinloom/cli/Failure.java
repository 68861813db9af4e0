package org.spinloom.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import org.spinloom.core.BackendException;
import org.spinloom.core.VerificationException;
import picocli.CommandLine.ParameterException;

/** What went wrong in a command, as one message and an exit status. */
record Failure(int status, String message, boolean ofAFile) {
    static Failure of(Throwable failure) {
        boolean scripted = failure instanceof RunCommand.Failure;
        Throwable e = failure;
        while ((e instanceof UncheckedIOException || e instanceof RunCommand.Failure) && e.getCause() != null) {
            e = e.getCause();
        }
        int status = Main.BAD_INPUT;
        String message = switch (e) {
            case ParameterException usage ->
                usage.getMessage() + " (see "
                        + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help)";
            case NoSuchFileException missing -> missing.getFile() + ": no such file";
            case AccessDeniedException denied -> denied.getFile() + ": permission denied";
            case IOException _, IllegalArgumentException _ -> String.valueOf(e.getMessage());
            case OutOfMemoryError _ ->
                "the input needs more than the " + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MB that Java may use; allow more with, for example, SPINLOOM_JAVA_OPTS=-Xmx32g";
            case NoClassDefFoundError _
            when Boolean.getBoolean("spinloom.headless") ->
                "this package is for compute nodes, and has no viewer and no shell; use the full one";
            case VerificationException _ -> {
                status = Main.FAULT;
                yield String.valueOf(e.getMessage());
            }
            case BackendException _ -> {
                status = Main.FAILED;
                yield String.valueOf(e.getMessage());
            }
            case Throwable _
            when scripted -> {
                status = Main.FAULT;
                yield "the script threw " + e;
            }
            default -> {
                status = Main.FAILED;
                yield "internal error: " + e + "; set SPINLOOM_DEBUG=1 for the stack trace, and please report it";
            }
        };

        return new Failure(status, message + (scripted ? failure.getMessage() : ""), e instanceof IOException);
    }
}

package org.spinloom.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import java.util.List;
import java.util.Locale;
import org.spinloom.common.internal.numbers.Decimals;
import picocli.CommandLine.Model.CommandSpec;

/** A command's output: results go to standard output, and warnings to standard error. */
final class Terminal {
    private final CommandSpec spec;

    Terminal(CommandSpec spec) {
        this.spec = spec;
    }

    /** Keeps text from files from steering the terminal. */
    static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n]]", "?");
    }

    /** Formats a number with up to four significant digits. */
    static String brief(double value) {
        return Decimals.rounded(value, 4);
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    void line(String text) {
        spec.commandLine().getOut().println(printable(text));
    }

    /** Prints one row of a two-column summary. */
    void row(String label, String text) {
        line(String.format(Locale.ROOT, "%-14s %s", label, text));
    }

    void json(JsonElement value) {
        spec.commandLine()
                .getOut()
                .println(new GsonBuilder()
                        .setPrettyPrinting()
                        .serializeNulls()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(value));
    }

    void warn(List<String> warnings) {
        Caller.current()
                .ifPresentOrElse(
                        caller -> caller.warnings.addAll(warnings),
                        () -> warnings.forEach(
                                warning -> spec.commandLine().getErr().println("warning: " + printable(warning))));
    }

    void progress(String line) {
        spec.commandLine().getErr().println(printable(line));
    }
}

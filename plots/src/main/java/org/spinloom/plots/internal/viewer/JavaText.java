package org.spinloom.plots.internal.viewer;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;

/** Users' text in the source of a script. */
final class JavaText {
    private JavaText() {}

    /** Quotes text, in ASCII. Control characters are octal, since Java reads a Unicode escape as the character itself. */
    static String literal(String text) {
        return text.chars()
                .mapToObj(c -> c == '"' || c == '\\'
                        ? "\\" + (char) c
                        : c < ' '
                                ? String.format(Locale.ROOT, "\\%03o", c)
                                : c > '~' ? String.format(Locale.ROOT, "\\u%04x", c) : String.valueOf((char) c))
                .collect(Collectors.joining("", "\"", "\""));
    }

    static String path(String file) {
        return "Path.of(" + literal(Path.of(file).toAbsolutePath().toString()) + ")";
    }
}

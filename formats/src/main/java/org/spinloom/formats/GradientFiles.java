package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.spinloom.common.internal.files.FileKinds;
import org.spinloom.common.internal.files.TextFiles;
import org.spinloom.core.GradientNonlinearity;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.GradientResponse;

/** Reads what keeps gradients from being ideal: eddy currents, impulse responses and coefficient files. */
public final class GradientFiles {
    private static final long LARGEST_COEFFICIENT_FILE = 10_000_000;
    private static final String NUMBER = "([+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?)";
    private static final Pattern RADIUS = Pattern.compile("(?i)\\s*" + NUMBER + "\\s*(m|cm|mm)\\s*=\\s*R0\\b.*");
    private static final Pattern COEFFICIENT =
            Pattern.compile("(?i)\\s*(?:\\d+\\s+)?([AB])\\s*\\(\\s*(\\d{1,3})\\s*,\\s*(\\d{1,3})\\s*\\)\\s*" + NUMBER
                    + "\\s+([xyz])(?:\\s.*)?");

    /** Such a line is meant as a coefficient or a radius, and is no free text. */
    private static final Pattern MEANT =
            Pattern.compile("(?i)\\s*(?:(?:\\d+\\s+)?[AB]\\s*\\(\\s*[+-]?\\d|[\\d.,]+\\s*\\w*\\s*=\\s*R0\\b).*");

    private GradientFiles() {}

    /**
     * Returns a response with the eddy currents of a table, whose columns are {@code from}, {@code to}, {@code amplitude} and {@code tau (s)}.
     *
     * @throws FormatException if the table is not valid
     */
    public static GradientResponse readEddyCurrents(Path table, GradientResponse response) throws IOException {
        return EddyTable.read(table, response);
    }

    /**
     * Returns a response with the impulse response of a table: taps in the columns {@code t (s)}, {@code x}, {@code y} and {@code z}, or a
     * transfer function over evenly spaced {@code f (Hz)}, with {@code x re} and {@code x im} or {@code x abs} and {@code x phase} and so on.
     *
     * @throws FormatException if the table is not valid, or an axis's response does not add up to about 1
     */
    public static GradientResponse readImpulseResponse(Path table, GradientResponse response) throws IOException {
        return ResponseTable.read(table, response);
    }

    /**
     * Reads a vendor's {@code .grad} file: one line such as {@code 0.25 m = R0}, and lines such as {@code 101 A( 3, 1) 0.01 x}.
     *
     * @throws FormatException if it has no R0 or no coefficient, or one that cannot be read
     */
    public static GradientNonlinearity readNonlinearity(Path file) throws IOException {
        if (Files.isDirectory(file)
                || Files.size(file) > LARGEST_COEFFICIENT_FILE
                || FileKinds.ofContent(file).isPresent()) {
            throw new FormatException(file.toString(), "is not a text file of a gradient coil's coefficients");
        }
        return ofLines(
                file.toString(),
                TextFiles.decode(Files.readAllBytes(file)).lines().toList());
    }

    static GradientNonlinearity ofLines(String file, List<String> lines) throws FormatException {
        GradientNonlinearity coil = linearCoil(file, lines);
        Set<String> seen = new HashSet<>();
        for (int line = 1; line <= lines.size(); line++) {
            Matcher parts = COEFFICIENT.matcher(lines.get(line - 1));
            if (parts.matches()) {
                coil = with(coil, parts, seen, file + ":" + line);
            } else if (MEANT.matcher(lines.get(line - 1)).matches()
                    && !RADIUS.matcher(lines.get(line - 1)).matches()) {
                throw new FormatException(
                        file + ":" + line, "cannot be read; a coefficient is written as 101 A( 3, 1) 0.01 x");
            }
        }
        if (seen.isEmpty()) {
            throw new FormatException(file, "has no coefficient, such as 101 A( 3, 1) 0.01 x");
        }
        return coil;
    }

    private static GradientNonlinearity linearCoil(String file, List<String> lines) throws FormatException {
        List<Integer> found = IntStream.range(0, lines.size())
                .filter(i -> RADIUS.matcher(lines.get(i)).matches())
                .boxed()
                .toList();
        if (found.size() != 1) {
            throw found.isEmpty()
                    ? new FormatException(file, "has no line that gives R0, such as 0.25 m = R0")
                    : new FormatException(file + ":" + (found.get(1) + 1), "gives R0 a second time");
        }
        MatchResult parts = RADIUS.matcher(lines.get(found.getFirst()))
                .results()
                .findFirst()
                .orElseThrow();
        try {
            return GradientNonlinearity.ofRadius(Double.parseDouble(parts.group(1))
                    / (parts.group(2).equalsIgnoreCase("mm")
                            ? 1000
                            : parts.group(2).equalsIgnoreCase("cm") ? 100 : 1));
        } catch (IllegalArgumentException e) {
            throw new FormatException(file + ":" + (found.getFirst() + 1), String.valueOf(e.getMessage()), e);
        }
    }

    private static GradientNonlinearity with(
            GradientNonlinearity coil, MatchResult parts, Set<String> seen, String place) throws FormatException {
        boolean ofCosine = parts.group(1).equalsIgnoreCase("A");
        int n = Integer.parseInt(parts.group(2));
        int m = Integer.parseInt(parts.group(3));
        double value = Double.parseDouble(parts.group(4));
        Axis axis = Axis.valueOf(parts.group(5).toUpperCase(Locale.ROOT));
        if (!seen.add(ofCosine + " " + n + " " + m + " " + axis)) {
            throw new FormatException(place, "this coefficient occurs twice");
        }
        try {
            return coil.with(axis, n, m, ofCosine ? value : 0, ofCosine ? 0 : value);
        } catch (IllegalArgumentException e) {
            throw new FormatException(place, String.valueOf(e.getMessage()), e);
        }
    }
}

package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.internal.TextFiles;

/**
 * A small table as people save it: with commas, semicolons, tabs, bars or spaces; with quotes, comments, empty rows and
 * a title; with a header or none. Unless commas separate the fields, a comma may be the decimal mark.
 */
final class TextTable {
    private static final long MAX_BYTES = 200_000_000;
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
    private static final Pattern SPACES = Pattern.compile("[\\s\\u00a0]+");
    private static final Pattern COMMENT = Pattern.compile("^\\s*(#|%|//)+");

    /** One line's fields. */
    record Row(int line, List<String> fields) {}

    /** A header's field, in lower case and without spaces, brackets or dashes. A unit may follow the name. */
    record Heading(String text) {
        static Heading of(String field) {
            return new Heading(
                    field.toLowerCase(Locale.ROOT).replace("°", "deg").replaceAll("[\\s\\u00a0()\\[\\]_:.-]", ""));
        }

        /** Returns the unit, perhaps "", if this is one of the names followed by one of the units or by nothing. */
        Optional<String> unit(List<String> names, Set<String> units) {
            return names.stream()
                    .filter(text::startsWith)
                    .map(name -> text.substring(name.length()))
                    .filter(rest -> rest.isEmpty() || units.contains(rest))
                    .findFirst();
        }
    }

    final Path file;
    final List<Row> rows = new ArrayList<>();

    /** The last line of words before the first row of numbers, if there is one. */
    final @Nullable Row header;

    TextTable(Path file) throws IOException {
        this.file = file;
        if (Files.isDirectory(file) || Files.size(file) > MAX_BYTES) {
            throw new FormatException(
                    file.toString(), "is a folder, or larger than the limit of " + MAX_BYTES + " bytes");
        }
        List<String> lines = TextFiles.decode(Files.readAllBytes(file)).lines().toList();
        String sample = lines.reversed().stream()
                .filter(line -> !COMMENT.matcher(line).find()
                        && line.chars().filter(Character::isDigit).count() > 2)
                .findFirst()
                .orElse("");
        char separator = separator(sample.replaceAll("\"[^\"]*\"", "\"\""));
        Row words = null;
        for (int i = 0; i < lines.size(); i++) {
            Matcher comment = COMMENT.matcher(lines.get(i));
            boolean commented = comment.find();
            Row row = new Row(i + 1, split(lines.get(i).substring(commented ? comment.end() : 0), separator));
            boolean numbers = row.fields.stream()
                            .filter(field -> !Double.isNaN(decimal(field)))
                            .count()
                    >= 2;
            if (!commented && !row.fields.isEmpty() && (numbers || !rows.isEmpty())) {
                rows.add(row);
            } else if (rows.isEmpty()
                    && !numbers
                    && row.fields.size() > 1
                    && (!commented || words == null || row.fields.size() >= words.fields.size())) {
                // A comment is a header only if the row below has as many fields.
                words = commented && !fitsBelow(row, lines, separator) ? words : row;
            }
        }
        if (rows.isEmpty()) {
            throw new FormatException(file.toString(), "has no rows of numbers");
        }
        header = words != null
                        && 2 * words.fields.size() > rows.getFirst().fields.size()
                ? words
                : null;
    }

    private static boolean fitsBelow(Row row, List<String> lines, char separator) {
        return row.line < lines.size() && split(lines.get(row.line), separator).size() == row.fields.size();
    }

    private static char separator(String line) {
        for (char candidate : new char[] {';', '\t', '|'}) {
            if (line.strip().indexOf(candidate) >= 0) {
                return candidate;
            }
        }
        // In "0,5 1,25" the commas are decimal marks, and in "0, 5, 1" or "0,5,1" they separate.
        boolean marks = SPACES.splitAsStream(line.strip())
                .allMatch(field -> field.indexOf(',') < 0 || !Double.isNaN(decimal(field)));
        return line.indexOf(',') >= 0 && !marks ? ',' : ' ';
    }

    private static List<String> split(String line, char separator) {
        List<String> fields = new ArrayList<>();
        StringBuilder field = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i <= line.length(); i++) {
            char c = i == line.length()
                    ? separator
                    : line.charAt(i) == '\u00a0' || (separator == ' ' && line.charAt(i) == '\t') ? ' ' : line.charAt(i);
            if (c == '"') {
                quoted = !quoted;
            } else if (c != separator || (quoted && i < line.length())) {
                field.append(c);
            } else if (separator == ' ' && !fields.isEmpty() && (field.indexOf("(") == 0 || field.indexOf("[") == 0)) {
                fields.add(fields.removeLast() + field);
                field.setLength(0);
            } else if (separator != ' ' || !field.isEmpty()) {
                fields.add(field.toString().strip());
                field.setLength(0);
            }
        }
        while (!fields.isEmpty() && fields.getLast().isEmpty()) {
            fields.removeLast();
        }
        return fields;
    }

    /** Parses a plain decimal with a point or a comma, or returns NaN. */
    static double decimal(String text) {
        String plain = text.replace(',', '.').replace('\u2212', '-');
        return DECIMAL.matcher(plain).matches() ? Double.parseDouble(plain) : Double.NaN;
    }

    /** Quotes a user's text, cut short and without control characters. */
    static String quote(String text) {
        return "\"" + (text.length() > 60 ? text.substring(0, 60) + "..." : text).replaceAll("\\p{C}", "?") + "\"";
    }

    double number(Row row, int column) throws FormatException {
        String field = column < row.fields.size() ? row.fields.get(column) : "";
        double value = decimal(field);
        if (!Double.isFinite(value)) {
            throw error(
                    row,
                    "column " + (column + 1) + " should be a number, but is "
                            + (field.isEmpty() ? "empty" : quote(field)));
        }
        return value;
    }

    /** Refuses a row with fields beyond the columns, which a stray separator or a decimal comma would cause. */
    void requireAtMost(Row row, int columns) throws FormatException {
        if (row.fields.size() > columns) {
            throw error(row, "has " + row.fields.size() + " fields, but the table has " + columns + " columns");
        }
    }

    FormatException error(Row row, String cause) {
        return new FormatException(file + ":" + row.line, cause);
    }
}

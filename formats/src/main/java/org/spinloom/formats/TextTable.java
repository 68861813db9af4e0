package org.spinloom.formats;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.FileKinds;
import org.spinloom.common.internal.files.TextFiles;
import org.spinloom.formats.TableText.Row;

/**
 * A table as people save it: with quotes, comments, empty rows and a title; with a header, perhaps over a row of units, or
 * with none. Unless commas separate the fields, a comma may be the decimal mark. Every table of Spinloom is read through it.
 */
final class TextTable {
    private static final long MAX_BYTES = 1_000_000_000;
    private static final int MOST_TITLE_LINES = 1000;
    private static final Pattern MISSING = Pattern.compile(TableText.SHEET_ERROR + "|(?i)[+-]?(nan|inf|infinity)|n/?a");
    private static final Pattern POOLS_FILE = Pattern.compile("(?i).+\\.ya?ml");
    private static final Pattern RULE = Pattern.compile("[-=:+]*");

    /** Takes a table's rows in order. */
    interface Rows {
        void accept(Row row) throws FormatException;
    }

    final Path file;

    /** The line that names the columns, joined with their units, if there is one. */
    final @Nullable Row header;

    private final TableText text;
    private final List<Quantity> quantities;
    private final int fewest;
    private final int words;

    /** The last line before the rows. */
    private final int headLines;

    private final int firstDataLine;

    /** A header names at least {@code fewest} of the quantities. Without one, the first row has that many numbers. */
    TextTable(Path file, List<Quantity> quantities, int fewest) throws IOException {
        this(file, quantities, fewest, 0);
    }

    /** The same for a table whose rows have so many {@code words} beside their numbers. */
    TextTable(Path file, List<Quantity> quantities, int fewest, int words) throws IOException {
        this.words = words;
        this.file = file;
        this.quantities = quantities;
        this.fewest = fewest;
        if (Files.isDirectory(file) || Files.size(file) > MAX_BYTES) {
            throw new FormatException(
                    file.toString(), "is a folder, or larger than the limit of " + MAX_BYTES + " bytes");
        }
        Optional<String> kind = FileKinds.ofContent(file);
        if (kind.isPresent()) {
            throw new FormatException(file.toString(), FileKinds.mismatch(kind.get(), "a table of text"));
        }
        text = new TableText(TextFiles.decode(Files.readAllBytes(file)));
        List<Row> opening = new ArrayList<>();
        visit(
                text.rows()
                        .takeWhile(row -> opening.isEmpty() || !isData(opening.getLast()))
                        .limit(MOST_TITLE_LINES),
                opening::add);
        Row first = opening.isEmpty() || !isData(opening.getLast()) ? null : opening.removeLast();
        List<String> lines = text.lines(first == null ? MOST_TITLE_LINES : first.line() - 1);
        firstDataLine = first == null ? Integer.MAX_VALUE : first.line();
        Row names = plainHeader(opening, first).orElse(lastNames(opening, lines));
        if (names == null && first == null) {
            throw new FormatException(file.toString(), "has no rows of numbers");
        }
        if (names != null) {
            Optional<Row> units = unitsBelow(names, opening, lines);
            header = units.isPresent() ? joined(names, units.get()) : names;
            headLines = units.orElse(names).line();
        } else {
            requireSureStart(opening, Objects.requireNonNull(first));
            boolean worded = !opening.isEmpty()
                    && opening.getLast().fields().size()
                            == Objects.requireNonNull(first).fields().size();
            header = worded ? opening.getLast() : null;
            headLines = Objects.requireNonNull(first).line() - 1;
        }
    }

    /** Returns the last line that names the rows' columns and is no comment. It comes before any comment that does. */
    private Optional<Row> plainHeader(List<Row> opening, @Nullable Row first) {
        return opening.reversed().stream()
                .filter(row ->
                        first != null && row.fields().size() >= first.fields().size())
                .filter(row -> !isUnits(row)
                        && row.fields().stream().filter(this::isName).count() >= fewest)
                .findFirst();
    }

    /** Without names, a title may be a row that was cut short, and the first row may be the numbers of the columns. */
    private void requireSureStart(List<Row> titles, Row first) throws FormatException {
        Row last = titles.isEmpty() ? null : titles.getLast();
        if (last != null && last.fields().stream().allMatch(TableNumbers::isNumber)) {
            throw error(
                    last,
                    "has " + last.fields().size() + " numbers, but the next row has "
                            + first.fields().size() + "; complete it, or start it with #");
        }
        int count = first.fields().size();
        if (last == null
                && count > 3
                && first.fields()
                        .equals(IntStream.range(0, count)
                                .mapToObj(String::valueOf)
                                .toList())) {
            throw error(
                    first,
                    "may be the numbers of the columns, as pandas writes them; replace it by their names, or if it is a row, put a header above it");
        }
    }

    /** Returns the first line above the rows, other than the header, that has a word which {@code sought} accepts. */
    Optional<Row> mention(Predicate<String> sought) {
        List<String> lines = text.lines(Math.min(firstDataLine - 1, MOST_TITLE_LINES));
        return IntStream.rangeClosed(1, lines.size())
                .filter(line -> header == null || line < header.line() || line > headLines)
                .mapToObj(line -> new Row(
                        line,
                        Stream.of(lines.get(line - 1).split("[\\s,;|=]+", -1))
                                .map(Quantity::plain)
                                .filter(sought)
                                .toList()))
                .filter(row -> !row.fields().isEmpty())
                .findFirst();
    }

    /** Missing values, and a file of pools that takes the place of some, count as numbers here, so that a first row of them is refused and not taken for a title. */
    private boolean isData(Row row) {
        long values = row.fields().stream()
                .filter(field -> TableNumbers.isNumber(field)
                        || MISSING.matcher(field).matches()
                        || POOLS_FILE.matcher(field).matches())
                .count();
        long filled = row.fields().stream().filter(field -> !field.isEmpty()).count();
        return values >= fewest ? 2 * values > filled - words : values == filled && row.width() >= fewest;
    }

    /** Finds the header among titles and comments. NumPy writes it as it is given, perhaps with another separator than the rows have. */
    private @Nullable Row lastNames(List<Row> opening, List<String> lines) {
        for (int line = lines.size(); line >= 1; line--) {
            int number = line;
            Optional<Row> names = Stream.concat(
                            opening.stream().filter(row -> row.line() == number),
                            Stream.concat(Stream.of(text.separator), TableText.SEPARATORS.stream())
                                    .map(each -> new Row(number, TableText.fields(lines.get(number - 1), each))))
                    .filter(row -> row.fields().stream().filter(this::isName).count() >= fewest
                            && !isUnits(row)
                            && row.fields().stream().filter(this::isName).count() * 2 > words(row, opening))
                    .findFirst();
            if (names.isPresent()) {
                return names.get();
            }
        }
        return null;
    }

    /** Returns the size of a line that was not cut as the rows are. Prose that mentions a few names is no header. */
    private static int words(Row row, List<Row> opening) {
        return opening.contains(row) ? 0 : Math.min(row.fields().size(), 11);
    }

    private boolean isName(String field) {
        return quantities.stream().anyMatch(quantity -> quantity.unitIn(field).isPresent() || quantity.begins(field));
    }

    private boolean isUnits(Row row) {
        List<String> filled = row.fields().stream()
                .map(Quantity::plain)
                .filter(unit -> !unit.isEmpty())
                .toList();
        long known = filled.stream()
                .filter(unit -> quantities.stream()
                        .anyMatch(quantity -> quantity.units().containsKey(unit)))
                .count();
        return known > 0 && 2 * known >= filled.size();
    }

    /** The next line holds units if it has no number, or if it is a comment that is mostly units. */
    private Optional<Row> unitsBelow(Row names, List<Row> opening, List<String> lines) {
        Optional<Row> next = opening.stream()
                .filter(row -> row.line() > names.line() && !isRule(row))
                .findFirst();
        Optional<Row> commented = IntStream.range(
                        names.line(), next.map(row -> row.line() - 1).orElse(lines.size()))
                .boxed()
                .flatMap(index -> Stream.concat(Stream.of(text.separator), TableText.SEPARATORS.stream())
                        .map(each -> new Row(index + 1, TableText.fields(lines.get(index), each))))
                .filter(row -> row.fields().size() > 1 && isUnits(row))
                .findFirst();
        return commented.or(
                () -> next.filter(row -> isUnits(row) || row.fields().stream().noneMatch(TableNumbers::isNumber)));
    }

    private Row joined(Row names, Row units) throws FormatException {
        int count = names.fields().size();
        if (units.fields().size() > count
                || (text.separator == ' ' && units.fields().size() != count)) {
            throw error(units, "has " + units.fields().size() + " units, but the header has " + count + " names");
        }
        return new Row(
                names.line(),
                IntStream.range(0, count)
                        .mapToObj(i -> names.field(i)
                                + (Quantity.plain(units.field(i)).isEmpty() ? "" : " (" + units.field(i) + ")"))
                        .toList());
    }

    /** Among the rows, single dashes are missing values. */
    private boolean isRule(Row row) {
        return row.fields().stream().allMatch(RULE.asMatchPredicate())
                && (row.line() < firstDataLine || row.fields().stream().anyMatch(field -> field.length() > 1));
    }

    private void visit(Stream<Row> rows, Rows visitor) throws FormatException {
        int line = 0;
        try {
            for (Iterator<Row> each = rows.iterator(); each.hasNext(); ) {
                Row row = each.next();
                line = row.line();
                visitor.accept(row);
            }
        } catch (CsvParseException e) {
            throw new FormatException(
                    file + ":" + (line + 1), "from here on, a quote is not closed, or text follows its end", e);
        }
    }

    /** Goes through the rows. After a header, that is every line but comments and rules. */
    void forEachRow(Rows visitor) throws FormatException {
        visit(text.rows().filter(row -> row.line() > headLines && !isRule(row)), visitor);
    }

    /** Returns the rows of a small table, which must have some. */
    List<Row> rows() throws FormatException {
        List<Row> rows = new ArrayList<>();
        forEachRow(rows::add);
        if (rows.isEmpty()) {
            throw new FormatException(file.toString(), "has no rows of numbers");
        }
        return rows;
    }

    /** Returns the columns under some names, after making sure that they are those of the rows. Others give a note. */
    TableColumns columns(Row names, Consumer<String> notes) throws FormatException {
        text.tightComments()
                .filter(row -> row.line() > headLines
                        && row.fields().size() == names.fields().size()
                        && isData(row))
                .findFirst()
                .ifPresent(
                        row -> notes.accept(
                                file + ":" + row.line()
                                        + ": looks like a row, but is skipped as a comment, as is any line that starts with #, % or //"));
        return new TableColumns(this, names, quantities, text.separator, notes);
    }

    /** Quotes a user's text, cut short and without control characters. */
    static String quote(String text) {
        return "\"" + (text.length() > 60 ? text.substring(0, 60) + "..." : text).replaceAll("\\p{C}", "?") + "\"";
    }

    double number(Row row, int column) throws FormatException {
        String field = row.field(column);
        double value = TableNumbers.decimal(field);
        if (!Double.isFinite(value)) {
            throw error(
                    row,
                    "column " + (column + 1) + " should be a number, but is "
                            + (field.isEmpty() ? "empty" : quote(field)));
        }
        return value;
    }

    /** Refuses numbers in some columns whose point or comma may separate thousands. */
    void requirePlainMarks(Collection<Integer> columns) throws FormatException {
        DecimalMarks marks = new DecimalMarks(text.separator);
        forEachRow(row -> columns.forEach(column -> marks.add(row, column)));
        Optional<DecimalMarks.Cell> doubtful = marks.doubtful();
        if (doubtful.isPresent()) {
            String number = doubtful.get().text();
            throw error(
                    doubtful.get().row(),
                    quote(number) + " is ambiguous: its " + (number.contains(",") ? "comma" : "point")
                            + " may be a decimal mark or separate thousands; write numbers without separators, and decimals with a point and"
                            + " other than three digits");
        }
    }

    FormatException error(Row row, String cause) {
        return new FormatException(file + ":" + row.line(), cause);
    }
}

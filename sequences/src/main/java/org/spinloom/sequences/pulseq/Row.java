package org.spinloom.sequences.pulseq;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The fields of one line, read from left to right. Every complaint names the file, the line and the column. */
final class Row {
    private final String file;
    private final int line;
    private final List<String> fields = new ArrayList<>();
    private int next;

    Row(String file, int line, String text, int from, int to) {
        this.file = file;
        this.line = line;
        for (int i = from; i < to; ) {
            int start = i;
            while (i < to && !isSpace(text.charAt(i))) {
                i++;
            }
            if (i > start) {
                fields.add(text.substring(start, i));
            } else {
                i++;
            }
        }
    }

    static boolean isSpace(char c) {
        return c == ' ' || c == '\u00a0' || Character.isWhitespace(c);
    }

    /** Quotes a user's text, cut short and without control characters. */
    static String quote(String text) {
        String shown = text.length() > 40 ? text.substring(0, 40) + "..." : text;
        return "\"" + shown.replaceAll("\\p{C}", "?") + "\"";
    }

    int line() {
        return line;
    }

    int size() {
        return fields.size();
    }

    boolean hasNext() {
        return next < fields.size();
    }

    boolean startsWith(String word) {
        return fields.getFirst().equals(word);
    }

    PulseqException error(String cause) {
        return new PulseqException(file, line, cause);
    }

    /** Checks that the row has one field for each of the column names, which spaces separate. */
    void expect(String columns) throws PulseqException {
        int count = 1;
        for (int i = 0; i < columns.length(); i++) {
            count += columns.charAt(i) == ' ' ? 1 : 0;
        }
        if (size() != count) {
            throw error("expected " + count + " fields (" + columns + "), but found " + size());
        }
    }

    String word(String column) throws PulseqException {
        if (!hasNext()) {
            throw error("the line ends before " + column);
        }
        return fields.get(next++);
    }

    String rest() {
        String rest = String.join(" ", fields.subList(next, fields.size()));
        next = fields.size();
        return rest;
    }

    double number(String column) throws PulseqException {
        String word = word(column);
        double value = parse(word);
        if (!Double.isFinite(value)) {
            throw error(column + " must be a finite decimal number, but is " + quote(word));
        }
        return value;
    }

    /** Parses a plain decimal, or returns NaN. Java alone would also take "1d", "0x1p3" and "Infinity". */
    static double parse(String word) {
        long digits = 0;
        boolean whole = !word.isEmpty() && word.length() < 16;
        for (int i = 0; i < word.length(); i++) {
            char c = word.charAt(i);
            if (c >= '0' && c <= '9') {
                digits = 10 * digits + (c - '0');
            } else if ("+-.eE".indexOf(c) >= 0) {
                whole = false;
            } else {
                return Double.NaN;
            }
        }
        try {
            return whole ? (double) digits : Double.parseDouble(word) + 0.0; // Adding 0 turns −0 into 0.
        } catch (NumberFormatException _) {
            return Double.NaN;
        }
    }

    double microseconds(String column) throws PulseqException {
        return number(column) / 1e6;
    }

    int integer(String column, int least) throws PulseqException {
        double value = number(column);
        if (value != Math.rint(value) || value < least || value > Integer.MAX_VALUE) {
            throw error(column + " must be a whole number from " + least + " to " + Integer.MAX_VALUE + ", but is "
                    + quote(fields.get(next - 1)));
        }
        return (int) value;
    }

    /** Reads the id that starts a row, which must be new to its table. */
    int newId(Map<Integer, ?> table) throws PulseqException {
        int id = integer("the id", 1);
        if (table.containsKey(id)) {
            throw error("id " + id + " is used twice");
        }
        return id;
    }

    <T> T lookUp(Map<Integer, T> table, int id, String kind) throws PulseqException {
        T found = table.get(id);
        if (found == null) {
            throw error(kind + " " + id + " is not defined" + (table.isEmpty() ? "; is the file cut off?" : ""));
        }
        return found;
    }

    /** Makes a model value, and blames this row if the model refuses it. */
    <T> T make(Supplier<T> maker) throws PulseqException {
        try {
            return maker.get();
        } catch (IllegalArgumentException e) {
            throw error(String.valueOf(e.getMessage()));
        }
    }
}

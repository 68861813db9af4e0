package org.spinloom.sequences.pulseq;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Shape;
import org.spinloom.sequences.internal.Gating;

/** The section {@code [EXTENSIONS]} and the tables that follow it. */
final class ExtensionTable {
    private static final int MAX_CHAIN = 1000;
    private static final Pattern SEPARATORS = Pattern.compile("[ ,]+");

    private interface RowReader {
        Extension read(Row row) throws PulseqException;
    }

    private static final Map<String, RowReader> READERS = Map.of(
            "TRIGGERS", ExtensionTable::trigger,
            "LABELSET", row -> label(row, true),
            "LABELINC", row -> label(row, false),
            "DELAYS", ExtensionTable::softDelay,
            "ROTATIONS", ExtensionTable::rotation,
            "RF_SHIMS", ExtensionTable::shim);

    private record Link(Row row, int type, int reference, int next) {}

    private final Map<Integer, Link> links = new HashMap<>();
    private final Map<Integer, Map<Integer, Extension>> tablesByType = new HashMap<>();
    private final Set<Integer> skippedTypes = new HashSet<>();
    private final Map<Integer, List<Extension>> chains = new HashMap<>();

    ExtensionTable(Sections sections, Header header) throws PulseqException {
        String required = header.definitions().getOrDefault("RequiredExtensions", "");
        for (String name : SEPARATORS.splitAsStream(required).toList()) {
            if (!name.isEmpty() && !READERS.containsKey(name)) {
                throw header.rowOf("RequiredExtensions")
                        .error("the file requires the extension " + Row.quote(name) + ", which is not supported");
            }
        }
        for (Sections.Section section : sections.extensionTables()) {
            readTable(sections, section);
        }
        for (Row row : sections.get("[EXTENSIONS]").rows()) {
            row.expect("id type reference next");
            links.put(
                    row.newId(links),
                    new Link(row, row.integer("the type", 1), row.integer("the reference", 0), row.integer("next", 0)));
        }
    }

    private void readTable(Sections sections, Sections.Section section) throws PulseqException {
        Row heading = section.heading();
        heading.expect("extension name type");
        heading.word("extension");
        String name = heading.word("the name");
        Map<Integer, Extension> table = new HashMap<>();
        int type = heading.newId(tablesByType);
        tablesByType.put(type, table);
        RowReader reader = READERS.get(name);
        if (reader == null) {
            skippedTypes.add(type);
            sections.warn(heading, "the extension " + Row.quote(name) + " is unknown, and is skipped");
            return;
        }
        boolean waits = false;
        for (Row row : section.rows()) {
            int id = row.newId(table);
            Extension extension = reader.read(row);
            table.put(id, extension);
            waits |= extension instanceof Extension.Trigger t && t.kind() == Extension.Trigger.Kind.WAIT;
        }
        if (waits) {
            sections.warn(heading, Gating.NO_WAITING);
        }
    }

    private static Extension trigger(Row row) throws PulseqException {
        row.expect("id kind channel delay duration");
        Extension.Trigger.Kind kind = switch (row.integer("the kind", 0)) {
            case 1 -> Extension.Trigger.Kind.OUTPUT;
            case 2 -> Extension.Trigger.Kind.WAIT;
            default -> throw row.error("a trigger's kind must be 1 (output) or 2 (wait)");
        };
        int channel = row.integer("the channel", 0);
        double delay = row.microseconds("the delay");
        double duration = row.microseconds("the duration");
        return row.make(() -> new Extension.Trigger(kind, channel, delay, duration));
    }

    private static Extension label(Row row, boolean set) throws PulseqException {
        row.expect("id value label");
        int value = row.integer("the value", Integer.MIN_VALUE);
        String name = row.word("the label");
        return set ? new Extension.LabelSet(name, value) : new Extension.LabelIncrement(name, value);
    }

    private static Extension softDelay(Row row) throws PulseqException {
        row.expect("id number offset factor hint");
        int number = row.integer("the number", 0);
        double offset = row.microseconds("the offset");
        double factor = row.number("the factor");
        String hint = row.word("the hint");
        return row.make(() -> new Extension.SoftDelay(number, hint, offset, factor));
    }

    private static Extension rotation(Row row) throws PulseqException {
        row.expect("id w x y z");
        double w = row.number("w");
        double x = row.number("x");
        double y = row.number("y");
        double z = row.number("z");
        return row.make(() -> new Extension.Rotation(w, x, y, z));
    }

    private static Extension shim(Row row) throws PulseqException {
        int channels = row.integer("the number of channels", 1);
        if (row.size() != 2 + 2L * channels) {
            throw row.error("a shim of " + channels + " channels needs " + (2 + 2L * channels) + " fields, but has "
                    + row.size());
        }
        double[] magnitudes = new double[channels];
        double[] phases = new double[channels];
        for (int channel = 0; channel < channels; channel++) {
            magnitudes[channel] = row.number("a magnitude");
            phases[channel] = row.number("a phase");
        }
        return new Extension.RfShim(Shape.of(magnitudes), Shape.of(phases));
    }

    /** Returns the known extensions in the chain that starts at {@code id}. */
    List<Extension> chain(Row user, int id) throws PulseqException {
        List<Extension> known = chains.get(id);
        if (known != null) {
            return known;
        }
        List<Extension> chain = new ArrayList<>();
        Row from = user;
        for (int next = id, length = 0; next != 0; length++) {
            Link link = from.lookUp(links, next, "extension");
            from = link.row;
            if (length == MAX_CHAIN) {
                throw from.error("this chain of extensions loops, or is longer than the limit of " + MAX_CHAIN);
            }
            if (!skippedTypes.contains(link.type)) {
                Map<Integer, Extension> table = from.lookUp(tablesByType, link.type, "extension type");
                chain.add(from.lookUp(table, link.reference, "in extension type " + link.type + ", row"));
            }
            next = link.next;
        }
        List<Extension> shared = List.copyOf(chain);
        chains.put(id, shared);
        return shared;
    }
}

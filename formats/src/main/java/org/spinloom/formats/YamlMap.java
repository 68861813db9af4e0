package org.spinloom.formats;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.FileKinds;
import org.spinloom.common.internal.files.TextFiles;
import org.spinloom.common.internal.numbers.Decimals;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.Tag;

/** A YAML file of nested maps and single values, which remembers where each key stood. No object is made from it. Immutable. */
final class YamlMap {
    private static final long MAX_BYTES = 1_000_000;
    private static final int DEEPEST = 3;
    private static final String DECIMAL = "[+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?";
    private static final Pattern NUMBER = Pattern.compile("\\s*(" + DECIMAL + ")\\s*(?:/\\s*(" + DECIMAL + ")\\s*)?");

    /** A single value if it has text, and otherwise a map. The line is 0 for a value that was set later. */
    private record Entry(int line, @Nullable String text) {}

    private final Path file;

    /** The whole file, by each key's path from the top. */
    private final Map<List<String>, Entry> entries;

    private final List<String> path;

    private YamlMap(Path file, Map<List<String>, Entry> entries, List<String> path) {
        this.file = file;
        this.entries = entries;
        this.path = path;
    }

    static YamlMap read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new FormatException(file.toString(), "is a folder");
        }
        Optional<String> kind = FileKinds.ofContent(file);
        if (kind.isPresent() || Files.size(file) > MAX_BYTES) {
            throw new FormatException(
                    file.toString(),
                    FileKinds.mismatch(kind.orElse("larger than " + MAX_BYTES + " bytes"), "a YAML file of pools"));
        }
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        YamlMap top = new YamlMap(file, new LinkedHashMap<>(), List.of());
        try {
            if (!(new Yaml(new SafeConstructor(options))
                            .compose(new StringReader(TextFiles.decode(Files.readAllBytes(file))))
                    instanceof MappingNode map)) {
                throw new FormatException(
                        file.toString(), "is not a YAML file of pools: it has no lines of the form key: value");
            }
            top.fill(map);
        } catch (MarkedYAMLException e) {
            throw new FormatException(
                    file + ":" + (e.getProblemMark().getLine() + 1), "is not valid YAML: " + e.getProblem(), e);
        } catch (YAMLException | IllegalArgumentException e) {
            throw new FormatException(file.toString(), "is not valid YAML: " + e.getMessage(), e);
        }
        return top;
    }

    private void fill(MappingNode map) throws FormatException {
        for (NodeTuple pair : map.getValue()) {
            int line = pair.getKeyNode().getStartMark().getLine() + 1;
            if (!(pair.getKeyNode() instanceof ScalarNode name)) {
                throw new FormatException(file + ":" + line, "a key must be a name");
            }
            String key = name.getValue();
            Node value = pair.getValueNode();
            String text = value instanceof ScalarNode scalar ? scalar.getValue() : null;
            if (entries.put(pathOf(key), new Entry(line, text)) != null) {
                throw error(key, "occurs twice");
            }
            if (!List.of(Tag.MAP, Tag.STR, Tag.INT, Tag.FLOAT, Tag.BOOL, Tag.NULL, Tag.TIMESTAMP)
                    .contains(value.getTag())) {
                throw error(key, "must be a single value or a map, and not a list or a tagged object");
            }
            if (value instanceof MappingNode inner) {
                if (path.size() + 1 == DEEPEST) {
                    throw error(key, "must be a single value");
                }
                new YamlMap(file, entries, pathOf(key)).fill(inner);
            }
        }
    }

    private List<String> pathOf(String key) {
        return Stream.concat(path.stream(), Stream.of(key)).toList();
    }

    /** Returns the keys in the file's order. */
    List<String> keys() {
        return entries.keySet().stream()
                .filter(other -> other.subList(0, other.size() - 1).equals(path))
                .map(List::getLast)
                .toList();
    }

    boolean has(String key) {
        return entries.containsKey(pathOf(key));
    }

    void allowOnly(List<String> known) throws FormatException {
        for (String key : keys()) {
            if (!known.contains(key)) {
                throw error(key, "is not a known key; here there may be " + String.join(", ", known));
            }
        }
    }

    /** Returns the map under a key. It is empty if the key is absent or has no value. */
    YamlMap map(String key) throws FormatException {
        Entry entry = entries.get(pathOf(key));
        if (entry != null && entry.text != null && !entry.text.matches("|~|null")) {
            throw error(key, "must be a map, as in {f: 1, ...}, but is " + TextTable.quote(entry.text));
        }
        return new YamlMap(file, entries, pathOf(key));
    }

    String text(String key) throws FormatException {
        Entry entry = entries.get(pathOf(key));
        if (entry == null || entry.text == null) {
            throw error(key, entry == null ? "is missing" : "must be a single value, but is a map");
        }
        return entry.text;
    }

    /** Reads a number, or one divided by another. */
    double number(String key) throws FormatException {
        Matcher parts = NUMBER.matcher(text(key));
        double value = parts.matches()
                ? Double.parseDouble(parts.group(1)) / (parts.group(2) == null ? 1 : Double.parseDouble(parts.group(2)))
                : Double.NaN;
        if (!Double.isFinite(value)) {
            throw error(
                    key,
                    "must be a finite number or one division, such as 72e-3 / 111, but is "
                            + (text(key).isEmpty() ? "empty" : TextTable.quote(text(key))));
        }
        return value;
    }

    double number(String key, double least, double most) throws FormatException {
        double value = number(key);
        if (value < least || value > most) {
            throw error(
                    key,
                    "is " + Decimals.plain(value) + ", but "
                            + (value < 0 && least >= 0
                                    ? "cannot be negative"
                                    : "must be from " + Decimals.plain(least) + " to " + Decimals.plain(most)));
        }
        return value;
    }

    double numberOr(String key, double least, double most, double otherwise) throws FormatException {
        return has(key) ? number(key, least, most) : otherwise;
    }

    boolean flagOr(String key, boolean otherwise) throws FormatException {
        return has(key)
                ? switch (text(key).toLowerCase(Locale.ROOT)) {
                    case "true", "yes", "on", "1", "1.0" -> true;
                    case "false", "no", "off", "0", "0.0" -> false;
                    default -> throw error(key, "must be True or False, but is " + TextTable.quote(text(key)));
                }
                : otherwise;
    }

    /** Returns the top of a file in which a key of this map has another number, and another key is gone. */
    YamlMap replacing(String gone, String key, double value) {
        Map<List<String>, Entry> changed = new LinkedHashMap<>(entries);
        changed.remove(pathOf(gone));
        changed.put(pathOf(key), new Entry(0, Double.toString(value)));
        return new YamlMap(file, changed, List.of());
    }

    /** Returns the file, the line and the whole key. A key that is missing has the line of its map. */
    String place(String key) {
        Entry entry = entries.getOrDefault(pathOf(key), entries.get(path));
        return file + (entry == null || entry.line == 0 ? "" : ":" + entry.line) + ": " + String.join(".", pathOf(key));
    }

    FormatException error(String key, String cause) {
        return new FormatException(place(key), cause);
    }
}

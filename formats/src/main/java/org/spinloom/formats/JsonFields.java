package org.spinloom.formats;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** One object of a JSON file, whose errors name the file, the line and the key. */
final class JsonFields {
    private final Path file;
    private final String text;
    private final String place;
    private final JsonObject object;

    /** {@code place} is what stands before a key in a message. */
    private JsonFields(Path file, String text, String place, JsonObject object) {
        this.file = file;
        this.text = text;
        this.place = place;
        this.object = object;
    }

    static JsonFields parse(Path file, String text) throws IOException {
        try {
            JsonElement top = JsonParser.parseString(text);
            JsonKeys.requireDistinct(file, text);
            if (top instanceof JsonObject object) {
                return new JsonFields(file, text, "", object);
            }
            throw new FormatException(file.toString(), "must be a JSON object, in braces");
        } catch (JsonParseException e) {
            throw new FormatException(
                    file.toString(),
                    "is not valid JSON"
                            + Pattern.compile(" at line \\d+ column \\d+")
                                    .matcher(String.valueOf(e.getMessage()))
                                    .results()
                                    .map(MatchResult::group)
                                    .findFirst()
                                    .orElse(""),
                    e);
        }
    }

    FormatException error(String key, String cause) {
        return new FormatException(placeOf(key), cause);
    }

    /** Returns the file, the line of the outermost key if that is there, and the key. The key "" stands for this whole object. */
    private String placeOf(String key) {
        String path = (place + key).replaceFirst("\\.$", "");
        Matcher found = Pattern.compile(Pattern.quote('"' + path.replaceFirst("\\[.*", "") + '"') + "\\s*:")
                .matcher(text);
        return file
                + (found.find() ? ":" + text.substring(0, found.end()).lines().count() : "") + ": " + path;
    }

    boolean has(String key) {
        return object.has(key);
    }

    void allowOnly(List<String> known) throws FormatException {
        for (String key : object.keySet()) {
            if (!known.contains(key)) {
                throw error(key, "is not a known key; here there may be " + String.join(", ", known));
            }
        }
    }

    private JsonPrimitive value(String key, Predicate<JsonPrimitive> fits, String kind) throws FormatException {
        if (object.get(key) instanceof JsonPrimitive value && fits.test(value)) {
            return value;
        }
        throw error(key, has(key) ? "must be " + kind : "is missing");
    }

    double number(String key) throws FormatException {
        return value(key, JsonPrimitive::isNumber, "a number").getAsDouble();
    }

    double numberOr(String key, double otherwise) throws FormatException {
        return has(key) ? number(key) : otherwise;
    }

    /** Returns a text, or a number as it was written. */
    String text(String key) throws FormatException {
        return value(key, value -> !value.isBoolean(), "a text").getAsString();
    }

    boolean isTrue(String key) throws FormatException {
        return has(key) && value(key, JsonPrimitive::isBoolean, "true or false").getAsBoolean();
    }

    boolean isText(String key) {
        return object.get(key) instanceof JsonPrimitive;
    }

    boolean isList(String key) {
        return object.get(key) instanceof JsonArray;
    }

    private List<JsonElement> list(String key, Predicate<JsonElement> fits, String kind) throws FormatException {
        if (!has(key)) {
            return List.of();
        }
        if (object.get(key) instanceof JsonArray array
                && array.asList().stream().allMatch(fits)) {
            return array.asList();
        }
        throw error(key, "must be a list of " + kind);
    }

    /** Returns a list's texts, or none if the key is absent. */
    List<String> texts(String key) throws FormatException {
        return list(key, JsonElement::isJsonPrimitive, "texts").stream()
                .map(JsonElement::getAsString)
                .toList();
    }

    double[] threeNumbers(String key) throws FormatException {
        double[] numbers =
                list(key, each -> each instanceof JsonPrimitive value && value.isNumber(), "three numbers").stream()
                        .mapToDouble(JsonElement::getAsDouble)
                        .toArray();
        if (numbers.length != 3) {
            throw error(key, "must be a list of three numbers");
        }
        return numbers;
    }

    /** Returns a list's objects, or none if the key is absent. */
    List<JsonFields> objects(String key) throws FormatException {
        List<JsonElement> all = list(key, JsonElement::isJsonObject, "objects");
        return IntStream.range(0, all.size())
                .mapToObj(i -> new JsonFields(
                        file, text, place + key + "[" + i + "].", all.get(i).getAsJsonObject()))
                .toList();
    }

    /** Makes something of a key's value. */
    interface Maker<T> {
        T make() throws IOException;
    }

    /** Returns what is made, and blames a key if that is refused. */
    <T> T make(String key, Maker<T> maker) throws IOException {
        try {
            return maker.make();
        } catch (IllegalArgumentException e) {
            throw new FormatException(placeOf(key), String.valueOf(e.getMessage()), e);
        }
    }
}

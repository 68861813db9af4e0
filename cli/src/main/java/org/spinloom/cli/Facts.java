package org.spinloom.cli;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What {@code info} says of a sequence or a phantom, each fact with a JSON key and a line for people. */
final class Facts {
    private record Fact(String key, @Nullable Object value, String label, List<String> lines) {}

    private final List<Fact> facts = new ArrayList<>();

    void add(String key, @Nullable Object value, String label, String text) {
        facts.add(new Fact(key, value, label, text.isEmpty() ? List.of() : List.of(text)));
    }

    void addCount(String key, long count, String label) {
        add(key, count, label, String.format(Locale.ROOT, "%,d", count));
    }

    void add(String key, @Nullable Object value, String label, List<String> lines) {
        facts.add(new Fact(key, value, label, lines));
    }

    JsonObject toJson(List<String> warnings) {
        Gson gson = new Gson().newBuilder().serializeNulls().create();
        JsonObject object = new JsonObject();
        facts.forEach(fact -> object.add(fact.key, gson.toJsonTree(fact.value)));
        object.add("warnings", gson.toJsonTree(warnings));
        return object;
    }

    void print(Terminal terminal) {
        for (Fact fact : facts) {
            for (int i = 0; i < fact.lines.size(); i++) {
                terminal.row(i == 0 ? fact.label : "", fact.lines.get(i));
            }
        }
    }
}

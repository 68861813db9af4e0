package org.spinloom.cli;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.common.internal.files.TextFiles;

/** Where the files of pairs lie, and what keeps those of two different commands apart. Names are relative to the folder. */
record PairsFolder(Path folder, String extension, boolean shared) {
    static final String TABLE = "pairs.csv";
    private static final String RECORD = "pairs.json";
    private static final int VERSION = 1;

    private String stem(int pair) {
        return String.format(Locale.ROOT, "%04d/%07d_", pair / 1000, pair);
    }

    /** It is written last, so a pair that has it is whole. */
    String corrupted(int pair) {
        return stem(pair) + "corrupted." + extension;
    }

    String raw(int pair) {
        return stem(pair) + "corrupted.mrd";
    }

    String displacement(int pair) {
        return stem(pair) + "displacement.nii.gz";
    }

    String clean(int pair) {
        return (shared ? "" : stem(pair)) + "clean." + extension;
    }

    /** Returns the name of the truth's maps without its extension. */
    String truth(int pair) {
        return (shared ? "" : stem(pair)) + "truth";
    }

    boolean has(String name) {
        return Files.exists(folder.resolve(name));
    }

    /** Returns the path of a file that is about to be written. */
    Path place(String name) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        return file;
    }

    /** Refuses a folder that holds anything but pairs, before anything is written to it. */
    void requireEmptyOrOurs() throws IOException {
        if (Files.exists(folder) && !has(RECORD)) {
            if (!Files.isDirectory(folder)) {
                throw new IOException(folder + ": pairs need a folder, and this is a file");
            }
            try (Stream<Path> files = Files.list(folder)) {
                if (files.anyMatch(file -> !String.valueOf(file.getFileName()).matches("lock|\\..*"))) {
                    throw new IOException(folder + ": holds other files; give pairs a new or empty folder");
                }
            }
        }
    }

    /** Notes what the pairs are made from, or refuses if those in the folder were made from something else. */
    void claim(List<String> options, String inputs) throws IOException {
        Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
        JsonObject record = new JsonObject();
        record.addProperty("format_version", VERSION);
        record.add("options", gson.toJsonTree(options));
        record.addProperty("inputs_sha256", inputs);
        Path file = folder.resolve(RECORD);
        if (!Files.exists(file)) {
            OutputFiles.writeText(file, out -> out.write(gson.toJson(record) + "\n"));
        } else if (!record.equals(stored(file))) {
            throw new IOException(folder + ": holds pairs from other inputs or options, which " + RECORD
                    + " lists; give these another folder");
        }
    }

    private static JsonElement stored(Path file) throws IOException {
        try {
            return JsonParser.parseString(TextFiles.decode(Files.readAllBytes(file)));
        } catch (JsonParseException e) {
            throw new IOException(file + ": is not valid JSON", e);
        }
    }
}

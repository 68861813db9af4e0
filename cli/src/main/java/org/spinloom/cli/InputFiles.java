package org.spinloom.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.spinloom.common.internal.files.BartFiles;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.TextFiles;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The files that a command reads, which none of its outputs may replace. */
final class InputFiles {
    private static final Pattern VOLUME = Pattern.compile("\\[\\d+]$");
    private static final long LARGEST_JSON = 10_000_000;

    private final List<Path> files;

    /** Takes every argument that names a file, apart from the outputs themselves. */
    InputFiles(List<ArgSpec> given) {
        files = given.stream()
                .filter(argument -> !isOutput(argument))
                .flatMap(argument -> argument.originalStringValues().stream())
                .filter(name -> name.indexOf(0) < 0 && Inputs.isFile(name))
                .map(Path::of)
                .flatMap(file -> Stream.concat(Stream.of(file), volumesOf(file)))
                .toList();
    }

    private static boolean isOutput(ArgSpec argument) {
        return argument instanceof OptionSpec option
                ? List.of("--out", "--image", "--truth").contains(option.longestName())
                : argument.paramLabel().equals("OUT");
    }

    /** Returns the files that a NIfTI phantom or a scanner names. One that cannot be read has none, and its reader will say why. */
    private static Stream<Path> volumesOf(Path file) {
        try {
            if (!FileExtensions.isAny(file, List.of(".json"))
                    || !Files.isRegularFile(file)
                    || Files.size(file) > LARGEST_JSON) {
                return Stream.empty();
            }
            return texts(JsonParser.parseString(TextFiles.decode(Files.readAllBytes(file))))
                    .filter(text -> text.indexOf(0) < 0)
                    .map(text -> file.resolveSibling(
                            VOLUME.matcher(text).replaceFirst("").replace('\\', '/')))
                    .filter(Files::isRegularFile);
        } catch (IOException | JsonParseException | IllegalArgumentException _) {
            return Stream.empty();
        }
    }

    private static Stream<String> texts(JsonElement element) {
        return switch (element) {
            case JsonObject object -> object.asMap().values().stream().flatMap(InputFiles::texts);
            case JsonArray array -> array.asList().stream().flatMap(InputFiles::texts);
            case JsonPrimitive value -> Stream.of(value.getAsString());
            default -> Stream.empty();
        };
    }

    void requireNoneOf(List<Path> outputs) throws IOException {
        for (Path output : outputs.stream()
                .flatMap(file -> BartFiles.withCompanions(file).stream())
                .toList()) {
            for (Path input : files) {
                if (Files.exists(output) && Files.isSameFile(input, output)) {
                    throw new IOException(
                            output + ": would replace the input " + input + "; give the output another name");
                }
            }
        }
    }
}

package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What the manual and the commands' help refer to is there. */
class ManualTest {
    private static final Path ROOT = Path.of("..");

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md"), ROOT.resolve("DEVELOPERS.md")), docs)
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    private static List<String> found(String pattern, CharSequence text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .distinct()
                .toList();
    }

    @Test
    void examplesNameBuiltInsThatExist() throws IOException {
        StringBuilder text = new StringBuilder();
        for (String command : List.of("simulate", "kernel", "info", "convert", "plot", "recon")) {
            text.append(Run.of(command, "--help").out());
        }
        for (Path page : pages()) {
            text.append(Files.readString(page));
        }
        assertThat(found("--(?:sequence|phantom) ([a-z][a-z0-9-]*)(?=[\\s`])", text))
                .isNotEmpty()
                .allSatisfy(name ->
                        assertThat(Run.of("info", name).status()).as(name).isZero());
    }

    @Test
    void linksLeadToFilesAndHeadings() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : pages()) {
            for (String link : found("]\\((?!http)([^)\\s]+)\\)", Files.readString(page))) {
                String[] parts = link.split("#", -1);
                Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
                if (!Files.exists(target)
                        || (parts.length > 1 && !anchors(target).contains(parts[1]))) {
                    broken.add(page + ": " + link);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return found("(?m)^#+ (.*)", Files.readString(page)).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }
}

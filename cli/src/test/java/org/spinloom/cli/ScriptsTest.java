package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scripts as users start them: the examples, the tutorial's code, and the shell. */
class ScriptsTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    @TempDir
    Path folder;

    /** Runs the command in a JVM of its own, in the folder and with no display, and returns its standard output. */
    private String spinloom(String input, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + ROOT.resolve("scripts/jvm.options"),
                "-Dspinloom.cache=" + System.getProperty("spinloom.cache"),
                "-Djava.util.prefs.userRoot=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectError(folder.resolve("errors").toFile())
                .redirectInput(Files.writeString(folder.resolve("input"), input).toFile());
        builder.environment().remove("DISPLAY");
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor())
                .as(out + Files.readString(folder.resolve("errors")))
                .isZero();
        return out;
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "MotionArtefacts|by (\\S+) of|0.05|1",
                "Inflow|is (\\S+) times|3|30",
                "ArbitraryPath|has (\\S+) of|0.8|1.2",
                "SliceProfiles|slr pulse gives (\\S+)|4.8|5.4",
                "T1Fit|fits to (\\S+)|0.78|0.82",
                "Fingerprinting|and T1 (\\S+) s\\n|0.84|0.86",
                "ZSpectra|asymmetry is (\\S+)|5.5|6.5",
                "MtRatio|matter has (\\S+)|35|45",
                "CestImage|by (\\S+) percent|1.5|4",
                "BackEnds|cpu +differs by (\\S+)|1e-9|1e-4",
                "OwnSequence|has (\\S+) violations|0|0"
            })
    void anExampleGivesWhatPhysicsPredicts(String name, String pattern, double least, double most)
            throws IOException, InterruptedException {
        String out =
                spinloom("", "run", ROOT.resolve("examples/" + name + ".java").toString());
        assertThat(Pattern.compile(pattern).matcher(out).results().map(match -> Double.parseDouble(match.group(1))))
                .as(out)
                .singleElement()
                .matches(value -> value >= least && value <= most);
    }

    @Test
    @Tag("slow")
    void theCodeOfTheTutorialAndTheReadmeRunsAndPrintsWhatItShows() throws IOException, InterruptedException {
        List<MatchResult> steps = Pattern.compile("```java\\n(.*?)```\\n(?:\\n```text\\n(.*?)```)?", Pattern.DOTALL)
                .matcher(Files.readString(ROOT.resolve("docs/tutorial.md"))
                        + Files.readString(ROOT.resolve("README.md")))
                .results()
                .toList();
        assertThat(steps).hasSizeGreaterThanOrEqualTo(4);
        for (MatchResult step : steps) {
            Files.writeString(folder.resolve("Study.java"), step.group(1));
            assertThat(spinloom("", "run", "Study.java")).isEqualTo(Objects.requireNonNullElse(step.group(2), ""));
        }
    }

    @Test
    @Tag("slow")
    void theShellHasTheLibraryImportedAndTheVectorUnits() throws IOException, InterruptedException {
        assertThat(spinloom(
                        "System.out.println(\"on \" + Simulation.of(Protocol.fid().build(), Phantom.builder(1).build()).run().provenance().getFirst().backend())\n/exit\n",
                        "shell"))
                .contains("on cpu");
    }

    @Test
    void aScriptGetsItsArgumentsAsTheyAreAndMayUseAFileBesideIt() throws IOException, InterruptedException {
        Files.writeString(
                folder.resolve("Helper.java"),
                "class Helper { static String join(String[] words) { return String.join(\"|\", words); } }");
        Files.writeString(
                folder.resolve("my study.java"),
                "\ufeffimport java.util.*;\r\nvoid main(String[] args) { IO.println(Helper.join(args)); }");
        assertThat(spinloom("", "run", "my study.java", "--help", "-x", "a b", "@file"))
                .isEqualTo("--help|-x|a b|@file\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void aScriptKeepsItsMicroSignInEveryEncoding(Charset encoding) throws IOException {
        Path script = Files.writeString(
                folder.resolve("Micro.java"), "void main() { throw new IllegalStateException(\"10 µs\"); }", encoding);
        assertThat(Run.of("run", script).err()).contains("IllegalStateException: 10 µs");
    }

    @Test
    void aFailingScriptIsBlamedByLineWithTheUsualStatus() throws IOException {
        Path script = folder.resolve("Bad.java");
        Map<String, List<Object>> outcomes = Map.of(
                "int x = \"a\";", List.of(2, "Bad.java:2: incompatible types"),
                "Protocol.gre().with(TE_SECONDS, 1e-4).build();", List.of(2, "at Bad.java:2"),
                "throw new IllegalStateException(\"mine\");",
                        List.of(1, "the script threw java.lang.IllegalStateException: mine"));
        for (Map.Entry<String, List<Object>> outcome : outcomes.entrySet()) {
            Run run = Run.of("run", Files.writeString(script, "void main() {\n" + outcome.getKey() + "\n}"));
            assertThat(run.status()).isEqualTo(outcome.getValue().get(0));
            assertThat(run.err()).contains(outcome.getValue().get(1).toString()).doesNotContain("org.spinloom");
        }
    }
}

package org.spinloom.plots;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.sequences.Prerequisites;

@Tag("slow")
class ViewerTest {
    @TempDir
    Path folder;

    /** Runs Java with this test's class path in the folder, and requires it to succeed. */
    private void java(List<String> before, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(before);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "-Dspinloom.config=" + folder,
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().remove("TORNADOVM_HOME");
        Process process = builder.start();
        boolean ended = process.waitFor(5, TimeUnit.MINUTES);
        process.descendants().forEach(ProcessHandle::destroy);
        assertThat(ended && process.exitValue() == 0)
                .as(Files.readString(folder.resolve("log")))
                .isTrue();
    }

    @Test
    void aUserOpensSimulatesComparesExportsCancelsAndMeetsABrokenFile() throws IOException, InterruptedException {
        Prerequisites.require(Prerequisites.isInstalled("xvfb-run"), "xvfb-run is not installed");
        java(
                List.of("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24 -nolisten tcp"),
                ViewerScenario.class.getName(),
                folder.toString());
        assertThat(ImageIO.read(folder.resolve("chart.png").toFile()).getWidth())
                .isEqualTo(2008);
        assertThat(folder.resolve("chart.svg")).content().contains("<svg", "Time (ms)");
        assertThat(folder.resolve("viewer.properties")).content().contains("format_version=1", "exported.mrd");

        // The copied script repeats the run bit for bit.
        String imports = Stream.of("core", "formats", "motion", "sequences.pulseq")
                .map(name -> "import org.spinloom." + name + ".*;")
                .collect(Collectors.joining());
        Files.writeString(folder.resolve("Study.java"), imports + Files.readString(folder.resolve("Study.java")));
        java(List.of(), "Study.java");
        assertThat(folder.resolve("signal.csv")).hasSameBinaryContentAs(folder.resolve("exported.csv"));
    }

    @ParameterizedTest
    @CsvSource({"1024x700, 1", "1920x1200, 2"})
    void aDaysWorkFitsASmallWindowAndSurvivesQuitting(String screen, int scale)
            throws IOException, InterruptedException {
        Prerequisites.require(Prerequisites.isInstalled("xvfb-run"), "xvfb-run is not installed");
        java(
                List.of("xvfb-run", "--auto-servernum", "--server-args=-screen 0 " + screen + "x24 -nolisten tcp"),
                "-Dsun.java2d.uiScale=" + scale,
                DailyScenario.class.getName(),
                folder.toString());
        assertThat(folder.resolve("day.spinloom")).isNotEmptyFile();
    }
}

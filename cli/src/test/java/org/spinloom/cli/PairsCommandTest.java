package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.Signal;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.ImageFiles;
import org.spinloom.motion.Point;

class PairsCommandTest {
    private static final List<String> SCENE = List.of(
            "--set", "matrix=16", "--voxel", "0.008", "--model", "spins", "--motion", "random=0.004,0.004,0,0,0,5,2");

    @TempDir
    Path folder;

    private static Run run(String command, Object... more) {
        return Run.of(Stream.of(List.of(command), SCENE, List.of(more))
                .flatMap(List::stream)
                .toArray());
    }

    private Run pairs(int count, Object... more) {
        return run(
                "pairs",
                Stream.concat(
                                Stream.of("--count", count, "--out", folder.resolve("data"), "--format", "npy"),
                                Stream.of(more))
                        .toArray());
    }

    private List<Map<String, String>> table() throws IOException {
        List<String[]> lines = Files.readAllLines(folder.resolve("data/pairs.csv")).stream()
                .map(line -> line.split(",", -1))
                .toList();
        return lines.stream()
                .skip(1)
                .map(row -> IntStream.range(0, row.length)
                        .boxed()
                        .collect(Collectors.toMap(i -> lines.getFirst()[i], i -> row[i])))
                .toList();
    }

    private Path file(Map<String, String> row, String column) {
        return folder.resolve("data").resolve(row.get(column));
    }

    @Test
    void aRowOfTheTableMakesItsPairAgain() throws IOException {
        assertThat(pairs(3, "--seed", 5, "--draw", "noise=0..2", "--draw", "b1=0.8,1.2", "--draw", "b0-offset=-20..20")
                        .status())
                .isZero();
        Map<String, String> row = table().get(2);
        run(
                "simulate",
                "--seed",
                row.get("seed"),
                "--noise",
                row.get("noise"),
                "--sweep",
                "b1=" + row.get("b1"),
                "--sweep",
                "b0-offset=" + row.get("b0-offset"),
                "--image",
                folder.resolve("again.npy"));
        assertThat(file(row, "corrupted"))
                .hasSameBinaryContentAs(
                        folder.resolve("again_b1=" + row.get("b1") + "_b0-offset=" + row.get("b0-offset") + ".npy"));
        Run.succeeded(
                "simulate",
                "--set",
                "matrix=16",
                "--voxel",
                0.008,
                "--model",
                "spins",
                "--image",
                folder.resolve("clean.npy"));
        assertThat(file(row, "clean")).hasSameBinaryContentAs(folder.resolve("clean.npy"));
        assertThat(file(row, "truth")).exists();
        assertThat(table()).extracting(each -> each.get("noise")).doesNotHaveDuplicates();
    }

    @Test
    void theTableHasThePoseThatTheDisplacementShows() throws IOException {
        pairs(2, "--truth-times", 9, "--draw", "motion=0.5..2");
        Map<String, String> row = table().get(1);
        CoilMaps millimetres = ImageFiles.readCoilMaps(file(row, "displacement"));
        Point point = new Point(0.03, 0, 0);
        double yaw = Math.toRadians(Double.parseDouble(row.get("move2_yaw_deg")));
        assertThat(millimetres.at(1, point).re())
                .isCloseTo(30 * Math.sin(yaw) + 1e3 * Double.parseDouble(row.get("move2_y_m")), within(1e-4))
                .isNotZero();
    }

    @Test
    void aRunResumesAndGrowsToTheSameFiles() throws IOException {
        pairs(3, "--draw", "tissue.T2-factor=0.5..2");
        Map<String, String> row = table().get(1);
        byte[] whole = Files.readAllBytes(file(row, "corrupted"));
        Files.delete(file(row, "corrupted"));
        Files.delete(file(row, "clean"));
        assertThat(pairs(4, "--draw", "tissue.T2-factor=0.5..2", "--threads", 1).out())
                .contains("4, of which 2 are new");
        assertThat(file(row, "corrupted")).hasBinaryContent(whole);
        assertThat(Files.mismatch(file(row, "clean"), file(table().getFirst(), "clean")))
                .isNotNegative();
    }

    @Test
    void otherPairsAndOtherFilesAreLeftAlone() throws IOException {
        pairs(1);
        String table = Files.readString(folder.resolve("data/pairs.csv"));
        for (List<String> other : List.of(
                List.of("--seed", "1"), List.of("--t2star"), List.of("--draw", "noise=0..1"), List.of("--raw"))) {
            assertThat(pairs(2, other.toArray()).err()).contains("other inputs or options");
        }
        assertThat(folder.resolve("data/pairs.csv")).hasContent(table);
        assertThat(run("pairs", "--count", 1, "--out", folder).err()).contains("holds other files");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "noise|NAME=LOW..HIGH",
                "seed=1,2|drawn by itself",
                "noise=1...2|expected 2 numbers",
                "colour=1..2|no setting",
                "noise=-2..-1|sigma"
            })
    void aBadDrawIsRefusedAndLeavesNothing(String draw, String cause) {
        assertThat(pairs(2, "--draw", draw).err()).contains(cause);
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"seed=7|--seed 7", "noise=0.5|--noise 0.5", "b0=3|--b0 3", "motion=1|--seed 0"})
    void aSweptValueIsThatOfItsOption(String sweep, String option) {
        run("simulate", "--sweep", sweep, "--out", folder.resolve("a.csv"));
        run("simulate", option.split(" ", -1)[0], option.split(" ", -1)[1], "--out", folder.resolve("b.csv"));
        assertThat(folder.resolve("a_" + sweep + ".csv")).hasSameTextualContentAs(folder.resolve("b.csv"));
    }

    @Test
    void sweepsOfB1AndB0TurnAndTipOneSpin() throws IOException {
        Path spin = Files.writeString(folder.resolve("spin.csv"), "x,y,z,density,T1,T2\n0,0,0,1,1e6,1e6\n");
        Run.succeeded(
                "simulate",
                "--sequence",
                "fid",
                "--set",
                "dwell=0.001",
                "--set",
                "samples=4",
                "--phantom",
                spin,
                "--b1",
                0.5,
                "--sweep",
                "b1=0.5",
                "--sweep",
                "b0-offset=10",
                "--out",
                folder.resolve("s.csv"));
        Signal signal = CsvFiles.readSignal(folder.resolve("s_b1=0.5_b0-offset=10.csv"));
        assertThat(signal.magnitude(0, 0)).isCloseTo(Math.sin(Math.PI / 8), within(1e-3));
        assertThat(signal.phaseRadians(0, 1) - signal.phaseRadians(0, 0)).isCloseTo(-2 * Math.PI * 0.01, within(1e-5));
        assertThat(run("simulate", "--seed", 1, "--sweep", "seed=1,2").err()).contains("both --seed and --sweep");
    }

    @Test
    void aSmallerCountLeavesTheTableWhole() throws IOException {
        pairs(3);
        assertThat(pairs(2).err()).contains("holds more than 2 pairs");
        assertThat(table()).hasSize(3);
    }
}

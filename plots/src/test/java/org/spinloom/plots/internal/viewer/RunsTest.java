package org.spinloom.plots.internal.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.core.MrScanner;
import org.spinloom.formats.ImageFiles;
import org.spinloom.formats.MrImage;
import org.spinloom.plots.internal.chart.FigureFiles;
import org.spinloom.plots.internal.chart.ImageFrame;
import org.spinloom.plots.internal.chart.ImagePart;
import org.spinloom.plots.internal.chart.Page;
import org.spinloom.plots.internal.chart.SignalCharts;
import org.spinloom.plots.internal.chart.Theme;

class RunsTest {
    private static final SessionFile.View VIEW = new SessionFile.View("Compare", 1, 50, 10, 20);

    @TempDir
    Path folder;

    private static Run epi(int number, String te, Map<Field, String> fields) throws IOException {
        return Setups.run(number, Setups.of("epi", Map.of("matrix", "8", "TE", te), fields));
    }

    private static List<String> names(List<Run> runs) {
        runs.forEach(run -> run.nameAmong(runs));
        return runs.stream().map(Run::name).toList();
    }

    @Test
    void runsAreNamedByWhatDiffersInTheirLegendToo() throws IOException {
        List<Run> runs = List.of(
                epi(1, "20", Map.of()),
                epi(2, "80", Map.of()),
                epi(3, "80", Map.of(Field.T2_STAR, "on", Field.B0, "3")));
        assertThat(names(runs.subList(0, 1))).containsExactly("1: epi, tubes");
        assertThat(names(runs))
                .containsExactly(
                        "1: epi, tubes, TE 20 ms, spins",
                        "2: epi, tubes, TE 80 ms, spins",
                        "3: epi, tubes, TE 80 ms, voxels, T2*, B0 3 T");
        assertThat(runs.getFirst().tellFrom(runs.subList(0, 2), false)).isEqualTo("1: TE 20 ms");
        FigureFiles.write(
                SignalCharts.comparison(
                                runs.stream()
                                        .map(run -> run.samples().orElseThrow())
                                        .toList(),
                                0)
                        .figure(Theme.LIGHT),
                Page.ofPixels(1100, 700),
                folder.resolve("legend.svg"));
        assertThat(folder.resolve("legend.svg")).content().contains(names(runs));
    }

    @ParameterizedTest
    @CsvSource({"s.csv, 0", "s.npy, 0", "s.mat, 0", "s.mrd, 1e-6"})
    void anExportedSignalReopens(String name, double error) throws IOException {
        RunData data = epi(1, "20", Map.of(Field.COILS, "2")).data;
        data.export(folder.resolve(name));
        RunData again = ((Source.DataFile) Source.read(folder.resolve(name), MrScanner.standard())).data();
        assertThat(again.samples().signal().relativeError(data.samples().signal()))
                .isLessThanOrEqualTo(error);
        for (int axis = 0; axis < 2 && !name.equals("s.csv"); axis++) {
            assertThat(again.k().orElseThrow()[axis]).containsExactly(data.k().orElseThrow()[axis], within(1e-3));
        }
    }

    @ParameterizedTest
    @CsvSource({"i.nii.gz, 2, true", "i.mat, 2, true", "i.npy, 2, false", "i.png, 1, false"})
    void anExportedImageReopens(String name, int count, boolean hasPlace) throws IOException {
        MrImage image = Setups.run(
                        1,
                        Setups.of(
                                "gre",
                                Map.of("matrix", "8", "echoes", "" + count, "slices", "" + count),
                                Map.of(Field.MODEL, "spins")))
                .image()
                .orElseThrow();
        ImageFiles.write(image, folder.resolve(name));
        MrImage again = ((Source.DataFile) Source.read(folder.resolve(name), MrScanner.standard()))
                .data()
                .image();
        double peak = new ImageFrame("", image, 0).range(ImagePart.MAGNITUDE).getLength();
        double scale = name.equals("i.png") ? peak / 255 : 1;
        for (int v = 0; v < 64 * count * count; v++) {
            assertThat(scale * again.magnitude(v % 8, v / 8 % 8, v / 64 % count, v / 64 / count))
                    .isCloseTo(
                            image.magnitude(v % 8, v / 8 % 8, v / 64 % count, v / 64 / count),
                            within(peak * (scale == 1 ? 1e-6 : 1 / 255.0)));
        }
        assertThat(again.warnings().isEmpty()).isEqualTo(hasPlace);
        assertThat(Math.abs(again.position(7, 7, 0).y()
                                - image.position(7, 7, 0).y())
                        < 1e-6)
                .isEqualTo(hasPlace);
    }

    private static SessionFile.Session session() throws IOException {
        Setup moving = new Setup(
                "fid",
                "tubes",
                Map.of("samples", "4"),
                Map.of(Field.VOXEL, "20", Field.HEART, "70"),
                List.of(new SimpleMotion(SimpleMotion.Kind.ROTATE, 0, 0, 5, SimpleMotion.Course.HEART, 0, 1)),
                Map.of());
        List<Run> runs = List.of(epi(1, "20", Map.of(Field.COILS, "2")), Setups.run(2, moving));
        runs.getLast().given = "<b>\"µ\"";
        return new SessionFile.Session(moving, VIEW, runs);
    }

    private static void requireAlike(SessionFile.Session read, SessionFile.Session written, double error) {
        assertThat(read.setup()).isEqualTo(written.setup());
        assertThat(read.view()).isEqualTo(VIEW);
        assertThat(names(read.runs())).isEqualTo(names(written.runs()));
        for (int i = 0; i < 2; i++) {
            SignalCharts.Samples samples = written.runs().get(i).samples().orElseThrow();
            assertThat(read.runs().get(i).samples().orElseThrow().signal().relativeError(samples.signal()))
                    .isLessThanOrEqualTo(error);
            assertThat(read.runs().get(i).samples().orElseThrow().extent()).isEqualTo(samples.extent());
            assertThat(read.runs().get(i).origin.setup())
                    .isEqualTo(written.runs().get(i).origin.setup());
        }
        assertThat(read.runs().getFirst().image().orElseThrow().interleaved(0))
                .containsExactly(
                        written.runs().getFirst().image().orElseThrow().interleaved(0), within((float) (10 * error)));
        assertThat(read.runs().getFirst().frame("", 0, ImagePart.PHASE).caption(ImagePart.PHASE))
                .isEqualTo("coil 0");
    }

    @Test
    void aSessionReopensWholeAndCanBeSavedAgain() throws IOException {
        SessionFile.Session session = session();
        SessionFile.write(session, folder.resolve("a.spinloom"));
        SessionFile.write(SessionFile.read(folder.resolve("a.spinloom")), folder.resolve("b.spinloom"));
        requireAlike(SessionFile.read(folder.resolve("b.spinloom")), session, 0);
    }

    /** The stored file must open in every later version. */
    @Test
    void aSessionOfVersion1Opens() throws IOException {
        requireAlike(SessionFile.read(Path.of("src/test/resources/version1.spinloom")), session(), 1e-4);
    }

    @Test
    void aDamagedOrLaterSessionIsRefused() throws IOException {
        Path file = folder.resolve("a.spinloom");
        SessionFile.write(session(), file);
        byte[] whole = Files.readAllBytes(file);
        for (String index : List.of("{\"format_version\": 2}", "{\"format_version\": 1}", "[")) {
            try (FileSystem zip = FileSystems.newFileSystem(file)) {
                Files.writeString(zip.getPath("session.json"), index);
            }
            assertThatThrownBy(() -> SessionFile.read(file))
                    .hasMessageContaining(index.contains("2") ? "needs a later Spinloom" : "is damaged");
        }
        Files.write(file, Arrays.copyOf(whole, whole.length / 2));
        assertThatThrownBy(() -> SessionFile.read(file)).hasMessageContaining("is damaged");
    }
}

package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.spinloom.cli.Run.succeeded;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.formats.CsvFiles;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** The commands and options for built-in scans, conversions, images and charts. */
class StudyCommandsTest {
    @TempDir
    Path folder;

    @Test
    void theHelpListsEveryBuiltIn() {
        assertThat(Inputs.SEQUENCES.split(", | or "))
                .containsExactlyElementsOf(
                        Protocol.all().stream().map(Protocol::name).toList());
        assertThat(Inputs.PHANTOMS.split(", | or "))
                .containsExactlyElementsOf(
                        Stream.of(BuiltInPhantom.values()).map(Object::toString).toList());
    }

    @Test
    void aBuiltInSequenceTakesSettingsAndInfoFindsThemInItsFile() {
        Path file = folder.resolve("gre.seq");
        succeeded(
                "convert",
                "gre",
                file,
                "--set",
                "TE=0.006",
                "--set",
                "matrix=16",
                "--set",
                "FLIP=20",
                "--pulseq",
                "1.4");
        JsonObject info =
                succeeded("info", file, "--json", "--max-slew", "100").json().getAsJsonObject();
        assertThat(info.get("version").getAsString()).isEqualTo("1.4.1");
        assertThat(Stream.of("te_s", "tr_s")
                        .mapToDouble(key -> info.get(key).getAsDouble())
                        .toArray())
                .containsExactly(new double[] {0.006, 0.02}, within(1e-9));
        assertThat(info.get("flip_angles_deg").toString()).isEqualTo("[20.0]");
        assertThat(info.getAsJsonArray("violations").get(0).getAsString())
                .matches("block 1: the z gradient's slew rate reaches .* above the limit of 100");
    }

    @Test
    void motionFromTheOptionAndFromATableAgreeWithTheLibrary() throws IOException {
        Path table = Files.writeString(
                folder.resolve("head.csv"), "t,x,y,z,pitch,roll,yaw\n0.002,0,0,0,0,0,0\n0.006,4,0,0,0,0,0\n");
        Signal expected = Simulation.of(
                        Protocol.epi().with(Setting.MATRIX, 16).build(),
                        Phantoms.tubes(0.004).with(Motion.translate(0.004, 0, 0).during(TimeCurve.range(0.002, 0.006))))
                .run()
                .signal();
        for (Object motion : List.of("translate=0.004,0,0@0.002..0.006", table)) {
            succeeded(
                    "simulate",
                    "--set",
                    "matrix=16",
                    "--phantom",
                    "tubes",
                    "--voxel",
                    "0.004",
                    "--motion",
                    motion,
                    "--out",
                    folder.resolve("s.csv"));
            assertThat(CsvFiles.readSignal(folder.resolve("s.csv")).relativeError(expected))
                    .isLessThan(1e-6);
        }
    }

    @Test
    void simulateGoesTheWholeWayAndReconAndPlotReadItsRawData() {
        Run run = succeeded(
                "simulate",
                "--sequence",
                "gre",
                "--set",
                "matrix=16",
                "--voxel",
                "0.008",
                "--out",
                folder.resolve("raw.mrd"),
                "--out",
                folder.resolve("direct.png"));
        assertThat(run.out()).contains("the model is voxels, since point spins would mislead");
        assertThat(succeeded("recon", folder.resolve("raw.mrd"), "--out", folder.resolve("later.png"))
                        .out())
                .contains("16 x 16 voxels of 15 x 15 x 5 mm; FFT");
        assertThat(folder.resolve("later.png")).hasSameBinaryContentAs(folder.resolve("direct.png"));
        Path raw = folder.resolve("raw.mrd");
        assertPlotSays("sequence", "epi", "Sequence: epi", "Time (ms)");
        assertPlotSays("kspace", "spiral", "k-space: spiral", "kx (1/m)");
        assertPlotSays("moments", "fid", "Gradient moments: fid", "Time (ms)");
        assertPlotSays("slew", "epi", "Slew rate: epi", "Time (ms)");
        assertPlotSays("phantom", "tubes", ">tubes<", "x (mm)");
        assertPlotSays("motion", "heart", "Motion: heart", "Time (ms)");
        assertPlotSays("signal", raw, "Signal: raw.mrd", "imaginary");
        assertPlotSays("spectrum", raw, "Spectrum of readout 0", "Frequency (Hz)");
        assertPlotSays("image", raw, ">Image<", "x (mm)");
    }

    @Test
    void plotDrawsThePhaseOfACoilForPrint() throws IOException {
        Path raw = folder.resolve("coils.mrd");
        Path chart = folder.resolve("phase.svg");
        succeeded("simulate", "--set", "matrix=16", "--voxel", "0.01", "--coils", "3", "--out", raw);
        succeeded("plot", "image", raw, "--phase", "--out", chart);
        assertThat(chart).content().contains(">Phase, coil 0<");
        succeeded(
                "plot",
                "image",
                raw,
                "--phase",
                "--coil",
                "2",
                "--size",
                "85x60mm",
                "--dpi",
                "300",
                "--window",
                "10,14",
                "--out",
                chart);
        assertThat(chart).content().contains(">Phase, coil 2<", ">14<", "viewBox=\"0 0 1004 709\"");
        succeeded(
                "plot",
                "image",
                raw,
                "--title",
                "A & B",
                "--size",
                "85mm",
                "--out",
                chart,
                "--out",
                folder.resolve("image.pdf"));
        assertThat(chart).content().contains(">A &amp; B<");
        assertThat(Files.readAllBytes(folder.resolve("image.pdf"))).startsWith('%', 'P', 'D', 'F');
    }

    private void assertPlotSays(String kind, Object input, String... labels) {
        Path chart = folder.resolve(kind + ".svg");
        succeeded("plot", kind, input, "--out", chart);
        assertThat(chart).content().contains(labels);
    }

    @Test
    void benchRunsABuiltInAtAnySizeAgainstTheReference() {
        JsonObject row = succeeded("bench", "epi_path", "--spins", "50", "--json")
                .json()
                .getAsJsonArray()
                .get(0)
                .getAsJsonObject();
        assertThat(row.get("spins").getAsInt()).isEqualTo(50);
        assertThat(row.get("error").getAsDouble()).isStrictlyBetween(0.0, 1e-4);
        assertThat(row.keySet()).contains("times_reference", "share_of_limit");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "simulate --sequence gre --set TE=0.001|TE = 0.001 s is too short; the shortest possible is 0.00",
                "simulate --sequence gre --set TI=1|gre has no setting \"TI\"",
                "simulate --sequence fid --out OUT.png|holds no image",
                "simulate --motion wobble=1,2,3|is no file, and is not translate=",
                "simulate --motion rotate=1,2|expected 3 numbers",
                "convert heart OUT.phantom --motion rotate=1,2,3|needs its times",
                "convert gre OUT.phantom|no built-in phantom",
                "plot sequence gre --coil 1 --out OUT.png|--coil does not apply",
                "recon pom.xml --out OUT.png|is not an ISMRMRD file",
                "view|'spinloom plot' draws"
            })
    void aRefusalSaysWhyAndWritesNothing(String command, String reason) {
        System.setProperty("java.awt.headless", "true");
        Run run = Run.of(Stream.of(command.split(" "))
                .map(word -> word.replace("OUT", folder.resolve("out").toString()))
                .toArray());
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains(reason);
        assertThat(folder).isEmptyDirectory();
    }
}

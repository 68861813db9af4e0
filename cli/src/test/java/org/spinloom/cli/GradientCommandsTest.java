package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Simulation;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.formats.RawFiles;
import org.spinloom.motion.Point;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Summary;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** What gradients that are not ideal do to images, and what takes that out again. */
class GradientCommandsTest {
    private static final double FOV = 0.24;
    private static final Protocol EPI = Protocol.epi().with(Setting.MATRIX, 32).with(Setting.FOV_METRES, FOV);

    @TempDir
    Path folder;

    private static MrScanner delayed(double seconds) {
        return MrScanner.standard()
                .withGradientResponse(GradientResponse.ideal().withDelaysSeconds(seconds, 0, 0));
    }

    private static double distance(MrImage image, MrImage right) {
        double[] sums = new double[2];
        for (int pixel = 0; pixel < image.width() * image.height(); pixel++) {
            double wanted = right.magnitude(pixel % image.width(), pixel / image.width(), 0, 0);
            sums[0] += Math.pow(image.magnitude(pixel % image.width(), pixel / image.width(), 0, 0) - wanted, 2);
            sums[1] += wanted * wanted;
        }
        return Math.sqrt(sums[0] / sums[1]);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 8})
    void aDelayGivesAGhostOfTheTangentOfItsPhase(int pixel) {
        // The delay is less than half a dwell, so that the first sample stays on the plateau.
        double x = pixel * FOV / 32;
        double shift = 0.4 / FOV;
        Sequence epi = EPI.build();
        double dwell = epi.readouts().getFirst().adc().dwellSeconds();

        MrImage image = Reconstruction.of(
                        Simulation.of(epi, Phantom.builder(1).build().shifted(x, 4 * FOV / 32, 0))
                                .withScanner(delayed(0.4 * dwell))
                                .run())
                .run();

        assertThat(image.magnitudeAt(new Point(x, -12 * FOV / 32, 0))
                        / image.magnitudeAt(new Point(x, 4 * FOV / 32, 0)))
                .isCloseTo(Math.tan(2 * Math.PI * shift * x), within(1e-3));
    }

    @Test
    void navigatorsCorrectTheGhostOfDelaysAndEddyCurrentsFromAFile() throws IOException {
        Sequence epi = EPI.with(Setting.NAVIGATORS, 1).build();
        Simulation simulation = Simulation.of(epi, Phantoms.sheppLogan(0.002));
        MrImage right = Reconstruction.of(simulation.run()).run();
        Path raw = folder.resolve("raw.mrd");
        RawFiles.write(
                RawData.of(simulation
                        .withScanner(MrScanner.standard()
                                .withGradientResponse(
                                        delayed(4e-6).gradientResponse().withB0EddyCurrent(Axis.X, 0.1, 3e-6)))
                        .run()),
                raw);
        Reconstruction ghosted = Reconstruction.of(RawFiles.read(raw));

        assertThat(Summary.of(epi, 64e6).teSeconds()).isPresent();
        assertThat(distance(
                        right,
                        Reconstruction.of(Simulation.of(EPI.build(), Phantoms.sheppLogan(0.002))
                                        .run())
                                .run()))
                .isLessThan(0.03);
        assertThat(distance(ghosted.run(), right)).isGreaterThan(0.2);
        assertThat(distance(ghosted.correctingGhosts().run(), right)).isLessThan(distance(ghosted.run(), right) / 5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"epi", "spiral", "radial"})
    void thePlayedTrajectoryRestoresTheImage(String name) throws IOException {
        Sequence scan = Protocol.all().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow()
                .with(Setting.MATRIX, 32)
                .build();
        Simulation simulation = Simulation.of(
                scan, Phantoms.sheppLogan(0.003).with(SpinProperty.T2_SECONDS, _ -> name.equals("epi") ? 1 : 0.004));
        MrScanner scanner = MrScanner.standard()
                .withGradientResponse(
                        GradientResponse.ideal().withDelaysSeconds(name.equals("epi") ? 4e-6 : 2e-5, -1e-5, 0));
        MrImage right = Reconstruction.of(simulation.run()).run();
        Path raw = folder.resolve("raw.mrd");
        RawFiles.write(RawData.of(simulation.withScanner(scanner).run()), raw);
        Reconstruction late = Reconstruction.of(RawFiles.read(raw));

        assertThat(distance(late.alongPlayedTrajectory(scan, scanner).run(), right))
                .isLessThan(distance(late.run(), right) / 3);
    }

    @Test
    void kspaceShowsThePlayedTrajectoryBesideTheNominalOne() throws IOException {
        Path table = folder.resolve("k.csv");

        Run.succeeded(
                "kspace",
                "gre",
                "--set",
                "matrix=8",
                "--set",
                "dwell=1e-5",
                "--set",
                "fov=0.2",
                "--gradient-delay",
                "5e-6,0,0",
                "--out",
                table);

        List<String> lines = Files.readAllLines(table);
        String[] cells = lines.get(4).split(",", -1);
        assertThat(lines.getFirst()).isEqualTo("t,kx,ky,kz,played_kx,played_ky,played_kz");
        assertThat(Double.parseDouble(cells[1]) - Double.parseDouble(cells[4])).isCloseTo(0.5 / 0.2, within(1e-6));
    }

    @Test
    void aPresetSetsTheLimitsAndOptionsReplaceThem() {
        Function<Run, Double> slew = run ->
                run.json().getAsJsonObject().get("peak_slew_t_per_m_per_s").getAsDouble();

        assertThat(slew.apply(Run.succeeded("info", "epi", "--scanner", "portable-64mT", "--json")))
                .isBetween(20.0, 25.0);
        assertThat(slew.apply(Run.succeeded("info", "epi", "--scanner", "portable-64mT", "--max-slew", 100, "--json")))
                .isBetween(80.0, 100.0);
        assertThat(Run.succeeded(
                                "simulate",
                                "--scanner",
                                "portable-64mT",
                                "--set",
                                "matrix=8",
                                "--voxel",
                                0.02,
                                "--model",
                                "spins")
                        .out())
                .contains("of 4 coils");
    }

    @Test
    void anOutputMayNotReplaceAFileThatTheScannerNames() throws IOException {
        Path eddy = Files.writeString(folder.resolve("eddy.csv"), "from,to,amplitude,tau (s)\nx,x,0.01,0.001");
        Path scanner = Files.writeString(
                folder.resolve("s.json"), "{\"spinloom_scanner_version\": 1, \"b0_tesla\": 1, \"eddy\": \"eddy.csv\"}");

        assertThat(Run.of("kspace", "epi", "--scanner", scanner, "--out", eddy).err())
                .contains("would replace the input");
    }

    @Test
    void reconSaysWhatItLacks() {
        Path raw = folder.resolve("raw.mrd");
        Run.succeeded("simulate", "--set", "matrix=16", "--voxel", 0.01, "--model", "spins", "--out", raw);
        Path image = folder.resolve("image.png");

        assertThat(Run.of("recon", raw, "--correct-ghosts", "--out", image).err())
                .contains("needs navigators");
        assertThat(Run.of("recon", raw, "--gradient-delay", "1e-6,0,0", "--out", image)
                        .err())
                .contains("need --played");
        assertThat(Run.of(
                                "recon",
                                raw,
                                "--played",
                                "epi",
                                "--set",
                                "matrix=16",
                                "--set",
                                "fov=0.1",
                                "--gradient-delay",
                                "1e-6,0,0",
                                "--out",
                                image)
                        .err())
                .contains("not that of the data");
        Run.succeeded(
                "recon", raw, "--played", "epi", "--set", "matrix=16", "--gradient-delay", "1e-6,0,0", "--out", image);
    }
}

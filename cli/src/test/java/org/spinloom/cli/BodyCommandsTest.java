package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.jhdf.HdfFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Pool;
import org.spinloom.core.Rhythm;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.motion.Point;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** What a real body does to images. */
class BodyCommandsTest {
    @TempDir
    Path folder;

    /** Returns the share of the frames' energy that lies beyond the ventricle. */
    private static double ghosts(Sequence sequence, Phantom phantom) {
        MrImage image =
                Reconstruction.of(Simulation.of(sequence, phantom).run()).run();
        double[] energy = new double[2];
        for (int pixel = 0; pixel < image.width() * image.height(); pixel++) {
            Point place = image.position(pixel % image.width(), Math.floorDiv(pixel, image.width()), 0);
            for (int frame = 0; frame < image.frames(); frame++) {
                energy[Math.abs(place.y()) > 0.05 ? 1 : 0] +=
                        Math.pow(image.magnitude(pixel % image.width(), pixel / image.width(), 0, frame), 2);
            }
        }
        return energy[1] / (energy[0] + energy[1]);
    }

    @Test
    void aGatedCineIsSharpWhereAnUngatedOneGhosts() {
        Rhythm rhythm = Rhythm.perMinute(70).withVariability(0.05, 1);
        Sequence cine = Protocol.cine()
                .with(Setting.MATRIX, 48)
                .with(Setting.PHASES, 6)
                .with(Setting.LINES_PER_BEAT, 4)
                .build();
        Phantom chest = Phantoms.heart(0.002);
        Phantom heart = rhythm.beating(chest.where(spin ->
                Math.hypot(chest.get(SpinProperty.X_METRES, spin), chest.get(SpinProperty.Y_METRES, spin)) < 0.055));
        assertThat(ghosts(rhythm.gate(cine), heart)).isLessThan(ghosts(cine, heart) / 5);
    }

    @Test
    void rawDataHasTheTimeSinceTheTrigger() throws IOException {
        Path beats = Files.writeString(folder.resolve("beats.csv"), "t (ms)\n300\n1000\n2100\n");
        Path raw = folder.resolve("raw.mrd");
        Run.succeeded(
                "simulate",
                "--sequence",
                "cine",
                "--set",
                "matrix=8",
                "--set",
                "lines=4",
                "--set",
                "phases=2",
                "--phantom",
                "heart",
                "--voxel",
                0.01,
                "--heart",
                beats,
                "--out",
                raw);
        try (HdfFile file = new HdfFile(raw)) {
            Map<?, ?> head = (Map<?, ?>)
                    ((Map<?, ?>) file.getDatasetByPath("dataset/data").getData()).get("head");
            long[] times = (long[]) head.get("acquisition_time_stamp");
            long[][] since = (long[][]) head.get("physiology_time_stamp");
            assertThat(times[0] - since[0][0]).isCloseTo(120L, within(1L));
            assertThat(times[15] - since[15][0]).isCloseTo(400L, within(1L));
        }
    }

    @Test
    void aTableOfIntervalsIsNoRhythm() throws IOException {
        Path beats = Files.writeString(folder.resolve("beats.csv"), "0.8\n0.9\n0.85\n");
        assertThat(Run.of("simulate", "--sequence", "cine", "--heart", beats).err())
                .contains("beats.csv", "3", "not intervals");
    }

    @Test
    void concomitantFieldsGiveStillTissueAVelocity() {
        Sequence scan = Protocol.phaseContrast()
                .with(Setting.MATRIX, 4)
                .with(Setting.VENC_METRES_PER_SECOND, 0.3)
                .with(Setting.DUMMIES, 0)
                .build();
        MrScanner scanner = MrScanner.ofTesla(0.55);
        double x = 0.1;
        Simulation simulation = Simulation.of(
                scan,
                Phantom.builder(1)
                        .set(SpinProperty.T1_SECONDS, 1e-3)
                        .set(SpinProperty.T2_SECONDS, 1e-3)
                        .build()
                        .shifted(x, 0, 0));
        Signal ideal = simulation.withScanner(scanner).on("reference").run().signal();
        Signal real = simulation
                .withScanner(scanner.withConcomitantFields())
                .on("reference")
                .run()
                .signal();
        // In the slice only Gz counts. The pulse's share is the same for all readouts.
        double[] left = new double[scan.readouts().size()];
        double[] phases = new double[left.length];
        double squares = 0;
        int readout = 0;
        for (Block block : scan.blocks()) {
            squares = block.rf().isPresent()
                    ? 0
                    : squares
                            + block.gradient(Axis.Z)
                                    .map(Trapezoid.class::cast)
                                    .map(g -> Math.pow(g.amplitudeHzPerMetre(), 2)
                                            * (g.flatSeconds() + (g.riseSeconds() + g.fallSeconds()) / 3))
                                    .orElse(0.0);
            if (block.adc().isPresent()) {
                int sample = readout * block.adc().get().samples();
                phases[readout] = -2 * Math.PI * squares * x * x / (8 * scanner.larmorHz());
                left[readout] = Math.IEEEremainder(
                        real.phaseRadians(0, sample) - ideal.phaseRadians(0, sample) - phases[readout], 2 * Math.PI);
                readout++;
            }
        }
        double range = DoubleStream.of(phases).max().orElseThrow()
                - DoubleStream.of(phases).min().orElseThrow();
        assertThat(range).isGreaterThan(0.01);
        assertThat(DoubleStream.of(left)).allSatisfy(each -> assertThat(each).isCloseTo(left[0], within(range / 100)));
    }

    @Test
    void anotherNucleusHasItsOwnFrequency() {
        Path raw = folder.resolve("raw.mrd");
        Run.succeeded(
                "simulate",
                "--sequence",
                "gre",
                "--set",
                "matrix=8",
                "--set",
                "TE=0.01",
                "--set",
                "TR=0.05",
                "--voxel",
                0.02,
                "--model",
                "spins",
                "--nucleus",
                "23Na",
                "--b0",
                3,
                "--out",
                raw);
        try (HdfFile file = new HdfFile(raw)) {
            assertThat(((String[]) file.getDatasetByPath("dataset/xml").getData())[0])
                    .contains(">33786000<");
        }
    }

    @Test
    void anotherNucleusShiftsFatByTheSamePpm() throws IOException {
        Path file = folder.resolve("head.phantom");
        Run.succeeded("convert", "brain2d", file, "--voxel", 0.004, "--nucleus", "23Na", "--b0", 3);
        assertThat(DoubleStream.of(PhantomFiles.read(file).values(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND))
                        .min()
                        .orElseThrow())
                .isCloseTo(-2 * Math.PI * 440 * 11.262 / 42.576, within(1e-6));
    }

    @Test
    void allPeaksOfFatRelaxWithTheField() {
        Phantom fat = Phantoms.relaxingAt(Phantoms.withSixPeakFat(Phantoms.brain2d(0.004)), MrScanner.ofTesla(3));
        assertThat(IntStream.range(0, fat.spins())
                        .mapToObj(fat::pools)
                        .flatMap(Optional::stream)
                        .flatMap(pools -> pools.list().stream())
                        .map(Pool::t1Seconds)
                        .distinct())
                .singleElement()
                .satisfies(t1 -> assertThat(t1).isCloseTo(0.35 * Math.pow(2, 0.17), within(1e-12)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--set slices=3 --set gap=0.04 --susceptibility --model voxels --voxel-budget 0.001|right only near its plane",
                "--susceptibility --model spins|no drop-out",
                "--heart 70|--heart changes nothing",
                "--sequence cine --set phases=40 --set lines=4 --heart 200 --model spins|skips beats"
            })
    void whatWouldMisleadIsSaid(String options, String remark) {
        Run run = Run.succeeded((Object[]) ("simulate --set matrix=8 --voxel 0.02 " + options).split(" ", -1));
        assertThat(run.err() + run.out()).contains(remark);
    }

    @Test
    void aTriggerWaitsForATablesFirstBeat() {
        Sequence cine = Protocol.cine()
                .with(Setting.MATRIX, 8)
                .with(Setting.LINES_PER_BEAT, 8)
                .build();
        assertThat(Rhythm.ofTimes(2, 2.8, 3.9).gate(cine).durationSeconds()).isGreaterThan(2);
    }

    @Test
    void aTableOfUptakeBrightensOnlyItsRegion() throws IOException {
        Path spins = Files.writeString(
                folder.resolve("spins.csv"), "x,y,z,density,T1,T2\n0,0,0,1,1e6,1e6\n0.1,0,0,2,1e6,1e6\n");
        Path table = Files.writeString(folder.resolve("more.csv"), "t,ddensity (%)\n-1,0\n0,50\n");
        Run.succeeded(
                "simulate",
                "--sequence",
                "fid",
                "--phantom",
                spins,
                "--change",
                table,
                "--change-in",
                "0.1,0,0,0.01",
                "--out",
                folder.resolve("s.csv"));
        assertThat(CsvFiles.readSignal(folder.resolve("s.csv")).magnitude(0, 0)).isCloseTo(4, within(1e-4));
    }

    @Test
    void aMeasuredResponseReplacesAScannersDelaysAndEddyCurrents() throws IOException {
        Path girf = Files.writeString(folder.resolve("girf.csv"), "t (s),x,y,z\n4e-6,1,1,1\n");
        Path scanner = Files.writeString(
                folder.resolve("scanner.json"),
                "{\"spinloom_scanner_version\": 1, \"b0_tesla\": 1.5, \"gradient_delay_s\": [1e-5, 0, 0]}");
        Run.succeeded("kspace", "epi", "--girf", girf, "--out", folder.resolve("a.csv"));
        Run.succeeded("kspace", "epi", "--girf", girf, "--scanner", scanner, "--out", folder.resolve("b.csv"));
        assertThat(folder.resolve("b.csv")).hasSameTextualContentAs(folder.resolve("a.csv"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--girf|f,x abs,x phase,y abs,y phase,z abs,z phase/0,1,0,1,0,1,0/1e4,1,-14,1,-14,1,-14|give their unit",
                "--change|t,ddensity/0,0/1,20|a share or in percent",
                "--nonlinearity|0.25 m = R0/1 A(3, 1) 0.01 x/2 A( -3, 1) 0.01 x|:3: cannot be read",
                "--scanner|{/'spinloom_scanner_version': 1,/'b0_tesla': 1, 'coils': 2.5}|:3: coils: must be a whole number"
            },
            quoteCharacter = '`')
    void aLikelySlipIsRefused(String option, String text, String cause) throws IOException {
        Run run = Run.of(
                "simulate",
                option,
                Files.writeString(
                        folder.resolve("input.txt"), text.replace('/', '\n').replace('\'', '"')));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(cause);
    }
}

package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FieldMap;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Simulation;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;
import org.spinloom.core.TissueModel;
import org.spinloom.formats.GroundTruth;
import org.spinloom.formats.ImageFiles;
import org.spinloom.formats.MapGrid;
import org.spinloom.formats.MrImage;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.TimeCurve;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

class GroundTruthTest {
    private static final Sequence EPI = Protocol.epi().with(Setting.MATRIX, 48).build();

    @TempDir
    Path folder;

    private static MrImage image(Simulation simulation) {
        return Reconstruction.of(simulation.run()).run();
    }

    private static double[] real(MrImage map, int frame) {
        float[] parts = map.interleaved(frame);
        return IntStream.range(0, parts.length / 2)
                .mapToDouble(i -> parts[2 * i])
                .toArray();
    }

    /** It is smooth, so its image does not ring. */
    private static Phantom blob() {
        double[] ones = DoubleStream.generate(() -> 1).limit(90 * 90).toArray();
        Phantom square =
                MapGrid.centred(new int[] {90, 90, 1}, 0.002, 0.002, 0).phantom(Map.of(SpinProperty.DENSITY, ones));
        return square.with(
                SpinProperty.DENSITY,
                spin -> Math.exp(-Math.pow((square.restPosition(spin).x() - 0.02) / 0.02, 2)
                        - Math.pow((square.restPosition(spin).y() - 0.02) / 0.03, 2)));
    }

    private static double at(MrImage map, double x, double y) {
        return map.magnitudeAt(new Point(x, y, 0));
    }

    @Test
    void tubesHaveTheirValuesLabelsAndAreas() {
        Phantom tubes = Phantoms.tubes(0.002);
        Simulation simulation = Simulation.of(EPI, tubes);
        MrImage image = image(simulation);
        GroundTruth truth = GroundTruth.of(simulation, image);
        assertThat(at(truth.map(SpinProperty.T1_SECONDS), 0.06, -0.06)).isCloseTo(1.6, within(1e-6));
        assertThat(at(truth.map(SpinProperty.T2_SECONDS), 0.06, -0.06)).isCloseTo(0.04, within(1e-7));
        assertThat(at(truth.map(SpinProperty.T2_STAR_SECONDS), 0, 0)).isCloseTo(1 / 17.5, within(1e-7));
        assertThat(at(truth.map(SpinProperty.T1_SECONDS), 0.03, 0.03)).isZero();
        assertThat(truth.tissues().get((int) at(truth.labels(), 0.06, -0.06))).isEqualTo("tube 3");
        double pixel = image.spacingMetres(0) * image.spacingMetres(1);
        assertThat(at(truth.map(SpinProperty.DENSITY), 0, 0)).isCloseTo(pixel / 4e-6, within(1e-4));
        assertThat(DoubleStream.of(real(truth.map(SpinProperty.DENSITY), 0)).sum())
                .isCloseTo(tubes.spins(), within(1e-2));
        assertThat(DoubleStream.of(real(truth.fraction(15), 0)).sum() * pixel)
                .isCloseTo(Math.PI * 0.02 * 0.02, withinPercentage(2));
        assertThat(at(truth.fraction(15), 0, 0)).isCloseTo(1, within(1e-6));
    }

    @Test
    void theDensityIsTheImageOfSpinsThatDoNotRelax() {
        Simulation simulation = Simulation.of(EPI, blob())
                .withScanner(MrScanner.standard()
                        .withReceiveCoils(CoilMaps.of(p -> new CoilMaps.Value(1 + 5 * p.x(), 0.5))));
        MrImage image = image(simulation);
        GroundTruth truth = GroundTruth.of(simulation, image);
        for (double x : new double[] {0.005, 0.02, 0.035}) {
            assertThat(at(truth.map(SpinProperty.DENSITY), x, 0.03) * at(truth.receiveMaps(), x, 0.03))
                    .isCloseTo(at(image, x, 0.03), withinPercentage(1));
        }
    }

    /** The second motion has a span, so its displacement comes from the spins. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anImageWarpedBackByItsDisplacementIsTheStillOne(boolean bySpins) {
        Phantom still = blob();
        TimeCurve early = TimeCurve.range(-1, -0.5);
        Phantom moved = still.with(
                Motion.rotate(0, 0, 0.3).about(Point.ORIGIN).during(early),
                Motion.translate(0.012, -0.007, 0).during(early).on(SpinSpan.range(bySpins ? 1 : 0, still.spins())));
        Simulation simulation = Simulation.of(EPI, moved);
        MrImage corrupted = image(simulation);
        MrImage clean = image(simulation.clean());
        MrImage shift = GroundTruth.of(simulation, corrupted).displacement(0.02);
        double[] sums = new double[3];
        for (int j = 12; j < 40; j++) {
            for (int i = 20; i < 34; i++) {
                double x = i + shift.re(i, j, 0, 0) / clean.spacingMetres(0);
                double y = j + shift.re(i, j, 0, 1) / clean.spacingMetres(1);
                double warped = 0;
                for (int corner = 0; corner < 4; corner++) {
                    int a = (int) x + corner % 2;
                    int b = (int) y + corner / 2;
                    warped += (1 - Math.abs(x - a)) * (1 - Math.abs(y - b)) * corrupted.magnitude(a, b, 0, 0);
                }
                sums[0] += Math.pow(clean.magnitude(i, j, 0, 0), 2);
                sums[1] += Math.pow(warped - clean.magnitude(i, j, 0, 0), 2);
                sums[2] += Math.pow(corrupted.magnitude(i, j, 0, 0) - clean.magnitude(i, j, 0, 0), 2);
            }
        }
        assertThat(Math.sqrt(sums[1] / sums[0])).isLessThan(0.04);
        assertThat(Math.sqrt(sums[2] / sums[0])).isGreaterThan(0.25);
    }

    @Test
    void atATimeTheTissueHasMovedAndChanged() {
        TimeCurve rise = TimeCurve.range(0, 2);
        Simulation simulation = Simulation.of(
                EPI,
                Phantoms.tubes(0.002)
                        .with(Motion.translate(0.06, 0, 0).during(rise))
                        .withChange(ChangingProperty.R1_PER_SECOND, rise, _ -> 2));
        GroundTruth truth = GroundTruth.of(simulation, image(simulation));
        assertThat(at(truth.map(SpinProperty.T1_SECONDS), 0, 0)).isCloseTo(0.8, within(1e-6));
        assertThat(at(truth.at(2).map(SpinProperty.T1_SECONDS), 0, 0)).isCloseTo(1 / (1 / 0.3 + 2), within(1e-6));
        assertThat(simulation.phantom().positionsAt(1)[0])
                .isCloseTo(simulation.phantom().restPosition(0).x() + 0.03, within(1e-15));
    }

    @Test
    void aSliceSeesOnlyItsPartOfAVolumeAndAFlatPhantomOfVoxelsFillsAll() {
        Sequence slices =
                Protocol.epi().with(Setting.MATRIX, 16).with(Setting.SLICES, 3).build();
        Simulation flat = Simulation.of(slices, Phantoms.tubes(0.01));
        MrImage image = image(flat);
        Function<Simulation, List<Double>> centres = simulation -> IntStream.range(0, 3)
                .mapToObj(k -> GroundTruth.of(simulation, image).labels().re(8, 8, k, 0))
                .toList();
        assertThat(centres.apply(flat)).containsExactly(0.0, 15.0, 0.0);
        assertThat(centres.apply(flat.withModel(TissueModel.VOXELS))).containsExactly(15.0, 15.0, 15.0);
        double step = image.spacingMetres(2);
        int[][][] labels = new int[3][3][3];
        IntStream.range(0, 9).forEach(row -> Arrays.fill(labels[row / 3][row % 3], 40 + row / 3));
        Tissue tissue = Tissue.of(1, 1, 0.1);
        assertThat(centres.apply(Simulation.of(
                        slices,
                        Phantoms.fromLabels(labels, 0.02, 0.02, step, Map.of(40, tissue, 41, tissue, 42, tissue)))))
                .containsExactly(40.0, 41.0, 42.0);
    }

    @Test
    void mixedTissuesWithoutLabelsHaveTheirSharesOfTheDensity() {
        MapGrid grid = MapGrid.centred(new int[] {2, 2, 1}, 0.01, 0.01, 0);
        Phantom first = grid.phantom(Map.of(SpinProperty.DENSITY, new double[] {3, 3, 3, 3}))
                .with(SpinProperty.T1_SECONDS, _ -> 1);
        GroundTruth truth = GroundTruth.of(
                first.plus(first.with(SpinProperty.DENSITY, _ -> 1).with(SpinProperty.T1_SECONDS, _ -> 0.5)));
        assertThat(real(truth.fraction(1), 0)).containsOnly(0.25);
        assertThat(real(truth.labels(), 0)).containsOnly(2);
        assertThat(real(truth.map(SpinProperty.T1_SECONDS), 0)).containsOnly(0.8f);
    }

    @Test
    void theCommandWritesMapsThatReadBack() throws IOException {
        Run.succeeded(
                "simulate",
                "--set",
                "matrix=32",
                "--phantom",
                "tubes",
                "--voxel",
                0.004,
                "--model",
                "spins",
                "--coils",
                2,
                "--motion",
                "translate=0.01,-0.02,0@0..1",
                "--truth",
                folder.resolve("t.nii.gz"),
                "--truth-times",
                "0.5");
        Point centre = new Point(0, 0, 0);
        assertThat(ImageFiles.readB0Map(folder.resolve("t_t2.nii.gz")).hzAt(centre))
                .isCloseTo(0.08, within(1e-7));
        CoilMaps moved = ImageFiles.readCoilMaps(folder.resolve("t_displacement.nii.gz"));
        assertThat(IntStream.range(0, 3)
                        .mapToDouble(axis -> moved.at(axis, centre).re())
                        .toArray())
                .containsExactly(new double[] {5, -10, 0}, within(1e-5));
        Point aside = new Point(0.06, 0.03, 0);
        assertThat(ImageFiles.readCoilMaps(folder.resolve("t_coils.nii.gz"))
                        .at(1, aside)
                        .im())
                .isCloseTo(CoilMaps.loops(2).at(1, aside).im(), within(1e-5));
        assertThat(Files.readString(folder.resolve("t.json")))
                .contains("\"format_version\": 1", "t_positions.npy", "\"15\": \"tube 5\"");
    }

    @Test
    void convertWritesAPhantomOnItsOwnGrid() throws IOException {
        Run.succeeded("convert", "brain3d", folder.resolve("head.nii"), "--voxel", 0.008);
        Phantom head = Phantoms.brain3d(0.008);
        FieldMap t1 = ImageFiles.readB0Map(folder.resolve("head_t1.nii"));
        FieldMap hz = ImageFiles.readB0Map(folder.resolve("head_off_resonance.nii"));
        for (int spin = 0; spin < head.spins(); spin++) {
            assertThat(t1.hzAt(head.restPosition(spin)))
                    .isCloseTo(head.get(SpinProperty.T1_SECONDS, spin), within(1e-5));
            assertThat(2 * Math.PI * hz.hzAt(head.restPosition(spin)))
                    .isCloseTo(head.get(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, spin), within(1e-2));
        }
        Path scattered = Files.writeString(
                folder.resolve("spins.csv"),
                "x,y,z,density,T1,T2\n0,0,0,1,1,0.1\n0.01,0.003,0,1,1,0.1\n0.0147,0.02,0.001,1,1,0.1\n");
        assertThat(Run.of("convert", scattered, folder.resolve("s.nii")).err()).contains("on a grid");
    }

    @Test
    void tissueInTheGapsBetweenSlicesDoesNotCount() {
        int[][][] labels = new int[20][4][4];
        for (int z = 0; z < labels.length; z++) {
            for (int[] row : labels[z]) {
                Arrays.fill(row, z % 8 < 4 ? 1 : 2);
            }
        }
        Phantom layers = Phantoms.fromLabels(
                labels, 0.015, 0.015, 0.001, Map.of(1, Tissue.of(1, 1, 0.08), 2, Tissue.of(1, 1, 0.5)));
        Sequence slices = Protocol.epi()
                .with(Setting.MATRIX, 16)
                .with(Setting.SLICES, 3)
                .with(Setting.THICKNESS_METRES, 0.004)
                .with(Setting.GAP_METRES, 0.004)
                .build();
        Simulation simulation = Simulation.of(slices, layers);
        GroundTruth truth =
                GroundTruth.of(simulation, Reconstruction.of(simulation.run()).run());
        for (int slice = 0; slice < 3; slice++) {
            assertThat(truth.map(SpinProperty.T2_SECONDS).re(8, 8, slice, 0)).isCloseTo(0.08, within(1e-6));
            assertThat(truth.map(SpinProperty.DENSITY).re(8, 8, slice, 0)).isCloseTo(4, within(1e-4));
            assertThat(truth.fraction(1).re(8, 8, slice, 0)).isCloseTo(1, within(1e-4));
        }
    }
}

package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.spinloom.core.internal.model.RandomWalk;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;
import org.spinloom.sequences.internal.GradientWaveform;

/** Coils, noise, T2* and the walk, as far as they do not depend on the back end. */
class ModelsTest {
    private static final Phantom ONE = Phantom.builder(1).build();

    @Test
    void aLoopHasTheFieldOfBiotAndSavartsSum() {
        CoilMaps loops = CoilMaps.loops(4, 0.2, 0.07);
        Function<Point, double[]> summed = p -> {
            double[] b = new double[2];
            for (int i = 0; i < 2000; i++) {
                // The second loop, at +y. Its wire runs through (cos, 0, sin), along (−sin, 0, cos).
                double cos = Math.cos(Math.PI * i / 1000);
                double sin = Math.sin(Math.PI * i / 1000);
                double[] r = {p.x() - 0.07 * cos, p.y() - 0.2, p.z() - 0.07 * sin};
                double cube = Math.pow(r[0] * r[0] + r[1] * r[1] + r[2] * r[2], 1.5);
                b[0] -= cos * r[1] / cube;
                b[1] += (cos * r[0] + sin * r[2]) / cube;
            }
            return b;
        };
        double centre = summed.apply(Point.ORIGIN)[1];
        for (Point p : List.of(
                Point.ORIGIN,
                new Point(0.05, 0.1, 0.02),
                new Point(-0.1, 0.12, -0.06),
                new Point(1e-9, 0.1, 0),
                new Point(0.03, -0.1, 0))) {
            double[] b = summed.apply(p);
            // (Bx − i·By) over its value at the centre, where the four squares add up to 1.
            assertThat(new double[] {loops.at(1, p).re(), loops.at(1, p).im()})
                    .containsExactly(
                            new double[] {b[1] / centre / 2, b[0] / centre / 2},
                            within(1e-3 * Math.hypot(b[0], b[1]) / Math.abs(centre)));
        }
        assertThat(loops.at(1, new Point(0.07, 0.2, 0)).re()).isFinite();
    }

    @Test
    void noiseHasTheStatedVarianceAndCovarianceAtEachBandwidth() {
        int n = 200_000;
        double[][] re = {{1, 0.3}, {0.3, 2}};
        double[][] im = {{0, -0.5}, {0.5, 0}};
        Simulation silent = Simulation.of(
                        Sequence.of(
                                Block.builder().adc(Adc.of(n, 1e-5)).build(),
                                Block.builder().adc(Adc.of(n, 2.5e-6)).build()),
                        ONE)
                .withScanner(MrScanner.standard().withReceiveCoils(CoilMaps.loops(2)))
                .withNoise(Noise.of(3).atBandwidthHz(1e5).withCovariance(re, im));
        Signal noise = silent.run().signal();
        for (int readout = 0; readout < 2; readout++) {
            for (int pair = 0; pair < 4; pair++) {
                int j = pair / 2;
                int k = pair % 2;
                double[] mean = new double[3];
                for (int i = readout * n; i < (readout + 1) * n; i++) {
                    mean[0] += noise.re(j, i) * noise.re(k, i) + noise.im(j, i) * noise.im(k, i);
                    mean[1] += noise.im(j, i) * noise.re(k, i) - noise.re(j, i) * noise.im(k, i);
                    mean[2] += noise.re(j, i) * noise.re(k, Math.max(0, i - 1));
                }
                double unit = n * 2.0 * 9 * (readout == 0 ? 1 : 4);
                assertThat(DoubleStream.of(mean).map(sum -> sum / unit).toArray())
                        .containsExactly(new double[] {re[j][k], im[j][k], 0}, within(8 / Math.sqrt(n)));
            }
        }
        assertThat(silent.on("reference").run().signal())
                .isEqualTo(noise)
                .isNotEqualTo(silent.withSeed(1).run().signal());
        assertThatIllegalArgumentException()
                .isThrownBy(silent.withScanner(MrScanner.standard())::run)
                .withMessageContaining("for 2 coils");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Noise.of(1).withCovariance(new double[][] {{1, 2}, {2, 1}}))
                .withMessageContaining("positive definite");
    }

    @Test
    void theWalksStepsGiveTheBValueOfStejskalAndTanner() {
        for (double[] lobes :
                new double[][] {{2e6, 5e-4, 0.02, 0.04}, {3e6, 3e-4, 1e-3, 0.5}, {2e4, 1e-4, 0.1, 0.11}}) {
            double ramp = lobes[1];
            double delta = lobes[2];
            Block up = Block.builder()
                    .gradient(Axis.X, Trapezoid.of(lobes[0], ramp, delta - ramp))
                    .durationSeconds(lobes[3])
                    .build();
            Block down = Block.builder()
                    .gradient(Axis.X, Trapezoid.of(-lobes[0], ramp, delta - ramp))
                    .build();
            Sequence pair = Sequence.of(up, down);
            GradientWaveform gradients = GradientWaveform.nominal(pair);
            RandomWalk walk = new RandomWalk(pair, gradients, 0, new double[] {3e-9}, null, 0, null);
            double b = 0;
            double[] k = new double[3];
            for (int block = 0, step = 0; block < 2; block++) {
                for (; Double.isFinite(walk.secondsIn(block, step)); step++) {
                    gradients.block(block).area(walk.secondsIn(block, step), k);
                    b += Math.pow(2 * Math.PI * (k[0] + block * lobes[0] * delta) * walk.spread(step), 2) / 2;
                }
            }
            assertThat(b)
                    .isCloseTo(
                            Math.pow(2 * Math.PI * lobes[0], 2)
                                    * (delta * delta * (lobes[3] - delta / 3)
                                            + ramp * ramp * ramp / 30
                                            - delta * ramp * ramp / 6),
                            withinPercentage(0.02));
        }
    }

    @Test
    void tooFewSpinsForT2StarWarnWithANumberThatWouldDo() {
        Sequence epi = Protocol.epi().with(Setting.MATRIX, 64).build();
        String warning = Simulation.of(epi, Phantoms.brain2d(2e-3))
                .withT2Star()
                .run()
                .warnings()
                .getFirst();
        int advised = Integer.parseInt(warning.replaceAll(".*--spins-per-voxel (\\d+).*", "$1"));
        assertThat(Simulation.of(epi, Phantoms.brain2d(2e-3).withSpinsPerVoxel(advised))
                        .withT2Star()
                        .run()
                        .warnings())
                .isEmpty();
        assertThat(Simulation.of(epi, ONE).withT2Star().withDiffusion().run().warnings())
                .hasSize(2)
                .allMatch(text -> text.endsWith("changes nothing"));
    }

    @Test
    void spinsOutsideTheSliceDoNotCountForT2Star() {
        assertThat(Simulation.of(Protocol.epi().with(Setting.MATRIX, 32).build(), Phantoms.brain3d(4e-3))
                        .withT2Star()
                        .run()
                        .warnings())
                .anyMatch(text -> text.contains("T2* decay is rough"));
    }

    @Test
    void aRunFromAStateKeepsItsTissuesRandomNumbersAndGoesOnWithTheNoise() {
        Phantom voxel = Phantom.builder(256)
                .set(SpinProperty.T2_SECONDS, 0.1)
                .set(SpinProperty.T2_STAR_SECONDS, 0.01)
                .set(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, 1e-9)
                .build();
        Block lobe = Block.builder()
                .gradient(Axis.X, Trapezoid.of(1.5e6, 2e-4, 0.01))
                .build();
        Block sample = Block.builder().adc(Adc.of(1, 1e-6)).build();
        Sequence first =
                Sequence.of(Block.builder().rf(RfPulse.block(Math.PI / 2, 1e-5)).build(), lobe, sample);
        Sequence second =
                Sequence.of(Block.builder().rf(RfPulse.block(Math.PI, 1e-5)).build(), lobe, sample);
        Function<Sequence, Simulation> of = sequence ->
                Simulation.of(sequence, voxel).withT2Star().withDiffusion().withSeed(1);
        Magnetisation state = of.apply(first).keepingFinalState().run().finalState();

        assertThat(of.apply(second)
                        .withSeed(2)
                        .startingFrom(state)
                        .run()
                        .signal()
                        .magnitude(0, 0))
                .isCloseTo(of.apply(first.then(second)).run().signal().magnitude(0, 1), withinPercentage(0.01));
        assertThat(of.apply(second)
                        .withNoise(Noise.of(100))
                        .startingFrom(state)
                        .run()
                        .signal()
                        .re(0, 0))
                .isCloseTo(
                        of.apply(first.then(second))
                                .withNoise(Noise.of(100))
                                .run()
                                .signal()
                                .re(0, 1),
                        within(0.01));
        assertThat(Simulation.of(second, voxel)
                        .withDiffusion()
                        .startingFrom(state)
                        .run()
                        .warnings())
                .singleElement()
                .asString()
                .startsWith("T2* is on in only one");
    }

    @Test
    void aMapThatIsNoNumberIsRefusedWithItsPlace() {
        MrScanner broken = MrScanner.standard().withReceiveCoils(CoilMaps.of(p -> new CoilMaps.Value(1 / p.x(), 0)));
        assertThatIllegalArgumentException()
                .isThrownBy(Simulation.of(Protocol.fid().build(), ONE).withScanner(broken)::run)
                .withMessageContaining("receive coil 0");
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("spinloom.scenes", 40)).map(i -> 7919 * i * i + i);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomScenesMatchTheReferenceOnAnyNumberOfThreads(long seed) {
        Simulation simulation = new Scenes(seed).onRealScanner(seed % 8 == 0 ? 300 : 19);
        Result result = simulation.on("cpu").withThreads(3).run();
        assertThat(result.errorAgainst(
                        simulation.on("reference").withTolerance(1e-5).run().signal()))
                .isLessThan(1e-4);
        assertThat(simulation.on("cpu").withThreads(1).run().signal()).isEqualTo(result.signal());
    }
}

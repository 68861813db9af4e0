package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.Prerequisites;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Shape;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Setting;
import org.spinloom.sequences.pulseq.Pulseq;

/** What every back end must do on a real scanner and in real tissue. The expected values are closed forms. */
public abstract class ModelContract extends PoolContract {
    private static final double TAU = 2 * Math.PI;
    private static final Block SAMPLE = Block.builder().adc(Adc.of(1, 1e-9)).build();
    private static final Phantom ONE = Phantom.builder(1).build();
    private static final MrScanner PLAIN = MrScanner.standard();

    private Simulation of(Phantom phantom, Block... blocks) {
        return Simulation.of(Sequence.of(blocks), phantom).on(backend());
    }

    private static Block hard(double degrees) {
        return Block.builder().rf(RfPulse.block(Math.toRadians(degrees), 1e-7)).build();
    }

    private static Block delay(double seconds) {
        return Block.builder().durationSeconds(seconds).build();
    }

    private static void assertValue(Signal signal, int coil, int sample, double re, double im) {
        assertThat(new double[] {signal.re(coil, sample), signal.im(coil, sample)})
                .as("coil %d, sample %d", coil, sample)
                .containsExactly(new double[] {re, im}, within(1e-4));
    }

    /** Checks what a pulse of a complex flip angle, in Pulseq's phase, makes of the equilibrium. */
    private static void assertFlip(Simulation simulation, double re, double im) {
        double sine = Math.sin(Math.hypot(re, im)) / Math.max(1e-300, Math.hypot(re, im));
        assertValue(simulation.run().signal(), 0, 0, sine * im, sine * re);
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, -77})
    void anFidDecaysWithT2StarAndTheEchoReturnsToT2(long seed) {
        Phantom phantom = Phantom.builder(10_000)
                .set(SpinProperty.DENSITY, 1e-4)
                .set(SpinProperty.T2_SECONDS, 0.08)
                .set(SpinProperty.T2_STAR_SECONDS, 0.02)
                .build();
        Result result = of(
                        phantom,
                        hard(90),
                        Block.builder().adc(Adc.of(100, 5e-4)).build(),
                        hard(180),
                        delay(0.05),
                        SAMPLE)
                .withT2Star()
                .withSeed(seed)
                .run();
        for (int j = 0; j < 100; j++) {
            assertThat(Math.hypot(
                            result.signal().re(0, j), result.signal().im(0, j) - Math.exp(-(j + 0.5) * 5e-4 / 0.02)))
                    .isLessThan(0.01);
        }
        assertThat(result.signal().magnitude(0, 100)).isCloseTo(Math.exp(-0.1 / 0.08), within(1e-4));
        assertThat(result.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0.02,0.005", "0.001,0.05"})
    void aPulsedGradientSpinEchoWithBTimesDOfOneGivesOneOverE(double lobe, double gap) {
        int spins = 40_000;
        double b = 1e9;
        Block gradient = Block.builder()
                .gradient(Axis.Y, Trapezoid.of(Math.sqrt(b / (2 * lobe / 3 + gap)) / TAU / lobe, 0, lobe))
                .build();
        Phantom water = Phantom.builder(spins)
                .set(SpinProperty.DENSITY, 1.0 / spins)
                .set(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, 1 / b)
                .build();
        Simulation simulation =
                of(water, hard(90), gradient, delay(gap / 2), hard(180), delay(gap / 2), gradient, SAMPLE);
        // The cosine of a normal phase of variance 2 has a standard deviation of (1 − e⁻²)/√2.
        assertThat(-simulation.withDiffusion().run().signal().im(0, 0))
                .isCloseTo(Math.exp(-1), within(3 * (1 - Math.exp(-2)) / Math.sqrt(2.0 * spins)));
    }

    @Test
    void aCrushedVoxelGivesOnlyItsSpinEchoAndAnUncrushedOneItsSinc() {
        Phantom box = Phantom.builder(1).build().withVoxel(Voxel.of(0.002, 0.001, 0.001));
        Block turn = Block.builder()
                .gradient(Axis.X, Trapezoid.of(500 / 1e-3, 0, 1e-3))
                .build();
        Block half = Block.builder()
                .gradient(Axis.X, Trapezoid.of(250 / 1e-3, 0, 1e-3))
                .build();
        Result result = of(box, hard(90), turn, hard(120), turn, SAMPLE)
                .withModel(TissueModel.VOXELS)
                .run();
        assertThat(result.signal().magnitude(0, 0)).isCloseTo(Math.pow(Math.sin(Math.toRadians(60)), 2), within(1e-3));
        assertThat(of(box, hard(90), half, SAMPLE)
                        .withModel(TissueModel.VOXELS)
                        .run()
                        .signal()
                        .magnitude(0, 0))
                .isCloseTo(2 / Math.PI, within(1e-3));
    }

    @Test
    void aBipolarGradientLeavesTheConcomitantPhaseOfAStillAndOfAMovingSpin() {
        double gradient = 6e5;
        double lobe = 1e-3;
        MrScanner scanner = MrScanner.ofTesla(0.2).withConcomitantFields();
        Block[] blocks = {
            hard(90),
            Block.builder().gradient(Axis.X, Trapezoid.of(gradient, 0, lobe)).build(),
            Block.builder().gradient(Axis.X, Trapezoid.of(-gradient, 0, lobe)).build(),
            SAMPLE
        };
        Phantom spin = Phantom.builder(1).set(SpinProperty.Z_METRES, 0.1).build();
        for (double travel : new double[] {0, 0.02}) {
            double meanSquare = 0.1 * 0.1 + 0.1 * travel + travel * travel / 3;
            double radians = TAU * gradient * gradient * meanSquare / (2 * scanner.larmorHz()) * 2 * lobe;
            Phantom phantom = travel == 0
                    ? spin
                    : spin.with(Motion.translate(0, 0, travel).during(TimeCurve.range(1e-7, 1e-7 + 2 * lobe)));
            assertValue(
                    of(phantom, blocks).withScanner(scanner).run().signal(),
                    0,
                    0,
                    Math.sin(radians),
                    Math.cos(radians));
        }
    }

    @Test
    void aWalkIsThatOfTheReferenceAndGoesOnFromAState() {
        Block lobe = Block.builder()
                .gradient(Axis.X, Trapezoid.of(2e6, 2e-4, 0.004))
                .gradient(Axis.Z, Trapezoid.of(-1e6, 2e-4, 0.004))
                .build();
        Phantom water = Phantom.builder(21)
                .set(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, spin -> 1e-9 * spin)
                .build();
        Signal whole = of(water, hard(90), lobe, delay(0.03), hard(180), lobe, SAMPLE)
                .withDiffusion()
                .withSeed(5)
                .on("reference")
                .run()
                .signal();
        Magnetisation half = of(water, hard(90), lobe, delay(0.03))
                .withDiffusion()
                .withSeed(5)
                .keepingFinalState()
                .run()
                .finalState();
        Simulation rest = of(water, hard(180), lobe, SAMPLE).withDiffusion().startingFrom(half);
        assertThat(rest.withSeed(5).run().errorAgainst(whole)).isLessThan(1e-4);
        assertThat(rest.withSeed(6).run().errorAgainst(whole))
                .as("the state keeps its walk")
                .isLessThan(1e-4);
        assertThat(of(water, hard(90), lobe, delay(0.03), hard(180), lobe, SAMPLE)
                        .withDiffusion()
                        .withSeed(6)
                        .run()
                        .errorAgainst(whole))
                .isGreaterThan(0.01);
    }

    @Test
    void halfTheB1GivesHalfTheFlipAndChannelsAddOrCancelAsTheirShimsSay() {
        assertFlip(
                of(ONE, hard(120), SAMPLE).withScanner(PLAIN.withTransmitCoils(CoilMaps.uniform(0.5))), Math.PI / 3, 0);
        MrScanner two =
                PLAIN.withTransmitCoils(CoilMaps.of(_ -> new CoilMaps.Value(0.5, 0), _ -> new CoilMaps.Value(0, 0.5)));
        for (double phase : new double[] {-Math.PI / 2, Math.PI / 2, 1}) {
            Block shimmed = hard(Math.toDegrees(1)).toBuilder()
                    .extension(new Extension.RfShim(Shape.of(1, 1), Shape.of(0, phase)))
                    .build();
            assertFlip(of(ONE, shimmed, SAMPLE).withScanner(two), 0.5 - 0.5 * Math.sin(phase), 0.5 * Math.cos(phase));
            assertFlip(of(ONE, shimmed, SAMPLE), 1 + Math.cos(phase), Math.sin(phase));
            assertThat(of(ONE, shimmed, SAMPLE).run().warnings())
                    .singleElement()
                    .asString()
                    .contains("no B1 maps");
        }
    }

    /** Turns a spin on resonance by each raster cell of Σ map·weight·pulse, as the conventions have it. */
    @ParameterizedTest
    @ValueSource(strings = {"v141_pulseq_gre_ptx_single_channel", "v151_generated_gre_rf_shims", "v146_grappa_acs"})
    void publicShimsAndParallelPulsesGiveThePredictedFlips(String name) throws IOException {
        List<Block> pulses = Pulseq.read(Prerequisites.referenceData("pulseq/" + name + ".seq")).blocks().stream()
                .filter(block -> block.rf().isPresent())
                .limit(3)
                .toList();
        for (Block block : pulses) {
            RfPulse rf = block.rf().orElseThrow();
            Optional<Extension.RfShim> shim = block.extension(Extension.RfShim.class);
            int channels = shim.map(weights -> weights.magnitudes().size())
                    .orElse(rf.shape().channels());
            int cells = rf.shape().samplesPerChannel();
            double[] m = {0, 0, 1};
            for (int cell = 0; cell < cells; cell++) {
                double x = 0;
                double y = 0;
                for (int c = 0; c < channels; c++) {
                    int at = c % rf.shape().channels() * cells + cell;
                    double angle = TAU
                            * rf.amplitudeHz()
                            * rf.shape().durationSeconds()
                            / cells
                            * rf.shape().magnitude().get(at)
                            * (0.9 + 0.2 * c)
                            * (shim.isPresent() ? shim.get().magnitudes().get(c) : 1);
                    double theta = TAU * rf.shape().phaseTurns().get(at)
                            + rf.offsets().phaseRadians()
                            + 0.4 * c
                            + (shim.isPresent() ? shim.get().phasesRadians().get(c) : 0);
                    x += angle * Math.cos(theta);
                    y -= angle * Math.sin(theta);
                }
                double angle = Math.hypot(x, y) + 1e-300;
                double along = (m[0] * x + m[1] * y) * (1 - Math.cos(angle)) / angle / angle;
                double sine = Math.sin(angle) / angle;
                m = x == 0 && y == 0
                        ? m
                        : new double[] {
                            m[0] * Math.cos(angle) - m[2] * y * sine + along * x,
                            m[1] * Math.cos(angle) + m[2] * x * sine + along * y,
                            m[2] * Math.cos(angle) + (m[0] * y - m[1] * x) * sine
                        };
            }
            CoilMaps maps = CoilMaps.of(IntStream.range(0, channels)
                    .<CoilMaps.Coil>mapToObj(c -> _ -> new CoilMaps.Value(
                            (0.9 + 0.2 * c) * Math.cos(0.4 * c), (0.9 + 0.2 * c) * Math.sin(0.4 * c)))
                    .toArray(CoilMaps.Coil[]::new));
            assertThat(Math.hypot(m[0], m[1])).isGreaterThan(0.01);
            assertValue(
                    of(ONE, block, SAMPLE)
                            .withScanner(PLAIN.withTransmitCoils(maps))
                            .run()
                            .signal(),
                    0,
                    0,
                    m[0],
                    m[1]);
        }
    }

    @ParameterizedTest
    @EnumSource(FixedTo.class)
    void aMovingSpinSeesEachMapWhereItsFrameSays(FixedTo frame) {
        double speed = frame == FixedTo.SCANNER ? 1 : 0;
        Phantom moving =
                ONE.shifted(0.02, 0, 0).with(Motion.translate(0.1, 0, 0).during(TimeCurve.range(0, 0.1)));
        MrScanner scanner = PLAIN.withReceiveCoils(
                        CoilMaps.of(
                                p -> new CoilMaps.Value(Math.exp(-10 * p.x()), 0), p -> new CoilMaps.Value(0, p.x())),
                        frame)
                .withTransmitCoils(CoilMaps.of(p -> new CoilMaps.Value(0.3 + 10 * p.x(), 0)), frame)
                .withB0Map(p -> 1e4 * p.x() * p.x(), frame);
        Signal signal = of(
                        moving,
                        delay(0.01),
                        hard(90),
                        delay(0.02),
                        Block.builder().adc(Adc.of(50, 1e-3)).build())
                .withScanner(scanner)
                .run()
                .signal();
        double tipped = Math.sin(Math.PI / 2 * (0.5 + 0.1 * speed));
        for (int j = 0; j < 50; j++) {
            double t = 0.03 + (j + 0.5) * 1e-3;
            double x = 0.02 + speed * t;
            double turns = 1e4 * (speed == 0 ? x * x * (t - 0.01) : (x * x * x - 0.03 * 0.03 * 0.03) / 3);
            assertValue(
                    signal,
                    0,
                    j,
                    Math.exp(-10 * x) * tipped * Math.sin(TAU * turns),
                    Math.exp(-10 * x) * tipped * Math.cos(TAU * turns));
            assertValue(signal, 1, j, -x * tipped * Math.cos(TAU * turns), x * tipped * Math.sin(TAU * turns));
        }
    }

    @Test
    @Tag("slow")
    void aSpoiledTrainWithTheAdvisedSpinsMatchesThePhaseGraph() {
        Sequence sequence = SpoilerGuardTest.GRE
                .with(Setting.FLIP_RADIANS, Math.toRadians(10))
                .with(Setting.THICKNESS_METRES, 0.3)
                .build();
        int advised = Simulation.of(sequence, SpoilerGuardTest.square())
                .advisedSpinsPerVoxel()
                .orElseThrow();
        // At k = 0 all voxels are alike, so one stands for the 256.
        Phantom voxel = SpoilerGuardTest.square().withSpinsPerVoxel(advised).where(spin -> spin < advised);
        assertThat(256
                        * Simulation.of(sequence, voxel)
                                .on(backend())
                                .run()
                                .signal()
                                .magnitude(0, 8 * 16 + 8))
                .isCloseTo(
                        SpoilerGuardTest.phaseGraph(Math.toRadians(10), 0.01, 609) * Math.exp(-0.005 / 0.083),
                        withinPercentage(2));
    }

    @Test
    void eddyCurrentsAndACurvedFieldAddTheirPhases() {
        double tau = 2e-3;
        GradientResponse response = GradientResponse.ideal()
                .withEddyCurrent(Axis.X, Axis.Z, 0.01, tau)
                .withB0EddyCurrent(Axis.X, 2e-3, tau);
        MrScanner scanner = PLAIN.withGradientResponse(response)
                .withNonlinearity(GradientNonlinearity.ofRadius(0.25).with(Axis.Z, 3, 0, -0.09, 0));
        Block constant =
                Block.builder().gradient(Axis.X, Trapezoid.of(1e5, 0, 1e-3)).build();

        Signal signal = of(ONE.shifted(0, 0, 0.1), hard(90), constant, delay(1e-3), SAMPLE)
                .withScanner(scanner)
                .run()
                .signal();

        double area = 1e5 * tau * (Math.exp(-1e-3 / tau) - Math.exp(-2e-3 / tau));
        double turns = -area * (0.01 * (0.1 - 0.09 * 0.25 * Math.pow(0.4, 3)) + 2e-3);
        assertValue(signal, 0, 0, Math.sin(TAU * turns), Math.cos(TAU * turns));
    }

    @Test
    void ratesDensityAndOffResonanceFollowTheirCurves() {
        TimeCurve rise = TimeCurve.range(0, 0.1);
        Phantom phantom = Phantom.builder(1)
                .set(SpinProperty.T1_SECONDS, 1)
                .set(SpinProperty.T2_SECONDS, 0.1)
                .build()
                .withChange(ChangingProperty.R1_PER_SECOND, rise, _ -> 20)
                .withChange(ChangingProperty.R2_PER_SECOND, rise, _ -> 10)
                .withChange(ChangingProperty.R2_PER_SECOND, rise, _ -> 15)
                .withChange(ChangingProperty.R2_PER_SECOND, TimeCurve.range(0, 0.2), _ -> 30)
                .withChange(ChangingProperty.RELATIVE_DENSITY, rise, _ -> -0.5)
                .withChange(ChangingProperty.OFF_RESONANCE_RADIANS_PER_SECOND, rise, _ -> 100);
        Signal signal = of(
                        phantom,
                        hard(180),
                        delay(0.06),
                        hard(90),
                        Block.builder().adc(Adc.of(200, 1e-4)).build())
                .run()
                .signal();
        for (int j = 0; j < 200; j++) {
            double t = 0.06 + (j + 0.5) * 1e-4;
            double risen = (t * t - 0.06 * 0.06) / 2 / 0.1;
            double size = (1 - 2 * Math.exp(-0.06 - 20 * 0.06 * 0.06 / 2 / 0.1))
                    * (1 - 5 * t)
                    * Math.exp(-10 * (t - 0.06) - 40 * risen);
            assertValue(signal, 0, j, size * Math.sin(100 * risen), size * Math.cos(100 * risen));
        }
    }
}

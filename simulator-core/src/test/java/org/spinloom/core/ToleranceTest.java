package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** The kinds of scene that the compiler's bounds alone do not cover. */
class ToleranceTest {
    private static final Sequence EPI = Protocol.epi().with(Setting.MATRIX, 16).build();

    private static Result cpu(Simulation simulation) {
        return simulation.on("cpu").run();
    }

    private static double error(Result result, Simulation simulation) {
        return result.errorAgainst(
                simulation.on("reference").withTolerance(1e-7).run().signal());
    }

    private static Block hard(double radians, double seconds) {
        return Block.builder().rf(RfPulse.block(radians, seconds)).build();
    }

    private static Block read(int samples, double dwell, double hzPerMetre) {
        return Block.builder()
                .adc(Adc.of(samples, dwell))
                .gradient(Axis.X, Trapezoid.of(hzPerMetre, 0, samples * dwell))
                .build();
    }

    private static Phantom sheet(int spins, double z) {
        return Phantom.builder(spins)
                .set(SpinProperty.X_METRES, spin -> 1e-4 * spin)
                .set(SpinProperty.Z_METRES, z)
                .set(SpinProperty.T1_SECONDS, 1)
                .set(SpinProperty.T2_SECONDS, 0.1)
                .build();
    }

    private static void assertWarnsWithItsError(Simulation simulation) {
        Result result = cpu(simulation);
        double error = error(result, simulation);
        assertThat(error).isGreaterThan(1e-4);
        assertThat(result.estimatedError()).isCloseTo(error, withinPercentage(10));
        assertThat(result.roundingError()).isGreaterThan(error / 2);
        assertThat(result.warnings())
                .anyMatch(warning -> warning.contains("tolerance") && warning.contains("reference"));
    }

    @ParameterizedTest
    @CsvSource({"1, 0.006", "1, 0.013", "200, 0.007"})
    void spinsOutsideTheSliceKeepTheTolerance(int spins, double z) {
        Simulation simulation = Simulation.of(EPI, sheet(spins, z));
        Result result = cpu(simulation.verified(1));
        assertThat(error(result, simulation)).isLessThan(1e-4);
        assertThat(result.warnings()).noneMatch(warning -> warning.contains("tolerance"));
        assertThat(result.notes()).anyMatch(note -> note.contains("finer steps"));
    }

    @Test
    void aFinerRunHasACheckpointOfItsOwn(@TempDir Path folder) throws IOException {
        Simulation simulation = Simulation.of(EPI, sheet(200, 0.007));
        Signal alone = cpu(simulation).signal();
        assertThat(cpu(simulation.withCheckpoint(folder)).signal()).isEqualTo(alone);
        assertThat(Checkpoints.files(folder)).hasSize(2);
        assertThat(cpu(simulation.withCheckpoint(folder)).signal()).isEqualTo(alone);
    }

    @ParameterizedTest
    @CsvSource({"512, 2e4, 1e-4", "2048, 1e4, 1e-4", "2048, 2e4, 1e-4", "16384, 1e4, 3e-5"})
    void patchesThatCancelEachOtherKeepTheTolerance(
            int spins, double hzPerMetre, double tolerance, @TempDir Path folder) {
        Phantom bell = Phantom.builder(spins)
                .set(SpinProperty.X_METRES, spin -> 0.2 * spin / spins - 0.1)
                .set(SpinProperty.DENSITY, spin -> Math.exp(-Math.pow(14.0 * spin / spins - 7, 2)))
                .set(SpinProperty.T2_SECONDS, 1)
                .build();
        Sequence farFromTheCentre = Sequence.of(
                        Block.builder().rf(RfPulse.block(1.57, 1e-5)).build(),
                        Block.builder()
                                .gradient(Axis.X, Trapezoid.of(1e5, 1e-4, 1e-3))
                                .build())
                .then(Sequence.of(Block.builder()
                                .gradient(Axis.X, Trapezoid.of(hzPerMetre, 1e-4, 2.56e-3))
                                .adc(Adc.of(256, 1e-5).withDelaySeconds(1e-4))
                                .build())
                        .repeated(3));
        Simulation simulation = Simulation.of(farFromTheCentre, bell).withTolerance(tolerance);
        Result result = cpu(simulation.withCheckpoint(folder));
        assertThat(error(result, simulation)).isLessThan(tolerance);
        assertThat(cpu(simulation.withCheckpoint(folder)).signal()).isEqualTo(result.signal());
    }

    @Test
    void spinsInTheSliceRunOnceAndStateAnErrorThatCoversTheirs() {
        Simulation simulation = Simulation.of(EPI, sheet(200, 0));
        Result result = cpu(simulation);
        assertThat(result.notes()).noneMatch(note -> note.contains("finer steps"));
        assertThat(result.estimatedError()).isBetween(error(result, simulation), 1e-4);
    }

    @Test
    void aSecondRunKeepsItsBitsAndStatesThroughACheckpoint(@TempDir Path folder) {
        Simulation simulation = Simulation.of(EPI, sheet(200, 0.007)).keepingFinalState();
        Result plain = cpu(simulation);
        cpu(simulation.withCheckpoint(folder));
        Result resumed = cpu(simulation.withCheckpoint(folder));
        assertThat(resumed.notes()).contains("200 of 200 spins came from the checkpoint");
        assertThat(resumed.signal().relativeError(plain.signal())).isZero();
        assertThat(resumed.finalState().values(Axis.X))
                .isEqualTo(plain.finalState().values(Axis.X));
    }

    @Test
    void aSpinThatOneBeatPutsOnTheAxisLeavesItAlongXInTheNext() {
        Phantom phantom = Phantom.builder(2)
                .set(SpinProperty.X_METRES, new double[] {-7.1e-4, 0.02})
                .set(SpinProperty.Y_METRES, new double[] {3.3e-4, 0})
                .build()
                .with(
                        Motion.heartBeat(0.013, 0.007, 0).during(TimeCurve.range(-3, -2.5)),
                        Motion.heartBeat(-0.2, 0.1, 0).during(TimeCurve.range(-2, -1.5)),
                        Motion.heartBeat(0.2, -0.1, 0).during(TimeCurve.range(0, 0.004)));
        Simulation simulation = Simulation.of(Sequence.of(hard(Math.PI / 2, 1e-4), read(100, 5e-5, 2e4)), phantom);
        assertThat(error(cpu(simulation), simulation)).isLessThan(2e-5);
    }

    @Test
    void recoveryThatFloat32RoundsAwayIsReported() {
        Sequence faint = Sequence.of(hard(1e-9, 1e-5), Block.delay(1e-5)).repeated(10_000);
        Sequence sequence =
                Sequence.of(hard(Math.PI, 1e-4)).then(faint).then(hard(Math.PI / 2, 1e-4), read(4, 1e-5, 0));
        assertWarnsWithItsError(Simulation.of(
                sequence,
                Phantom.builder(1)
                        .set(SpinProperty.T1_SECONDS, 500)
                        .set(SpinProperty.T2_SECONDS, 1e-3)
                        .build()));
    }

    @Test
    void theRoundingOfALongWalkIsReported() {
        Sequence late = Sequence.of(Block.delay(40), hard(Math.PI / 2, 1e-4), read(200, 1e-5, 1.5e6));
        Phantom gas = sheet(3, 0).with(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, _ -> 1e-4);
        assertWarnsWithItsError(Simulation.of(late, gas).withDiffusion());
    }

    @Test
    void thePhaseOfASpinFarFromAPulsesResonanceIsReported() {
        Block selective = Block.builder()
                .rf(RfPulse.block(0.1, 4e-3))
                .gradient(Axis.Z, Trapezoid.of(1.7e6, 0, 4e-3))
                .build();
        assertWarnsWithItsError(Simulation.of(
                Sequence.of(hard(Math.PI / 2, 1e-4), selective, read(4, 1e-5, 0)), sheet(1, 1.3)));
    }

    /** A spin crosses x from 0 to L in the time T, so its phase is 2π·T/L·∫f dx. */
    @ParameterizedTest
    @CsvSource({"0.002, 0.0", "0.5, 0.0", "0.002, 0.0137"})
    void theReferenceFollowsASpinThroughAWavyOrJumpingB0Map(double seconds, double jumpMetres) {
        double length = 0.1;
        double perMetre = 900;
        FieldMap map = p -> 300 * Math.sin(perMetre * p.x()) + (p.x() < jumpMetres ? 500 : 0);
        Phantom spin =
                Phantom.builder(1).build().with(Motion.translate(length, 0, 0).during(TimeCurve.range(0, seconds)));
        Signal signal = Simulation.of(
                        Sequence.of(Block.builder().adc(Adc.of(1, 2 * seconds)).build()), spin)
                .withScanner(MrScanner.standard().withB0Map(map))
                .startingFrom(Magnetisation.of(new double[] {1}, new double[1], new double[1]))
                .on("reference")
                .run()
                .signal();
        double integral = 300 * (1 - Math.cos(perMetre * length)) / perMetre + 500 * jumpMetres;
        double phase = 2 * Math.PI * seconds / length * integral;
        assertThat(signal.re(0, 0)).isCloseTo(Math.cos(phase), within(1e-5));
        assertThat(signal.im(0, 0)).isCloseTo(-Math.sin(phase), within(1e-5));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.28, 1.295, 1.3})
    void tissuesWhoseSignalsCancelKeepTheTolerance(double t1) {
        Random random = new Random(1);
        Phantom pair = Phantom.builder(400)
                .set(SpinProperty.X_METRES, _ -> 0.002 * (2 * random.nextDouble() - 1))
                .set(SpinProperty.Y_METRES, _ -> 0.002 * (2 * random.nextDouble() - 1))
                .set(SpinProperty.T1_SECONDS, spin -> spin % 2 == 0 ? 0.8 : t1)
                .set(SpinProperty.T2_SECONDS, 0.1)
                .build();
        Sequence nulling = Protocol.inversionRecovery()
                .with(Setting.MATRIX, 2)
                .with(Setting.TI_SECONDS, 0.69)
                .with(Setting.TR_SECONDS, 8)
                .build();
        Simulation simulation = Simulation.of(nulling, pair);
        assertThat(error(cpu(simulation), simulation)).isLessThan(1e-4);
    }
}

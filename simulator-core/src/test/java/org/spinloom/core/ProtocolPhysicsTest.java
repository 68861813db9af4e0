package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.spinloom.sequences.design.Setting.DUMMIES;
import static org.spinloom.sequences.design.Setting.FLIP_RADIANS;
import static org.spinloom.sequences.design.Setting.MATRIX;
import static org.spinloom.sequences.design.Setting.TE_SECONDS;
import static org.spinloom.sequences.design.Setting.TR_SECONDS;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Summary;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Pulse;
import org.spinloom.sequences.design.Setting;
import org.spinloom.sequences.design.Slice;

/** The ready-made sequences and designed pulses against the textbook's formulas. */
class ProtocolPhysicsTest {
    private static final double T1 = 0.8;
    private static final double T2 = 0.1;
    private static final Hardware SCANNER = Hardware.standard();

    private static Phantom point(double t2) {
        return Phantom.builder(1)
                .set(SpinProperty.T1_SECONDS, T1)
                .set(SpinProperty.T2_SECONDS, t2)
                .build();
    }

    /** Spoilers and crushers act only on spins that fill a pixel. */
    private static Phantom voxel(double t2, double pixelMetres) {
        return point(t2).withSpinsPerVoxel(97, pixelMetres, 0, 0);
    }

    /** Returns the magnitude of the sample nearest to k = 0. */
    private static double echo(Protocol protocol, Phantom phantom) {
        Sequence sequence = protocol.build();
        Result result = Simulation.of(sequence, phantom).run();
        double seconds = Summary.of(sequence, 64e6).echoSeconds().orElseThrow();
        KSpace k = result.kSpace();
        return result.signal()
                .magnitude(
                        0,
                        IntStream.range(0, k.samples())
                                .filter(i -> k.seconds(i) >= seconds - 1e-9)
                                .findFirst()
                                .orElseThrow());
    }

    @Test
    void singlePulsesGiveTheSineOfTheFlipAndDecayWithT2() {
        for (Protocol protocol : List.of(
                Protocol.fid(),
                Protocol.epi().with(MATRIX, 32),
                Protocol.spiral().with(DUMMIES, 0))) {
            assertThat(echo(protocol.with(FLIP_RADIANS, 0.5).with(TE_SECONDS, 0.03), point(T2)))
                    .as(protocol.name())
                    .isCloseTo(Math.sin(0.5) * Math.exp(-0.03 / T2), withinPercentage(0.1));
        }
    }

    @Test
    void spinEchoesRefocusOffResonanceAndFollowTheirFormula() {
        Phantom offResonant = voxel(T2, 0.24 / 8).with(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, _ -> 100);
        for (Protocol protocol : List.of(Protocol.spinEcho(), Protocol.diffusion())) {
            double recovered = 1 - 2 * Math.exp(-(1 - 0.04) / T1) + Math.exp(-1 / T1);
            assertThat(echo(protocol.with(MATRIX, 8).with(TE_SECONDS, 0.08).with(TR_SECONDS, 1), offResonant))
                    .isCloseTo(recovered * Math.exp(-0.08 / T2), withinPercentage(1));
        }
        // Each of the eight pulses keeps a part of the magnetisation along z for a moment, where it decays more slowly.
        assertThat(echo(Protocol.tse().with(MATRIX, 8).with(TR_SECONDS, 10), voxel(T2, 0.24 / 8)))
                .isBetween(Math.exp(-0.08 / T2), Math.exp(-(0.08 - 8 * 0.25e-3) / T2));
    }

    @Test
    void inversionRecoveryPassesThroughZeroAtT1TimesLog2() {
        Protocol protocol = Protocol.inversionRecovery().with(MATRIX, 4).with(TR_SECONDS, 10);
        Phantom slow = voxel(T1, 0.24 / 4);
        assertThat(echo(protocol.with(Setting.TI_SECONDS, 0.2), slow))
                .isCloseTo((2 * Math.exp(-0.2 / T1) - 1) * Math.exp(-0.015 / T1), withinPercentage(2));
        assertThat(echo(protocol.with(Setting.TI_SECONDS, 0.55), slow)).isLessThan(0.01);
    }

    @Test
    void spoiledGradientEchoesReachErnstsSignal() {
        Phantom voxel = voxel(0.083, 0.24 / 8);
        double e1 = Math.exp(-0.01 / T1);
        double flip = Math.toRadians(10);
        for (Protocol protocol :
                List.of(Protocol.gre(), Protocol.gre3d().with(Setting.PARTITIONS, 2), Protocol.radial())) {
            assertThat(echo(
                            protocol.with(MATRIX, 8)
                                    .with(TR_SECONDS, 0.01)
                                    .with(FLIP_RADIANS, flip)
                                    .with(DUMMIES, 500),
                            voxel))
                    .as(protocol.name())
                    .isCloseTo(
                            Math.sin(flip) * (1 - e1) / (1 - e1 * Math.cos(flip)) * Math.exp(-0.005 / 0.083),
                            withinPercentage(2));
        }
    }

    @Test
    void theBalancedSteadyStateFollowsFreemanAndHillAcrossTheSlice() {
        double e1 = Math.exp(-0.005 / T1);
        double e2 = Math.exp(-0.005 / T2);
        double flip = Math.toRadians(45);
        Phantom offCentre = point(T2).shifted(0.05, -0.03, 2e-4);
        assertThat(echo(Protocol.bssfp().with(MATRIX, 8).with(TR_SECONDS, 0.005).with(DUMMIES, 1000), offCentre))
                .isCloseTo(
                        Math.sin(flip) * (1 - e1) * Math.sqrt(e2) / (1 - (e1 - e2) * Math.cos(flip) - e1 * e2),
                        withinPercentage(4));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void phaseContrastTurnsAVelocityByPiOverVenc(int axis) {
        Sequence sequence = Protocol.phaseContrast()
                .with(MATRIX, 2)
                .with(DUMMIES, 0)
                .with(Setting.AXIS, axis)
                .with(Setting.VENC_METRES_PER_SECOND, 0.05)
                .build();
        double[] travel = new double[3];
        travel[axis] = 0.02 * sequence.durationSeconds();
        Phantom moving = point(2e-3)
                .with(Motion.translate(travel[0], travel[1], travel[2])
                        .during(TimeCurve.range(0, sequence.durationSeconds())));
        Signal signal = Simulation.of(sequence, moving).run().signal();
        assertThat(Math.IEEEremainder(signal.phaseRadians(0, 7) - signal.phaseRadians(0, 5), 2 * Math.PI))
                .isCloseTo(Math.PI * 0.02 / 0.05, within(0.01));
    }

    @Test
    void aFingerprintFollowsATrainOfInstantPulses() {
        Sequence sequence = Protocol.fingerprinting()
                .with(MATRIX, 16)
                .with(Setting.REPETITIONS, 200)
                .build();
        Signal signal = Simulation.of(sequence, voxel(T2, 0.24 / 16)).run().signal();
        double te = Summary.of(sequence, 64e6).teSeconds().orElseThrow();
        double my = 0;
        double mz = -1;
        double before = Double.NaN;
        int frame = 0;
        for (int b = 0; b < sequence.blocks().size(); b++) {
            RfPulse rf = sequence.blocks().get(b).rf().orElse(null);
            if (rf != null) {
                double now = sequence.startSeconds(b) + rf.delaySeconds() + rf.centreSeconds();
                if (b > 0) {
                    double y = my * Math.exp((before - now) / T2);
                    double z = 1 + (mz - 1) * Math.exp((before - now) / T1);
                    double sign = Math.cos(rf.offsets().phaseRadians());
                    my = y * Math.cos(rf.flipRadians()) + sign * z * Math.sin(rf.flipRadians());
                    mz = z * Math.cos(rf.flipRadians()) - sign * y * Math.sin(rf.flipRadians());
                    assertThat(signal.im(0, sequence.readouts().get(frame++).firstSample()))
                            .isCloseTo(sign * my * Math.exp(-te / T2), within(0.01));
                }
                before = now;
            }
        }
        assertThat(frame).isEqualTo(200);
    }

    private static SliceProfile profile(Slice slice) {
        return SliceProfile.of(Sequence.of(slice.block(), slice.rephasingBlock()), Axis.Z, 0.02, 401);
    }

    @Test
    void slicesAreAsThickAsAskedWhereAskedAndRephased() {
        for (Pulse pulse : List.of(
                Pulse.sinc(0.2, 2e-3, 4),
                Pulse.gaussian(0.2, 2e-3, 2.7),
                Pulse.block(0.2, 1e-3),
                Pulse.shinnarLeRoux(Math.PI / 2, 3e-3, 6))) {
            SliceProfile profile = profile(pulse.slice(0.008, SCANNER).shifted(0.005));
            assertThat(profile.widthMetres().orElseThrow()).isCloseTo(0.008, withinPercentage(2));
            assertThat(profile.magnetisation().my(250))
                    .isCloseTo(Math.sin(pulse.rf().flipRadians()), within(1e-4));
            // Unrephased, this spin would lag by 0.6 rad for each unit of time-bandwidth. At 90° the phase is not quite
            // linear.
            assertThat(Math.abs(profile.magnetisation().mx(265)
                            / profile.magnetisation().my(265)))
                    .isLessThan(pulse.rf().flipRadians() < 1 ? 0.005 : 0.15);
        }
    }

    @Test
    void aShinnarLeRouxPulseRefocusesFlatlyWhereASincDoesNot() {
        Magnetisation designed = profile(Pulse.shinnarLeRoux(Math.PI, 6e-3, 8).slice(0.01, SCANNER))
                .magnetisation();
        Magnetisation sinc =
                profile(Pulse.sinc(Math.PI, 6e-3, 8).slice(0.01, SCANNER)).magnetisation();
        assertThat(IntStream.rangeClosed(165, 235)
                        .mapToDouble(designed::mz)
                        .max()
                        .orElseThrow())
                .isLessThan(-0.9);
        assertThat(IntStream.rangeClosed(0, 135).mapToDouble(designed::mz).min().orElseThrow())
                .isGreaterThan(0.995);
        assertThat(Math.toDegrees(Math.acos(designed.mz(200)))).isGreaterThan(173);
        assertThat(Math.sqrt((1 - designed.mz(150)) / 2))
                .as("|B| at the edge of the slice")
                .isCloseTo(0.5, within(0.02));
        assertThat(sinc.mz(235)).isGreaterThan(-0.7);
    }

    @Test
    void adiabaticPulsesInvertWhateverTheirAmplitude() {
        for (Pulse pulse : List.of(Pulse.hyperbolicSecant(700, 0.012, 2000), Pulse.wurst(600, 0.012, 4000))) {
            for (double scale : new double[] {1, 1.37, 2}) {
                SliceProfile profile = profile(pulse.scaled(scale).slice(0.02, SCANNER));
                assertThat(IntStream.rangeClosed(170, 230)
                                .mapToDouble(profile.magnetisation()::mz)
                                .max()
                                .orElseThrow())
                        .isLessThan(-0.98);
                assertThat(profile.magnetisation().mz(0)).isGreaterThan(0.98);
                assertThat(pulse.scaled(scale).rf().flipRadians())
                        .isCloseTo(Math.acos(profile.magnetisation().mz(200)), within(1e-3));
            }
        }
    }
}

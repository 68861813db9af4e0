package org.spinloom.gpu.internal.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.internal.model.History;
import org.spinloom.core.internal.model.Job;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

/** Short simulations, one for each action, that between them run every line of the production kernel. */
public enum Scene {
    STILL,
    TRANSLATE,
    ROTATE,
    HEARTBEAT,
    PATH,
    FLOWPATH,
    /** Still spins that start from a state, and whose history is recorded. */
    STATES;

    /** Returns four repeats of a slice pulse and a readout on ramps and a plateau, then a pulse that is sampled. */
    public static Sequence sequence() {
        List<Block> blocks = new ArrayList<>();
        for (int repeat = 0; repeat < 4; repeat++) {
            RfPulse pulse = RfPulse.block(0.7, 1e-4).withDelaySeconds(2e-5).withOffsets(Offsets.of(300, 2.0 * repeat));
            blocks.add(Block.builder()
                    .rf(pulse)
                    .gradient(Axis.Z, Trapezoid.of(2e5, 2e-5, 1e-4))
                    .build());
            blocks.add(Block.builder()
                    .gradient(Axis.X, Trapezoid.of(repeat % 2 == 0 ? 4e4 : -4e4, 5e-5, 2e-4))
                    .gradient(Axis.Y, Trapezoid.of(1e4, 5e-5, 2e-4))
                    .adc(Adc.of(29, 1e-5))
                    .build());
        }
        blocks.add(Block.builder()
                .rf(RfPulse.block(1.2, 1e-4))
                .gradient(Axis.Z, Trapezoid.of(1e5, 5e-5, 0))
                .adc(Adc.of(3, 4e-5))
                .build());
        return Sequence.of(blocks);
    }

    Job job(int spins) {
        Job plain = Production.job(sequence(), phantom(spins), 1e-5);
        if (this != STATES) {
            return plain;
        }
        Random random = new Random(spins);
        double[][] state = new double[3][];
        Arrays.setAll(state, _ -> random.doubles(spins, -0.3, 0.3).toArray());
        History history = new History(List.of(new History.Instant(1, 1.2e-4), new History.Instant(8, 1.2e-4)), spins);
        return new Job(
                plain.sequence(),
                plain.spins().startingFrom(state, 0),
                plain.larmorHz(),
                plain.tolerance(),
                plain.threads(),
                history);
    }

    public Phantom phantom(int spins) {
        Random random = new Random(spins);
        Phantom still = Phantom.builder(spins)
                .set(SpinProperty.X_METRES, random.doubles(spins, -0.05, 0.05).toArray())
                .set(SpinProperty.Y_METRES, random.doubles(spins, -0.05, 0.05).toArray())
                .set(SpinProperty.Z_METRES, random.doubles(spins, -0.005, 0.005).toArray())
                .set(SpinProperty.DENSITY, random.doubles(spins, 0.5, 1).toArray())
                .set(SpinProperty.T1_SECONDS, random.doubles(spins, 0.05, 1).toArray())
                .set(SpinProperty.T2_SECONDS, random.doubles(spins, 0.005, 0.05).toArray())
                .set(
                        SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                        random.doubles(spins, -900, 900).toArray())
                .build();
        double[][][] nodes = new double[3][4][];
        boolean[][] flags = new boolean[4][spins];
        for (int node = 0; node < 4; node++) {
            for (double[][] axis : nodes) {
                axis[node] = random.doubles(spins, -0.01, 0.01).toArray();
            }
            for (int spin = 0; spin < spins; spin++) {
                flags[node][spin] = node == 2 && spin % 3 == 0;
            }
        }
        // The curve starts late and ends early, so both ends of the clamp matter.
        TimeCurve curve = TimeCurve.range(2.6e-4, 1.1e-3);
        return switch (this) {
            case STILL, STATES -> still;
            case TRANSLATE -> still.with(Motion.translate(0.01, -0.02, 0.002).during(curve));
            case ROTATE -> still.with(Motion.rotate(0.02, -0.03, 0.1).during(curve));
            case HEARTBEAT -> still.with(Motion.heartBeat(-0.15, 0.05, 0.1).during(curve));
            case PATH -> still.with(Motion.path(nodes[0], nodes[1], nodes[2]).during(curve));
            case FLOWPATH ->
                still.with(Motion.flowPath(nodes[0], nodes[1], nodes[2], flags).during(curve));
        };
    }
}

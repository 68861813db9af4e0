package org.spinloom.core.internal.compiler.pulse;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.PropagatorTable;

/**
 * Takes the spins that a table rests on through a pulse, by the steps of {@link Layout}, but in float64. An engine's float32 would
 * not do: its rounding differs from spin to spin and averages out, where that of a table is shared by all and adds up.
 *
 * <p>The loops are short and plain, so that Java's compiler turns them into vector code with the same bits.
 */
final class AnchorPropagators {
    private static final int CHUNK = 256;
    private static final int ENTRIES = 12;

    private final double[] hz;
    private final double[] r1;
    private final double[] r2;
    private final double[] speed;
    private final double[] bend;
    private final double[] amplitude;

    /** The images of the three unit vectors without recovery, and of the equilibrium with it. */
    private double[][] columns = new double[ENTRIES][CHUNK];

    private double[][] spare = new double[ENTRIES][CHUNK];

    private final double[] x = new double[CHUNK];
    private final double[] y = new double[CHUNK];
    private final double[] z = new double[CHUNK];
    private final double[] slope = new double[CHUNK];
    private final double[] sine = new double[CHUNK];
    private final double[] versine = new double[CHUNK];
    private final double[] kept1 = new double[CHUNK];
    private final double[] kept2 = new double[CHUNK];
    private final double[][] matrix = new double[9][CHUNK];

    private AnchorPropagators(double[][] quantities, int first) {
        IntFunction<double[]> part = variable -> Arrays.copyOfRange(quantities[variable], first, first + CHUNK);
        hz = part.apply(PropagatorTable.PLACE);
        r1 = part.apply(PropagatorTable.R1);
        r2 = part.apply(PropagatorTable.R2);
        speed = part.apply(PropagatorTable.SPEED);
        bend = part.apply(PropagatorTable.BEND);
        amplitude = part.apply(PropagatorTable.AMPLITUDE);
        for (int entry = 0; entry < ENTRIES; entry++) {
            Arrays.fill(columns[entry], start(entry));
        }
    }

    private static double start(int entry) {
        return entry % 3 == Math.min(2, entry / 3) ? 1 : 0;
    }

    /** Returns each anchor's propagator in turn. The quantities are those of a table's variables, with the frequency first. */
    static double[] of(PulseWindow window, PulsePlanner planner, double[][] quantities, int threads, Monitor monitor) {
        List<PulsePlanner.Step> steps = planner.plan();
        int anchors = quantities[0].length;
        double[] all = new double[anchors * ENTRIES];
        Parallel.run(Math.ceilDiv(anchors, CHUNK), threads, monitor, () -> chunk -> {
            AnchorPropagators some = new AnchorPropagators(quantities, chunk * CHUNK);
            for (int step = -1; step < steps.size(); step++) {
                if (step >= 0) {
                    some.findRotations(window, steps.get(step), 1 / planner.amplitudeHz);
                }
                some.advance(PulsePlanner.relaxingSeconds(steps, step));
                monitor.poll();
            }
            for (int i = 0; i < Math.min(CHUNK, anchors - chunk * CHUNK); i++) {
                for (int entry = 0; entry < ENTRIES; entry++) {
                    all[(chunk * CHUNK + i) * ENTRIES + entry] = some.columns[entry][i] - start(entry);
                }
            }
        });
        return all;
    }

    private void findRotations(PulseWindow window, PulsePlanner.Step step, double perHz) {
        double turn = 2 * Math.PI * (step.to() - step.from());
        double s = window.placeOf((step.from() + step.to()) / 2);
        double width = window.placeOf(step.to()) - window.placeOf(step.from());
        combine(z, hz, turn, speed, turn * s, bend, turn * (s * s + width * width / 12));
        combine(slope, hz, 0, speed, turn * width / 12, bend, turn * width * s / 6);
        RfMoments rf = step.rf().channels.getFirst();
        transverse(x, perHz * rf.re(0), perHz * rf.im(0), -perHz * rf.im(1), amplitude, slope, z);
        transverse(y, perHz * rf.im(0), -perHz * rf.re(0), perHz * rf.re(1), amplitude, slope, z);
        addTwist(z, amplitude, perHz * perHz * rf.twist);
        rodrigues(sine, versine, x, y, z);
    }

    /** Rotates by the present vectors, which are zero at first, and then relaxes. */
    private void advance(double seconds) {
        decay(kept1, r1, seconds);
        decay(kept2, r2, seconds);
        matrixRow(matrix[0], matrix[1], matrix[2], x, y, z, sine, versine, kept2);
        matrixRow(matrix[4], matrix[5], matrix[3], y, z, x, sine, versine, kept2);
        matrixRow(matrix[8], matrix[6], matrix[7], z, x, y, sine, versine, kept1);
        double[][] before = columns;
        columns = spare;
        spare = before;
        for (int entry = 0; entry < ENTRIES; entry++) {
            int row = entry % 3;
            int column = entry - row;
            multiply(
                    columns[entry],
                    matrix[3 * row],
                    matrix[3 * row + 1],
                    matrix[3 * row + 2],
                    before[column],
                    before[column + 1],
                    before[column + 2]);
        }
        recover(columns[ENTRIES - 1], kept1);
    }

    private static void combine(double[] out, double[] a, double ofA, double[] b, double ofB, double[] c, double ofC) {
        for (int i = 0; i < CHUNK; i++) {
            out[i] = a[i] * ofA + b[i] * ofB + c[i] * ofC;
        }
    }

    private static void transverse(
            double[] out,
            double own,
            double ofSlope,
            double ofMean,
            double[] amplitude,
            double[] slope,
            double[] mean) {
        for (int i = 0; i < CHUNK; i++) {
            out[i] = amplitude[i] * (own + ofSlope * slope[i] + ofMean * mean[i]);
        }
    }

    private static void addTwist(double[] z, double[] amplitude, double twist) {
        for (int i = 0; i < CHUNK; i++) {
            z[i] += amplitude[i] * amplitude[i] * twist;
        }
    }

    /** Writes sin|V|/|V| and (1 − cos|V|)/|V|², to 1e-11 for |V| up to 1.5, from the series of half the angle. */
    private static void rodrigues(double[] sine, double[] versine, double[] x, double[] y, double[] z) {
        for (int i = 0; i < CHUNK; i++) {
            double u = (x[i] * x[i] + y[i] * y[i] + z[i] * z[i]) * 0.25;
            double s = 1
                    + u
                            * (-1.0 / 6
                                    + u
                                            * (1.0 / 120
                                                    + u
                                                            * (-1.0 / 5040
                                                                    + u * (1.0 / 362_880 + u * (-1.0 / 39_916_800)))));
            double c = 1
                    + u
                            * (-0.5
                                    + u
                                            * (1.0 / 24
                                                    + u
                                                            * (-1.0 / 720
                                                                    + u
                                                                            * (1.0 / 40_320
                                                                                    + u
                                                                                            * (-1.0 / 3_628_800
                                                                                                    + u
                                                                                                            * (1.0
                                                                                                                    / 479_001_600))))));
            sine[i] = s * c;
            versine[i] = s * s * 0.5;
        }
    }

    private static void decay(double[] out, double[] rate, double seconds) {
        for (int i = 0; i < CHUNK; i++) {
            double u = rate[i] * seconds;
            out[i] = 1 / (1 + u * (1 + u * (0.5 + u * (1.0 / 6))));
        }
    }

    /** Writes one row of the step's matrix. The components a, b and c of the rotation vector go round from that row's own. */
    private static void matrixRow(
            double[] own,
            double[] next,
            double[] last,
            double[] a,
            double[] b,
            double[] c,
            double[] sine,
            double[] versine,
            double[] kept) {
        for (int i = 0; i < CHUNK; i++) {
            double s = sine[i] * kept[i];
            double v = versine[i] * kept[i];
            double ai = a[i];
            double bi = b[i];
            double ci = c[i];
            own[i] = kept[i] - v * (bi * bi + ci * ci);
            next[i] = v * ai * bi + s * ci;
            last[i] = v * ai * ci - s * bi;
        }
    }

    private static void multiply(double[] out, double[] a, double[] b, double[] c, double[] x, double[] y, double[] z) {
        for (int i = 0; i < CHUNK; i++) {
            out[i] = a[i] * x[i] + b[i] * y[i] + c[i] * z[i];
        }
    }

    private static void recover(double[] z, double[] kept) {
        for (int i = 0; i < CHUNK; i++) {
            z[i] += 1 - kept[i];
        }
    }
}

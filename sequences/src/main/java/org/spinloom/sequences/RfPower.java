package org.spinloom.sequences;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.sequences.internal.RfWaveform;

/** The root mean square of a sequence's B1, to whose square the power that a body absorbs is proportional. Immutable. */
public final class RfPower {
    /** A pulse, with ∫|B1|² dt over it in Hz²·s. */
    private record Dose(double from, double to, double energy) {}

    private final List<Dose> doses = new ArrayList<>();

    /** The energy before each pulse, and then that of all. */
    private final double[] before;

    private final double[] starts;
    private final double durationSeconds;

    private RfPower(Sequence sequence) {
        Map<RfShape, Double> ofShapes = new HashMap<>();
        for (int b = 0; b < sequence.blocks().size(); b++) {
            Block block = sequence.blocks().get(b);
            double start = sequence.startSeconds(b);
            block.rf()
                    .ifPresent(rf -> doses.add(new Dose(
                            start + rf.delaySeconds(),
                            start + rf.endSeconds(),
                            rf.amplitudeHz()
                                    * rf.amplitudeHz()
                                    * ofShapes.computeIfAbsent(rf.shape(), RfPower::energy))));
        }
        starts = doses.stream().mapToDouble(Dose::from).toArray();
        before = DoubleStream.concat(DoubleStream.of(0), doses.stream().mapToDouble(Dose::energy))
                .toArray();
        Arrays.parallelPrefix(before, Double::sum);
        durationSeconds = sequence.durationSeconds();
    }

    /** Works out the power. The channels of a parallel-transmit pulse add in their squares, and shims do not count. */
    public static RfPower of(Sequence sequence) {
        return new RfPower(sequence);
    }

    /** Simpson's rule is exact for the square of a straight piece. */
    private static double energy(RfShape shape) {
        double sum = 0;
        for (int channel = 0; channel < shape.channels(); channel++) {
            RfWaveform rf = new RfWaveform(shape, channel);
            for (int piece = 0; piece < rf.pieces(); piece++) {
                double length = rf.edge(piece + 1) - rf.edge(piece);
                for (int point = 0; point <= 2; point++) {
                    double t = rf.edge(piece) + length * point / 2;
                    sum += length
                            * (point == 1 ? 4 : 1)
                            / 6
                            * (rf.re(piece, t) * rf.re(piece, t) + rf.im(piece, t) * rf.im(piece, t));
                }
            }
        }
        return sum;
    }

    /** Returns the root mean square of B1 over the whole sequence. */
    public double rmsHz() {
        return doses.isEmpty() ? 0 : Math.sqrt(before[doses.size()] / durationSeconds);
    }

    /**
     * Returns the largest root mean square in any window of time, or {@link #rmsHz} if the sequence is shorter. A pulse that the window cuts counts
     * by the share of its length that lies within.
     */
    public double worstRmsHz(double windowSeconds) {
        Checks.positive("a window", windowSeconds);
        return durationSeconds <= windowSeconds
                ? rmsHz()
                : Math.sqrt(doses.stream()
                                .flatMapToDouble(dose -> DoubleStream.of(dose.from, dose.to - windowSeconds))
                                .map(start -> energyUpTo(start + windowSeconds) - energyUpTo(start))
                                .max()
                                .orElse(0)
                        / windowSeconds);
    }

    private double energyUpTo(double t) {
        int found = Arrays.binarySearch(starts, t);
        int last = found >= 0 ? found : -found - 2;
        return last < 0
                ? 0
                : before[last]
                        + doses.get(last).energy
                                * Math.min(1, (t - starts[last]) / (doses.get(last).to - starts[last]));
    }

    @Override
    public String toString() {
        return "RfPower[" + rmsHz() + " Hz rms]";
    }
}

package org.spinloom.core.internal.dictionary;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.internal.GradientWaveform;

/** The gradient moments that a dictionary's sequence leaves between the centres of its pulses, in cycles per metre. */
final class Spoilers {
    /** A smaller moment turns spins by less than a hundredth of a cycle over a centimetre. */
    static final double NEGLIGIBLE = 1;

    /** A larger moment turns spins by over a hundredth of a cycle across a millimetre. */
    private static final double SPOILING = 10;

    /** A pulse, or the end of the sequence, with the moment since the last pulse and the echoes between them. */
    @SuppressWarnings("ArrayRecordComponent") // Intervals are never compared.
    record Interval(int block, double[] moment, List<DictionaryJob.Echo> echoes, List<double[]> echoMoments) {}

    /** One for each pulse, and one more for what follows the last. The first has no moment, since nothing is excited yet. */
    final List<Interval> intervals = new ArrayList<>();

    Spoilers(DictionaryJob job) {
        GradientWaveform gradients = GradientWaveform.nominal(job.sequence());
        Deque<DictionaryJob.Echo> coming = new ArrayDeque<>(job.echoes());
        List<Block> blocks = job.sequence().blocks();
        double[] last = null;
        for (int block = 0; block <= blocks.size(); block++) {
            RfPulse rf = block < blocks.size() ? blocks.get(block).rf().orElse(null) : null;
            if (rf != null || block == blocks.size()) {
                double centre = rf == null ? 0 : rf.delaySeconds() + rf.centreSeconds();
                List<DictionaryJob.Echo> echoes = new ArrayList<>();
                List<double[]> moments = new ArrayList<>();
                while (!coming.isEmpty()
                        && (coming.peek().block() < block
                                || (coming.peek().block() == block
                                        && coming.peek().seconds() < centre))) {
                    echoes.add(coming.remove());
                    moments.add(since(
                            last,
                            gradients.area(
                                    echoes.getLast().block(), echoes.getLast().seconds())));
                }
                double[] now = rf == null ? last : gradients.area(block, centre);
                intervals.add(new Interval(block, since(last, now), echoes, moments));
                last = now;
            }
        }
    }

    private static double[] since(double @Nullable [] last, double @Nullable [] now) {
        return last == null || now == null ? new double[3] : Vectors.plus(now, -1, last);
    }

    /** Returns the intervals that have an echo and end in a pulse. Others, as after an inversion, only prepare the spins. */
    List<Interval> read() {
        return intervals.subList(0, intervals.size() - 1).stream()
                .filter(interval -> !interval.echoes.isEmpty())
                .toList();
    }

    /** Returns whether a spoiler between two pulses dephases along x or y alone, or at all if the spins fill no width. */
    boolean escapeSpinsAlongZ(double widthMetres) {
        return intervals.stream()
                .map(Interval::moment)
                .anyMatch(moment -> Vectors.length(moment) > SPOILING
                        && (widthMetres == 0
                                || (Math.hypot(moment[0], moment[1]) > SPOILING
                                        && Math.abs(moment[2]) * widthMetres < 1)));
    }
}

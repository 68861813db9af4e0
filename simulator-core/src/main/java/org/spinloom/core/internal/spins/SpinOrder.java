package org.spinloom.core.internal.spins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.Job;
import org.spinloom.motion.Action;
import org.spinloom.motion.internal.Mover;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.GradientWaveform;

/**
 * Orders a cohort so that the spins of each of its {@link Patches} turn alike during readouts. It cuts them into slabs along one
 * coordinate, each slab along the next, and so on (Leutenegger's sort-tile-recursive packing).
 *
 * <p>A checkpoint counts spins in this order, so it follows from the inputs alone. A change to it needs a new version of that format.
 */
public final class SpinOrder {
    private static final int LEAST_SPINS = 512;
    private static final int SURVEYED = 256;

    /** Spins whose phases part by fewer turns than this in a readout gain nothing from being sorted. */
    private static final double LEAST_TURNS = 0.5;

    private record Cut(int coordinate, int slabs) {}

    private record Cuts(List<Cut> inOrder) {}

    private SpinOrder() {}

    public static Cohort sort(Job job, Cohort cohort) {
        if (cohort.size() < LEAST_SPINS) {
            return cohort;
        }
        double[] turns = leverage(job, cohort);
        Arrays.setAll(turns, index -> turns[index] * width(cohort, index));
        Cuts cuts = cuts(turns, Math.ceilDiv(cohort.size(), Patches.spinsEach(cohort.size())));
        return cuts.inOrder.isEmpty() ? cohort : cohort.memo().get(cuts, () -> sorted(cohort, cuts));
    }

    /** Returns the most turns that one unit of x, y, z and Δf causes between the ends of a readout. */
    private static double[] leverage(Job job, Cohort cohort) {
        double[] most = new double[Patches.COORDINATES];
        double[] first = new double[3];
        double[] last = new double[3];
        List<Block> blocks = job.sequence().blocks();
        GradientWaveform nominal = job.nominal();
        for (int block = 0; block < blocks.size(); block++) {
            Adc adc = blocks.get(block).adc().orElse(null);
            if (adc != null) {
                double start = adc.sampleSeconds(0);
                double end = adc.sampleSeconds(adc.samples() - 1);
                BlockGradients gradients = nominal.block(block);
                gradients.area(start, first);
                gradients.area(end, last);
                for (int index = 0; index < most.length; index++) {
                    most[index] = Math.max(most[index], index < 3 ? Math.abs(last[index] - first[index]) : end - start);
                }
            }
        }
        // A rotation about one axis carries some of each other axis into the third.
        double[] turned = most.clone();
        for (Mover mover : cohort.movers()) {
            if (mover.action() instanceof Action.Rotate rotate) {
                double[] angles = {rotate.pitchRadians(), rotate.rollRadians(), rotate.yawRadians()};
                for (int about = 0; about < 3; about++) {
                    double share = Math.min(1, Math.abs(angles[about]));
                    int next = (about + 1) % 3;
                    int other = (about + 2) % 3;
                    turned[next] = Math.max(turned[next], share * most[other]);
                    turned[other] = Math.max(turned[other], share * most[next]);
                }
            }
        }
        return turned;
    }

    /** Returns the width of a coordinate's range without its outer twentieths, which a Lorentzian line would stretch. */
    private static double width(Cohort cohort, int coordinate) {
        double[] values = IntStream.of(CounterRandom.scattered(cohort.size(), SURVEYED, 0))
                .mapToDouble(member -> cohort.coordinate(coordinate, cohort.spin(member)))
                .sorted()
                .toArray();
        return values[values.length - 1 - values.length / 20] - values[values.length / 20];
    }

    /** Cuts the widest coordinates so that a patch spans equally many turns in each. The widest comes last, and takes what is left. */
    private static Cuts cuts(double[] turns, int patches) {
        List<Integer> widest = IntStream.range(0, turns.length)
                .filter(index -> turns[index] >= LEAST_TURNS)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> turns[index]))
                .toList();
        List<Cut> cuts = new ArrayList<>();
        double left = patches;
        for (int i = 0; i < widest.size(); i++) {
            double volume =
                    widest.stream().skip(i).mapToDouble(index -> turns[index]).reduce(1, (a, b) -> a * b);
            int slabs =
                    (int) Math.round(turns[widest.get(i)] / StrictMath.pow(volume / left, 1.0 / (widest.size() - i)));
            if (i + 1 == widest.size()) {
                cuts.add(new Cut(widest.get(i), 1));
            } else if (slabs > 1) {
                cuts.add(new Cut(widest.get(i), slabs));
                left /= slabs;
            }
        }
        return new Cuts(cuts);
    }

    private static Cohort sorted(Cohort cohort, Cuts cuts) {
        long[] keys = IntStream.range(0, cohort.size()).mapToLong(cohort::spin).toArray();
        sort(cohort, keys, 0, keys.length, cuts.inOrder);
        return cohort.reordered(LongStream.of(keys).mapToInt(key -> (int) key).toArray());
    }

    /** A key has a spin's index in its low half, and in its high half the bits of a coordinate, made to rise with it. */
    private static void sort(Cohort cohort, long[] keys, int from, int to, List<Cut> cuts) {
        Cut cut = cuts.getFirst();
        for (int i = from; i < to; i++) {
            int spin = (int) keys[i];
            int bits = Float.floatToIntBits((float) cohort.coordinate(cut.coordinate, spin) + 0f);
            keys[i] = (long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << 32 | spin;
        }
        Arrays.sort(keys, from, to);
        int each = Patches.spinsEach(cohort.size());
        long patches = Math.ceilDiv(to - from, each);
        for (int slab = 0; cuts.size() > 1 && slab < cut.slabs; slab++) {
            long start = from + patches * slab / cut.slabs * each;
            long end = from + patches * (slab + 1) / cut.slabs * each;
            sort(cohort, keys, (int) start, (int) Math.min(to, end), cuts.subList(1, cuts.size()));
        }
    }
}

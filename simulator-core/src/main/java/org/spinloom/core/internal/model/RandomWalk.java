package org.spinloom.core.internal.model;

import java.io.Serializable;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.GradientWaveform;

/**
 * Free diffusion, as a random walk along the scanner's axes that adds to each spin's position. Immutable.
 *
 * <p>Positions matter only under gradients, so the walk is cut into steps there. For the whole of a step, a spin is
 * where its Brownian path is at the step's centre of gradient area. That makes the b-value right to second order.
 */
public final class RandomWalk implements Serializable {
    /** The longest step, and the most that k travels in one, for coefficients up to that of warm water. */
    private static final double STEP_SECONDS = 1e-3;

    private static final double STEP_PER_METRE = 200;
    private static final double WATER = 3.2e-9;
    private static final int MAX_STEPS = 100_000_000;
    private static final int OF_SPINS = 1;
    private static final int OF_STEPS = 2;

    /** The steps taken up to some instant, from which another run can go on. */
    public record Past(RandomWalk walk, int steps) {}

    private final double[] coefficients;
    /** Six rows: for each spin the lower triangle that turns three normal numbers into its step. Null if diffusion is the same in all directions. */
    private final double @Nullable [][] shapes;

    private final double largest;
    private final long seed;

    /** For each step its block, or −1 if an earlier run took it, its start in that block, and its centre on the motions' clock. */
    private final int[] blocks;

    private final double[] starts;
    private final double[] centres;

    /** Plans the steps of a sequence that starts at {@code startSeconds}. It takes over the coefficients, in m²/s. */
    public RandomWalk(
            Sequence sequence,
            GradientWaveform gradients,
            double startSeconds,
            double[] coefficients,
            double @Nullable [][] shapes,
            long seed,
            @Nullable Past past) {
        this.coefficients = coefficients;
        this.shapes = shapes;
        this.seed = seed;
        // No eigenvalue of a tensor exceeds three times their mean.
        largest = DoubleStream.of(coefficients).max().orElse(0) * (shapes == null ? 1 : 3);
        IntStream.Builder allBlocks = IntStream.builder();
        DoubleStream.Builder allStarts = DoubleStream.builder();
        DoubleStream.Builder allCentres = DoubleStream.builder();
        for (int step = 0; past != null && step < past.steps; step++) {
            allBlocks.add(-1);
            allStarts.add(0);
            allCentres.add(past.walk.centres[step]);
        }
        double travel = STEP_PER_METRE * Math.sqrt(WATER / Math.max(WATER, largest));

        long count = 0;
        for (int block = 0; block < sequence.blocks().size(); block++) {
            double[] cuts = cut(gradients.block(block), travel);
            count += cuts.length / 2;
            requireFew((double) count);
            for (int i = 0; i < cuts.length; i += 2) {
                allBlocks.add(block);
                allStarts.add(cuts[i]);
                allCentres.add(startSeconds + sequence.startSeconds(block) + cuts[i + 1]);
            }
        }
        blocks = allBlocks.build().toArray();
        starts = allStarts.build().toArray();
        centres = allCentres.build().toArray();
    }

    private static void requireFew(double steps) {
        if (steps > MAX_STEPS) {
            throw new IllegalArgumentException("diffusion would need more than " + MAX_STEPS
                    + " steps; its coefficient is in m²/s, and about 1e-9 in tissue");
        }
    }

    /** Returns the start and the centre of each of a block's steps, in turn. */
    private static double[] cut(BlockGradients gradients, double travel) {
        DoubleStream.Builder cuts = DoubleStream.builder();
        double start = 0;
        double area = 0;
        double moment = 0;
        for (int piece = 0; piece + 1 < gradients.pieces(); piece++) {
            double from = gradients.start(piece);
            double length = gradients.end(piece) - from;
            double peak = Math.max(gradients.magnitude(piece, from), gradients.magnitude(piece, from + length));
            double parts = peak == 0 ? 0 : Math.ceil(Math.max(peak * length / travel, length / STEP_SECONDS));
            requireFew(parts);
            for (int part = 0; part < parts; part++) {
                double a = from + length * part / parts;
                double b = from + length * (part + 1) / parts;
                double before = gradients.magnitude(piece, a);
                double after = gradients.magnitude(piece, b);
                double more = (b - a) * (before + after) / 2;
                if (area > 0 && (area + more > travel || b - start > STEP_SECONDS)) {
                    cuts.add(start).add(moment / area);
                    area = 0;
                    moment = 0;
                }
                start = area == 0 ? a : start;
                area += more;
                moment += more * a + (b - a) * (b - a) * (before + 2 * after) / 6;
            }
        }
        return (area > 0 ? cuts.add(start).add(moment / area) : cuts).build().toArray();
    }

    /** Returns when a step starts if there is one and it is due in the block, and otherwise infinity. */
    public double secondsIn(int block, int step) {
        return step >= blocks.length || blocks[step] > block
                ? Double.POSITIVE_INFINITY
                : blocks[step] < block ? 0 : starts[step];
    }

    /** Returns the steps that start before an instant. */
    public Past before(History.Instant instant) {
        int low = 0;
        for (int high = blocks.length; low < high; ) {
            int step = (low + high) >>> 1;
            if (blocks[step] < instant.block()
                    || (blocks[step] == instant.block() && starts[step] < instant.seconds())) {
                low = step + 1;
            } else {
                high = step;
            }
        }
        return new Past(this, low);
    }

    /** Returns √(2·Δt), which times √D is the standard deviation of a step along each axis. */
    public double spread(int step) {
        return Math.sqrt(2 * Math.max(0, centres[step] - (step == 0 ? 0 : centres[step - 1])));
    }

    public long seed() {
        return seed;
    }

    /** Returns the centres of the steps that earlier runs took, on the clock of the motions. */
    public double[] earlierCentres() {
        return IntStream.range(0, blocks.length)
                .takeWhile(step -> blocks[step] < 0)
                .mapToDouble(step -> centres[step])
                .toArray();
    }

    public double @Nullable [][] shapes() {
        return shapes;
    }

    /** Returns √D. */
    public double root(int spin) {
        return Math.sqrt(coefficients[spin]);
    }

    /** Returns the largest standard deviation of a spin's whole walk along an axis. */
    public double deviationMetres() {
        return centres.length == 0 ? 0 : Math.sqrt(2 * largest * centres[centres.length - 1]);
    }

    public int spinKey(int spin) {
        return CounterRandom.key(seed, OF_SPINS, spin);
    }

    public int stepKey(int step) {
        return CounterRandom.key(seed, OF_STEPS, step);
    }

    /** Adds a step to a spin's displacement. */
    public void take(int spin, int step, double[] displacement) {
        double[] normals = new double[4];
        CounterRandom.step(spinKey(spin), stepKey(step), normals);
        for (int axis = 0, entry = 0; axis < 3; axis++) {
            double along = shapes == null ? normals[axis] : 0;
            for (int from = 0; shapes != null && from <= axis; from++) {
                along += shapes[entry++][spin] * normals[from];
            }
            displacement[axis] += root(spin) * spread(step) * along;
        }
    }
}

package org.spinloom.core.internal.graph;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.program.Table;
import org.spinloom.motion.internal.Pose;

/** What both readers need of some boxes, and the sum that they add to. Thread-safe. */
final class Reception {

    private static final int MOST_KEPT = 4096;

    private record FactorKey(Trace trace, List<Long> cycles, List<Integer> terms) {}

    final GraphModel model;
    final Boxes boxes;
    final Anchors anchors;
    final int from;
    final int to;
    final int coils;

    /** The decay that the modes of pools leave out, or NaN without pools. */
    private final double slowestR2;

    private final BoxIntegral box;
    private final SignalSum sum;
    private final Map<FactorKey, float[]> factors = new ConcurrentHashMap<>();

    /** For each coil, each box's density times its sensitivity at rest, real and imaginary parts in turn. */
    private final float[][] strengths;

    /** Is for the boxes from {@code from} up to {@code to}. */
    Reception(
            GraphModel model,
            BoxIntegral box,
            Anchors anchors,
            int from,
            int to,
            SignalSum sum,
            int threads,
            Monitor monitor) {
        this.model = model;
        this.box = box;
        this.anchors = anchors;
        this.from = from;
        this.to = to;
        this.sum = sum;
        boxes = model.boxes;
        coils = boxes.job.coils();
        PoolSystem pools = boxes.pools();
        slowestR2 = pools == null ? Double.NaN : pools.slowestR2();
        strengths = new float[coils][2 * (to - from)];
        int block = 4096;
        Parallel.run(Math.ceilDiv(to - from, block), threads, monitor, () -> part -> {
            double[] values = new double[2 * coils];
            for (int i = part * block; i < Math.min(to - from, (part + 1) * block); i++) {
                sense(from + i, new Pose[0], values);
                for (int j = 0; j < values.length; j++) {
                    strengths[j / 2][2 * i + j % 2] = Table.toFloat(values[j]);
                }
            }
        });
    }

    /** Writes a box's density times each coil's sensitivity, where some poses have taken it. */
    void sense(int index, Pose[] poses, double[] out) {
        Spins spins = boxes.job.spins();
        out[0] = 1;
        out[1] = 0;
        boxes.job.maps().sensitivities(spins.rest(boxes.spin(index)), spins.position(poses, boxes.spin(index)), out, 0);
        for (int i = 0; i < out.length; i++) {
            out[i] *= boxes.density(index) / model.densityUnit;
        }
    }

    float[] strengths(int coil) {
        return strengths[coil];
    }

    /** Returns the rate at which a box's signal decays during a reading. */
    double rate(int index, int side) {
        return (Double.isNaN(slowestR2) ? boxes.r2(index) : slowestR2) + side * boxes.reversibleRate(index);
    }

    /**
     * Adds a reading's samples to the signal, after multiplying them by the factor of the box's shape.
     *
     * @param at where their real parts start; the imaginary ones are {@code pitch} further on
     */
    void deliver(Reading reading, int coil, float[] samples, int at, int pitch) {
        Trace trace = reading.trace();
        float[] factor = factor(reading);
        float[] parts = new float[2 * trace.samples];
        double seconds = reading.seconds();
        for (int j = 0; j < trace.samples; j++) {
            if (model.fastestRephasing == 0 || (seconds + j * trace.dwellSeconds >= 0) == (reading.side() > 0)) {
                parts[2 * j] = factor[j] * samples[at + j];
                parts[2 * j + 1] = factor[j] * samples[at + pitch + j];
            }
        }
        ReadoutModes modes = model.modes(reading.echo().segment);
        for (int j = 0; modes != null && j < trace.samples; j++) {
            modes.weigh(reading.echo().pathway.mode(), j, parts, 2 * j);
        }
        sum.add(
                coil * model.timeline.sampleTurns.length
                        + reading.echo().segment.firstSample(),
                trace.samples,
                parts,
                0);
    }

    private float[] factor(Reading reading) {
        double[] k = reading.k(model.timeline);
        EchoTable.Pathway pathway = reading.echo().pathway;
        List<Integer> terms = List.of(pathway.first(), pathway.second(), pathway.third());
        List<Long> cycles = IntStream.range(0, 3)
                .mapToObj(edge -> terms.get(edge) == BoxIntegral.SUMMED
                        ? 0
                        : Math.round(0x1p24 * Vectors.dot(k, box.edges[edge])))
                .toList();
        if (factors.size() > MOST_KEPT) {
            factors.clear();
        }
        return factors.computeIfAbsent(new FactorKey(reading.trace(), cycles, terms), key -> {
            float[] factor = new float[key.trace.samples];
            Arrays.fill(factor, 1);
            for (int edge = 0; edge < 3; edge++) {
                if (terms.get(edge) != BoxIntegral.SUMMED) {
                    box.multiply(factor, key.trace, edge, (double) cycles.get(edge) * 0x1p-24, terms.get(edge));
                }
            }
            return factor;
        });
    }

    /** Returns rows of complex numbers, each with its real parts first, as a table with {@code n} of each point side by side. */
    float[] byPoint(List<float[]> rows, int n) {
        int points = anchors.points().size();
        float[] table = new float[2 * n * points];
        for (int row = 0; row < rows.size(); row++) {
            float[] values = rows.get(row);
            for (int point = 0; point < points; point++) {
                table[2 * n * point + row] = values[point];
                table[2 * n * point + n + row] = values[values.length / 2 + point];
            }
        }
        return table;
    }
}

package org.spinloom.core.internal.graph;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.program.Table;

/** Integrates the transverse states of one tile over their boxes, and puts those that a segment sees into a table. */
final class EchoCollector {

    private static final int LANE_COST = 12;
    private static final int STATE_COST = 1500;

    private final GraphModel model;
    private final Timeline timeline;
    private final BoxIntegral box;
    private final EchoTable table;
    private final List<TissuePoint> points;
    private final int firstPoint;
    private final double weakest;
    private final double slowestRephasing;

    /** For each edge, the cycles across it that one unit of an order's x, y and z makes. */
    private final double[][] cyclesOfAUnit = new double[3][3];

    private final double[] relaxed;
    private final double[] k = new double[3];
    private final double[] cycles = new double[3];
    private final BoxIntegral.Weights[] weights = new BoxIntegral.Weights[3];

    /** The cycles that the weights are for. Most states of a segment differ on only one edge. */
    private final double[] weighedCycles = new double[3];

    private final float[][] buffers;
    private final float[] ofAMode;
    private double relaxedSeconds = Double.NaN;
    private double mostRelaxed;
    private double work;

    /**
     * @param points those of the tile, which the table has from {@code firstPoint} on
     *
     */
    EchoCollector(
            GraphModel model,
            BoxIntegral box,
            EchoTable table,
            List<TissuePoint> points,
            int firstPoint,
            double emitAbove) {
        this.model = model;
        timeline = model.timeline;
        this.box = box;
        this.table = table;
        this.points = points;
        this.firstPoint = firstPoint;
        slowestRephasing = model.slowestRephasing;
        ofAMode = new float[2 * StateKernels.padded(points.size() * box.count())];
        weakest = emitAbove * emitAbove;
        relaxed = new double[points.size()];
        buffers = new float[2][2 * points.size() * box.count()];
        for (int axis = 0; axis < 3; axis++) {
            timeline.toK(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0, k);
            for (int edge = 0; edge < 3; edge++) {
                cyclesOfAUnit[edge][axis] = Vectors.dot(k, box.edges[edge]);
            }
        }
    }

    double work() {
        return work;
    }

    void collect(Timeline.Segment segment, List<Pathways.State> states) {
        ReadoutModes modes = model.modes(segment);
        // The modes of pools hold their relaxation.
        relax(modes == null ? model.delaySeconds(segment) : 0);
        double gain = modes == null
                ? 1
                : IntStream.range(0, modes.count())
                        .mapToDouble(modes::squaredGain)
                        .max()
                        .orElse(0);
        Trace trace = segment.trace();
        Arrays.fill(weighedCycles, Double.NaN);
        double[] atFirst = new double[3];
        Arrays.setAll(atFirst, edge -> Vectors.dot(segment.first().k, box.edges[edge]));
        for (Pathways.State state : states) {
            double loss = 1;
            for (int edge = 0; edge < 3; edge++) {
                double[] unit = cyclesOfAUnit[edge];
                cycles[edge] = unit[0] * (double) state.x
                        + unit[1] * (double) state.y
                        + unit[2] * (double) state.z
                        + atFirst[edge];
                loss *= box.loss(trace, edge, cycles[edge]);
            }
            double needed = weakest * loss * loss;
            double peak = state.peak * mostRelaxed * mostRelaxed * gain;
            if (peak >= needed) {
                double tau = (double) state.time * Order.SECONDS + segment.first().seconds;
                double rephased = slowestRephasing == 0
                        ? 1
                        : StrictMath.exp(-2 * slowestRephasing * Math.max(0, Math.max(tau, -tau - trace.seconds())));
                if (peak * rephased >= needed && modes == null) {
                    emit(segment, state, 0, state.amplitudes, rephased);
                }
                for (int mode = 0; modes != null && mode < modes.count(); mode++) {
                    if (state.peak * modes.squaredGain(mode) * rephased >= needed
                            && project(modes, mode, state) * rephased >= needed) {
                        emit(segment, state, mode, ofAMode, rephased);
                    }
                }
            }
        }
    }

    private float project(ReadoutModes modes, int mode, Pathways.State state) {
        work += (double) LANE_COST * state.amplitudes.length;
        return modes.project(mode, state.amplitudes, ofAMode);
    }

    private void relax(double seconds) {
        if (seconds != relaxedSeconds) {
            relaxedSeconds = seconds;
            Arrays.setAll(relaxed, point -> StrictMath.exp(-points.get(point).r2 * seconds));
            mostRelaxed = DoubleStream.of(relaxed).max().orElseThrow();
        }
    }

    /** T2* leaves at most the share {@code rephased} of the state's squared amplitude. */
    private void emit(Timeline.Segment segment, Pathways.State state, int mode, float[] amplitudes, double rephased) {
        Trace trace = segment.trace();
        float[] values = amplitudes;
        int count = points.size() * box.count();
        double factor = 1;
        for (int edge = 2, free = 0; edge >= 0; edge--) {
            if (cycles[edge] != weighedCycles[edge]) {
                weights[edge] = box.weights(trace, edge, cycles[edge]);
                weighedCycles[edge] = cycles[edge];
            }
            float[][] terms = weights[edge].ofNodes;
            if (box.nodes[edge] == 1) {
                factor *= terms[0][0];
            } else {
                contract(values, count, terms, buffers[free]);
                count = count / box.nodes[edge] * terms.length;
                values = buffers[free];
                free = 1 - free;
            }
        }
        work += STATE_COST + (double) LANE_COST * points.size() * box.count() * Math.max(1, count / points.size() / 2);
        for (int term = 0; term < count / points.size(); term++) {
            int[] terms = new int[3];
            double meanSquare = rephased;
            for (int edge = 2, rest = term; edge >= 0; rest /= weights[edge--].ofNodes.length) {
                int p = rest % weights[edge].ofNodes.length;
                terms[edge] = trace.isSteady(edge) ? BoxIntegral.SUMMED : p;
                meanSquare *= weights[edge].meanSquares[p];
            }
            if (largest(values, term * points.size()) * factor * factor * meanSquare >= weakest) {
                Order order = new Order(state.x, state.y, state.z, state.time);
                store(
                        table.echo(
                                segment, new EchoTable.Pathway(order, terms[0], terms[1], terms[2], mode), meanSquare),
                        values,
                        term * points.size(),
                        factor);
            }
        }
    }

    private void store(EchoTable.Echo echo, float[] values, int from, double factor) {
        double bValue = echo.segment.middle().bValue(timeline.toK(echo.pathway.order()));
        for (int point = 0; point < points.size(); point++) {
            double diffusion = points.get(point).diffusion;
            double scale = factor * relaxed[point] * (diffusion == 0 ? 1 : StrictMath.exp(-diffusion * bValue));
            echo.amplitudes[firstPoint + point] = Table.toFloat(scale * values[from + point]);
            echo.amplitudes[table.pitch + firstPoint + point] =
                    Table.toFloat(scale * values[values.length / 2 + from + point]);
        }
    }

    private double largest(float[] values, int from) {
        double largest = 0;
        for (int point = 0, re = from, im = values.length / 2 + from; point < points.size(); point++, re++, im++) {
            double square = ((double) values[re] * values[re] + (double) values[im] * values[im])
                    * relaxed[point]
                    * relaxed[point];
            largest = square > largest ? square : largest;
        }
        return largest;
    }

    /** Sums each run of neighbouring nodes with each term's weights. The terms become the slowest index. The second half of an array is imaginary. */
    private static void contract(float[] in, int count, float[][] terms, float[] out) {
        int nodes = terms[0].length / 2;
        int runs = count / nodes;
        int half = in.length / 2;
        for (int term = 0; term < terms.length; term++) {
            float[] w = terms[term];
            for (int run = 0; run < runs; run++) {
                float re = 0;
                float im = 0;
                for (int node = 0, at = run * nodes; node < nodes; node++, at++) {
                    re += w[2 * node] * in[at] - w[2 * node + 1] * in[half + at];
                    im += w[2 * node] * in[half + at] + w[2 * node + 1] * in[at];
                }
                out[term * runs + run] = re;
                out[out.length / 2 + term * runs + run] = im;
            }
        }
    }
}

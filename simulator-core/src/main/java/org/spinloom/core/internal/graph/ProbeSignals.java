package org.spinloom.core.internal.graph;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.core.internal.model.Vectors;

/**
 * The measure by which trials are compared: the signal of each probe by itself, at a few samples of each segment. Echoes are added
 * before they are squared, since many weak ones may be in phase. Thread-safe.
 */
final class ProbeSignals {

    private static final int LEAST_SAMPLES = 3;

    /** A signal is judged as if its root mean square were at least this share of ρ. */
    private static final double FLOOR = 1e-3;

    private record Shape(Trace trace, int edge, int term, long cycles) {}

    private final GraphModel model;
    private final ProbeBoxes probes;
    private final int count;

    /** Where each segment starts in a signal, which has the real and imaginary part of each probe at each surveyed sample. */
    private final int[] starts;

    private final double fullEnergy;
    private final Map<Order, float[]> phasors = new ConcurrentHashMap<>();
    private final Map<Shape, float[]> shapes = new ConcurrentHashMap<>();

    /** The segments must be the first of the timeline. */
    ProbeSignals(GraphModel model, ProbeBoxes probes, List<Timeline.Segment> segments) {
        this.model = model;
        this.probes = probes;
        count = probes.boxes.size();
        starts = new int[segments.size() + 1];
        segments.forEach(segment ->
                starts[segment.index() + 1] = starts[segment.index()] + 2 * count * surveyed(segment.trace()));
        fullEnergy = IntStream.range(0, count).mapToDouble(probes::weight).sum()
                * segments.stream()
                        .mapToDouble(segment -> segment.trace().samples)
                        .sum();
    }

    private int surveyed(Trace trace) {
        double cycles = Stream.of(trace.cycles)
                .mapToDouble(range -> range[1] - range[0])
                .max()
                .orElseThrow();
        return (int) Math.min(trace.samples, LEAST_SAMPLES + 3 * cycles + 2 * model.fastestRephasing * trace.seconds());
    }

    private static int sample(Trace trace, int index, int surveyed) {
        return (2 * index + 1) * trace.samples / (2 * surveyed);
    }

    float[] silence() {
        return new float[starts[starts.length - 1]];
    }

    float[] of(EchoTable table) {
        float[] signal = silence();
        table.sorted().forEach(echo -> add(echo, signal));
        return signal;
    }

    /** Adds an echo to a signal, and returns by how much that changes its energy. What all echoes of a box share is left out. */
    double add(EchoTable.Echo echo, float[] signal) {
        Trace trace = echo.segment.trace();
        int at = starts[echo.segment.index()];
        int surveyed = (starts[echo.segment.index() + 1] - at) / (2 * count);
        float[] shape = shape(echo, surveyed);
        float[] phasor = phasors.computeIfAbsent(echo.pathway.order(), this::phasors);
        int pitch = echo.amplitudes.length / 2;
        double seconds = new Reading(echo, 1).seconds();
        ReadoutModes modes = model.modes(echo.segment);
        float[] value = new float[2];
        double change = 0;
        for (int probe = 0; probe < count; probe++) {
            float re =
                    echo.amplitudes[probe] * phasor[2 * probe] - echo.amplitudes[pitch + probe] * phasor[2 * probe + 1];
            float im =
                    echo.amplitudes[probe] * phasor[2 * probe + 1] + echo.amplitudes[pitch + probe] * phasor[2 * probe];
            double rate = model.boxes.reversibleRate(probes.boxes.get(probe));
            for (int i = 0; i < surveyed; i++, at += 2) {
                float factor = rate == 0
                        ? shape[i]
                        : shape[i]
                                * (float) StrictMath.exp(
                                        -rate * Math.abs(seconds + sample(trace, i, surveyed) * trace.dwellSeconds));
                value[0] = re;
                value[1] = im;
                if (modes != null) {
                    modes.weigh(echo.pathway.mode(), sample(trace, i, surveyed), value, 0);
                }
                change += (double) factor * value[0] * (2 * signal[at] + factor * value[0])
                        + (double) factor * value[1] * (2 * signal[at + 1] + factor * value[1]);
                signal[at] += factor * value[0];
                signal[at + 1] += factor * value[1];
            }
        }
        return change;
    }

    /** Returns each probe's phase at an order, times the root of its weight. */
    private float[] phasors(Order order) {
        double[] k = model.timeline.toK(order);
        float[] values = new float[2 * count];
        Phasor phasor = new Phasor();
        for (int probe = 0; probe < count; probe++) {
            int box = probes.boxes.get(probe);
            phasor.set(-k[0] * model.boxes.centre(0, box)
                    - k[1] * model.boxes.centre(1, box)
                    - k[2] * model.boxes.centre(2, box)
                    - order.seconds() * model.boxes.offResonanceHz(box));
            values[2 * probe] = (float) phasor.re(Math.sqrt(probes.weight(probe)), 0);
            values[2 * probe + 1] = (float) phasor.im(Math.sqrt(probes.weight(probe)), 0);
        }
        return values;
    }

    /** Returns the factor of the box's shape at each surveyed sample, times the root of how many samples that stands for. */
    private float[] shape(EchoTable.Echo echo, int surveyed) {
        Trace trace = echo.segment.trace();
        double[] k = new Reading(echo, 1).k(model.timeline);
        float[] product = new float[surveyed];
        Arrays.fill(product, (float) Math.sqrt((double) trace.samples / surveyed));
        for (int edge = 0; edge < 3; edge++) {
            if (echo.pathway.term(edge) != BoxIntegral.SUMMED) {
                float[] factors = shapes.computeIfAbsent(
                        new Shape(
                                trace,
                                edge,
                                echo.pathway.term(edge),
                                Math.round(0x1p20 * Vectors.dot(k, model.boxes.edges[edge]))),
                        key -> onOneEdge(key, surveyed));
                for (int i = 0; i < surveyed; i++) {
                    product[i] *= factors[i];
                }
            }
        }
        return product;
    }

    private float[] onOneEdge(Shape shape, int surveyed) {
        float[] factors = new float[surveyed];
        double[] bessel = new double[shape.term + 1];
        for (int i = 0; i < surveyed; i++) {
            BoxIntegral.sphericalBessel(
                    Math.PI
                            * ((double) shape.cycles * 0x1p-20
                                    + shape.trace.cycles(
                                            model.boxes.edges[shape.edge], sample(shape.trace, i, surveyed))),
                    bessel);
            factors[i] = (float) bessel[shape.term];
        }
        return factors;
    }

    /** Returns the energy against which errors are measured: the sum of the squares of all boxes' samples, in units of the largest density. */
    double energy(float[] signal) {
        return Math.max(difference(signal, silence()), FLOOR * FLOOR * fullEnergy);
    }

    /** Returns the root mean square of a box's samples, as a share of ρ. */
    double level(double energy) {
        return Math.sqrt(energy / fullEnergy);
    }

    static double difference(float[] first, float[] second) {
        double sum = 0;
        for (int i = 0; i < first.length; i++) {
            sum += (double) (first[i] - second[i]) * (first[i] - second[i]);
        }
        return sum;
    }

    /** Returns the largest root mean square that an echo has in any probe, as a share of ρ. */
    double strength(EchoTable.Echo echo) {
        int pitch = echo.amplitudes.length / 2;
        double largest = 0;
        for (int probe = 0; probe < count; probe++) {
            largest = Math.max(
                    largest,
                    echo.amplitudes[probe] * echo.amplitudes[probe]
                            + echo.amplitudes[pitch + probe] * echo.amplitudes[pitch + probe]);
        }
        return Math.sqrt(echo.meanSquare * largest);
    }
}

package org.spinloom.core.internal.compiler.pools;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.model.Chebyshev;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;

/** Multiplies the steps of one {@link SpanPlan} for a spin of constant frequency. Thread-safe. */
final class StepProduct {
    /** The error of a step that is interpolated between amplitudes. A pulse may have many thousands. */
    private static final double STEP_ERROR = 1e-12;

    private static final int MOST_NODES = 24;

    private final PoolSystem pools;
    final double longestSeconds;
    private final double[] lengths;
    private final int[] uses;
    private final double peak;

    /** For each step, which length it has, the magnitude of its field, and the cosine and sine of that field's phase. */
    private final int[] lengthOf;

    private final double[] magnitudes;
    private final double[] cos;
    private final double[] sin;

    StepProduct(PoolSystem pools, Envelope envelope, SpanPlan plan) {
        this.pools = pools;
        longestSeconds = plan.longestSeconds();
        List<SpanPlan.Step> steps = plan.steps();
        lengthOf = new int[steps.size()];
        magnitudes = new double[steps.size()];
        cos = new double[steps.size()];
        sin = new double[steps.size()];
        Map<Long, Integer> known = new HashMap<>();
        double[] found = new double[steps.size()];
        for (int i = 0; i < steps.size(); i++) {
            SpanPlan.Step step = steps.get(i);
            Envelope.Moments field = envelope.moments(0, step.from(), step.to());
            double re = step.of(field.re(), field.firstRe());
            double im = step.of(field.im(), field.firstIm());
            magnitudes[i] = Math.sqrt(re * re + im * im);
            cos[i] = magnitudes[i] > 1e-100 ? re / magnitudes[i] : 1;
            sin[i] = magnitudes[i] > 1e-100 ? im / magnitudes[i] : 0;
            lengthOf[i] = known.computeIfAbsent(Math.round(step.seconds() * 1e14), _ -> known.size());
            found[lengthOf[i]] = step.seconds();
        }
        lengths = Arrays.copyOf(found, known.size());
        uses = new int[lengths.length];
        IntStream.of(lengthOf).forEach(length -> uses[length]++);
        peak = DoubleStream.of(magnitudes).max().orElse(0);
    }

    /** Returns the propagator for a spin whose frequency exceeds the pulse's by so much. Each step is taken in the frame in which its field is real. */
    Matrix at(double detuningHz, double amplitudeHz) {
        Matrix free = pools.free(detuningHz);
        double absorption = pools.absorption(detuningHz);
        DoubleFunction<Matrix> generator = magnitude -> pools.pulsed(free, absorption, magnitude * amplitudeHz, 0);
        Matrix[][] series = new Matrix[lengths.length][];
        Arrays.setAll(series, length -> series(generator, length, 2 * Math.PI * amplitudeHz * peak, absorption));
        Matrix product = Matrix.identity(free.size());
        Matrix spare = new Matrix(free.size());
        Matrix interpolated = new Matrix(free.size());
        double[] weights = new double[MOST_NODES];
        double frameCos = 1;
        double frameSin = 0;
        for (int i = 0; i < lengthOf.length; i++) {
            if (cos[i] != frameCos || Math.abs(sin[i] - frameSin) > 1e-15) {
                product.turnRows(
                        pools.mobile(), frameCos * cos[i] + frameSin * sin[i], frameSin * cos[i] - frameCos * sin[i]);
                frameCos = cos[i];
                frameSin = sin[i];
            }
            Matrix[] terms = series[lengthOf[i]];
            if (terms.length == 0) {
                spare.setProduct(generator.apply(magnitudes[i]).exp(lengths[lengthOf[i]]), product);
            } else {
                Chebyshev.polynomials(2 * magnitudes[i] / peak - 1, weights, terms.length);
                interpolated.setSum(weights, terms);
                spare.setProduct(interpolated, product);
            }
            Matrix done = spare;
            spare = product;
            product = done;
        }
        product.turnRows(pools.mobile(), frameCos, frameSin);
        return product;
    }

    /** Returns the exponential of all steps of one length as a Chebyshev series in their magnitude, or no terms if that would not pay. */
    private Matrix[] series(DoubleFunction<Matrix> generator, int length, double peakOmega, double absorption) {
        double seconds = lengths[length];
        int count =
                Chebyshev.pointsForRate(peakOmega * (seconds / 2 + Math.sqrt(8 * seconds * absorption)), STEP_ERROR);
        if (count >= uses[length] || count > MOST_NODES || peak == 0) {
            return new Matrix[0];
        }
        Chebyshev nodes = new Chebyshev(count);
        double[][] values = new double[count][];
        Arrays.setAll(
                values,
                node -> generator
                        .apply(peak * (nodes.point(node) + 1) / 2)
                        .exp(seconds)
                        .entries());
        List<Matrix> terms = Stream.of(nodes.coefficients(values))
                .map(entries -> Matrix.ofEntries(pools.width() + 1, entries))
                .collect(Collectors.toCollection(ArrayList::new));
        while (terms.size() > 1 && terms.getLast().largest() < STEP_ERROR) {
            terms.removeLast();
        }
        return terms.toArray(Matrix[]::new);
    }
}

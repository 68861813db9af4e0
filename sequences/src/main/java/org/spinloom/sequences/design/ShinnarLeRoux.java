package org.spinloom.sequences.design;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The Shinnar–Le Roux transform for real, linear-phase pulses. A train of hard pulses turns a spin by the spinor (A(z),
 * B(z)), two polynomials in its precession z. B is designed as a filter, A is its minimum-phase complement, and the
 * pulses are peeled off one by one.
 */
final class ShinnarLeRoux {
    private static final int TAPS = 256;
    private static final int GRID = 16 * TAPS;

    /** The transition's width times the duration, for a linear-phase filter with ripples of about 1%. */
    private static final double TRANSITION = 2;

    private static final double[] COSINES = IntStream.range(0, 2 * GRID)
            .mapToDouble(i -> StrictMath.cos(Math.PI * i / GRID))
            .toArray();

    private ShinnarLeRoux() {}

    /** Returns the flip angle of each hard pulse. */
    static double[] flips(double flipRadians, double timeBandwidth) {
        if (!(flipRadians > 0 && flipRadians <= Math.PI + 1e-9 && timeBandwidth >= 3 && timeBandwidth <= 32)) {
            throw new IllegalArgumentException(
                    "a Shinnar-Le Roux pulse needs a flip angle above 0 and up to pi, and a time-bandwidth product from 3 to 32, but has "
                            + flipRadians + " and " + timeBandwidth);
        }
        // Near 180° a small ripple of B is a large one of the angle, so the pass band counts for more.
        double passWeight = Math.min(1000, StrictMath.pow(StrictMath.cos(flipRadians / 2), -4));
        // That moves the edge, so the bands are moved until |B| halves at the nominal one.
        double designed = timeBandwidth;
        for (int round = 0; round < 3; round++) {
            designed = Math.max(TRANSITION + 0.2, designed + timeBandwidth - width(lowPass(designed, passWeight)));
        }
        double[] b = lowPass(designed, passWeight);
        double[] gain = transform(b, GRID, TAPS - 1);
        // |B| cannot exceed 1, so near 180° the ripple's crests set the scale.
        double scale = Math.min(
                StrictMath.sin(flipRadians / 2) / gain[0],
                (1 - 1e-6) / DoubleStream.of(gain).map(Math::abs).max().orElseThrow());
        Arrays.setAll(b, i -> scale * b[i]);
        double[] a = minimumPhase(DoubleStream.of(gain)
                .map(g -> StrictMath.log1p(-scale * scale * g * g) / 2)
                .toArray());
        double[] flips = new double[TAPS];
        for (int last = TAPS - 1; last >= 0; last--) {
            double half = StrictMath.atan2(b[0], a[0]);
            flips[last] = 2 * half;
            double cos = StrictMath.cos(half);
            double sin = StrictMath.sin(half);
            for (int i = 0; i < last; i++) {
                a[i] = cos * a[i] + sin * b[i];
                b[i] = cos * b[i + 1] - sin * a[i + 1];
            }
        }
        return flips;
    }

    /** Returns a filter's full width at half its gain, times the duration. */
    private static double width(double[] filter) {
        double[] gain = transform(filter, GRID / 2, TAPS - 1);
        double level = gain[0] / 2;
        int i = IntStream.range(1, gain.length)
                .filter(at -> gain[at] < level)
                .findFirst()
                .orElseThrow();
        return 2.0 * TAPS / GRID * (i - (level - gain[i]) / (gain[i - 1] - gain[i]));
    }

    /** Returns the symmetric filter nearest, in least squares, to 1 in the pass band and 0 in the stop band. */
    private static double[] lowPass(double timeBandwidth, double passWeight) {
        double pass = Math.PI * (timeBandwidth - TRANSITION) / TAPS;
        double stop = Math.PI * (timeBandwidth + TRANSITION) / TAPS;
        int half = TAPS / 2;
        DMatrixRMaj gram = new DMatrixRMaj(half, half);
        DMatrixRMaj wanted = new DMatrixRMaj(half, 1);
        for (int i = 0; i < half; i++) {
            wanted.set(i, passWeight * integral(i + 0.5, 0, pass));
            for (int j = 0; j < half; j++) {
                gram.set(
                        i,
                        j,
                        (passWeight * (integral(i - j, 0, pass) + integral(i + j + 1, 0, pass))
                                        + integral(i - j, stop, Math.PI)
                                        + integral(i + j + 1, stop, Math.PI))
                                / 2);
            }
        }
        DMatrixRMaj weights = new DMatrixRMaj(half, 1);
        if (!CommonOps_DDRM.solve(gram, wanted, weights)) {
            throw new IllegalStateException("the filter's equations are singular");
        }
        return IntStream.range(0, TAPS)
                .mapToDouble(i -> weights.get(i < half ? half - 1 - i : i - half) / 2)
                .toArray();
    }

    /** Returns ∫cos(rate·ω) dω. */
    private static double integral(double rate, double from, double to) {
        return rate == 0 ? to - from : (StrictMath.sin(rate * to) - StrictMath.sin(rate * from)) / rate;
    }

    /** Returns the minimum-phase polynomial with a given log magnitude, from its cepstrum c: A = exp(Σ cₙ·z⁻ⁿ). */
    private static double[] minimumPhase(double[] logMagnitude) {
        double[] cepstrum = transform(logMagnitude, TAPS, 0);
        double[] a = new double[TAPS];
        a[0] = StrictMath.exp(cepstrum[0] / GRID);
        for (int n = 1; n < TAPS; n++) {
            for (int k = 1; k <= n; k++) {
                a[n] += 2 * cepstrum[k] / GRID * k * a[n - k] / n;
            }
        }
        return a;
    }

    /** Returns Σ values[j]·cos(2π·i·(j − twiceOrigin/2)/GRID) for each i below {@code count}. */
    private static double[] transform(double[] values, int count, int twiceOrigin) {
        double[] out = new double[count];
        for (int i = 0; i < count; i++) {
            for (int j = 0; j < values.length; j++) {
                out[i] += values[j] * COSINES[Math.floorMod(i * (2 * j - twiceOrigin), 2 * GRID)];
            }
        }
        return out;
    }
}

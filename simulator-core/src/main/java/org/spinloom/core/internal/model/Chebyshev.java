package org.spinloom.core.internal.model;

import java.util.stream.DoubleStream;

/** Interpolation at Chebyshev's points in [−1, 1] (Trefethen, Approximation Theory and Approximation Practice). Its bits are the same on any JVM. */
public final class Chebyshev {
    private static final double[] ELLIPSES = {1.3, 1.6, 2, 2.6, 3.5, 5, 8, 14, 30, 100};
    private static final double[] LOGS =
            DoubleStream.of(ELLIPSES).map(StrictMath::log).toArray();

    private final double[] points;
    private final double[] barycentric;

    public Chebyshev(int count) {
        points = new double[count];
        barycentric = new double[count];
        for (int i = 0; i < count; i++) {
            double angle = Math.PI * (i + 0.5) / count;
            points[i] = -StrictMath.cos(angle);
            barycentric[i] = (i % 2 == 0 ? 1 : -1) * StrictMath.sin(angle);
        }
    }

    /**
     * Returns how many points interpolate exp(i·Σ c[p]·T_p(s)) to within an error, given the magnitudes of the c[p] from p = 1 on.
     * On the ellipse of radius ρ, that function is at most exp(Σ |c[p]|·(ρᵖ − ρ⁻ᵖ)/2), and its coefficients fall as ρ⁻ⁿ.
     *
     * @param decay that of a further factor exp(−decay·(1 + s))
     */
    public static int pointsFor(double[] radians, double decay, double error) {
        double fewest = Integer.MAX_VALUE;
        double digits = StrictMath.log(4 / error);
        for (int i = 0; i < ELLIPSES.length; i++) {
            double radius = ELLIPSES[i];
            // The sum of the coefficients' tail adds log(ρ/(ρ − 1)), which is below 1/(ρ − 1).
            double growth = decay * ((radius + 1 / radius) / 2 - 1) + 1 / (radius - 1);
            double power = 1;
            for (double each : radians) {
                power *= radius;
                growth += each * (power - 1 / power) / 2;
            }
            fewest = Math.min(fewest, (digits + growth) / LOGS[i]);
        }
        return (int) Math.ceil(fewest);
    }

    /** Returns how many points interpolate a function whose nth derivative is at most rateⁿ. It suits small rates. */
    public static int pointsForRate(double rate, double error) {
        int count = 1;
        for (double bound = rate; bound > error && count < 1000; bound *= rate / 2 / count) {
            count++;
        }
        return count;
    }

    /** Writes T_0(s), T_1(s) and so on, {@code count} in all. */
    public static void polynomials(double s, double[] out, int count) {
        for (int order = 0; order < count; order++) {
            out[order] = order == 0 ? 1 : order == 1 ? s : 2 * s * out[order - 1] - out[order - 2];
        }
    }

    public int count() {
        return points.length;
    }

    /** Returns a point. They rise with the index. */
    public double point(int index) {
        return points[index];
    }

    /** Returns the weight that the value at each point has at s. */
    public double[] weightsAt(double s) {
        double[] weights = new double[points.length];
        double sum = 0;
        for (int i = 0; i < points.length; i++) {
            // At a point itself, its weight swamps the others.
            weights[i] = barycentric[i] / (s == points[i] ? 1e-200 : s - points[i]);
            sum += weights[i];
        }
        for (int i = 0; i < points.length; i++) {
            weights[i] /= sum;
        }
        return weights;
    }

    /** Turns rows of values at the points into rows of the coefficients of T_0, T_1 and so on. */
    public double[][] coefficients(double[][] values) {
        double[][] series = new double[points.length][values[0].length];
        for (int i = 0; i < points.length; i++) {
            double earlier = points[i];
            double polynomial = 1;
            for (int power = 0; power < points.length; power++) {
                double weight = polynomial * (power == 0 ? 1 : 2) / points.length;
                for (int column = 0; column < values[i].length; column++) {
                    series[power][column] += weight * values[i][column];
                }
                double next = 2 * points[i] * polynomial - earlier;
                earlier = polynomial;
                polynomial = next;
            }
        }
        return series;
    }
}

package org.spinloom.core;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Axis;

/**
 * How far a gradient coil's fields stray from straight lines, in the spherical harmonics of vendors' {@code .grad} files. A spin at r is
 * encoded as if it were at r + d(r). Immutable.
 *
 * <p>On each axis, d = R0 · Σ (r/R0)ⁿ · N(n, m) · Pₙᵐ(cos θ) · (A·cos mφ + B·sin mφ). Pₙᵐ has no Condon–Shortley sign. N(n, 0) is 1, and
 * otherwise N = √((2n + 1)·(n − m)! / (2·(n + m)!)).
 */
public final class GradientNonlinearity implements Serializable {
    private static final int HIGHEST_DEGREE = 40;

    /** The coefficients are multiplied by N·(2m − 1)!!, which the recursion below leaves out. */
    private record Term(int axis, int degree, int order, double ofCosine, double ofSine) implements Serializable {}

    private final double radiusMetres;
    private final List<Term> terms;

    private GradientNonlinearity(double radiusMetres, List<Term> terms) {
        this.radiusMetres = radiusMetres;
        this.terms = terms;
    }

    /** Returns a coil with the reference radius R0 that is still linear. */
    public static GradientNonlinearity ofRadius(double metres) {
        return new GradientNonlinearity(Pool.requireWithin("R0 in metres", metres, 1e-3, 2), List.of());
    }

    /** Adds the coefficients A(n, m) and B(n, m) to an axis. */
    public GradientNonlinearity with(Axis axis, int n, int m, double a, double b) {
        if (m < 0 || m > n || n > HIGHEST_DEGREE) {
            throw new IllegalArgumentException(
                    "a harmonic (n, m) needs 0 <= m <= n <= " + HIGHEST_DEGREE + ", but is (" + n + ", " + m + ")");
        }
        DoubleStream.of(a, b).forEach(value -> Pool.requireWithin("a coefficient", value, -1e3, 1e3));
        double scale = m == 0 ? 1 : Math.sqrt((2 * n + 1) / 2.0);
        for (int i = 1; i <= m; i++) {
            scale *= (2 * i - 1) / Math.sqrt((double) (n + i) * (n + 1 - i));
        }
        return new GradientNonlinearity(
                radiusMetres,
                Stream.concat(terms.stream(), Stream.of(new Term(axis.index(), n, m, scale * a, scale * b)))
                        .toList());
    }

    /** Returns R0. The harmonics are meant to hold within it. */
    public double radiusMetres() {
        return radiusMetres;
    }

    /** Returns d(r), in metres. */
    public Point displacement(Point r) {
        double x = r.x() / radiusMetres;
        double y = r.y() / radiusMetres;
        double z = r.z() / radiusMetres;
        double[] d = new double[3];
        for (Term term : terms) {
            // (x + iy)ᵐ is rᵐ·sinᵐθ·exp(imφ), and the rest of rⁿ·Pₙᵐ is a polynomial in z and r².
            double re = 1;
            double im = 0;
            for (int i = 0; i < term.order; i++) {
                double next = re * x - im * y;
                im = re * y + im * x;
                re = next;
            }
            double lower = 0;
            double rest = 1;
            for (int n = term.order + 1; n <= term.degree; n++) {
                double next = ((2 * n - 1) * z * rest - (n + term.order - 1) * (x * x + y * y + z * z) * lower)
                        / (n - term.order);
                lower = rest;
                rest = next;
            }
            d[term.axis] += radiusMetres * rest * (term.ofCosine * re + term.ofSine * im);
        }
        return new Point(d[0], d[1], d[2]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GradientNonlinearity that
                && radiusMetres == that.radiusMetres
                && terms.equals(that.terms);
    }

    @Override
    public int hashCode() {
        return Objects.hash(radiusMetres, terms);
    }

    @Override
    public String toString() {
        return "GradientNonlinearity[R0 " + radiusMetres + " m, " + terms.size() + " terms]";
    }
}

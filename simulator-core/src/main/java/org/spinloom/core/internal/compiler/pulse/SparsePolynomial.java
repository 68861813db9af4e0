package org.spinloom.core.internal.compiler.pulse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/**
 * The monomials that interpolate a function of several variables from −1 to 1, and one point for each. The points are Leja's, which
 * are nested. So the error is the sum of the terms of Newton's series that are left out (Chkifa, Cohen and Schwab 2014,
 * doi:10.1007/s10208-013-9154-z), and the largest terms are taken until that is small enough.
 */
final class SparsePolynomial {
    private static final int MAX_DEGREE = 20;
    private static final int MAX_MONOMIALS = 150;
    private static final double[] POINTS = new double[MAX_DEGREE + 1];

    /** For each n, the largest magnitude of the product of x − point over the first n points. */
    private static final double[] NORMS = new double[MAX_DEGREE + 1];

    static {
        int half = 500;
        double[] product = new double[2 * half + 1];
        Arrays.fill(product, 1);
        for (int n = 0; n <= MAX_DEGREE; n++) {
            int farthest = half;
            for (int i = 0; i < product.length; i++) {
                farthest = product[i] > product[farthest] ? i : farthest;
            }
            POINTS[n] = (double) farthest / half - 1;
            NORMS[n] = product[farthest];
            for (int i = 0; i < product.length; i++) {
                product[i] *= Math.abs((double) i / half - 1 - POINTS[n]);
            }
        }
    }

    /**
     * A monomial after the first is an earlier one, its parent, times a variable.
     *
     * @param size a bound on its coefficient
     * @param term a bound on its term of Newton's series
     */
    record Monomial(List<Integer> powers, int parent, int variable, double size, double term) {
        /** Returns the value of a variable at this monomial's point. */
        double point(int of) {
            return POINTS[powers.get(of)];
        }
    }

    final List<Monomial> monomials = new ArrayList<>();

    private SparsePolynomial() {}

    /** Returns the polynomial for a function whose derivatives are bounded by products of powers of the rates, unless it is too long. */
    static Optional<SparsePolynomial> of(double[] rates, double error) {
        double omitted = 1;
        for (double rate : rates) {
            double series = 0;
            double size = 1;
            for (int n = 0; n <= MAX_DEGREE; n++) {
                series += size * NORMS[n];
                size *= rate / (n + 1);
            }
            omitted *= series + size;
        }
        SparsePolynomial polynomial = new SparsePolynomial();
        Set<List<Integer>> taken = new HashSet<>();
        List<Monomial> candidates =
                new ArrayList<>(List.of(new Monomial(Collections.nCopies(rates.length, 0), 0, 0, 1, 1)));
        while (omitted > error || taken.isEmpty()) {
            if (candidates.isEmpty() || taken.size() == MAX_MONOMIALS) {
                return Optional.empty();
            }
            Monomial next = Collections.max(candidates, Comparator.comparingDouble(Monomial::term));
            candidates.remove(next);
            taken.add(next.powers);
            polynomial.monomials.add(next);
            omitted -= next.term;
            for (int variable = 0; variable < rates.length; variable++) {
                List<Integer> powers = changed(next.powers, variable, 1);
                int power = powers.get(variable);
                if (rates[variable] > 0
                        && power <= MAX_DEGREE
                        && IntStream.range(0, rates.length)
                                .allMatch(i -> powers.get(i) == 0 || taken.contains(changed(powers, i, -1)))) {
                    double factor = rates[variable] / power;
                    candidates.add(new Monomial(
                            powers,
                            taken.size() - 1,
                            variable,
                            next.size * factor,
                            next.term * factor * NORMS[power] / NORMS[power - 1]));
                }
            }
        }
        return Optional.of(polynomial);
    }

    private static List<Integer> changed(List<Integer> powers, int variable, int by) {
        List<Integer> other = new ArrayList<>(powers);
        other.set(variable, powers.get(variable) + by);
        return other;
    }

    /** Turns values, with a row for each point, into coefficients, with a row for each monomial. */
    DMatrixRMaj coefficients(DMatrixRMaj values) {
        int size = monomials.size();
        DMatrixRMaj inverse = new DMatrixRMaj(size, size);
        for (int point = 0; point < size; point++) {
            for (int i = 0; i < size; i++) {
                Monomial monomial = monomials.get(i);
                inverse.set(
                        point,
                        i,
                        i == 0
                                ? 1
                                : inverse.get(point, monomial.parent)
                                        * monomials.get(point).point(monomial.variable));
            }
        }
        CommonOps_DDRM.invert(inverse);
        return CommonOps_DDRM.mult(inverse, values, null);
    }
}

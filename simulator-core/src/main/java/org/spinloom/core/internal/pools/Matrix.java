package org.spinloom.core.internal.pools;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A small square matrix in float64. Rows are padded with zeros to whole vectors, and its bits are the same on any JVM. */
public final class Matrix {
    static final int BLOCK = 4;

    /** Up to this norm, twelve terms of Taylor's series give the exponential to the last bit. */
    private static final double SMALL_NORM = 0.3;

    private static final double[] INVERSE_FACTORIALS = IntStream.rangeClosed(0, 12)
            .mapToDouble(power -> 1.0 / IntStream.rangeClosed(1, power).reduce(1, (a, b) -> a * b))
            .toArray();
    private static final boolean VECTORS =
            ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent() && VectorProduct.isFast();

    private final int size;
    private final int stride;
    private final double[] entries;

    /** Returns zeros. */
    public Matrix(int size) {
        this.size = size;
        stride = Math.ceilDiv(size, BLOCK) * BLOCK;
        entries = new double[stride * stride];
    }

    public static Matrix identity(int size) {
        return new Matrix(size).addIdentity(1);
    }

    /** Copies what {@link #entries} gave, or a linear mix of such arrays. */
    public static Matrix ofEntries(int size, double[] entries) {
        Matrix matrix = new Matrix(size);
        System.arraycopy(entries, 0, matrix.entries, 0, entries.length);
        return matrix;
    }

    /** Returns a copy of the entries with their padding. */
    public double[] entries() {
        return entries.clone();
    }

    public int size() {
        return size;
    }

    public double get(int row, int column) {
        return entries[row * stride + column];
    }

    public void add(int row, int column, double value) {
        entries[row * stride + column] += value;
    }

    /** Adds a multiple of the identity in place. */
    public Matrix addIdentity(double factor) {
        for (int i = 0; i < size; i++) {
            add(i, i, factor);
        }
        return this;
    }

    /** Adds a multiple of another matrix in place. */
    public Matrix addScaled(double factor, Matrix other) {
        for (int i = 0; i < entries.length; i++) {
            entries[i] += factor * other.entries[i];
        }
        return this;
    }

    public Matrix scaled(double factor) {
        return new Matrix(size).addScaled(factor, this);
    }

    /** Makes this Σ weights[i]·terms[i]. */
    public void setSum(double[] weights, Matrix[] terms) {
        Arrays.fill(entries, 0);
        for (int i = terms.length - 1; i >= 0; i--) {
            addScaled(weights[i], terms[i]);
        }
    }

    public Matrix times(Matrix right) {
        Matrix product = new Matrix(size);
        product.setProduct(this, right);
        return product;
    }

    /** Makes this the product of two others. */
    public void setProduct(Matrix left, Matrix right) {
        if (VECTORS) {
            VectorProduct.multiply(stride, left.entries, right.entries, entries);
        } else {
            setPlainProduct(left, right);
        }
    }

    void setPlainProduct(Matrix left, Matrix right) {
        Arrays.fill(entries, 0);
        for (int row = 0; row < size; row++) {
            for (int k = 0; k < stride; k++) {
                for (int column = 0; column < size; column++) {
                    add(row, column, left.get(row, k) * right.get(k, column));
                }
            }
        }
    }

    /** Multiplies the complex numbers in the first pairs of rows by cos + i·sin, in place. */
    public void turnRows(int pairs, double cos, double sin) {
        for (int re = 0; re < 2 * pairs * stride; re += 2 * stride) {
            for (int i = re; i < re + size; i++) {
                double old = entries[i];
                entries[i] = cos * old - sin * entries[i + stride];
                entries[i + stride] = sin * old + cos * entries[i + stride];
            }
        }
    }

    public double[] times(double[] vector) {
        double[] product = new double[size];
        for (int row = 0; row < size; row++) {
            for (int column = 0; column < size; column++) {
                product[row] += get(row, column) * vector[column];
            }
        }
        return product;
    }

    /** Returns the largest magnitude of an entry. */
    public double largest() {
        double largest = 0;
        for (double entry : entries) {
            largest = Math.max(largest, Math.abs(entry));
        }
        return largest;
    }

    public double distanceTo(Matrix other) {
        return scaled(1).addScaled(-1, other).largest();
    }

    private double norm() {
        double norm = 0;
        for (int row = 0; row < size; row++) {
            double sum = 0;
            for (int column = 0; column < size; column++) {
                sum += Math.abs(get(row, column));
            }
            norm = Math.max(norm, sum);
        }
        return norm;
    }

    /** Returns exp(this × seconds) by scaling and squaring. It squares the difference from the identity, so slow rates beside fast ones keep their digits. */
    public Matrix exp(double seconds) {
        double norm = norm() * seconds;
        if (!(norm < 1e30)) {
            throw new IllegalArgumentException("a pulse, or the gradient under it, is too strong to simulate");
        }
        int squarings = Math.max(0, Math.getExponent(norm / SMALL_NORM) + 1);
        Matrix change = scaled(Math.scalb(seconds, -squarings)).seriesWithoutIdentity();
        for (int i = 0; i < squarings; i++) {
            change = change.times(change).addScaled(2, change);
        }
        return change.addIdentity(1);
    }

    /** Sums Taylor's series with five products, as a polynomial in the fourth power (Paterson and Stockmeyer). */
    private Matrix seriesWithoutIdentity() {
        Matrix square = times(this);
        Matrix[] powers = {this, square, square.times(this), square.times(square)};
        Matrix sum = new Matrix(size);
        for (int done = 8; done >= 0; done -= 4) {
            sum = done == 8 ? sum : powers[3].times(sum);
            for (int i = 3; i >= 0; i--) {
                sum.addScaled(INVERSE_FACTORIALS[done + i + 1], powers[i]);
            }
        }
        return sum;
    }
}

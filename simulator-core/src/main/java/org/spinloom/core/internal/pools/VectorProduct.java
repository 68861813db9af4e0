package org.spinloom.core.internal.pools;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** The product of two {@link Matrix matrices} with the Vector API. It adds in the order of the plain loop, so it gives the same bits. */
final class VectorProduct {
    private static final VectorSpecies<Double> D = DoubleVector.SPECIES_PREFERRED.length() >= Matrix.BLOCK
            ? DoubleVector.SPECIES_256
            : DoubleVector.SPECIES_PREFERRED;

    private VectorProduct() {}

    static boolean isFast() {
        return D.length() > 1;
    }

    static void multiply(int n, double[] a, double[] b, double[] out) {
        for (int row = 0; row < n * n; row += Matrix.BLOCK * n) {
            for (int column = 0; column < n; column += D.length()) {
                DoubleVector first = DoubleVector.zero(D);
                DoubleVector second = first;
                DoubleVector third = first;
                DoubleVector fourth = first;
                for (int k = 0; k < n; k++) {
                    DoubleVector right = DoubleVector.fromArray(D, b, k * n + column);
                    first = first.add(right.mul(a[row + k]));
                    second = second.add(right.mul(a[row + n + k]));
                    third = third.add(right.mul(a[row + 2 * n + k]));
                    fourth = fourth.add(right.mul(a[row + 3 * n + k]));
                }
                first.intoArray(out, row + column);
                second.intoArray(out, row + n + column);
                third.intoArray(out, row + 2 * n + column);
                fourth.intoArray(out, row + 3 * n + column);
            }
        }
    }
}

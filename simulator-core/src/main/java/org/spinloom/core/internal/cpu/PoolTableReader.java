package org.spinloom.core.internal.cpu;

import org.spinloom.core.internal.program.PoolTable;

/** Reads one spin's propagator from a {@link PoolTable}. Each spin has a cell of its own, so the lanes are the propagator's entries. */
final class PoolTableReader {
    private final float[] parameters;
    private final float[] entries;
    private final float[][] polynomials = new float[2][PoolTable.MOST_ORDERS];
    private final float[] weights = new float[PoolTable.MOST_ORDERS * PoolTable.MOST_ORDERS];

    PoolTableReader(float[] parameters, int entryCount) {
        this.parameters = parameters;
        entries = new float[entryCount];
    }

    private int whole(int at) {
        return (int) (parameters[at] + 0.5f);
    }

    void read(int tableAt, float frequency, float amplitude, float[][] out, int spin) {
        int node = tableAt + 1;
        for (int depth = whole(tableAt); depth > 0; depth--) {
            float value = parameters[node + PoolTable.AXIS] == 0 ? frequency : amplitude;
            node = tableAt
                    + whole(node + (value < parameters[node + PoolTable.CUT] ? PoolTable.BELOW : PoolTable.ABOVE));
        }
        int across = findPolynomials(node, 0, frequency);
        int up = findPolynomials(node, 1, amplitude);
        for (int j = 0; j < up; j++) {
            for (int i = 0; i < across; i++) {
                weights[j * across + i] = polynomials[0][i] * polynomials[1][j];
            }
        }
        PoolKernels.weightedSum(
                entries, parameters, whole(node + PoolTable.COEFFICIENTS) * PoolTable.ALIGNMENT, weights, across * up);
        for (int entry = 0; entry < entries.length; entry++) {
            out[entry][spin] = entries[entry];
        }
    }

    /** Returns the number of orders. */
    private int findPolynomials(int node, int axis, float value) {
        float s = (value - parameters[node + PoolTable.CENTRES + axis]) * parameters[node + PoolTable.SCALES + axis];
        s = s > PoolTable.REACH ? PoolTable.REACH : s < -PoolTable.REACH ? -PoolTable.REACH : s;
        float[] out = polynomials[axis];
        out[0] = 1;
        out[1] = s;
        int orders = whole(node + PoolTable.ORDERS + axis);
        for (int order = 2; order < orders; order++) {
            out[order] = 2 * s * out[order - 1] - out[order - 2];
        }
        return orders;
    }
}

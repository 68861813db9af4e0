package org.spinloom.core.internal.compiler.pools;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spinloom.core.internal.compiler.writer.NumbersKey;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Table;

/** The matrices of the operations that all spins of a cohort share, as parameters of a program. */
public final class PoolMatrices {
    private final PoolSystem pools;
    private final Matrix free;
    private final int firstPlace;
    private final Table.Floats numbers = new Table.Floats();
    private final Map<Double, Matrix> exponentials = new HashMap<>();
    private final Map<Double, List<Op>> waits = new HashMap<>();
    private final Map<NumbersKey, Integer> places = new HashMap<>();

    /** The spins precess at a frequency, and so many parameters stand before these. */
    public PoolMatrices(PoolSystem pools, double frequencyHz, int firstPlace) {
        this.pools = pools;
        this.firstPlace = firstPlace;
        free = pools.free(frequencyHz);
    }

    /** Returns what a time without RF does. */
    Matrix after(double seconds) {
        return exponentials.computeIfAbsent(seconds, free::exp);
    }

    /** Returns the place of some numbers. Equal ones are stored once. */
    public int place(double[] values) {
        return places.computeIfAbsent(new NumbersKey(values), _ -> {
            numbers.addAll(values);
            return firstPlace + numbers.size() - values.length;
        });
    }

    public float[] parameters() {
        return numbers.toArray();
    }

    /** Returns the operations of a time without RF, in which Mxy and Mz have nothing to do with each other. */
    public List<Op> waiting(double seconds) {
        return seconds == 0
                ? List.of()
                : waits.computeIfAbsent(
                        seconds,
                        _ -> List.of(
                                mix(after(seconds), 0, 2 * pools.mobile()),
                                mix(after(seconds), 2 * pools.mobile(), pools.count())));
    }

    /** Returns the operation that applies a square part of a propagator. */
    public Op mix(Matrix propagator, int firstRow, int rows) {
        double[] values = new double[rows * (rows + 1)];
        for (int i = 0; i < values.length; i++) {
            int row = firstRow + i / (rows + 1);
            int column = i % (rows + 1) == rows ? pools.width() : firstRow + i % (rows + 1);
            values[i] = propagator.get(row, column) - (row == column ? 1 : 0);
        }
        return new Op.MixPools(firstRow, rows, place(values));
    }

    /** Returns the operation that shows one pool as it is after a time without RF. */
    public Op.ShowPools show(int pool, double seconds, int weightsAt) {
        int x = pools.transverseRow(pool);
        int[] rows = {x, x < 0 ? -1 : x + 1, pools.longitudinalRow(pool)};
        int columns = pools.width() + 1;
        Matrix later = after(seconds);
        double[] values = new double[rows.length * columns];
        Arrays.setAll(values, i -> rows[i / columns] < 0 ? 0 : later.get(rows[i / columns], i % columns));
        return new Op.ShowPools(place(values), weightsAt);
    }
}

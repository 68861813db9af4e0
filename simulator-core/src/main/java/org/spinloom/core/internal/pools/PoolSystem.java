package org.spinloom.core.internal.pools;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Pool;
import org.spinloom.core.Pools;

/**
 * A tissue's pools in one field, as a linear system dX/dt = A·X. The state X has Mx and My of each pool that is not semi-solid,
 * then each pool's Mz less its size, and last a constant 1. All are in units of the spin's density. Thread-safe.
 */
public final class PoolSystem implements Serializable {
    private static final double TAU = 2 * Math.PI;

    private final Pools pools;
    private final double[] r1;
    private final double[] r2;
    private final double[] shiftsHz;
    private final int[] transverseRows;
    private final int mobile;
    private final double[][] rates;
    private final int semiSolid;
    private final @Nullable Absorption absorption;
    private transient @Nullable Map<Object, Object> workedOut;

    /** The water relaxes at the given rates, which are the spin's. */
    public PoolSystem(Pools pools, double waterR1, double waterR2, double larmorHz) {
        this.pools = pools;
        List<Pool> all = pools.list();
        r1 = all.stream().mapToDouble(pool -> 1 / pool.t1Seconds()).toArray();
        r2 = all.stream().mapToDouble(pool -> 1 / pool.t2Seconds()).toArray();
        rates = IntStream.range(0, all.size())
                .mapToObj(from -> IntStream.range(0, all.size())
                        .mapToDouble(to -> pools.rate(from, to))
                        .toArray())
                .toArray(double[][]::new);
        r1[0] = waterR1;
        r2[0] = waterR2;
        shiftsHz = all.stream().mapToDouble(pool -> pool.shiftHz(larmorHz)).toArray();
        int solid = IntStream.range(0, all.size())
                .filter(pool -> all.get(pool).lineShape().isPresent())
                .findFirst()
                .orElse(-1);
        semiSolid = solid;
        mobile = all.size() - (solid < 0 ? 0 : 1);
        transverseRows = IntStream.range(0, all.size())
                .map(pool -> pool == solid ? -1 : 2 * (solid >= 0 && pool > solid ? pool - 1 : pool))
                .toArray();
        absorption = solid < 0
                ? null
                : new Absorption(
                        all.get(solid).lineShape().orElseThrow(), all.get(solid).t2Seconds(), TAU * 1e-6 * larmorHz);
    }

    public static PoolSystem of(Pools pools, double larmorHz) {
        Pool water = pools.list().getFirst();
        return new PoolSystem(pools, 1 / water.t1Seconds(), 1 / water.t2Seconds(), larmorHz);
    }

    /** Returns what has been worked out for this system, and serves the rest of the run. */
    public synchronized Map<Object, Object> workedOut() {
        workedOut = workedOut == null ? new ConcurrentHashMap<>() : workedOut;
        return workedOut;
    }

    public int count() {
        return r1.length;
    }

    /** Returns the number of pools that have Mxy. */
    public int mobile() {
        return mobile;
    }

    /** Returns the numbers of the state, without the constant. */
    public int width() {
        return 2 * mobile + count();
    }

    /** Returns the row of a pool's Mx, which My follows, or −1 for the semi-solid pool. */
    public int transverseRow(int pool) {
        return transverseRows[pool];
    }

    public int longitudinalRow(int pool) {
        return 2 * mobile + pool;
    }

    public double size(int pool) {
        return pools.list().get(pool).size();
    }

    public double startMz(int pool) {
        return pools.list().get(pool).startMz();
    }

    public double r1(int pool) {
        return r1[pool];
    }

    public double r2(int pool) {
        return r2[pool];
    }

    public double shiftHz(int pool) {
        return shiftsHz[pool];
    }

    public double rate(int from, int to) {
        return rates[from][to];
    }

    /** Returns the state with which the pools start. */
    public double[] start() {
        double[] state = new double[width() + 1];
        for (int pool = 0; pool < count(); pool++) {
            state[longitudinalRow(pool)] = startMz(pool) - size(pool);
        }
        state[width()] = 1;
        return state;
    }

    private IntStream mobilePools() {
        return IntStream.range(0, count()).filter(pool -> pool != semiSolid);
    }

    /** Returns the least R2 among the pools with Mxy. Exchange cannot make anything decay more slowly. */
    public double slowestR2() {
        return mobilePools().mapToDouble(this::r2).min().orElseThrow();
    }

    /** Bounds the rate of the fastest relaxation or exchange. */
    public double fastestRate() {
        return IntStream.range(0, count())
                .mapToDouble(from -> r1[from]
                        + (from == semiSolid ? 0 : r2[from])
                        + 2
                                * IntStream.range(0, count())
                                        .mapToDouble(to -> rate(from, to))
                                        .sum())
                .max()
                .orElseThrow();
    }

    /** Returns how far the farthest pool with Mxy is from a pulse, for a spin that is so far from it. */
    public double farthestHz(double detuningHz) {
        return mobilePools()
                .mapToDouble(pool -> Math.abs(detuningHz + shiftsHz[pool]))
                .max()
                .orElseThrow();
    }

    /** Returns the line shape of the semi-solid pool in seconds, for a spin whose frequency exceeds the pulse's by so much. */
    public double absorption(double detuningHz) {
        return absorption == null ? 0 : absorption.secondsAt(-TAU * (detuningHz + shiftsHz[semiSolid]));
    }

    /** Returns the detunings at which {@link #absorption} jumps, in rising order. */
    public double[] jumpsHz() {
        return absorption == null
                ? new double[0]
                : DoubleStream.of(absorption.jumps())
                        .map(delta -> -delta / TAU - shiftsHz[semiSolid])
                        .sorted()
                        .toArray();
    }

    /** Returns what exchange adds to a pool's Mz in a second while all are at their sizes. It is 0 unless some rates go one way. */
    private double netInflow(int pool) {
        double in = 0;
        double out = 0;
        for (int other = 0; other < count(); other++) {
            in += rate(other, pool) * size(other);
            out += rate(pool, other) * size(pool);
        }
        return Math.abs(in - out) <= 1e-14 * (in + out) ? 0 : in - out;
    }

    /** Returns whether pools that are at their sizes stay there. */
    public boolean isBalanced() {
        return IntStream.range(0, count()).allMatch(pool -> netInflow(pool) == 0);
    }

    /** Returns A without a pulse, for a spin at a frequency. */
    public Matrix free(double detuningHz) {
        Matrix a = new Matrix(width() + 1);
        for (int pool = 0; pool < count(); pool++) {
            int x = transverseRows[pool];
            int z = longitudinalRow(pool);
            a.add(z, z, -r1[pool]);
            a.add(z, width(), netInflow(pool));
            if (x >= 0) {
                double omega = TAU * (detuningHz + shiftsHz[pool]);
                a.add(x, x, -r2[pool]);
                a.add(x + 1, x + 1, -r2[pool]);
                a.add(x, x + 1, omega);
                a.add(x + 1, x, -omega);
            }
            for (int to = 0; to < count(); to++) {
                flow(a, z, longitudinalRow(to), rate(pool, to));
                for (int axis = 0; axis < 2 && x >= 0 && transverseRows[to] >= 0; axis++) {
                    flow(a, x + axis, transverseRows[to] + axis, rate(pool, to));
                }
            }
        }
        return a;
    }

    private static void flow(Matrix a, int from, int to, double rate) {
        a.add(from, from, -rate);
        a.add(to, from, rate);
    }

    /** Returns A under a field B1x + i·B1y in Hz, from what {@link #free} and {@link #absorption} give for the spin. */
    public Matrix pulsed(Matrix free, double absorptionSeconds, double b1x, double b1y) {
        Matrix a = free.scaled(1);
        for (int pool = 0; pool < count(); pool++) {
            int x = transverseRows[pool];
            int z = longitudinalRow(pool);
            if (x < 0) {
                addTimesMz(a, z, pool, -TAU * TAU * (b1x * b1x + b1y * b1y) * absorptionSeconds);
            } else {
                addTimesMz(a, x, pool, -TAU * b1y);
                addTimesMz(a, x + 1, pool, TAU * b1x);
                a.add(z, x, TAU * b1y);
                a.add(z, x + 1, -TAU * b1x);
            }
        }
        return a;
    }

    private void addTimesMz(Matrix a, int row, int pool, double factor) {
        a.add(row, longitudinalRow(pool), factor);
        a.add(row, width(), factor * size(pool));
    }

    /** Returns all that the physics depends on, for a digest. */
    public double[] numbers() {
        DoubleStream.Builder numbers = DoubleStream.builder();
        for (int pool = 0; pool < count(); pool++) {
            numbers.add(size(pool))
                    .add(startMz(pool))
                    .add(r1[pool])
                    .add(r2[pool])
                    .add(shiftsHz[pool])
                    .add(transverseRows[pool]);
            for (int to = 0; to < count(); to++) {
                numbers.add(rate(pool, to));
            }
        }
        if (absorption != null) {
            numbers.add(absorption.shape().name().hashCode()).add(absorption.onePpm());
        }
        return numbers.build().toArray();
    }
}

package org.spinloom.core.internal.reference;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;

/** The Bloch equation for each pool of a spin, with exchange between them. A semi-solid pool has only Mz. */
final class BlochMcConnell implements SpinState {
    private static final double TAU = 2 * Math.PI;
    private static final int KEPT_WAITS = 2048;

    private record Waits() {}

    private final PoolSystem pools;
    private final double density;
    private final double strictness;

    private final double[] sizes;

    /** The substeps in a second that relaxation and exchange need. */
    private final double stiffness;

    private final double farthestShift;
    private final Map<Double, Matrix> waits;

    /** Mx, My and Mz, pool after pool, in units of the density. */
    private final double[] m;

    private final double[] trial;
    private final double[][] slopes;
    private double lastDetuningHz = Double.NaN;
    private double lastAbsorption;

    @SuppressWarnings("unchecked")
    BlochMcConnell(PoolSystem pools, double density, double strictness, double aim) {
        this.pools = pools;
        this.density = density;
        this.strictness = strictness;
        int count = pools.count();

        sizes = IntStream.range(0, count).mapToDouble(pools::size).toArray();
        stiffness = pools.fastestRate() * Math.max(6, Math.pow(aim, -0.25) / 3);
        farthestShift = TAU * pools.farthestHz(0);
        waits = (Map<Double, Matrix>)
                pools.workedOut().computeIfAbsent(new Waits(), _ -> new ConcurrentHashMap<Double, Matrix>());
        m = new double[3 * count];
        trial = new double[m.length];
        slopes = new double[4][m.length];
    }

    @Override
    public void load(double[][] rows, int column) {
        Arrays.setAll(m, row -> rows[row][column] / density);
    }

    @Override
    public void store(double[][] rows, int column) {
        for (int row = 0; row < m.length; row++) {
            rows[row][column] = density * m[row];
        }
    }

    @Override
    public double mx() {
        return total(0);
    }

    @Override
    public double my() {
        return total(1);
    }

    private double total(int axis) {
        double sum = 0;
        for (int row = axis; row < m.length; row += 3) {
            sum += m[row];
        }
        return density * sum;
    }

    @Override
    public double transverse() {
        double sum = 0;
        for (int x = 0; x < m.length; x += 3) {
            sum += Math.abs(m[x]) + Math.abs(m[x + 1]);
        }
        return density * sum;
    }

    @Override
    public void returnToEquilibrium() {
        Arrays.setAll(m, row -> row % 3 == 2 ? sizes[row / 3] : 0);
    }

    /** The spin's own precession turns all pools alike, so it comes apart from the rest, which is a matrix exponential. */
    @Override
    public void precess(double seconds, double meanOmega) {
        double[] x = new double[pools.width() + 1];
        x[pools.width()] = 1;
        for (int pool = 0; pool < sizes.length; pool++) {
            x[pools.longitudinalRow(pool)] = m[3 * pool + 2] - sizes[pool];
            if (pools.transverseRow(pool) >= 0) {
                System.arraycopy(m, 3 * pool, x, pools.transverseRow(pool), 2);
            }
        }
        if (waits.size() > KEPT_WAITS) {
            waits.clear();
        }
        x = waits.computeIfAbsent(seconds, _ -> pools.free(0).exp(seconds)).times(x);
        double cos = Math.cos(seconds * meanOmega);
        double sin = Math.sin(seconds * meanOmega);
        for (int pool = 0; pool < sizes.length; pool++) {
            m[3 * pool + 2] = x[pools.longitudinalRow(pool)] + sizes[pool];
            int row = pools.transverseRow(pool);
            if (row >= 0) {
                m[3 * pool] = x[row] * cos + x[row + 1] * sin;
                m[3 * pool + 1] = x[row + 1] * cos - x[row] * sin;
            }
        }
    }

    /** The classical Runge-Kutta method. */
    @Override
    public void nutate(double seconds, Vector first, Vector half, Vector last, double pulseHz) {
        Parabola wx = new Parabola(first.x(), half.x(), last.x());
        Parabola wy = new Parabola(first.y(), half.y(), last.y());
        Parabola wz = new Parabola(first.z(), half.z(), last.z());
        double across = wx.bound() + wy.bound();
        double turning = across + wz.bound() + farthestShift;
        double saturation = across * across * absorption(half.z() / TAU - pulseHz);
        int substeps = SpinState.substeps(seconds
                * (20 * (turning + saturation) + stiffness + turning * Math.sqrt(Math.sqrt(turning * strictness))));
        double h = seconds / substeps;
        for (int i = 0; i < substeps; i++) {
            for (int stage = 0; stage < 4; stage++) {
                double ahead = stage == 0 ? 0 : stage == 3 ? 1 : 0.5;
                for (int row = 0; row < m.length; row++) {
                    trial[row] = m[row] + ahead * h * slopes[Math.max(0, stage - 1)][row];
                }
                slope(Vector.at((i + ahead) / substeps, wx, wy, wz), pulseHz, slopes[stage]);
            }
            for (int row = 0; row < m.length; row++) {
                m[row] += h / 6 * (slopes[0][row] + 2 * slopes[1][row] + 2 * slopes[2][row] + slopes[3][row]);
            }
        }
    }

    /** The line shape is costly, and changes only under a changing gradient or with motion. */
    private double absorption(double detuningHz) {
        if (!(Math.abs(detuningHz - lastDetuningHz) < 1e-9)) {
            lastDetuningHz = detuningHz;
            lastAbsorption = pools.absorption(detuningHz);
        }
        return lastAbsorption;
    }

    private void slope(Vector w, double pulseHz, double[] out) {
        for (int pool = 0; pool < sizes.length; pool++) {
            double x = trial[3 * pool];
            double y = trial[3 * pool + 1];
            double z = trial[3 * pool + 2];
            double recovery = pools.r1(pool) * (sizes[pool] - z);
            if (pools.transverseRow(pool) < 0) {
                out[3 * pool + 2] = recovery - (w.x() * w.x() + w.y() * w.y()) * absorption(w.z() / TAU - pulseHz) * z;
            } else {
                double omega = w.z() + TAU * pools.shiftHz(pool);
                out[3 * pool] = y * omega - z * w.y() - pools.r2(pool) * x;
                out[3 * pool + 1] = z * w.x() - x * omega - pools.r2(pool) * y;
                out[3 * pool + 2] = x * w.y() - y * w.x() + recovery;
            }
        }
        for (int from = 0; from < sizes.length; from++) {
            for (int to = 0; to < sizes.length; to++) {
                boolean mobile = pools.transverseRow(from) >= 0 && pools.transverseRow(to) >= 0;
                for (int axis = mobile ? 0 : 2; axis < 3 && pools.rate(from, to) != 0; axis++) {
                    double flow = pools.rate(from, to) * trial[3 * from + axis];
                    out[3 * from + axis] -= flow;
                    out[3 * to + axis] += flow;
                }
            }
        }
    }
}

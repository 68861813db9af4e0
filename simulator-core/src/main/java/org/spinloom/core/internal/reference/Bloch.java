package org.spinloom.core.internal.reference;

/** The Bloch equation in the rotating frame, dM/dt = M × ω − (Mx/T2, My/T2, (Mz − ρ)/T1). */
final class Bloch implements SpinState {
    private final double density;
    private double r1;
    private double r2;

    /** Runge-Kutta's error is ω·T·(ω·h)⁴/120 in a time T. This is T/120 over the error allowed. */
    private final double strictness;

    private double mx;
    private double my;
    private double mz;

    Bloch(double density, double r1, double r2, double strictness) {
        this.density = density;
        this.r1 = r1;
        this.r2 = r2;
        this.strictness = strictness;
    }

    void relaxAt(double newR1, double newR2) {
        r1 = newR1;
        r2 = newR2;
    }

    @Override
    public void load(double[][] rows, int column) {
        mx = rows[0][column];
        my = rows[1][column];
        mz = rows[2][column];
    }

    @Override
    public void store(double[][] rows, int column) {
        rows[0][column] = mx;
        rows[1][column] = my;
        rows[2][column] = mz;
    }

    @Override
    public double mx() {
        return mx;
    }

    @Override
    public double my() {
        return my;
    }

    @Override
    public double transverse() {
        return Math.hypot(mx, my);
    }

    @Override
    public void returnToEquilibrium() {
        mx = 0;
        my = 0;
        mz = density;
    }

    /** Without RF the equation has a closed solution, for the mean of ω. */
    @Override
    public void precess(double h, double meanOmega) {
        double phase = h * meanOmega;
        double decay = Math.exp(-h * r2);
        double cos = Math.cos(phase);
        double sin = Math.sin(phase);
        double x = mx;
        mx = decay * (x * cos + my * sin);
        my = decay * (my * cos - x * sin);
        mz = density + (mz - density) * Math.exp(-h * r1);
    }

    /** With RF, the classical Runge-Kutta method follows ω along the parabola through its three known values. */
    @Override
    public void nutate(double seconds, Vector first, Vector half, Vector last, double pulseHz) {
        Parabola wx = new Parabola(first.x(), half.x(), last.x());
        Parabola wy = new Parabola(first.y(), half.y(), last.y());
        Parabola wz = new Parabola(first.z(), half.z(), last.z());
        double turning = wx.bound() + wy.bound() + wz.bound();
        double needed = seconds * (20 * (turning + r1 + r2) + turning * Math.sqrt(Math.sqrt(turning * strictness)));
        int substeps = SpinState.substeps(needed);
        double h = seconds / substeps;
        for (int i = 0; i < substeps; i++) {
            Vector m = new Vector(mx, my, mz);
            Vector middle = Vector.at((i + 0.5) / substeps, wx, wy, wz);
            Vector k1 = slope(m, Vector.at((double) i / substeps, wx, wy, wz));
            Vector k2 = slope(m.plus(h / 2, k1), middle);
            Vector k3 = slope(m.plus(h / 2, k2), middle);
            Vector k4 = slope(m.plus(h, k3), Vector.at((i + 1.0) / substeps, wx, wy, wz));
            mx += h / 6 * (k1.x() + 2 * k2.x() + 2 * k3.x() + k4.x());
            my += h / 6 * (k1.y() + 2 * k2.y() + 2 * k3.y() + k4.y());
            mz += h / 6 * (k1.z() + 2 * k2.z() + 2 * k3.z() + k4.z());
        }
    }

    private Vector slope(Vector m, Vector w) {
        return new Vector(
                m.y() * w.z() - m.z() * w.y() - r2 * m.x(),
                m.z() * w.x() - m.x() * w.z() - r2 * m.y(),
                m.x() * w.y() - m.y() * w.x() - r1 * (m.z() - density));
    }
}

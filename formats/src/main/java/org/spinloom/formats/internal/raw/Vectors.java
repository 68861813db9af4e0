package org.spinloom.formats.internal.raw;

/** Arithmetic on arrays of three numbers. */
public final class Vectors {
    private Vectors() {}

    public static double dot(double[] a, double[] b) {
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    }

    public static double length(double[] a) {
        return Math.sqrt(dot(a, a));
    }

    /** Returns a + factor·b. */
    public static double[] plus(double[] a, double factor, double[] b) {
        return new double[] {a[0] + factor * b[0], a[1] + factor * b[1], a[2] + factor * b[2]};
    }

    public static double[] times(double factor, double[] a) {
        return plus(new double[3], factor, a);
    }

    static double[] minus(double[] a, double[] b) {
        return plus(a, -1, b);
    }

    public static double[] cross(double[] a, double[] b) {
        return new double[] {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
    }

    /** Returns the part of a vector at right angles to a unit vector. */
    static double[] across(double[] a, double[] unit) {
        return plus(a, -dot(a, unit), unit);
    }

    /** Returns the index of the largest component. */
    public static int mainAxis(double[] a) {
        int ofFirstTwo = Math.abs(a[1]) > Math.abs(a[0]) ? 1 : 0;
        return Math.abs(a[2]) > Math.abs(a[ofFirstTwo]) ? 2 : ofFirstTwo;
    }

    /** Returns the unit vector, and exactly an axis if it is within rounding of one. */
    public static double[] direction(double[] a) {
        int main = mainAxis(a);
        double[] axis = new double[3];
        axis[main] = a[main] < 0 ? -1 : 1;
        return Math.abs(a[main]) >= (1 - 1e-6) * length(a) ? axis : times(1 / length(a), a);
    }

    /** Returns the vector or its opposite, whichever has a positive largest component. */
    static double[] positive(double[] a) {
        return times(a[mainAxis(a)] < 0 ? -1 : 1, a);
    }
}

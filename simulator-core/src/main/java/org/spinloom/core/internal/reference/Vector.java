package org.spinloom.core.internal.reference;

/** Three components. */
record Vector(double x, double y, double z) {
    static Vector at(double s, Parabola x, Parabola y, Parabola z) {
        return new Vector(x.at(s), y.at(s), z.at(s));
    }

    double size() {
        return Math.abs(x) + Math.abs(y) + Math.abs(z);
    }

    Vector plus(double factor, Vector other) {
        return new Vector(x + factor * other.x, y + factor * other.y, z + factor * other.z);
    }
}

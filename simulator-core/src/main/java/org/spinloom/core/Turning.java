package org.spinloom.core;

import org.spinloom.core.internal.model.Vectors;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Extension;

/** A right-handed turn about an axis through the isocentre, and what it does to a phantom. */
final class Turning {
    private final Axis axis;
    private final double radians;
    private final int a;
    private final int b;
    private final double cos;
    private final double sin;

    Turning(Axis axis, double radians) {
        this.axis = axis;
        this.radians = radians;
        a = (axis.index() + 1) % 3;
        b = (axis.index() + 2) % 3;
        cos = StrictMath.cos(radians);
        sin = StrictMath.sin(radians);
    }

    Phantom applyTo(Phantom phantom) {
        if (!phantom.motions().isEmpty()) {
            throw new IllegalArgumentException(
                    "a moving phantom cannot be turned; turn it before its motions are added");
        }
        SpinProperty first = SpinProperty.position(Axis.of(a));
        SpinProperty second = SpinProperty.position(Axis.of(b));
        return phantom.with(first, spin -> cos * phantom.get(first, spin) - sin * phantom.get(second, spin))
                .with(second, spin -> sin * phantom.get(first, spin) + cos * phantom.get(second, spin))
                .with(phantom.knownVoxels().mapped(this::turned))
                .with(phantom.extras().turned(this::turned, new Turning(axis, -radians)::turned))
                .on(phantom.lattice().map(grid -> grid.turned(Extension.Rotation.about(axis, radians))));
    }

    private Point turned(Point point) {
        double[] v = Vectors.of(point);
        double first = cos * v[a] - sin * v[b];
        v[b] = sin * v[a] + cos * v[b];
        v[a] = first;
        return Vectors.toPoint(v);
    }
}

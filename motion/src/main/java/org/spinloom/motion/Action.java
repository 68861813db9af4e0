package org.spinloom.motion;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What a motion does to a spin at unit time u. Actions are immutable; {@link Motion} has their factories. */
public sealed interface Action extends Serializable {

    /** Returns the motion that plays this action on all spins along {@code curve}. */
    default Motion during(TimeCurve curve) {
        return new Motion(this, curve, SpinSpan.all());
    }

    /** Adds u·(dx, dy, dz). */
    record Translate(double dxMetres, double dyMetres, double dzMetres) implements Action {
        public Translate {
            Numbers.requireModest("a translation in metres", dxMetres, dyMetres, dzMetres);
        }
    }

    /**
     * Turns by Rz(u·yaw)·Ry(u·roll)·Rx(u·pitch), right-handed.
     *
     * @param centre the fixed point, or null for the plain mean of the span's current positions
     */
    record Rotate(
            double pitchRadians,
            double rollRadians,
            double yawRadians,
            @Nullable Point centre) implements Action {
        public Rotate {
            Numbers.requireModest("a rotation angle in radians", pitchRadians, rollRadians, yawRadians);
            if (centre != null) {
                Numbers.requireModest("a rotation's centre in metres", centre.x(), centre.y(), centre.z());
            }
        }

        /** Returns the same rotation about a fixed point. */
        public Rotate about(Point fixedPoint) {
            return new Rotate(pitchRadians, rollRadians, yawRadians, fixedPoint);
        }
    }

    /**
     * Strains a cylinder about the z axis: r′ = max(0, r + u·(circumferential·R − radial·(R − r))) and z′ = z·(1 +
     * u·longitudinal). Here r is the distance from the axis and R its current maximum over the span. A spin on the axis
     * leaves it along +x.
     */
    record HeartBeat(double circumferentialStrain, double radialStrain, double longitudinalStrain) implements Action {
        public HeartBeat {
            Numbers.requireModest("a strain", circumferentialStrain, radialStrain, longitudinalStrain);
        }
    }

    /** An action that gives each spin a displacement of its own. It clamps u to [0, 1]. */
    sealed interface Arbitrary extends Action {
        /** Returns the displacement of each spin of the span at each node. */
        Displacements displacements();
    }

    /** Adds each spin's own displacement, linear between nodes spaced evenly over u from 0 to 1. */
    record Path(Displacements displacements) implements Arbitrary {}

    /**
     * A {@link Path} that also lets fresh spins flow in. A flag at node k of N holds the spin at equilibrium for all u
     * in ((k−1)/(N−1), k/(N−1)]. Node 0's flag holds while u ≤ 0, and the last node's also while u ≥ 1.
     */
    record FlowPath(Displacements displacements, ResetFlags resets) implements Arbitrary {
        public FlowPath {
            if (resets.nodes() != displacements.nodes() || resets.spins() != displacements.spins()) {
                throw new IllegalArgumentException("the reset flags have " + resets.nodes() + " nodes of "
                        + resets.spins() + " spins, but the displacements have " + displacements.nodes() + " of "
                        + displacements.spins());
            }
        }
    }
}

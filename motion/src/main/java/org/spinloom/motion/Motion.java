package org.spinloom.motion;

import java.io.Serializable;

/**
 * An action, played along a time curve, on a span of spins.
 *
 * {@snippet :
 * Motion nod = Motion.rotate(Math.toRadians(3), 0, 0).during(TimeCurve.range(0.02, 0.06));
 * }
 *
 * <p>Several motions are sorted by their first knot, ties in the order given. All but translations apply in that order,
 * each to the result of the one before. Translations are added last.
 */
public record Motion(Action action, TimeCurve curve, SpinSpan span) implements Serializable {

    /** Returns a translation that reaches the given displacement at u = 1. */
    public static Action.Translate translate(double dxMetres, double dyMetres, double dzMetres) {
        return new Action.Translate(dxMetres, dyMetres, dzMetres);
    }

    /** Returns a rotation about x (pitch), then y (roll), then z (yaw), around the mean position of the span. */
    public static Action.Rotate rotate(double pitchRadians, double rollRadians, double yawRadians) {
        return new Action.Rotate(pitchRadians, rollRadians, yawRadians, null);
    }

    /** Returns a contraction about the z axis; see {@link Action.HeartBeat}. */
    public static Action.HeartBeat heartBeat(
            double circumferentialStrain, double radialStrain, double longitudinalStrain) {
        return new Action.HeartBeat(circumferentialStrain, radialStrain, longitudinalStrain);
    }

    /** Returns a path for each spin, from displacements indexed {@code [node][spin]}. */
    public static Action.Path path(double[][] dxMetres, double[][] dyMetres, double[][] dzMetres) {
        return new Action.Path(Displacements.ofMetres(dxMetres, dyMetres, dzMetres));
    }

    /** Returns a path with inflow, from arrays indexed {@code [node][spin]}; see {@link Action.FlowPath}. */
    public static Action.FlowPath flowPath(
            double[][] dxMetres, double[][] dyMetres, double[][] dzMetres, boolean[][] resets) {
        return new Action.FlowPath(Displacements.ofMetres(dxMetres, dyMetres, dzMetres), ResetFlags.of(resets));
    }

    /** Returns the same motion on other spins. */
    public Motion on(SpinSpan spins) {
        return new Motion(action, curve, spins);
    }
}

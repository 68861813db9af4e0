package org.spinloom.motion;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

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

    /**
     * Returns the motions that take a rigid body through some poses, in straight lines. It turns about the isocentre.
     *
     * @param poses six arrays with a value for each time: pitch, roll and yaw in radians, and then x, y and z in metres. One that is all 0 gives no motion
     */
    public static List<Motion> rigid(double[] seconds, double[]... poses) {
        if (poses.length != 6) {
            throw new IllegalArgumentException("a pose has 6 numbers, not " + poses.length);
        }
        List<Motion> motions = new ArrayList<>();
        for (int i = 0; i < poses.length; i++) {
            TimeCurve curve = TimeCurve.of(seconds, poses[i]);
            double[] unit = new double[3];
            unit[i % 3] = 1;
            if (DoubleStream.of(poses[i]).anyMatch(value -> value != 0)) {
                motions.add((i < 3
                                ? rotate(unit[0], unit[1], unit[2]).about(Point.ORIGIN)
                                : translate(unit[0], unit[1], unit[2]))
                        .during(curve));
            }
        }
        return List.copyOf(motions);
    }

    /** Returns the same motion on other spins. */
    public Motion on(SpinSpan spins) {
        return new Motion(action, curve, spins);
    }
}

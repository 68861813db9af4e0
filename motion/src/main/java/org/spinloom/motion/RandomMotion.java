package org.spinloom.motion;

import java.util.List;
import java.util.SplittableRandom;

/**
 * A rigid body that makes a few sudden moves, as a head does in a scanner. It starts at rest. Each move begins at a random time, and leads to
 * a pose that is drawn evenly from within the limits. Immutable.
 *
 * {@snippet :
 * RandomMotion restless = RandomMotion.during(0, sequence.durationSeconds()).translating(0.004, 0.004, 0).rotating(0, 0, 0.05);
 * Phantom head = Phantoms.brain2d().with(restless.draw(7).toArray(Motion[]::new));
 * }
 */
public final class RandomMotion {
    private static final int USUAL_MOVES = 3;
    private static final int MOST_MOVES = 1000;

    /** A move takes this long, or a third of its share of the time if that is less. */
    private static final double MOVE_SECONDS = 0.3;

    private final double startSeconds;
    private final double endSeconds;
    private final Point metres;
    private final Point radians;
    private final int moves;

    private RandomMotion(double startSeconds, double endSeconds, Point metres, Point radians, int moves) {
        this.startSeconds = startSeconds;
        this.endSeconds = endSeconds;
        this.metres = metres;
        this.radians = radians;
        this.moves = moves;
    }

    /** Returns three moves between two times, with limits of 0. Each has an equal share of that time to itself. */
    public static RandomMotion during(double startSeconds, double endSeconds) {
        if (!(startSeconds < endSeconds && Double.isFinite(endSeconds - startSeconds))) {
            throw new IllegalArgumentException("a random motion must end after it starts");
        }
        return new RandomMotion(startSeconds, endSeconds, Point.ORIGIN, Point.ORIGIN, USUAL_MOVES);
    }

    /** Sets the largest displacement along each axis. */
    public RandomMotion translating(double dxMetres, double dyMetres, double dzMetres) {
        Numbers.requireModest("a translation in metres", dxMetres, dyMetres, dzMetres);
        return new RandomMotion(startSeconds, endSeconds, new Point(dxMetres, dyMetres, dzMetres), radians, moves);
    }

    /** Sets the largest angle about each axis through the isocentre. */
    public RandomMotion rotating(double pitchRadians, double rollRadians, double yawRadians) {
        Numbers.requireModest("a rotation angle in radians", pitchRadians, rollRadians, yawRadians);
        return new RandomMotion(
                startSeconds, endSeconds, metres, new Point(pitchRadians, rollRadians, yawRadians), moves);
    }

    /** Sets the number of moves, from 1 to 1000. */
    public RandomMotion withMoves(int count) {
        if (count < 1 || count > MOST_MOVES) {
            throw new IllegalArgumentException("a random motion has 1 to " + MOST_MOVES + " moves, not " + count);
        }
        return new RandomMotion(startSeconds, endSeconds, metres, radians, count);
    }

    /**
     * Returns the motions for a seed: pitch, roll, yaw, and then x, y and z, without those whose limit is 0. Each curve has a knot at the
     * start and at the end of every move, and its value is the angle in radians or the displacement in metres.
     */
    public List<Motion> draw(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        double share = (endSeconds - startSeconds) / moves;
        double length = Math.min(MOVE_SECONDS, share / 3);
        double[] knots = new double[2 * moves];
        for (int move = 0; move < moves; move++) {
            knots[2 * move] = startSeconds + move * share + random.nextDouble() * (share - length);
            knots[2 * move + 1] = knots[2 * move] + length;
        }
        double[] limits = {radians.x(), radians.y(), radians.z(), metres.x(), metres.y(), metres.z()};
        double[][] poses = new double[limits.length][knots.length];
        for (int i = 0; i < limits.length; i++) {
            for (int knot = 1; knot < knots.length; knot++) {
                poses[i][knot] = knot % 2 == 0 ? poses[i][knot - 1] : limits[i] * (2 * random.nextDouble() - 1);
            }
        }
        return Motion.rigid(knots, poses);
    }

    @Override
    public String toString() {
        return "RandomMotion[" + moves + " moves from " + startSeconds + " s to " + endSeconds + " s, within " + metres
                + " m and " + radians + " rad]";
    }
}

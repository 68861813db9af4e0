package org.spinloom.core.internal.graph;

import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.motion.internal.Ramps;
import org.spinloom.sequences.internal.BlockGradients;

/** What gradients and time have done since some instant to a spin of a rigid body at the rest position r: the phase k·r + Δf·t + turns. */
final class Dephasing {

    /** A turning body is followed in steps no longer than this. */
    private static final double LONGEST_SECONDS = 1e-3;

    private static final double[] GAUSS_PLACES = {0.5 - Math.sqrt(0.15), 0.5, 0.5 + Math.sqrt(0.15)};
    private static final double[] GAUSS_WEIGHTS = {5.0 / 18, 8.0 / 18, 5.0 / 18};

    /** The gradients' area as the body sees it. */
    final double[] k = new double[3];

    /** Their area in the scanner. */
    final double[] area = new double[3];

    double seconds;

    /** The phase that translation and eddy currents give all spins. */
    double turns;

    /** ∫k dt and ∫|k|² dt, for diffusion. */
    private final double[] kIntegral = new double[3];

    private double squareIntegral;

    Dephasing copy() {
        Dephasing copy = new Dephasing();
        System.arraycopy(k, 0, copy.k, 0, 3);
        System.arraycopy(area, 0, copy.area, 0, 3);
        System.arraycopy(kIntegral, 0, copy.kIntegral, 0, 3);
        copy.seconds = seconds;
        copy.turns = turns;
        copy.squareIntegral = squareIntegral;
        return copy;
    }

    /** Returns the b-value that a transverse state has gathered, which started at {@code start} in k-space. */
    double bValue(double[] start) {
        return 4
                * Math.PI
                * Math.PI
                * Math.max(0, Vectors.dot(start, start) * seconds + 2 * Vectors.dot(start, kIntegral) + squareIntegral);
    }

    /** Adds a part of a block that starts at {@code blockStart} on the motions' clock. */
    void advance(BlockGradients gradients, RigidMotion motion, double blockStart, double from, double to) {
        int piece = gradients.pieceAt(from);
        for (double t = from; t < to; piece++) {
            double pieceEnd = Math.min(to, gradients.end(piece));
            boolean follows = !motion.isStill() && !gradients.isZero(piece);
            while (t < pieceEnd) {
                double end = follows
                        ? Math.min(t + LONGEST_SECONDS, motion.nextBreak(blockStart + t) - blockStart)
                        : pieceEnd;
                end = end < pieceEnd - Ramps.slack(blockStart + pieceEnd) ? end : pieceEnd;
                double middle = (t + end) / 2;
                double offset = BlockGradients.GAUSS_OFFSET * (end - t);
                double[] early = seen(
                        gradients, piece, middle - offset, follows ? motion.at(blockStart + middle - offset) : null);
                double[] late = seen(
                        gradients, piece, middle + offset, follows ? motion.at(blockStart + middle + offset) : null);
                add(early, late, end - t);
                for (int axis = 0; axis < 3; axis++) {
                    area[axis] += gradients.area(piece, axis, t, end);
                }
                turns += gradients.hasOffset() ? (end - t) * gradients.offsetHz(piece, middle) : 0;
                t = end;
            }
        }
    }

    /** Returns the gradient along the body's axes, and the frequency at its origin. */
    private static double[] seen(BlockGradients gradients, int piece, double t, double @Nullable [][] pose) {
        double[] g = {gradients.value(piece, 0, t), gradients.value(piece, 1, t), gradients.value(piece, 2, t), 0};
        return pose == null
                ? g
                : new double[] {
                    Vectors.dot(g, pose[0]), Vectors.dot(g, pose[1]), Vectors.dot(g, pose[2]), Vectors.dot(g, pose[3])
                };
    }

    /** Adds a time in which the gradient is the straight line through its values at Gauss's two points. */
    private void add(double[] early, double[] late, double length) {
        for (int axis = 0; axis < 3; axis++) {
            double mean = (early[axis] + late[axis]) / 2;
            double rise = (late[axis] - early[axis]) / (2 * BlockGradients.GAUSS_OFFSET);
            for (int point = 0; point < 3; point++) {
                double s = GAUSS_PLACES[point];
                double value = k[axis] + length * s * (mean + rise * (s - 1) / 2);
                kIntegral[axis] += GAUSS_WEIGHTS[point] * length * value;
                squareIntegral += GAUSS_WEIGHTS[point] * length * value * value;
            }
            k[axis] += length * mean;
        }
        turns += length * (early[3] + late[3]) / 2;
        seconds += length;
    }
}

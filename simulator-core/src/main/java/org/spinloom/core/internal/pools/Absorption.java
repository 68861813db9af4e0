package org.spinloom.core.internal.pools;

import java.io.Serializable;
import org.spinloom.core.LineShape;

/**
 * The line of a semi-solid pool, whose Mz a pulse lowers at the rate |ω1|² times {@link #secondsAt}.
 *
 * @param onePpm in rad/s
 */
public record Absorption(LineShape shape, double t2Seconds, double onePpm) implements Serializable {
    private static final int ORIENTATIONS = 100;

    /** Returns π times the normalised line shape, at a pulse's distance in rad/s from the pool's resonance. */
    public double secondsAt(double delta) {
        double x = delta * t2Seconds;
        return switch (shape) {
            case NONE -> 0;
            case LORENTZIAN -> t2Seconds / (1 + x * x);
            case GAUSSIAN -> t2Seconds * Math.sqrt(Math.PI / 2) * StrictMath.exp(-x * x / 2);
            case SUPER_LORENTZIAN -> Math.abs(delta) >= onePpm ? overOrientations(delta) : cap(delta);
        };
    }

    /** Returns the distances at which the line jumps. */
    public double[] jumps() {
        return shape == LineShape.SUPER_LORENTZIAN ? new double[] {-onePpm, onePpm} : new double[0];
    }

    /** The sum has 101 terms of full weight, since fitted pool sizes in the literature rest on that. */
    private double overOrientations(double delta) {
        double sum = 0;
        for (int i = 0; i <= ORIENTATIONS; i++) {
            double cosine = (double) i / ORIENTATIONS;
            double width = t2Seconds / Math.abs(3 * cosine * cosine - 1);
            sum += width * StrictMath.exp(-2 * (delta * width) * (delta * width));
        }
        return Math.sqrt(2 * Math.PI) * sum / ORIENTATIONS;
    }

    /** A parabola across the peak, from the line's value and slope just outside 1 ppm. */
    private double cap(double delta) {
        double edge = onePpm + 100;
        double atEdge = overOrientations(edge);
        double share = (delta + edge + 1) / (2 * edge + 1);
        return atEdge + 30 * (atEdge - overOrientations(edge + 200)) * share * (1 - share);
    }
}

package org.spinloom.motion.internal;

/**
 * One straight piece of a time curve: u = base + rise·clamp((t − start)/length). It describes the curve for t in [from,
 * until). Before a curve's first knot and after its last, that window lies outside the slope, and the clamp holds u.
 */
public record Ramp(double from, double until, double start, double length, double base, double rise) {

    public double unitTime(double t) {
        return base + rise * clamp(t - start, length);
    }

    /** Returns min(max(elapsed/length, 0), 1), or a step if the length is 0. It never computes 0/0. */
    public static double clamp(double elapsed, double length) {
        if (length > 0) {
            return Math.min(Math.max(elapsed / length, 0), 1);
        }
        return elapsed >= 0 ? 1 : 0;
    }

    /** Returns du/dt inside the window. */
    public double slope() {
        return length > 0 && Double.isFinite(from) && Double.isFinite(until) ? rise / length : 0;
    }

    /**
     * Returns the part of this ramp from a path's node to the next, with u rescaled to run from 0 to 1 between them. Its
     * numbers are small, so they keep their precision in float32 however long the path is.
     */
    public Ramp between(int node, int lastNode) {
        double first = base * lastNode - node;
        double gain = rise * lastNode;
        double atNode = gain == 0 ? 0 : Math.clamp(-first / gain, 0, 1);
        double atNext = gain == 0 ? 1 : Math.clamp((1 - first) / gain, 0, 1);
        double early = Math.min(atNode, atNext);
        double share = Math.abs(atNext - atNode);
        return new Ramp(from, until, start + early * length, share * length, first + gain * early, gain * share);
    }
}

package org.spinloom.sequences.internal;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.GradientResponse.EddyCurrent;

/**
 * Adds eddy currents to straight pieces of gradient. Each current follows y′ = G′ − y/τ, which is solved exactly. The sum is cut into
 * short straight pieces, each with the true area and first moment, so the error in k is 0 at every cut and cannot build up.
 */
final class EddyCurrents {
    /** A straight piece of length h misses k by at most this times G″·h³. */
    private static final double MISS = 0.0081;

    /** A current whose whole remaining area is below this share of the allowed error has died away. */
    private static final double DEAD = 1e-3;

    private static final double SHORTEST_SECONDS = 1e-9;

    private final List<EddyCurrent> currents;
    private final double allowedPerMetre;

    /** For each current, the k that a unit of its area stands for at the farthest spin. */
    private final double[] strengths;

    /** A spin up to {@code reachMetres} from the isocentre gets a phase that is off by at most {@code allowedTurns}. */
    EddyCurrents(List<EddyCurrent> currents, double reachMetres, double allowedTurns) {
        this.currents = currents;
        allowedPerMetre = allowedTurns / reachMetres;
        strengths = currents.stream()
                .mapToDouble(current -> Math.abs(current.amplitude()) / (current.to() == null ? reachMetres : 1))
                .toArray();
    }

    /** Returns the state before a sequence: each current's y, and then the three gradients. */
    double[] start() {
        return new double[currents.size() + 3];
    }

    /** Takes a state through a block whose gradients are {@code driving}, and adds what is played to {@code out}, if there is one. */
    void play(List<Polyline> driving, double duration, double[] state, BlockGradients.@Nullable Builder out) {
        double[] corners = DoubleStream.concat(
                        driving.stream()
                                .flatMapToDouble(line ->
                                        IntStream.range(0, line.pieces()).mapToDouble(line::start))
                                .filter(t -> t < duration - 1e-12),
                        DoubleStream.of(duration))
                .sorted()
                .distinct()
                .toArray();
        int count = currents.size();
        double[] slopes = new double[3];
        for (int i = 0; i + 1 < corners.length; i++) {
            for (int axis = 0; axis < 3; axis++) {
                int piece = driving.get(axis).pieceAt(corners[i]);
                jump(axis, driving.get(axis).value(piece, corners[i]), state);
                slopes[axis] = driving.get(axis).slope(piece);
            }
            for (int c = 0; c < count; c++) {
                state[c] = strengths[c] * Math.abs(state[c]) * currents.get(c).tauSeconds() < DEAD * allowedPerMetre
                        ? 0
                        : state[c];
            }
            double smoothUntil = corners[i];
            double renewed = corners[i];
            for (double t = corners[i]; t < corners[i + 1]; ) {
                double left = corners[i + 1] - t;
                double parts = out == null ? 1 : Math.ceil(left / longestStep(slopes, state));
                double end = parts <= 1 ? corners[i + 1] : t + left / parts;
                // What holds from one time on holds from later ones, so it is worked out anew only now and then.
                if (out != null && smoothUntil < corners[i + 1] && 4 * t >= 3 * renewed + smoothUntil) {
                    renewed = t;
                    smoothUntil = Math.min(corners[i + 1], t + smoothSeconds(slopes, state, 2 * left));
                }
                double[][] line = step(end - t, slopes, state);
                if (out != null) {
                    out.add(t, line[0], line[1], smoothUntil);
                }
                t = end;
            }
        }
    }

    private void jump(int axis, double value, double[] state) {
        int count = currents.size();
        for (int c = 0; c < count; c++) {
            state[c] += currents.get(c).from().index() == axis ? value - state[count + axis] : 0;
        }
        state[count + axis] = value;
    }

    /** Returns the part of a current that decays under a constant slope. */
    private double transientOf(int c, double[] slopes, double[] state) {
        return state[c]
                - slopes[currents.get(c).from().index()] * currents.get(c).tauSeconds();
    }

    private double longestStep(double[] slopes, double[] state) {
        double curvature = 0;
        for (int c = 0; c < currents.size(); c++) {
            double tau = currents.get(c).tauSeconds();
            double size = strengths[c] * Math.abs(transientOf(c, slopes, state));
            // One whose whole area is within the error may be left unresolved.
            curvature += size * tau * currents.size() > allowedPerMetre ? size / (tau * tau) : 0;
        }
        return Math.max(SHORTEST_SECONDS, StrictMath.cbrt(allowedPerMetre / (MISS * curvature)));
    }

    /** Over a time T, 11 of Chebyshev's points miss exp(−t/τ) by 2·(T/4τ)¹¹/11!. No more than {@code enough} is returned. */
    private double smoothSeconds(double[] slopes, double[] state, double enough) {
        double seconds = enough;
        for (int c = 0; c < currents.size(); c++) {
            double tau = currents.get(c).tauSeconds();
            double excess =
                    strengths[c] * Math.abs(transientOf(c, slopes, state)) * tau * currents.size() / allowedPerMetre;
            // The root is slow to work out, and at least 1 unless the excess is huge.
            boolean mayLimit = excess > 1 && (seconds > 3 * tau || excess > 2e7);
            seconds = mayLimit ? Math.min(seconds, 3 * tau * StrictMath.pow(2e7 / excess, 1.0 / 11)) : seconds;
        }
        return seconds;
    }

    /** Takes a state on by a time, and returns the first values and the slopes of what is played meanwhile. */
    private double[][] step(double h, double[] slopes, double[] state) {
        int count = currents.size();
        double[] values = {state[count], state[count + 1], state[count + 2], 0};
        double[] rates = {slopes[0], slopes[1], slopes[2], 0};
        for (int c = 0; c < count; c++) {
            EddyCurrent current = currents.get(c);
            double decaying = transientOf(c, slopes, state);
            double x = h / current.tauSeconds();
            double lost = -StrictMath.expm1(-x);
            // The straight line that is closest to exp(−x·u) for u from 0 to 1 rises by this.
            double rise = x < 0.01 ? -x * (1 - x / 2 + 0.15 * x * x) : 12 * (lost / (x * x) - (2 - lost) / (2 * x));
            Axis to = current.to();
            int target = to == null ? BlockGradients.UNIFORM : to.index();
            values[target] -= current.amplitude() * (state[c] + decaying * (lost / x - 1 - rise / 2));
            rates[target] -= current.amplitude() * decaying * rise / h;
            state[c] -= decaying * lost;
        }
        for (int axis = 0; axis < 3; axis++) {
            state[count + axis] += slopes[axis] * h;
        }
        return new double[][] {values, rates};
    }
}

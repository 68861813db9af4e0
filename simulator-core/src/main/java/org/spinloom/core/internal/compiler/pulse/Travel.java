package org.spinloom.core.internal.compiler.pulse;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spinloom.core.internal.spins.CohortBounds;

/** Bounds on the spins' positions P0 + P1·s + P2·s² while s runs from −1 to 1 through a pulse, for each axis. */
public record Travel(List<Along> axes) {
    /** Has no bounds at all. */
    public static final Travel UNKNOWN = new Travel(List.of());

    /** No spin is this far away, so a larger bound stands for none. */
    private static final double FARTHEST = 1e20;

    /** P0 lies within {@code halfWidth} of the centre, |P1| is at most {@code speed}, and |P2| at most {@code bend}. */
    public record Along(double centre, double halfWidth, double speed, double bend) {

        Along plus(double factor, Along other) {
            double size = Math.abs(factor);
            return new Along(
                    centre + factor * other.centre,
                    halfWidth + size * other.halfWidth,
                    speed + size * other.speed,
                    bend + size * other.bend);
        }

        /** Returns the bounds that hold for the spins of both. */
        Along or(Along other) {
            double low = Math.min(centre - halfWidth, other.centre - other.halfWidth);
            double high = Math.max(centre + halfWidth, other.centre + other.halfWidth);
            return new Along(
                    (low + high) / 2, (high - low) / 2, Math.max(speed, other.speed), Math.max(bend, other.bend));
        }

        double farthest() {
            return Math.abs(centre) + halfWidth + speed + bend;
        }
    }

    /** Returns the bounds along an axis, if it has any. */
    Optional<Along> along(int axis) {
        return axes.isEmpty()
                ? Optional.empty()
                : Optional.of(axes.get(axis)).filter(found -> found.farthest() < FARTHEST);
    }

    static Travel ofStill(CohortBounds cohort) {
        return new Travel(IntStream.range(0, 3)
                .mapToObj(axis -> new Along(cohort.centre(axis), cohort.halfWidth(axis), 0, 0))
                .toList());
    }

    /** Returns the like bounds, in Hz, on the spins' frequencies in a pulse's frame. There are none unless its gradient is constant. */
    Optional<Along> frequencies(PulseWindow window, CohortBounds cohort, PulseBounds bounds) {
        if (axes.isEmpty() || !window.hasConstantGradient() || !bounds.fields.isEmpty()) {
            return Optional.empty();
        }
        Along hz = new Along(
                cohort.centre(CohortBounds.OFF_RESONANCE) - window.frequencyHz(),
                cohort.halfWidth(CohortBounds.OFF_RESONANCE) + bounds.shiftHz,
                0,
                0);
        for (int axis = 0; axis < 3; axis++) {
            double gradient = window.middleGradient(axis);
            hz = hz.plus(gradient, axes.get(axis)).plus(gradient, new Along(0, bounds.scatterMetres, 0, 0));
        }
        return Optional.of(hz).filter(found -> found.farthest() < FARTHEST);
    }
}

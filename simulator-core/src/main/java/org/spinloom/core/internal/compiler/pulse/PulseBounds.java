package org.spinloom.core.internal.compiler.pulse;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.spins.CohortBounds;

/** What the effects say about one pulse: how far they take spins beyond their {@link CohortBounds}, and what else it depends on. */
public final class PulseBounds {

    /** The largest displacement by motion, for each axis that has a gradient. */
    final double[] movedMetres = new double[3];

    /** The largest gain of each transmit map. */
    double[] gains = {};

    double scatterMetres;
    double shiftHz;
    double floatTurns;
    final List<ShapedField> fields = new ArrayList<>();
    final List<Object> dependencies = new ArrayList<>();
    boolean mayRepeat = true;

    /** Null while the spins do not move along the gradient. */
    @Nullable
    Travel travel;

    /** If it is known, it replaces the displacements in planning the steps. */
    @Nullable
    Detuning detuning;

    /** Bounds on any spin's frequency in the pulse's frame, and on how fast that changes. */
    record Detuning(double hz, double hzPerSecond) {
        /** Rounds them up, so that many pulses share their steps. */
        static Detuning of(Travel.Along frequencies, double seconds) {
            return new Detuning(
                    roundedUp(frequencies.farthest(), 0.125),
                    roundedUp(2 * (frequencies.speed() + 2 * frequencies.bend()) / seconds, 1));
        }
    }

    /** Rounds a number up to a multiple of a share of the power of two below it. */
    static double roundedUp(double value, double share) {
        double grain = Math.scalb(share, Math.getExponent(value));
        return Math.ceil(Math.abs(value) / grain) * grain;
    }

    public void setTravel(Travel bounds) {
        travel = bounds;
    }

    /** Takes a bound on the displacement along an axis at the fit points of the window. */
    public void setMoved(int axis, double metres) {
        // The margin covers the parabola's ends, and a power of two lets many pulses share steps.
        movedMetres[axis] = metres == 0 ? 0 : Math.scalb(2.0, Math.getExponent(Math.max(1e-4, 1.3 * metres)));
    }

    public void setGains(double[] largest) {
        gains = largest;
    }

    /** Adds a bound on a {@code POSITION} term, which must be the same for every pulse. */
    public void addScatterMetres(double metres) {
        scatterMetres += metres;
    }

    /** Adds a bound on a {@code FREQUENCY} term. */
    public void addShiftHz(double hz) {
        shiftHz += hz;
    }

    /** Adds an effect's {@code SHAPED} terms. Every pulse must get them, in the order in which they were declared. */
    public void addField(ShapedField field) {
        fields.add(field);
    }

    /** Adds to the phase that the pulse gathers in plain float32, for the estimate of rounding. */
    public void addFloatTurns(double turns) {
        floatTurns += turns;
    }

    /** Says that an otherwise equal pulse does the same to each spin only if this value is equal too. */
    public void dependsOn(Object value) {
        dependencies.add(value);
    }

    /** Says that no other pulse does the same to each spin. */
    public void neverRepeats() {
        mayRepeat = false;
    }

    ShapedField.Bound shaped(int piece, double from, double to) {
        ShapedField.Bound sum = ShapedField.Bound.NONE;
        for (int i = 0; i < fields.size(); i++) {
            sum = sum.plus(fields.get(i).bound(piece, from, to));
        }
        return sum;
    }

    void describe(DoubleStream.Builder numbers) {
        if (detuning == null) {
            numbers.add(movedMetres[0]).add(movedMetres[1]).add(movedMetres[2]).add(shiftHz);
        } else {
            numbers.add(-1).add(detuning.hz).add(detuning.hzPerSecond).add(0);
        }
        for (double gain : gains) {
            numbers.add(gain);
        }
        fields.forEach(field -> field.describe(numbers));
    }
}

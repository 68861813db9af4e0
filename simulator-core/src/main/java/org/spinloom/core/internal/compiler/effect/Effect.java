package org.spinloom.core.internal.compiler.effect;

import org.spinloom.core.internal.compiler.pulse.PulseBounds;
import org.spinloom.core.internal.compiler.pulse.PulseWindow;
import org.spinloom.core.internal.compiler.writer.Declarations;

/**
 * Something that acts on spins besides ideal gradients and pulses, such as motion or diffusion. An effect declares its
 * columns and phase terms. The compiler then calls it as it goes through the sequence, and engines need to know nothing
 * about it. One object serves one cohort's compilation.
 *
 * <p>Times count from the start of the current block; see {@link Playhead}.
 */
public interface Effect {

    /** Declares the effect's columns and phase terms. It is called first, and once. */
    void declare(Declarations declarations);

    /** Is called once, before the first block. */
    default void start(Playhead at) {}

    /** Returns when the effect next changes a variable at a time of its own choosing, or infinity if not in this block. */
    default double nextJump(Playhead at) {
        return Double.POSITIVE_INFINITY;
    }

    /** Makes the change that {@link #nextJump} announced. */
    default void jump(Playhead at) {}

    /** Prepares for free precession, and returns how far towards {@code to} it may go before this is called again. */
    default double beforePrecession(Playhead at, double from, double to) {
        return to;
    }

    /** Adds the weights that the effect's terms gather in free precession whether or not there is a gradient. */
    default void addTime(Playhead at, double seconds) {}

    /** Adds the weights that the effect's terms gather in free precession, over a part of one piece of the gradients. */
    default void addGradient(Playhead at, int piece, double from, double to) {}

    /** Is called when free precession has reached a time. */
    default void afterPrecession(Playhead at, double t) {}

    default void beforeSample(Playhead at, double t) {}

    /**
     * Returns until when, from a sample at t on, the effect writes no operation and its coefficients are the gradient times a parabola
     * in time. The samples up to then are not visited one by one.
     */
    default double smoothUntil(Playhead at, int piece, double t) {
        return t;
    }

    /** Is called before the samples between two times are taken together. */
    default void beforeCurve(Playhead at, double from, double to) {}

    /** Returns as much of a pulse as the effect lets be played in one go. */
    default PulseWindow limitPulse(Playhead at, PulseWindow window) {
        return window;
    }

    /** Prepares the variables for a pulse that all effects have limited, and tells the planner of its steps about them. */
    default void enterPulse(Playhead at, PulseWindow window, PulseBounds bounds) {}

    default void afterPulse(Playhead at, double t) {}
}

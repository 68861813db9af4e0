package org.spinloom.core.internal.reference;

import java.util.List;
import org.spinloom.motion.Action;
import org.spinloom.motion.internal.Mover;

/**
 * A step, and what happens at its two ends.
 *
 * @param resets the flow flags that keep spins at equilibrium throughout
 * @param sampled whether an ADC sample is taken at the end
 * @param instant the instant of the history that lies at the end, or −1
 * @param walkStep the step of diffusion that is taken at the start, or −1
 */
record Event(Step step, List<Reset> resets, boolean sampled, int instant, int walkStep, Changed changed) {
    /** Returns an event that takes no time. */
    static Event mark(int instant, int walkStep) {
        Step.Instant still = new Step.Instant();
        return new Event(new Step(0, still, still, still, null), List.of(), false, instant, walkStep, Changed.NONE);
    }

    /** The u of each of the job's changes: its mean over the step, and its value at the end. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    record Changed(double[] mean, double[] end) {
        static final Changed NONE = new Changed(new double[0], new double[0]);
    }

    record Reset(Action.FlowPath flow, Mover mover, int node) {
        boolean appliesTo(int spin) {
            int index = mover.indexOf(spin);
            return index >= 0 && flow.resets().isSet(node, index);
        }
    }
}

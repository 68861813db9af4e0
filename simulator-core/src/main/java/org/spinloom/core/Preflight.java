package org.spinloom.core;

import java.util.ArrayList;
import java.util.List;
import org.spinloom.core.internal.model.Job;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Sequence;

/** Finds what in the inputs a simulation cannot honour, or what the user is unlikely to have meant. */
final class Preflight {
    private static final double LIKELY_MILLIMETRES = 5;

    private Preflight() {}

    static void requireSupported(Sequence sequence) {
        for (int b = 0; b < sequence.blocks().size(); b++) {
            Block block = sequence.blocks().get(b);
            int channels = block.rf().isPresent() ? block.rf().get().shape().channels() : 0;
            if (channels > 1
                    || (channels == 1 && block.extension(Extension.RfShim.class).isPresent())) {
                throw new IllegalArgumentException("block " + (b + 1) + " has "
                        + (channels > 1 ? "a parallel-transmit pulse of " + channels + " channels" : "RF shim weights")
                        + ", which cannot be simulated without transmit B1 maps; Spinloom does not have those yet");
            }
        }
    }

    static List<String> warnings(Job job, Phantom phantom) {
        List<String> warnings = new ArrayList<>();
        Sequence sequence = job.sequence();
        if (sequence.adcSamples() == 0 && job.history().size() == 0) {
            warnings.add("the sequence has no ADC samples, so the signal is empty");
        } else if (sequence.adcSamples() > 0
                && sequence.rfPulses() == 0
                && job.spins().startAtEquilibrium()) {
            warnings.add("the sequence has no RF pulse, so the signal is zero");
        }
        double end = job.startSeconds(sequence.blocks().size());
        if (job.spins().startAtEquilibrium()
                && phantom.motions().stream()
                        .anyMatch(motion ->
                                !motion.curve().isPeriodic() && motion.curve().knotsSeconds()[0] > end)) {
            warnings.add(
                    "a motion starts only after the sequence has ended; its times count from the sequence's start, in seconds");
        }
        for (SpinProperty axis : List.of(SpinProperty.X_METRES, SpinProperty.Y_METRES, SpinProperty.Z_METRES)) {
            if (Math.abs(phantom.get(axis, 0)) > LIKELY_MILLIMETRES
                    || Math.abs(phantom.get(axis, phantom.spins() - 1)) > LIKELY_MILLIMETRES) {
                warnings.add("the phantom has spins more than 5 m from the isocentre; positions are in metres");
                break;
            }
        }
        return warnings;
    }

    static List<String> notes(Phantom phantom) {
        for (int spin = 0; spin < phantom.spins(); spin++) {
            if (phantom.get(SpinProperty.T2_STAR_SECONDS, spin) < phantom.get(SpinProperty.T2_SECONDS, spin)) {
                return List.of("the phantom has T2* below T2, but T2* is off: the signal decays with T2");
            }
        }
        return List.of();
    }
}

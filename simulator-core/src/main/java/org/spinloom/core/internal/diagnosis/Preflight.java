package org.spinloom.core.internal.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.TissueChange;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.TransmitWaveforms;
import org.spinloom.core.internal.phantom.ReversibleDecay;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Sequence;

/** Finds what in the inputs a simulation cannot honour, or what the user is unlikely to have meant. */
public final class Preflight {
    private static final double LIKELY_MILLIMETRES = 5;
    private static final double MOST_KNOTS = 2e7;

    private Preflight() {}

    public static void requireSupported(Sequence sequence, ScannerMaps maps) {
        if (2.0 * sequence.adcSamples() * maps.coils() > Integer.MAX_VALUE - 8) {
            throw new IllegalArgumentException(
                    sequence.adcSamples() + " samples of " + maps.coils() + " coils are more than one signal can hold");
        }
        for (int b = 0; b < sequence.blocks().size(); b++) {
            try {
                int channels = TransmitWaveforms.channels(sequence.blocks().get(b));
                if (channels > 0 && maps.channels() > 0 && channels != maps.channels()) {
                    throw new IllegalArgumentException("its pulse is for " + channels
                            + " transmit channels, but the scanner has B1 maps of " + maps.channels());
                }
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("block " + (b + 1) + ": " + e.getMessage(), e);
            }
        }
    }

    public static List<String> warnings(Job job, Phantom phantom) {
        List<String> warnings = new ArrayList<>();
        Sequence sequence = job.sequence();
        if (sequence.adcSamples() == 0 && job.history().size() == 0) {
            warnings.add("the sequence has no ADC samples, so the signal is empty");
        } else if (sequence.adcSamples() > 0
                && sequence.rfPulses() == 0
                && job.spins().startAtEquilibrium()) {
            warnings.add("the sequence has no RF pulse, so the signal is zero");
        }
        if (job.maps().channels() == 0
                && sequence.blocks().stream().anyMatch(block -> TransmitWaveforms.channels(block) > 0)) {
            warnings.add(
                    "the sequence has RF shims or parallel-transmit pulses, but there are no B1 maps (--b1), so each channel's map is taken to be 1");
        }
        PlacementGuard.folding(job).ifPresent(warnings::add);
        FatSaturationGuard.warning(job).ifPresent(warnings::add);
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

    /** Refuses a motion or a change that repeats so fast that following it would not end. */
    public static void requireFewKnots(Sequence sequence, Phantom phantom) {
        requireFewKnots(
                sequence,
                "motion",
                phantom.motions().stream().map(Motion::curve).toList());
        requireFewKnots(
                sequence,
                "change",
                phantom.changes().stream().map(TissueChange::curve).toList());
    }

    private static void requireFewKnots(Sequence sequence, String what, List<TimeCurve> curves) {
        for (TimeCurve curve : curves) {
            if (curve.isPeriodic()) {
                double[] knots = curve.knotsSeconds();
                double period = (knots[knots.length - 1] - knots[0])
                        * DoubleStream.of(curve.periods()).average().orElse(1);
                if (sequence.durationSeconds() / period * knots.length > MOST_KNOTS) {
                    throw new IllegalArgumentException(String.format(
                            Locale.ROOT,
                            "a %s with a period of %.3g s repeats %.3g times during the sequence, and the limit is 20 million knots; periods are in seconds",
                            what,
                            period,
                            sequence.durationSeconds() / period));
                }
            }
        }
    }

    /** Tells of what the maps do, and of slices that miss, given the signal of the run. */
    public static void reportSetUp(Job job, double[][] signal, Monitor monitor) {
        MapGuard.report(job, monitor);
        PlacementGuard.outsideSlices(job, signal).ifPresent(monitor::warn);
    }

    /** Returns what the phantom has, but the run leaves out. */
    public static List<String> notes(Phantom phantom, boolean t2Star, boolean diffusion) {
        List<String> notes = new ArrayList<>();
        if (!t2Star && ReversibleDecay.occursIn(phantom)) {
            notes.add("the phantom has T2* below T2, but T2* is off: the signal decays with T2");
        }
        if (!diffusion && diffuses(phantom)) {
            notes.add("the phantom has diffusion coefficients, but diffusion is off");
        }
        return notes;
    }

    public static boolean diffuses(Phantom phantom) {
        return IntStream.range(0, phantom.spins())
                .anyMatch(spin -> phantom.get(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, spin) > 0);
    }
}

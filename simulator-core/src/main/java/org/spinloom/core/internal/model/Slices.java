package org.spinloom.core.internal.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spinloom.motion.Point;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.GradientWaveform;

/** Finds where a sequence's selective pulses act. */
public final class Slices {

    /**
     * A pulse under a gradient. It acts on the spins whose G·r lies between two frequencies.
     *
     * @param hzPerMetre the gradient at the pulse's centre
     * @param widthHz the width of one band, of which a multi-band pulse has several
     */
    public record Slice(
            Point hzPerMetre, double lowHz, double highHz, double widthHz, double seconds, double clockSeconds) {
        public double[] gradient() {
            return Vectors.of(hzPerMetre);
        }
    }

    private Slices() {}

    /** Returns the selective pulses in order: all, or only those that excite. */
    public static List<Slice> of(Job job, boolean onlyExciting) {
        GradientWaveform nominal = job.nominal();
        Map<RfShape, PulseSpectrum> spectra = new HashMap<>();
        Map<List<Object>, RfUse> uses = new HashMap<>();
        List<Slice> slices = new ArrayList<>();
        for (int b = 0; b < job.sequence().blocks().size(); b++) {
            RfPulse rf = job.sequence()
                    .blocks()
                    .get(b)
                    .rf()
                    .filter(pulse -> pulse.amplitudeHz() != 0)
                    .orElse(null);
            if (rf != null) {
                BlockGradients gradients = nominal.block(b);
                double t = rf.delaySeconds() + rf.centreSeconds();
                int piece = gradients.pieceAt(t);
                if (gradients.magnitude(piece, t) > 1
                        && (!onlyExciting
                                || excites(uses.computeIfAbsent(
                                        List.of(rf.shape(), rf.amplitudeHz(), rf.use()),
                                        _ -> rf.effectiveUse(job.larmorHz()))))) {
                    double[] band = spectra.computeIfAbsent(rf.shape(), PulseSpectrum::new)
                            .band();
                    double hz = rf.offsets().totalFrequencyHz(job.larmorHz());
                    Point gradient = new Point(
                            gradients.value(piece, 0, t), gradients.value(piece, 1, t), gradients.value(piece, 2, t));
                    slices.add(new Slice(
                            gradient,
                            hz + band[0],
                            hz + band[1],
                            band[2],
                            rf.shape().durationSeconds(),
                            job.startSeconds(b) + t));
                }
            }
        }
        return slices;
    }

    private static boolean excites(RfUse use) {
        return use != RfUse.REFOCUSING && use != RfUse.INVERSION && use != RfUse.SATURATION && use != RfUse.PREPARATION;
    }
}

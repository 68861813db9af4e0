package org.spinloom.core.internal.diagnosis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.GradientWaveform;

/** A sequence's pulses and readouts as instants, and the part of k-space that the echoes which are meant to be read cover. */
final class Encoding {

    /** A pulse at its centre. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    record Pulse(RfPulse rf, double seconds, double[] area, double[] gradient, List<Read> reads) {}

    /**
     * A readout, at its middle.
     *
     * @param seconds the time since the last pulse
     * @param meant the k that the intended echo had just after that pulse
     */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    record Read(double seconds, double[] meant) {}

    /** A slice is taken to be as thick as this many turns of the gradient during its pulse. */
    private static final double TURNS_IN_A_SLICE = 4;

    final List<Pulse> pulses = new ArrayList<>();

    /** The largest |k| that is read on each axis. */
    final double[] band = new double[3];

    /** The inverse of the thickness of the last slice that was excited before a readout, along its normal. It is zero without slices. */
    double[] perSlice = new double[3];

    Encoding(Job job) {
        Sequence sequence = job.sequence();
        GradientWaveform nominal = job.nominal();
        Map<List<Object>, RfUse> uses = new HashMap<>();
        double[] meant = new double[3];
        double[] excited = perSlice;
        for (int b = 0; b < sequence.blocks().size(); b++) {
            RfPulse rf = sequence.blocks()
                    .get(b)
                    .rf()
                    .filter(pulse -> pulse.amplitudeHz() != 0)
                    .orElse(null);
            if (rf != null) {
                Pulse pulse = pulse(job, nominal, b, rf);
                boolean refocuses = uses.computeIfAbsent(
                                List.of(rf.shape(), rf.amplitudeHz(), rf.use()), _ -> rf.effectiveUse(job.larmorHz()))
                        == RfUse.REFOCUSING;
                meant = refocuses && !pulses.isEmpty()
                        ? Vectors.plus(Vectors.plus(pulses.getLast().area, -1, pulse.area), -1, meant)
                        : new double[3];
                excited = refocuses
                        ? excited
                        : Vectors.scaled(pulse.gradient, rf.shape().durationSeconds() / TURNS_IN_A_SLICE);
                pulses.add(pulse);
            }
            Adc adc = sequence.blocks().get(b).adc().orElse(null);
            if (adc != null && !pulses.isEmpty()) {
                Pulse last = pulses.getLast();
                perSlice = excited;
                last.reads.add(new Read(
                        sequence.startSeconds(b) + adc.sampleSeconds(adc.samples() / 2) - last.seconds, meant));
                for (int part = 0; part <= 2; part++) {
                    double[] k = Vectors.plus(
                            Vectors.plus(meant, -1, last.area),
                            1,
                            nominal.area(b, adc.sampleSeconds(part * (adc.samples() - 1) / 2)));
                    Arrays.setAll(band, axis -> Math.max(band[axis], Math.abs(k[axis])));
                }
            }
        }
    }

    private static Pulse pulse(Job job, GradientWaveform nominal, int block, RfPulse rf) {
        double t = rf.delaySeconds() + rf.centreSeconds();
        BlockGradients gradients = nominal.block(block);
        double[] gradient = new double[3];
        Arrays.setAll(gradient, axis -> gradients.value(gradients.pieceAt(t), axis, t));
        return new Pulse(
                rf, job.sequence().startSeconds(block) + t, nominal.area(block, t), gradient, new ArrayList<>());
    }
}

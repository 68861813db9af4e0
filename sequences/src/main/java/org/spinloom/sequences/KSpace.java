package org.spinloom.sequences;

import org.spinloom.sequences.internal.GradientWaveform;
import org.spinloom.sequences.internal.Trajectory;

/**
 * The time and the k-space position of each ADC sample. Immutable.
 *
 * <p>k = ∫G dt in cycles per metre, with block rotations applied. The centre of an excitation sets it to 0 and the
 * centre of a refocusing pulse negates it.
 */
public final class KSpace {
    private final double[] seconds;
    private final double[][] perMetre;

    private KSpace(int samples) {
        seconds = new double[samples];
        perMetre = new double[3][samples];
    }

    /** Works out the trajectory. The Larmor frequency serves to recognise fat saturation where no use is stated. */
    public static KSpace of(Sequence sequence, double larmorHz) {
        return played(sequence, larmorHz, GradientResponse.ideal());
    }

    /** Works out the trajectory of the gradients that a scanner really plays, to 1e-6 cycles per metre. */
    public static KSpace played(Sequence sequence, double larmorHz, GradientResponse response) {
        KSpace space = new KSpace(sequence.adcSamples());
        Trajectory.fill(
                sequence,
                GradientWaveform.played(sequence, new GradientWaveform.Playing(response, 1, 5e-7)),
                larmorHz,
                space.perMetre);
        int next = 0;
        for (int b = 0; b < sequence.blocks().size(); b++) {
            Adc adc = sequence.blocks().get(b).adc().orElse(null);
            for (int j = 0; adc != null && j < adc.samples(); j++) {
                space.seconds[next++] = sequence.startSeconds(b) + adc.sampleSeconds(j);
            }
        }
        return space;
    }

    /** Returns the number of ADC samples. */
    public int samples() {
        return seconds.length;
    }

    /** Returns a sample's time from the start of the sequence. */
    public double seconds(int sample) {
        return seconds[sample];
    }

    /** Returns one coordinate of a sample, in cycles per metre. */
    public double perMetre(Axis axis, int sample) {
        return perMetre[axis.index()][sample];
    }

    /** Returns a copy of all samples' times. */
    public double[] seconds() {
        return seconds.clone();
    }

    /** Returns a copy of one coordinate of all samples, in cycles per metre. */
    public double[] perMetre(Axis axis) {
        return perMetre[axis.index()].clone();
    }

    @Override
    public String toString() {
        return "KSpace[" + samples() + " samples]";
    }
}

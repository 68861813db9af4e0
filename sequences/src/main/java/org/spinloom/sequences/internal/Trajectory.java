package org.spinloom.sequences.internal;

import java.util.HashMap;
import java.util.Map;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;

/** Works out k at each ADC sample, as {@link org.spinloom.sequences.KSpace} defines it, into arrays that the caller owns. */
public final class Trajectory {
    private final double[][] perMetre;
    private final double larmorHz;
    private final Map<RfPulse, RfUse> uses = new HashMap<>();

    /** Within a block, k(t) = origin + area(t). A pulse's centre moves the origin. */
    private final double[] origin = new double[3];

    private final double[] area = new double[3];

    /** The index of the current block's first sample. */
    private int next;

    private Trajectory(double[][] perMetre, double larmorHz) {
        this.perMetre = perMetre;
        this.larmorHz = larmorHz;
    }

    /** Fills {@code perMetre}, which is indexed by axis and then by sample. */
    public static void fill(Sequence sequence, double larmorHz, double[][] perMetre) {
        fill(sequence, GradientWaveform.nominal(sequence), larmorHz, perMetre);
    }

    /** Does the same for any gradients. */
    public static void fill(Sequence sequence, GradientWaveform waveform, double larmorHz, double[][] perMetre) {
        Trajectory trajectory = new Trajectory(perMetre, larmorHz);
        for (int b = 0; b < sequence.blocks().size(); b++) {
            trajectory.play(sequence.blocks().get(b), waveform.block(b));
        }
    }

    private void play(Block block, BlockGradients gradients) {
        RfPulse rf = block.rf().orElse(null);
        Adc adc = block.adc().orElse(null);
        int beforePulse = 0;
        if (rf != null) {
            double centre = rf.delaySeconds() + rf.centreSeconds();
            if (adc != null) {
                while (beforePulse < adc.samples() && adc.sampleSeconds(beforePulse) <= centre) {
                    beforePulse++;
                }
                read(gradients, adc, 0, beforePulse);
            }
            gradients.area(centre, area);
            act(uses.computeIfAbsent(rf, pulse -> pulse.effectiveUse(larmorHz)));
        }
        if (adc != null) {
            read(gradients, adc, beforePulse, adc.samples());
            next += adc.samples();
        }
        gradients.area(block.durationSeconds(), area);
        for (int axis = 0; axis < 3; axis++) {
            origin[axis] += area[axis];
        }
    }

    private void read(BlockGradients gradients, Adc adc, int from, int to) {
        for (int axis = 0; axis < 3; axis++) {
            gradients.areas(axis, origin[axis], adc, from, to, perMetre[axis], next);
        }
    }

    private void act(RfUse use) {
        for (int axis = 0; axis < 3; axis++) {
            origin[axis] = switch (use) {
                case EXCITATION, UNDEFINED, UNSTATED, OTHER -> -area[axis];
                case REFOCUSING -> -origin[axis] - 2 * area[axis];
                case INVERSION, SATURATION, PREPARATION -> origin[axis];
            };
        }
    }
}

package org.spinloom.core.internal.compiler.pulse;

import java.util.List;
import java.util.stream.DoubleStream;
import org.spinloom.core.internal.compiler.writer.NumbersKey;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.RfWaveform;

/**
 * A part of a pulse that is played in one go, between two times from the start of its block. It is seen in the frame
 * that turns with the pulse's frequency offset and phase.
 */
public record PulseWindow(
        RfPulse pulse,
        List<RfWaveform> channels,
        double frequencyHz,
        BlockGradients gradients,
        double from,
        double to) {

    static final double SAME_TIME = 1e-13;

    /** Returns the first channel. All have the same corners. */
    RfWaveform rf() {
        return channels.getFirst();
    }

    public double length() {
        return to - from;
    }

    public PulseWindow endingAt(double end) {
        return new PulseWindow(pulse, channels, frequencyHz, gradients, from, end);
    }

    /** Returns where a time lies in the window, from −1 to 1. */
    public double placeOf(double t) {
        return 2 * (t - from) / length() - 1;
    }

    public double peakGradient(int axis) {
        return gradients.peak(axis, from, to);
    }

    public boolean hasGradient() {
        return peakGradient(0) > 0 || peakGradient(1) > 0 || peakGradient(2) > 0;
    }

    boolean hasConstantGradient() {
        for (int piece = gradients.pieceAt(from); gradients.start(piece) < to - SAME_TIME; piece++) {
            for (int axis = 0; axis < 3; axis++) {
                if (!gradients.isConstant(piece) || gradients.value(piece, axis, from) != middleGradient(axis)) {
                    return false;
                }
            }
            if (piece + 1 == gradients.pieces()) {
                break;
            }
        }
        return true;
    }

    /** Bounds the angle by which the whole pulse turns any spin at an amplitude. */
    double mostRadians(double amplitudeHz, PulseBounds bounds) {
        double area = 0;
        for (int channel = 0; channel < channels.size(); channel++) {
            area += (bounds.gains.length == 0 ? 1 : bounds.gains[channel])
                    * channels.get(channel).absoluteArea();
        }
        return 2 * Math.PI * Math.abs(amplitudeHz) * area;
    }

    /** Returns the gradient in the middle of the window. */
    double middleGradient(int axis) {
        double middle = (from + to) / 2;
        return gradients.value(gradients.pieceAt(middle), axis, middle);
    }

    /** Returns all numbers, apart from the waveforms, on which the window's steps depend. */
    NumbersKey describe(double amplitudeHz, PulseBounds bounds) {
        DoubleStream.Builder numbers = DoubleStream.builder();
        numbers.add(amplitudeHz)
                .add(pulse.delaySeconds())
                .add(frequencyHz)
                .add(from)
                .add(to);
        bounds.describe(numbers);
        for (double t = from; t < to; ) {
            int piece = gradients.pieceAt(t);
            numbers.add(t);
            for (int axis = 0; axis < 3; axis++) {
                numbers.add(gradients.value(piece, axis, t)).add(gradients.slope(piece, axis));
            }
            t = gradients.end(piece);
        }
        return new NumbersKey(numbers.build().toArray());
    }
}

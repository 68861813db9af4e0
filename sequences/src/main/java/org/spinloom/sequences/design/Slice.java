package org.spinloom.sequences.design;

import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Trapezoid;

/** A pulse on the flat top of a z gradient. Immutable. */
public final class Slice {
    private final RfPulse rf;
    private final Trapezoid gradient;
    private final Hardware hardware;

    Slice(RfPulse rf, Trapezoid gradient, Hardware hardware) {
        this.rf = rf;
        this.gradient = gradient;
        this.hardware = hardware;
    }

    /** Returns this slice moved along z. The pulse's phase at its centre stays the same. */
    public Slice shifted(double metres) {
        double hz = gradient.amplitudeHzPerMetre() * metres;
        return offset(hz, -2 * Math.PI * hz * rf.centreSeconds());
    }

    /** Returns this slice with a phase added to its pulse. */
    public Slice plusPhase(double radians) {
        return offset(0, radians);
    }

    private Slice offset(double hz, double radians) {
        Offsets old = rf.offsets();
        return new Slice(
                rf.withOffsets(new Offsets(
                        old.frequencyHz() + hz,
                        old.phaseRadians() + radians,
                        old.frequencyPpm(),
                        old.phaseRadiansPerMhz())),
                gradient,
                hardware);
    }

    /** Returns the block that plays the pulse and its gradient. */
    public Block block() {
        return hardware.fit(Block.builder().rf(rf).gradient(Axis.Z, gradient));
    }

    /** Returns the shortest block that undoes the gradient's area after the pulse's centre. */
    public Block rephasingBlock() {
        return hardware.fit(Block.builder().gradient(Axis.Z, Gradients.byArea(rephasingAreaPerMetre(), hardware)));
    }

    /** Returns the area that undoes the gradient after the pulse's centre, for combining with other gradients. */
    public double rephasingAreaPerMetre() {
        return -gradient.amplitudeHzPerMetre() * (gradient.endSeconds() - gradient.fallSeconds() / 2 - centreSeconds());
    }

    /** Returns the time from the start of the block to the pulse's centre. */
    public double centreSeconds() {
        return rf.delaySeconds() + rf.centreSeconds();
    }

    /** Returns the gradient. */
    public Trapezoid gradient() {
        return gradient;
    }

    @Override
    public String toString() {
        return "Slice[" + Decimals.rounded(1e3 * rf.shape().durationSeconds(), 4) + " ms under " + gradient + "]";
    }
}

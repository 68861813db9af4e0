package org.spinloom.core.internal.compiler.pools;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;

/** What a part of a pulse of one channel does to pools whose frequency stays the same throughout. Thread-safe. */
public final class SteadyPulse {
    /** With no more pieces than this, playing each is cheaper than finding out how many may be merged. */
    private static final int FEW_PIECES = 400;

    final PoolSystem pools;
    final double seconds;

    /** The root mean square of the envelope. */
    final double strength;

    private final Envelope envelope;

    /** Ever finer plans. */
    private final List<StepProduct> levels = new ArrayList<>();

    private SpanPlan finest;

    /** A propagator, and the steps that were fine enough for it. */
    record Converged(StepProduct steps, Matrix propagator) {}

    public SteadyPulse(PoolSystem pools, Envelope envelope, double from, double to) {
        this.pools = pools;
        this.envelope = envelope;
        seconds = to - from;
        strength = Math.sqrt(envelope.moments(0, from, to).power());
        double[] corners = envelope.corners(from, to);
        double[] cuts = DoubleStream.concat(
                        DoubleStream.of(from, to),
                        corners.length < FEW_PIECES ? DoubleStream.of(corners) : DoubleStream.empty())
                .sorted()
                .toArray();
        finest = SpanPlan.of(envelope, cuts, (_, _) -> true);
        levels.add(new StepProduct(pools, envelope, finest));
    }

    private synchronized StepProduct level(int index) {
        while (levels.size() <= index) {
            finest = finest.finer();
            levels.add(new StepProduct(pools, envelope, finest));
        }
        return levels.get(index);
    }

    /** Returns the propagator, with at most the allowed error in any entry, for a spin whose frequency exceeds the pulse's by so much. */
    public Matrix propagator(double detuningHz, double amplitudeHz, double allowed) {
        return converge(detuningHz, amplitudeHz, allowed).propagator;
    }

    Converged converge(double detuningHz, double amplitudeHz, double allowed) {
        double farthestHz = pools.farthestHz(detuningHz) + strength * amplitudeHz;
        int index = 0;
        while (!SpanPlan.resolves(level(index).longestSeconds, farthestHz)) {
            index++;
        }
        Matrix found = level(index).at(detuningHz, amplitudeHz);
        for (boolean settled = false; !settled && level(index).longestSeconds > 0; ) {
            Matrix finer = level(++index).at(detuningHz, amplitudeHz);
            settled = SpanPlan.agree(found, finer, allowed);
            found = finer;
        }
        return new Converged(level(index), found);
    }
}

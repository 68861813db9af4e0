package org.spinloom.core;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.internal.phantom.Pulsation;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.Gating;

/**
 * The times of heart beats or breaths, counted from the sequence's start. Triggers wait for them, and motion follows them. After its last
 * interval a rhythm starts again with its first. Immutable.
 *
 * {@snippet :
 * Rhythm heart = Rhythm.perMinute(70).withVariability(0.05, 1);
 * Result cine = Simulation.of(heart.gate(Protocol.cine().build()), heart.beating(Phantoms.heart(0.002))).run();
 * }
 */
public final class Rhythm {
    private static final int VARIED_INTERVALS = 4096;

    /** One more than there are intervals. */
    private final double[] times;

    private Rhythm(double[] times) {
        this.times = times;
    }

    /** Returns an even rhythm whose first beat is at the time 0. */
    public static Rhythm perMinute(double rate) {
        return new Rhythm(new double[] {0, 60 / Pool.requireWithin("a rate per minute", rate, 1, 1200)});
    }

    /** Returns the rhythm of at least two rising times. */
    public static Rhythm ofTimes(double... seconds) {
        if (seconds.length < 2) {
            throw new IllegalArgumentException("a rhythm needs at least two times");
        }
        for (int i = 1; i < seconds.length; i++) {
            Pool.requireWithin("the interval in seconds before beat " + (i + 1), seconds[i] - seconds[i - 1], 0.05, 60);
        }
        return new Rhythm(seconds.clone());
    }

    /** Multiplies each interval by a normal number with the mean 1 and a standard deviation of up to 0.3, cut off at three of those. */
    public Rhythm withVariability(double deviation, long seed) {
        Pool.requireWithin("the variability", deviation, 0, 0.3);
        Random random = new Random(seed);
        double[] intervals = intervals();
        double[] varied = new double[Math.max(VARIED_INTERVALS, intervals.length) + 1];
        varied[0] = times[0];
        for (int i = 1; i < varied.length; i++) {
            varied[i] = varied[i - 1]
                    + intervals[(i - 1) % intervals.length]
                            * (1 + deviation * Math.clamp(random.nextGaussian(), -3, 3));
        }
        return deviation == 0 ? this : new Rhythm(varied);
    }

    private double[] intervals() {
        return IntStream.range(1, times.length)
                .mapToDouble(i -> times[i] - times[i - 1])
                .toArray();
    }

    /** Returns the first beat at or after a time. */
    public double nextSeconds(double seconds) {
        double span = times[times.length - 1] - times[0];
        double shift = Math.floor((seconds - times[0]) / span) * span;
        int found = Arrays.binarySearch(times, seconds - shift - 1e-9);
        return shift + times[Math.min(times.length - 1, found >= 0 ? found : -found - 1)];
    }

    /** Returns a sequence in which each block with a waiting trigger starts at the next beat. */
    public Sequence gate(Sequence sequence) {
        return Gating.of(sequence, _ -> this::nextTrigger);
    }

    /** As {@link #gate(Sequence)}, but triggers on Pulseq's second physiological channel wait for another rhythm. */
    public Sequence gate(Sequence sequence, Rhythm onChannel2) {
        return Gating.of(sequence, channel -> (channel == 2 ? onChannel2 : this)::nextTrigger);
    }

    /** A trigger waits for the first of the given times, although motion repeats before it. */
    private double nextTrigger(double seconds) {
        return Math.max(times[0], nextSeconds(seconds));
    }

    /** Returns a curve that plays another from its first knot to its last between each beat and the next. */
    public TimeCurve drive(TimeCurve cycle) {
        double[] knots = cycle.knotsSeconds();
        double length = knots[knots.length - 1] - knots[0];
        if (length == 0) {
            throw new IllegalArgumentException("a cycle must take some time");
        }
        return TimeCurve.of(
                        DoubleStream.of(knots)
                                .map(t -> times[0] + (t - knots[0]) / length)
                                .toArray(),
                        cycle.unitTimes())
                .withPeriods(intervals())
                .repeating();
    }

    /** Returns a phantom whose periodic heart beats follow this rhythm. */
    public Phantom beating(Phantom phantom) {
        return phantom.withMotions(motion ->
                motion.action() instanceof Action.HeartBeat && motion.curve().isPeriodic()
                        ? new Motion(motion.action(), drive(motion.curve()), motion.span())
                        : motion);
    }

    /**
     * Returns a phantom whose steady flow, such as that of {@link Phantoms#vessel}, pulses for so many seconds and then stops. It has its full
     * speed a sixth of the way through each beat, and a fifth of that for the last two thirds.
     */
    public Phantom pulsing(Phantom phantom, double seconds) {
        Pulsation pulsation = new Pulsation(
                this::nextSeconds, Pool.requireWithin("the time of a pulsing flow in seconds", seconds, 0, 1e4));
        return phantom.withMotions(motion ->
                motion.action() instanceof Action.FlowPath && motion.curve().isPeriodic()
                        ? new Motion(motion.action(), pulsation.of(motion.curve()), motion.span())
                        : motion);
    }

    @Override
    public String toString() {
        return "Rhythm[" + Decimals.rounded(60 * (times.length - 1) / (times[times.length - 1] - times[0]), 3)
                + " a minute]";
    }
}

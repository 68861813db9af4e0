package org.spinloom.sequences;

import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.sequences.internal.GradientPeaks;
import org.spinloom.sequences.internal.MomentWalk;
import org.spinloom.sequences.internal.Raster;

/**
 * The figures by which people know a sequence, worked out from its events. The echo is the ADC sample nearest to k = 0;
 * among equals, the first that lies nearest to a spin echo. Immutable.
 */
public final class Summary {
    /** Samples this close in k, in cycles per metre, are equally near to the centre. */
    private static final double SAME_K = 0.05;

    private final List<Double> flips;
    private final double peakGradient;
    private final double peakSlew;
    private final Echo echo;
    private final OptionalDouble repetition;

    /** {@code excitation} is a block's index, or −1 if no sample follows an excitation. */
    private record Echo(int excitation, double seconds, double sinceExcitation, double k, double unrefocused) {}

    private Summary(Sequence sequence, double larmorHz) {
        GradientPeaks peaks = new GradientPeaks(sequence, Raster.declared(sequence, "GradientRasterTime", 1e-5));
        Set<RfPulse> pulses = new HashSet<>();

        double gradient = 0;
        double slew = 0;
        for (int b = 0; b < sequence.blocks().size(); b++) {
            Block block = sequence.blocks().get(b);
            peaks.visit(b);
            for (Axis axis : Axis.values()) {
                gradient = Math.max(gradient, peaks.amplitude(axis));
                slew = Math.max(slew, peaks.slew(axis));
            }
            block.rf()
                    .ifPresent(rf ->
                            pulses.add(new RfPulse(rf.amplitudeHz(), rf.shape(), 0, 0, Offsets.NONE, RfUse.UNSTATED)));
        }
        flips = pulses.stream().map(RfPulse::flipRadians).distinct().sorted().toList();
        peakGradient = gradient;
        peakSlew = slew;
        echo = findEcho(sequence, larmorHz);
        repetition = echo.excitation < 0 ? OptionalDouble.empty() : repetition(sequence, larmorHz, echo.excitation);
    }

    /** Works out the figures. The Larmor frequency serves as in {@link KSpace#of}. */
    public static Summary of(Sequence sequence, double larmorHz) {
        return new Summary(sequence, larmorHz);
    }

    private static Echo findEcho(Sequence sequence, double larmorHz) {
        MomentWalk walk = new MomentWalk(sequence, larmorHz);
        Echo best = new Echo(-1, 0, 0, Double.POSITIVE_INFINITY, 0);
        for (int b = 0; b < sequence.blocks().size(); b++) {
            Adc adc = sequence.blocks().get(b).adc().orElse(null);
            for (int j = 0; adc != null && j < adc.samples(); j++) {
                walk.advanceTo(b, adc.sampleSeconds(j));
                double x = walk.moment(0, 0);
                double y = walk.moment(0, 1);
                double z = walk.moment(0, 2);
                double k = Math.sqrt(x * x + y * y + z * z);
                double unrefocused = Math.abs(walk.unrefocusedSeconds());
                if (walk.excitation() >= 0
                        && (k < best.k - SAME_K || (k < best.k + SAME_K && unrefocused < best.unrefocused - 1e-9))) {
                    best = new Echo(
                            walk.excitation(),
                            sequence.startSeconds(b) + adc.sampleSeconds(j),
                            walk.secondsSinceExcitation(),
                            k,
                            unrefocused);
                }
            }
        }
        return best;
    }

    /** Finds the next excitation of the same slice, or else the one before. */
    private static OptionalDouble repetition(Sequence sequence, double larmorHz, int excitation) {
        RfPulse own = sequence.blocks().get(excitation).rf().orElseThrow();
        for (int direction = 1; direction >= -1; direction -= 2) {
            for (int b = excitation + direction; b >= 0 && b < sequence.blocks().size(); b += direction) {
                RfPulse rf = sequence.blocks().get(b).rf().orElse(null);
                if (rf != null
                        && rf.shape().equals(own.shape())
                        && rf.offsets().totalFrequencyHz(larmorHz)
                                == own.offsets().totalFrequencyHz(larmorHz)
                        && rf.effectiveUse(larmorHz) == own.effectiveUse(larmorHz)) {
                    return OptionalDouble.of(Math.abs(sequence.startSeconds(b)
                            + rf.delaySeconds()
                            - sequence.startSeconds(excitation)
                            - own.delaySeconds()));
                }
            }
        }
        return OptionalDouble.empty();
    }

    /** Returns TE, from the centre of the excitation to the echo, unless no sample follows an excitation. */
    public OptionalDouble teSeconds() {
        return echo.excitation < 0 ? OptionalDouble.empty() : OptionalDouble.of(echo.sinceExcitation);
    }

    /** Returns TR, from the echo's excitation to the next of the same slice, unless there is only one. */
    public OptionalDouble trSeconds() {
        return repetition;
    }

    /** Returns the time of the echo from the start of the sequence, for {@link Moments#at}. */
    public OptionalDouble echoSeconds() {
        return echo.excitation < 0 ? OptionalDouble.empty() : OptionalDouble.of(echo.seconds);
    }

    /** Returns the distinct values of {@link RfPulse#flipRadians}, from the smallest up. */
    public List<Double> flipsRadians() {
        return flips;
    }

    /** Returns the largest gradient on any axis. */
    public double peakGradientHzPerMetre() {
        return peakGradient;
    }

    /** Returns the largest slew rate on any axis. A jump counts as taking one step of the gradient raster. */
    public double peakSlewHzPerMetreSecond() {
        return peakSlew;
    }

    @Override
    public String toString() {
        return "Summary[TE " + seconds(teSeconds()) + ", TR " + seconds(trSeconds()) + ", " + flips.size()
                + " flip angles]";
    }

    private static String seconds(OptionalDouble time) {
        return time.isPresent() ? Decimals.rounded(time.getAsDouble(), 6) + " s" : "unknown";
    }
}

package org.spinloom.core.internal.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Changes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.RandomWalk;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.TransmitWaveforms;
import org.spinloom.motion.Action;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Ramps;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.RfWaveform;

/** Cuts blocks into steps: at every corner of a waveform, a motion or a change, at every sample, and finely under pulses. */
final class Timeline {
    private static final double SAME_TIME = 1e-14;
    private static final double SHORTEST_SECONDS = 1e-10;

    /** The most that a rotation turns, in radians, and that a heart beat strains in one step. Spins halve steps as they need. */
    private static final double MOST_TURN = 0.1;

    private static final double MOST_STRAIN = 0.004;

    private final Job job;
    private final Kinematics kinematics;
    private final Changes changes;

    private final TransmitWaveforms transmitted;
    /** Scales the square of a step's length under a pulse. It is 1 at a tolerance of 1e-4, and errors go as length⁴. */
    private final double fineness;

    private final boolean turnsOrBeats;

    private int nextInstant;
    private int nextWalkStep;

    Timeline(Job job) {
        this.job = job;

        kinematics = job.spins().kinematics();
        changes = job.spins().changes();
        transmitted = new TransmitWaveforms(job.maps().channels());
        turnsOrBeats = kinematics.movers().stream()
                .map(Mover::action)
                .anyMatch(action -> action instanceof Action.Rotate || action instanceof Action.HeartBeat);
        fineness = Math.sqrt(Math.min(job.tolerance(), 1e-2) / 1e-4);
    }

    /** A pulse, with the piece of its waveform that is playing. */
    private record Playing(RfPulse pulse, List<RfWaveform> channels, int piece) {}

    void play(int index, Consumer<Event> steps) {
        Block block = job.sequence().blocks().get(index);
        double blockStart = job.startSeconds(index);
        BlockGradients gradients = job.played().block(index);
        RfPulse rf = block.rf().orElse(null);
        List<RfWaveform> channels = rf == null ? List.of() : transmitted.of(block, rf);
        RfWaveform field = rf == null ? null : channels.getFirst();
        Adc adc = block.adc().orElse(null);
        int samples = adc == null ? 0 : adc.samples();
        double t = 0;
        recordUpTo(index, t, steps);
        for (int sample = 0; sample < samples || t < block.durationSeconds() - SAME_TIME; ) {
            double target = adc != null && sample < samples ? adc.sampleSeconds(sample) : block.durationSeconds();
            double nextJump = walkUpTo(index, t, steps);
            int piece = gradients.pieceAt(t);
            double end = Math.min(
                    Math.min(Math.min(target, nextJump), gradients.end(piece)),
                    job.history().secondsIn(index, nextInstant));
            Playing playing = null;
            if (rf != null && field != null && field.pieces() > 0) {
                double local = t - rf.delaySeconds() + SAME_TIME + 4 * Math.ulp(t);
                if (local < field.edge(0)) {
                    end = Math.min(end, rf.delaySeconds() + field.edge(0));
                } else if (local < field.edge(field.pieces())) {
                    playing = new Playing(rf, channels, field.pieceAt(local));
                    end = Math.min(end, rf.delaySeconds() + field.edge(playing.piece + 1));
                    end = Math.min(end, t + longestPulseStep(rf));
                }
            }
            boolean encoding = !gradients.isZero(piece);
            double bodyEnd =
                    Math.min(motionLimit(blockStart + t, encoding, playing != null), changes.nextBreak(blockStart + t))
                            - blockStart;
            if (bodyEnd < end - Ramps.slack(blockStart + end)) {
                end = bodyEnd;
            }
            boolean sampled = sample < samples && end >= target - SAME_TIME;

            steps.accept(new Event(
                    step(blockStart, t, end, gradients, piece, playing),
                    resets(blockStart + t, blockStart + end),
                    sampled,
                    -1,
                    -1,
                    changed(blockStart + t, blockStart + end)));
            sample += sampled ? 1 : 0;
            t = end;
            recordUpTo(index, t, steps);
        }
    }

    private Event.Changed changed(double from, double to) {
        return changes.isEmpty()
                ? Event.Changed.NONE
                : new Event.Changed(changes.unitTimesAt((from + to) / 2), changes.unitTimesAt(to));
    }

    private Step step(
            double blockStart, double from, double to, BlockGradients gradients, int piece, @Nullable Playing playing) {
        boolean encoding = !gradients.isZero(piece);
        boolean moves =
                (encoding || job.maps().anyVaries()) && !kinematics.movers().isEmpty();
        double slack = Ramps.slack(blockStart + to);
        // A curve may jump at either end of the step, so look from just inside.
        double inset = Math.min(2 * slack, (to - from) / 2);
        DoubleFunction<Step.Instant> at = share -> {
            Step.Instant instant = fields(from + (to - from) * share, gradients, piece, playing);
            if (moves) {
                instant.poses = kinematics.posesAt(blockStart + from + inset + (to - from - 2 * inset) * share);
            }
            return instant;
        };
        boolean curves =
                (encoding && (turnsOrBeats || job.scanner().gradients().isCurved())) || crossesMaps(playing != null);
        return new Step(
                to - from,
                at.apply(0),
                at.apply(0.5),
                at.apply(1),
                moves && curves ? new Step.Course(at, slack) : null);
    }

    /** Returns whether a map changes the field that a moving spin feels. */
    private boolean crossesMaps(boolean pulsed) {
        return ScannerMaps.varies(job.maps().b0())
                || (pulsed && ScannerMaps.varies(job.maps().transmit()));
    }

    private void recordUpTo(int block, double t, Consumer<Event> steps) {
        for (; job.history().secondsIn(block, nextInstant) <= t + SAME_TIME; nextInstant++) {
            steps.accept(Event.mark(nextInstant, -1));
        }
    }

    /** Takes the steps of diffusion that are due, and returns when the block's next one is. */
    private double walkUpTo(int block, double t, Consumer<Event> steps) {
        RandomWalk walk = job.walk();
        for (; walk != null && walk.secondsIn(block, nextWalkStep) <= t + SAME_TIME; nextWalkStep++) {
            steps.accept(Event.mark(-1, nextWalkStep));
        }
        return walk == null ? Double.POSITIVE_INFINITY : walk.secondsIn(block, nextWalkStep);
    }

    /** Keeps the phase of a frequency offset close to a parabola within a step. */
    private double longestPulseStep(RfPulse rf) {
        double radiansPerSecond = 2 * Math.PI * Math.abs(rf.offsets().totalFrequencyHz(job.larmorHz()));
        double seconds = Math.sqrt(fineness) * Math.min(5e-6, 0.05 / radiansPerSecond);
        if (seconds < SHORTEST_SECONDS) {
            throw new IllegalArgumentException("a pulse's frequency offset is too large to simulate");
        }
        return seconds;
    }

    /** Returns when a step from {@code t} must end for the sake of the motions. */
    private double motionLimit(double t, boolean encoding, boolean pulsed) {
        boolean felt = encoding || crossesMaps(pulsed);
        double end = Double.POSITIVE_INFINITY;
        for (Mover mover : kinematics.movers()) {
            if (felt || mover.action() instanceof Action.FlowPath) {
                end = Math.min(end, mover.nextBreak(t));
            }
            // How far u may move in a step.
            double stride = switch (mover.action()) {
                case Action.Rotate r ->
                    MOST_TURN / (Math.abs(r.pitchRadians()) + Math.abs(r.rollRadians()) + Math.abs(r.yawRadians()));
                case Action.HeartBeat h ->
                    MOST_STRAIN / (Math.abs(h.circumferentialStrain()) + Math.abs(h.radialStrain()));
                case Action.Translate _, Action.Arbitrary _ -> Double.POSITIVE_INFINITY;
            };
            if (felt && Double.isFinite(stride)) {
                double slope = Math.abs(mover.rampAt(t + Ramps.slack(t)).slope());
                end = Math.min(end, t + Math.max(stride / slope, 10 * Ramps.slack(t)));
            }
        }
        return end;
    }

    private Step.Instant fields(double t, BlockGradients gradients, int piece, @Nullable Playing playing) {
        Step.Instant instant = new Step.Instant();
        for (int axis = 0; axis < 3; axis++) {
            instant.gradient[axis] = gradients.value(piece, axis, t);
        }
        instant.offsetHz = gradients.offsetHz(piece, t);
        if (playing != null) {
            RfPulse rf = playing.pulse;
            double tau = t - rf.delaySeconds();
            double theta = rf.offsets().totalPhaseRadians(job.larmorHz())
                    + 2 * Math.PI * rf.offsets().totalFrequencyHz(job.larmorHz()) * tau;
            instant.pulseHz = rf.offsets().totalFrequencyHz(job.larmorHz());
            instant.b1 = new double[2 * playing.channels.size()];
            for (int channel = 0; channel < playing.channels.size(); channel++) {
                double re = rf.amplitudeHz() * playing.channels.get(channel).re(playing.piece, tau);
                double im = rf.amplitudeHz() * playing.channels.get(channel).im(playing.piece, tau);
                instant.b1[2 * channel] = re * Math.cos(theta) + im * Math.sin(theta);
                instant.b1[2 * channel + 1] = im * Math.cos(theta) - re * Math.sin(theta);
            }
        }
        return instant;
    }

    private List<Event.Reset> resets(double from, double to) {
        List<Event.Reset> resets = new ArrayList<>();
        for (Mover mover : kinematics.movers()) {
            // A step that exists only through rounding holds nothing.
            if (mover.action() instanceof Action.FlowPath flow && to - from > 4 * Ramps.slack(to)) {
                int node = mover.holdingNode((from + to) / 2);
                if (node >= 0) {
                    resets.add(new Event.Reset(flow, mover, node));
                }
            }
        }
        return resets;
    }
}

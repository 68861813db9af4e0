package org.spinloom.core.internal.compiler;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.compiler.effect.Effect;
import org.spinloom.core.internal.compiler.effect.Playhead;
import org.spinloom.core.internal.compiler.pools.PoolPass;
import org.spinloom.core.internal.compiler.pulse.PoolPulses;
import org.spinloom.core.internal.compiler.pulse.PulseBounds;
import org.spinloom.core.internal.compiler.pulse.PulseEncoder;
import org.spinloom.core.internal.compiler.pulse.PulseWindow;
import org.spinloom.core.internal.compiler.pulse.PulseWriter;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.compiler.writer.PendingPhase;
import org.spinloom.core.internal.compiler.writer.ProgramWriter;
import org.spinloom.core.internal.model.Chebyshev;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.TransmitWaveforms;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.CohortSpins;
import org.spinloom.core.internal.spins.ColumnLoader;
import org.spinloom.core.internal.spins.Patches;
import org.spinloom.core.internal.spins.SpinOrder;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.RfWaveform;

/**
 * Goes through a sequence once, and writes the program of one cohort. It knows of pulses, samples and gradients, and leaves
 * all else to the {@link Effect}s. Times count from the start of the current block.
 */
public final class Compiler {

    /** A part of a pulse shorter than this exists only through rounding. */
    private static final double SLIVER_SECONDS = 1e-13;

    private static final int SHORTEST_CURVE = 16;
    private static final Chebyshev LINE = new Chebyshev(2);

    /** A ramp of the gradient times a parabola of motion, integrated. */
    private static final Chebyshev QUARTIC = new Chebyshev(5);

    /** The area of a gradient with eddy currents. */
    private static final Chebyshev DECAYING = new Chebyshev(BlockGradients.SMOOTH_POINTS);

    private final Job job;
    private final CompilerSettings settings;
    private final Declarations declarations = new Declarations();
    private final ErrorBudget budget;
    private final Effect[] effects;
    private final ProgramWriter writer;
    private final PendingPhase pending;
    private final @Nullable PoolSystem pools;
    private final PulseWriter pulses;
    private final TransmitWaveforms transmitted;
    private final boolean tissueChanges;
    private int nextInstant;

    /** A pulse that is not zero, and what it sends to each channel. */
    private record Playing(RfPulse pulse, List<RfWaveform> channels) {}

    private Compiler(Job job, Cohort cohort, CompilerSettings settings, Monitor monitor) {
        this.job = job;
        this.settings = settings;
        budget = new ErrorBudget(job, cohort, settings);
        TissueColumns.declare(job, cohort, declarations);
        effects = Effects.of(job, cohort, budget, monitor, declarations).toArray(Effect[]::new);
        writer = new ProgramWriter(declarations.layout(), job, cohort, budget);
        pending = writer.pending();
        tissueChanges = !writer.tables().layout.changingTissue().isEmpty();
        pools = cohort.pools();
        pulses = pools == null
                ? new PulseEncoder(writer, cohort, budget, job.threads(), monitor)
                : new PoolPulses(writer, job, cohort, pools, budget, monitor);
        transmitted = new TransmitWaveforms(job.maps().channels());
    }

    /** Returns a job's cohorts, each in the order that its program is fastest for. */
    public static List<Cohort> cohorts(Job job, CompilerSettings settings) {
        return Cohort.allOf(job.spins()).stream()
                .map(cohort ->
                        settings.shortCuts() == CompilerSettings.ShortCuts.NONE ? cohort : SpinOrder.sort(job, cohort))
                .toList();
    }

    public static CompiledCohort compile(Job job, Cohort cohort, Monitor monitor) {
        return compile(job, cohort, CompilerSettings.CURRENT, monitor);
    }

    public static CompiledCohort compile(Job job, Cohort cohort, CompilerSettings settings, Monitor monitor) {
        Compiler compiler = new Compiler(job, cohort, settings, monitor);
        for (int block = 0, end = job.observedBlocks(); block < end; block++) {
            monitor.poll();
            compiler.block(new Playhead(
                    compiler.writer,
                    block,
                    job.startSeconds(block),
                    job.played().block(block)));
        }
        return compiler.finish(cohort);
    }

    private CompiledCohort finish(Cohort cohort) {
        pulses.finish();
        Program program = program(true);
        Map<Column, ColumnLoader> loaders = new HashMap<>(declarations.loaders());
        loaders.put(Column.PATCH_CENTRE, (ColumnLoader.OfFloats)
                (_, _, from, count, out) -> Patches.of(cohort).loadCentres(from, count, out));
        return new CompiledCohort(
                job,
                program,
                program.patchSpins() == 0 ? () -> program : () -> program(false),
                new CohortSpins(
                        cohort, loaders, ColumnIdentity.of(job, cohort, settings, declarations, program.columns())),
                new CompiledCohort.Accuracy(
                        budget.assumedSignal(), writer.worstRounding(), writer.roundingBias(), budget.restsOnProbes()));
    }

    private synchronized Program program(boolean wholeCohort) {
        Program written = writer.finish(declarations.columns(), wholeCohort);
        return pools == null ? PropagatorPass.apply(written, settings) : PoolPass.apply(written, pools);
    }

    private void block(Playhead at) {
        for (int i = 0; at.block() == 0 && i < effects.length; i++) {
            effects[i].start(at);
        }
        Block block = job.sequence().blocks().get(at.block());
        Playing rf = block.rf()
                .filter(pulse -> pulse.amplitudeHz() != 0)
                .map(pulse -> new Playing(pulse, transmitted.of(block, pulse)))
                .filter(playing -> playing.channels.stream().anyMatch(channel -> channel.absoluteArea() > 0))
                .orElse(null);
        double t = 0;
        Adc adc = block.adc().orElse(null);
        boolean even = adc != null && rf == null && isEven(at, adc);
        for (int j = 0; adc != null && j < adc.samples(); j++) {
            double sampleTime = adc.sampleSeconds(j);
            play(at, rf, snapshotsUpTo(at, rf, t, sampleTime), sampleTime);
            t = sampleTime;
            for (Effect effect : effects) {
                effect.beforeSample(at, t);
            }
            int smooth = rf == null ? smoothSamples(at, adc, j) : 0;
            if (smooth > 0) {
                j += smooth - 1;
                t = adc.sampleSeconds(j);
                sampleAlongCurve(at, sampleTime, t, smooth);
                continue;
            }
            writer.sample(j == 0);
            int run = Math.min(Op.MAX_SAMPLES, adc.samples() - j);
            if (even && run >= settings.shortestEvenRun()) {
                j += run - 1;
                t = adc.sampleSeconds(j);
                gatherPhase(at, sampleTime, t);
                writer.endEvenRun(run);
            }
        }
        writer.endReadout();
        play(at, rf, snapshotsUpTo(at, rf, t, Double.MAX_VALUE), block.durationSeconds());
        writer.endBlock(block.durationSeconds());
    }

    /** Returns how many samples from one on the pending phase is a polynomial of time over, or 0 if they are too few to matter. */
    private int smoothSamples(Playhead at, Adc adc, int first) {
        int most = Math.min(writer.longestCurve(adc.dwellSeconds()), adc.samples() - first);
        if (most < SHORTEST_CURVE) {
            return 0;
        }
        double t = adc.sampleSeconds(first);
        int piece = at.gradients().pieceAt(t);
        double until = Math.min(
                at.gradients().smoothEnd(piece), Math.nextDown(job.history().secondsIn(at.block(), nextInstant)));
        for (int i = 0; i < effects.length && adc.sampleSeconds(first + SHORTEST_CURVE - 1) <= until; i++) {
            until = Math.min(until, effects[i].smoothUntil(at, piece, t));
        }
        int count = (int) Math.min(adc.samples() - first, (until - t) / adc.dwellSeconds() + 1);
        count -= count > 0 && adc.sampleSeconds(first + count - 1) > until ? 1 : 0;
        // A long readout is cut into equal parts, so that they share a pattern.
        return count < SHORTEST_CURVE ? 0 : Math.ceilDiv(count, Math.ceilDiv(count, most));
    }

    private void sampleAlongCurve(Playhead at, double from, double to, int samples) {
        boolean straight = !writer.tables().layout.moves()
                && at.gradients().isConstant(at.gradients().pieceAt(from));
        for (Effect effect : effects) {
            effect.beforeCurve(at, from, to);
        }
        double[] reached = {from};
        boolean curved = to > at.gradients().end(at.gradients().pieceAt(from));
        writer.samplesAlong(samples, curved ? DECAYING : straight ? LINE : QUARTIC, s -> {
            double next = s == 1 ? to : from + (s + 1) / 2 * (to - from);
            gatherPhase(at, reached[0], next);
            reached[0] = next;
        });
    }

    /** Returns whether still spins are read under a constant gradient, so that the samples need not be visited one by one. */
    private boolean isEven(Playhead at, Adc adc) {
        Layout layout = writer.tables().layout;
        int piece = at.gradients().pieceAt(adc.sampleSeconds(0));
        return !layout.moves()
                && layout.terms().isEmpty()
                && !tissueChanges
                && job.history().secondsIn(at.block(), nextInstant) > Double.MAX_VALUE
                && adc.sampleSeconds(adc.samples() - 1) <= at.gradients().end(piece)
                && at.gradients().isConstant(piece);
    }

    /** Plays on to each of the block's instants of the history up to {@code to}, and returns the time reached. */
    private double snapshotsUpTo(Playhead at, @Nullable Playing rf, double from, double to) {
        double t = from;
        for (; job.history().secondsIn(at.block(), nextInstant) <= to; nextInstant++) {
            double next = Math.max(t, job.history().secondsIn(at.block(), nextInstant));
            play(at, rf, t, next);
            t = next;
            writer.snapshot(nextInstant);
        }
        return t;
    }

    /** Plays a part of a block, and stops wherever an effect jumps. */
    private void play(Playhead at, @Nullable Playing rf, double from, double to) {
        double t = from;
        for (Effect first = firstToJump(at, to); first != null; first = firstToJump(at, to)) {
            double next = Math.max(t, first.nextJump(at));
            playBetweenJumps(at, rf, t, next);
            t = next;
            first.jump(at);
        }
        playBetweenJumps(at, rf, t, to);
    }

    private @Nullable Effect firstToJump(Playhead at, double before) {
        Effect first = null;
        double earliest = before;
        for (Effect effect : effects) {
            if (effect.nextJump(at) < earliest) {
                earliest = effect.nextJump(at);
                first = effect;
            }
        }
        return first;
    }

    private void playBetweenJumps(Playhead at, @Nullable Playing rf, double from, double to) {
        double t = from;
        if (rf != null) {
            RfWaveform waveform = rf.channels.getFirst();
            double start = Math.max(from, rf.pulse.delaySeconds() + waveform.edge(0));
            double end = Math.min(to, rf.pulse.delaySeconds() + waveform.edge(waveform.pieces()));
            if (end - start > SLIVER_SECONDS) {
                precess(at, from, start);
                double frequencyHz = rf.pulse.offsets().totalFrequencyHz(job.larmorHz());
                for (t = start; t < end; ) {
                    t = pulse(at, new PulseWindow(rf.pulse, rf.channels, frequencyHz, at.gradients(), t, end));
                }
            }
        }
        precess(at, t, to);
    }

    /** Lets spins precess freely, in as many parts as the effects ask for. */
    private void precess(Playhead at, double from, double to) {
        for (double t = from; t < to; ) {
            double end = to;
            for (Effect effect : effects) {
                end = effect.beforePrecession(at, t, end);
            }
            gatherPhase(at, t, end);
            t = end;
        }
    }

    private void gatherPhase(Playhead at, double from, double to) {
        pending.addSeconds(to - from);
        for (Effect effect : effects) {
            effect.addTime(at, to - from);
        }
        BlockGradients gradients = at.gradients();
        int piece = gradients.pieceAt(from);
        for (double t = from; t < to; piece++) {
            double end = Math.min(to, gradients.end(piece));
            if (!gradients.isZero(piece)) {
                for (int axis = 0; axis < 3; axis++) {
                    pending.addArea(axis, gradients.area(piece, axis, t, end));
                }
                for (Effect effect : effects) {
                    effect.addGradient(at, piece, t, end);
                }
            }
            t = end;
        }
        for (Effect effect : effects) {
            effect.afterPrecession(at, to);
        }
    }

    /** Writes as much of a pulse as the effects let be played in one go, and returns where that ends. */
    private double pulse(Playhead at, PulseWindow whole) {
        writer.precessInto(frameTurns(whole, whole.from()));
        PulseWindow window = whole;
        for (Effect effect : effects) {
            window = effect.limitPulse(at, window);
        }
        PulseBounds bounds = new PulseBounds();
        for (Effect effect : effects) {
            effect.enterPulse(at, window, bounds);
        }
        pulses.write(window, bounds);
        pending.setCommonTurns(frameTurns(window, window.to()));
        for (Effect effect : effects) {
            effect.afterPulse(at, window.to());
        }
        return window.to();
    }

    /** Returns the phase of the frame in which a pulse has neither frequency offset nor phase. */
    private double frameTurns(PulseWindow window, double t) {
        return window.pulse().offsets().totalPhaseRadians(job.larmorHz()) / (2 * Math.PI)
                + window.frequencyHz() * (t - window.pulse().delaySeconds());
    }
}

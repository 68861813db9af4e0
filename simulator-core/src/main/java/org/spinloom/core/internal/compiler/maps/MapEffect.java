package org.spinloom.core.internal.compiler.maps;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.spinloom.core.internal.compiler.effect.Effect;
import org.spinloom.core.internal.compiler.effect.Playhead;
import org.spinloom.core.internal.compiler.effect.Stretch;
import org.spinloom.core.internal.compiler.pulse.PulseBounds;
import org.spinloom.core.internal.compiler.pulse.PulseWindow;
import org.spinloom.core.internal.compiler.writer.ChangingCoils;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.compiler.writer.ProgramTables;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.CohortBounds;
import org.spinloom.motion.internal.Ramps;

/**
 * The scanner's receive, transmit and B0 maps. Each spin has their values as variables, which are refreshed whenever it has
 * moved too far through a map. A B0 map at the rest position is part of the spin's off-resonance, so only its change is here.
 */
public final class MapEffect implements Effect {

    private static final Column B0_SHIFT = Column.floats("b0", 1);

    /** How far from their rest positions spins are taken to get, in sizing holds. */
    private static final double TRAVEL_METRES = 0.2;

    private final CohortBounds bounds;
    private final boolean longHolds;
    private final MapColumns columns;
    private final MapTrack track;
    private int sampled;
    private int shiftTerm;
    private int refreshes;

    private MapEffect(Job job, Cohort cohort, MapColumns columns, ErrorBudget budget, Monitor monitor) {
        this.columns = columns;
        bounds = cohort.bounds();
        longHolds = budget.settings().longHolds();
        track = new MapTrack(job, cohort, columns, budget, monitor);
    }

    /** Returns the effect, unless the cohort sees no map. */
    public static Optional<Effect> of(Job job, Cohort cohort, ErrorBudget budget, Monitor monitor) {
        MapColumns columns = MapColumns.of(job.maps(), cohort);
        return columns.width() == 0
                ? Optional.empty()
                : Optional.of(new MapEffect(job, cohort, columns, budget, monitor));
    }

    @Override
    public void declare(Declarations declarations) {
        Column samples = Column.floats("mapSamples", columns.width());
        declarations.series(samples, track.samples::size, track.samples::load);
        List<Column> variables = new ArrayList<>(declarations.coilMaps(columns.coils(), columns.channels()));
        if (columns.shifts()) {
            shiftTerm = declarations.terms(B0_SHIFT, 1, PhaseTerm.Kind.FREQUENCY);
            variables.add(B0_SHIFT);
        }
        sampled = declarations.sampled(samples, variables);
    }

    /** Refreshes each spin's map values if they have expired at time t. */
    private void refresh(Playhead at, double t, MapTrack.Use use, double until) {
        MapTrack.Hold hold = track.nextHold(at.start() + t, use, at.start() + until);
        if (hold != null) {
            at.writer()
                    .update(
                            new double[] {hold.early(), hold.late()},
                            (phase, weightsAt) ->
                                    new Op.Interpolate(phase, sampled, weightsAt, hold.first(), hold.stride()));
            refreshes++;
            if (columns.shifts()) {
                at.writer().bound(shiftTerm, track.shiftHz());
            }
        }
    }

    @Override
    public double beforePrecession(Playhead at, double from, double to) {
        if (!columns.shifts()) {
            return to;
        }
        refresh(at, from, MapTrack.Use.WAIT, to);
        double end = at.start() + to;
        return track.holdEnd() < end - 2 * Ramps.slack(end) ? track.holdEnd() - at.start() : to;
    }

    @Override
    public void addTime(Playhead at, double seconds) {
        if (columns.shifts()) {
            at.writer().pending().addWeight(shiftTerm, seconds);
        }
    }

    @Override
    public void beforeSample(Playhead at, double t) {
        if (columns.coils() > 0) {
            refresh(at, t, MapTrack.Use.SAMPLE, t);
        }
    }

    @Override
    public double smoothUntil(Playhead at, int piece, double t) {
        if (track.followsLines()) {
            return track.lineEnd(at.start() + t) - at.start();
        }
        return columns.coils() > 0 || columns.shifts() ? track.holdEnd() - at.start() : Double.POSITIVE_INFINITY;
    }

    @Override
    public void beforeCurve(Playhead at, double from, double to) {
        if (!track.followsLines() || at.start() + to <= track.holdEnd()) {
            return;
        }
        ProgramTables tables = at.writer().tables();
        Stretch run = new Stretch(at.start() + from, at.start() + to);
        MapTrack.Parabola maps = track.leave(run.start());
        double held = track.longestForSamples() / run.length();
        refreshes++;
        at.writer().changeCoils(new ChangingCoils() {
            @Override
            public Op meanOver(double first, double last) {
                MapTrack.Hold hold = maps.meanOver(run.timeAt(first), run.timeAt(last));
                return new Op.Interpolate(
                        tables.noPhase(),
                        sampled,
                        tables.parameters(hold.early(), hold.late()),
                        hold.first(),
                        hold.stride());
            }

            @Override
            public double heldShare() {
                return held;
            }
        });
    }

    @Override
    public PulseWindow limitPulse(Playhead at, PulseWindow window) {
        if (longHolds && track.changesPulses()) {
            track.expectPulse(radiansPerSecond(window));
        }
        refresh(at, window.from(), MapTrack.Use.PULSE, window.to());
        return track.changesPulses() ? at.cut(window, track.holdEnd()) : window;
    }

    /** Returns roughly how fast a spin turns under a pulse, and how fast a pulse of a few lobes changes. */
    private double radiansPerSecond(PulseWindow window) {
        double metres = bounds.largest(CohortBounds.RADIUS) + bounds.largest(2) + TRAVEL_METRES;
        double hz = (window.peakGradient(0) + window.peakGradient(1) + window.peakGradient(2)) * metres
                + bounds.largest(CohortBounds.OFF_RESONANCE)
                + Math.abs(window.frequencyHz())
                + 2 * Math.abs(window.pulse().amplitudeHz())
                + 8 / window.pulse().shape().durationSeconds();
        return 2 * Math.PI * hz + bounds.maxR2;
    }

    @Override
    public void enterPulse(Playhead at, PulseWindow window, PulseBounds pulse) {
        pulse.setGains(track.gains());
        pulse.addShiftHz(track.shiftHz());
        pulse.dependsOn(track.changesPulses() ? refreshes : 0);
    }
}

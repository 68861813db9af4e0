package org.spinloom.core.internal.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.spinloom.core.internal.model.Draws;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.motion.Action;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Ramps;
import org.spinloom.motion.internal.Stage;

/** Cuts a cohort's motion into segments over which a parabola describes each spin's position, as time goes forward. */
final class MotionTrack {
    private static final int SPREAD_PROBES = 10;

    private final Spins spins;
    private final Cohort cohort;
    private final Budget budget;
    private final List<Mover> movers;
    private final List<PivotTrack> pivots = new ArrayList<>();
    private final Layout layout;
    private final double horizon;
    /** Whether positions are straight lines between breaks, so that no fit needs checking. */
    private final boolean straight;

    private final boolean beats;
    private final int[] probes;
    private final Stage[][] stations = new Stage[3][];
    private double lastLength = Double.POSITIVE_INFINITY;

    MotionTrack(Job job, Cohort cohort, Budget budget, Monitor monitor) {
        this.spins = job.spins();
        this.cohort = cohort;
        this.budget = budget;
        movers = cohort.movers();
        horizon = job.startSeconds(job.sequence().blocks().size()) + 1e-6;
        for (int motion = 0; motion < movers.size(); motion++) {
            pivots.add(new PivotTrack(spins.kinematics(), cohort.moverIndex(motion), budget.positionMetres(), monitor));
        }
        beats = has(Action.HeartBeat.class, 0);
        straight = !beats && !has(Action.Rotate.class, 0);
        layout = chooseLayout(Extras.of(job, cohort));
        // A heart beat has a kink wherever a spin meets the axis. After another motion, any spin may be the one.
        int spread = has(Action.HeartBeat.class, 1) ? cohort.size() : SPREAD_PROBES;
        probes = straight
                ? new int[0]
                : IntStream.concat(
                                Arrays.stream(cohort.extent().extremes),
                                IntStream.of(Draws.scattered(cohort.size(), spread, 0))
                                        .map(cohort::spin))
                        .distinct()
                        .toArray();
    }

    private boolean has(Class<? extends Action> kind, int from) {
        return movers.stream().skip(from).anyMatch(mover -> kind.isInstance(mover.action()));
    }

    private Layout chooseLayout(Extras extras) {
        if (!beats && !has(Action.Arbitrary.class, 0)) {
            return new Layout(0, movers.isEmpty() ? List.of() : List.of(Layout.Stage.AFFINE), extras);
        }
        List<Layout.Stage> stages = new ArrayList<>();
        for (Mover mover : movers) {
            switch (mover.action()) {
                case Action.Rotate _ -> stages.add(Layout.Stage.AFFINE);
                case Action.HeartBeat _ -> stages.add(Layout.Stage.STRAIN);
                case Action.Arbitrary _ -> stages.add(Layout.Stage.PATH);
                case Action.Translate _ -> {}
            }
        }
        // The last stage adds all translations.
        stages.add(Layout.Stage.AFFINE);
        return new Layout(straight ? 2 : 3, List.copyOf(stages), extras);
    }

    Layout layout() {
        return layout;
    }

    /** Returns a segment of free precession from {@code start}. */
    Segment from(double start) {
        Segment segment = fit(start, straight ? horizon : start + Math.min(horizon, 1.25 * lastLength + 1e-6), false);
        lastLength = Math.max(segment.stretch().length(), lastLength == Double.POSITIVE_INFINITY ? 0 : lastLength / 2);
        return segment;
    }

    /** Returns the first segment of a pulse that plays from {@code start} to {@code end}. */
    Segment underPulse(double start, double end) {
        return fit(start, end, true);
    }

    private Segment fit(double start, double limit, boolean halving) {
        double smoothUntil = Math.min(horizon, Kinematics.nextBreak(movers, start));
        for (PivotTrack pivot : pivots) {
            smoothUntil = Math.min(smoothUntil, pivot.cover(start, horizon));
        }
        double end = smoothUntil < limit - Ramps.slack(limit) ? smoothUntil : limit;
        Stretch stretch = Stretch.longest(start, end, halving, tried -> excess(new Stretch(start, tried)));
        return new Segment(stretch, stations.clone(), cohort, layout);
    }

    private Stage[] stagesAt(double t) {
        Stage[] stages = new Stage[movers.size()];
        for (int motion = 0; motion < stages.length; motion++) {
            stages[motion] = movers.get(motion).stageAt(t, pivots.get(motion).at(t));
        }
        return stages;
    }

    /** Places the stations in a stretch, and returns the fit's error over the error allowed. */
    private double excess(Stretch stretch) {
        for (int station = 0; station < 3; station++) {
            stations[station] = stagesAt(stretch.stationTime(station));
        }
        if (straight) {
            return 0;
        }
        Stage[] early = stagesAt(stretch.timeAt(-Stretch.CHECK));
        Stage[] late = stagesAt(stretch.timeAt(Stretch.CHECK));
        double[][] r = new double[5][3];
        double worst = 0;
        int strays = 0;
        for (int spin : probes) {
            for (int i = 0; i < 5; i++) {
                locate(i < 3 ? stations[i] : i == 3 ? early : late, spin, r[i]);
            }
            double error = 0;
            for (int axis = 0; axis < 3; axis++) {
                double before = Stretch.parabola(-Stretch.CHECK, r[0][axis], r[1][axis], r[2][axis]) - r[3][axis];
                double after = Stretch.parabola(Stretch.CHECK, r[0][axis], r[1][axis], r[2][axis]) - r[4][axis];
                error = Math.max(error, Math.max(Math.abs(before), Math.abs(after)));
            }
            worst = Math.max(worst, error);
            strays += error > budget.positionMetres() ? 1 : 0;
        }
        if (!budget.allowsOnce(kinkError(stretch, early[0], late[0]))) {
            return Math.max(2, worst / budget.positionMetres());
        }
        boolean fewKinks = beats && strays <= 1 + probes.length / 10 && budget.allowsOnce(worst * stretch.length() / 2);
        return fewKinks ? 0 : worst / budget.positionMetres();
    }

    /** Bounds ∫(position error) dt for a spin that a leading heart beat stops at the axis, which may be no probe. */
    private double kinkError(Stretch stretch, Stage early, Stage late) {
        if (!(early instanceof Stage.Strain before && late instanceof Stage.Strain after)) {
            return 0;
        }
        double inner = cohort.extent().min[Extent.RADIUS];
        double outer = cohort.extent().max[Extent.RADIUS];
        double lowest = Math.min(
                Math.min(before.unclamped(inner), after.unclamped(inner)),
                Math.min(before.unclamped(outer), after.unclamped(outer)));
        double travel = Math.max(
                Math.abs(after.unclamped(inner) - before.unclamped(inner)),
                Math.abs(after.unclamped(outer) - before.unclamped(outer)));
        // A parabola through the stations misses the running integral of a kink by at most 2% of travel × time.
        return lowest < 0 ? 0.02 * travel * stretch.length() : 0;
    }

    private void locate(Stage[] stages, int spin, double[] r) {
        for (int axis = 0; axis < 3; axis++) {
            r[axis] = spins.rest(axis, spin);
        }
        for (int motion = 0; motion < stages.length; motion++) {
            stages[motion].move(r, movers.get(motion).span().indexOf(spin));
        }
    }
}

package org.spinloom.core.internal.compiler.motion;

import java.util.ArrayList;
import java.util.List;
import org.spinloom.core.internal.compiler.effect.Stretch;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.program.Transform;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.CohortBounds;
import org.spinloom.motion.Action;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Pose;
import org.spinloom.motion.internal.Ramps;

/** Cuts a cohort's motion into segments over which a parabola describes each spin's position, as time goes forward. */
final class MotionTrack {
    private static final int SPREAD_PROBES = 10;

    private final Spins spins;
    private final Cohort cohort;
    private final ErrorBudget budget;
    private final List<Mover> movers;
    private final List<PivotTrack> pivots = new ArrayList<>();
    private final List<Transform> transforms;
    private final double horizon;
    /** Whether positions are straight lines between breaks, so that no fit needs checking. */
    private final boolean straight;

    private final boolean beats;
    private final boolean rigid;
    private final int[] probes;
    private final Pose[][] atFitPoints = new Pose[3][];
    private double lastLength = Double.POSITIVE_INFINITY;

    MotionTrack(Job job, Cohort cohort, ErrorBudget budget, Monitor monitor) {
        this.spins = job.spins();
        this.cohort = cohort;
        this.budget = budget;
        movers = cohort.movers();
        horizon = job.horizonSeconds();
        for (int motion = 0; motion < movers.size(); motion++) {
            pivots.add(new PivotTrack(spins.kinematics(), cohort.moverIndex(motion), budget.positionMetres(), monitor));
        }
        beats = has(Action.HeartBeat.class, 0);
        straight = !beats && !has(Action.Rotate.class, 0);
        rigid = !beats && !has(Action.Arbitrary.class, 0);
        transforms = chooseTransforms();
        // A heart beat has a kink wherever a spin meets the axis. After another motion, any spin may be the one.
        int spread = has(Action.HeartBeat.class, 1) ? cohort.size() : SPREAD_PROBES;
        probes = straight ? new int[0] : cohort.probes(spread, 0);
        // A lone beat moves each spin in proportion to its radius and height, whose extremes are probes, until one
        // meets the axis.
        if (beats && movers.stream().skip(1).anyMatch(mover -> !(mover.action() instanceof Action.Translate))) {
            budget.restOnProbes();
        }
    }

    private boolean has(Class<? extends Action> kind, int from) {
        return movers.stream().skip(from).anyMatch(mover -> kind.isInstance(mover.action()));
    }

    private List<Transform> chooseTransforms() {
        List<Transform> all = new ArrayList<>();
        for (Mover mover : rigid ? List.<Mover>of() : movers) {
            switch (mover.action()) {
                case Action.Rotate _ -> all.add(Transform.AFFINE);
                case Action.HeartBeat _ -> all.add(Transform.STRAIN);
                case Action.Arbitrary _ -> all.add(Transform.PATH);
                case Action.Translate _ -> {}
            }
        }
        // The last transform adds what the host has folded: all motions if they are rigid, and otherwise the
        // translations.
        all.add(Transform.AFFINE);
        return List.copyOf(all);
    }

    List<Transform> transforms() {
        return transforms;
    }

    /** Returns how many of D0, D1 and D2 are terms of the phase: none if all motion is folded into k. */
    int powers() {
        return rigid ? 0 : straight ? 2 : 3;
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
        return new Segment(stretch, atFitPoints.clone(), cohort, transforms);
    }

    private Pose[] posesAt(double t) {
        Pose[] poses = new Pose[movers.size()];
        for (int motion = 0; motion < poses.length; motion++) {
            poses[motion] = movers.get(motion).poseAt(t, pivots.get(motion).at(t));
        }
        return poses;
    }

    /** Places the fit points in a stretch, and returns the fit's error over the error allowed. */
    private double excess(Stretch stretch) {
        for (int point = 0; point < 3; point++) {
            atFitPoints[point] = posesAt(stretch.fitTime(point));
        }
        if (straight) {
            return 0;
        }
        // A spin that meets the axis loses its direction, so a later beat makes it jump.
        double check = beats && budget.settings().checksEnds()
                ? Math.max(Stretch.CHECK, 1 - 8 * Ramps.slack(stretch.end()) / stretch.length())
                : Stretch.CHECK;
        Pose[] early = posesAt(stretch.timeAt(-check));
        Pose[] late = posesAt(stretch.timeAt(check));
        double[][] r = new double[5][3];
        double worst = 0;
        int strays = 0;
        for (int spin : probes) {
            for (int i = 0; i < 5; i++) {
                locate(i < 3 ? atFitPoints[i] : i == 3 ? early : late, spin, r[i]);
            }
            double error = 0;
            for (int axis = 0; axis < 3; axis++) {
                double before = Stretch.parabola(-check, r[0][axis], r[1][axis], r[2][axis]) - r[3][axis];
                double after = Stretch.parabola(check, r[0][axis], r[1][axis], r[2][axis]) - r[4][axis];
                error = Math.max(error, Math.max(Math.abs(before), Math.abs(after)));
            }
            worst = Math.max(worst, error);
            strays += error > budget.positionMetres() ? 1 : 0;
        }
        double kink = kinkError(stretch, early[0], late[0]);
        if (!budget.allowsOnce(kink)) {
            return Math.max(2, worst / budget.positionMetres());
        }
        boolean fewKinks = beats && strays <= 1 + probes.length / 10 && budget.allowsOnce(worst * stretch.length() / 2);
        if (kink > 0 || (fewKinks && strays > 0)) {
            budget.restOnProbes();
        }
        return fewKinks ? 0 : worst / budget.positionMetres();
    }

    /** Bounds ∫(position error) dt for a spin that a leading heart beat stops at the axis, which may be no probe. */
    private double kinkError(Stretch stretch, Pose early, Pose late) {
        if (!(early instanceof Pose.Strain before && late instanceof Pose.Strain after)) {
            return 0;
        }
        double inner = cohort.bounds().min[CohortBounds.RADIUS];
        double outer = cohort.bounds().max[CohortBounds.RADIUS];
        double lowest = Math.min(
                Math.min(before.unclamped(inner), after.unclamped(inner)),
                Math.min(before.unclamped(outer), after.unclamped(outer)));
        double travel = Math.max(
                Math.abs(after.unclamped(inner) - before.unclamped(inner)),
                Math.abs(after.unclamped(outer) - before.unclamped(outer)));
        // A parabola through the fit points misses the running integral of a kink by at most 2% of travel × time.
        return lowest < 0 ? 0.02 * travel * stretch.length() : 0;
    }

    private void locate(Pose[] poses, int spin, double[] r) {
        for (int axis = 0; axis < 3; axis++) {
            r[axis] = spins.rest(axis, spin);
        }
        for (int motion = 0; motion < poses.length; motion++) {
            poses[motion].move(r, movers.get(motion).indexOf(spin));
        }
    }
}

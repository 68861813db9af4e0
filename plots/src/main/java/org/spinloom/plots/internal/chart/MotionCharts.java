package org.spinloom.plots.internal.chart;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.data.Range;
import org.spinloom.core.Phantom;
import org.spinloom.formats.internal.raw.Vectors;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.TimeCurve;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Pose;
import org.spinloom.motion.internal.Ramp;
import org.spinloom.motion.internal.Ramps;
import org.spinloom.plots.internal.chart.Curves.Panel;

/** Curves of motions over time. They follow each motion's own corners, so a long scan aliases nothing. */
public final class MotionCharts {
    /** Even steps, which round off what a rotation does between corners. */
    private static final int STEPS = 2000;

    private static final int MOST_POINTS = 2_000_000;
    /** The spin that moves most is sought among this many spins, and as many times. */
    private static final int TRIED = 200;

    private MotionCharts() {}

    /** Shows each motion's unit time, and the displacement of the spin that moves most among a sample. */
    static Drawing of(Phantom phantom, Kinematics kinematics, double seconds) {
        List<Motion> motions = phantom.motions();
        List<Trace> unitTimes = IntStream.range(0, Math.min(3, motions.size()))
                .mapToObj(m -> curve(
                        (m + 1) + ": " + motions.get(m).action().getClass().getSimpleName(),
                        motions.get(m).curve(),
                        seconds))
                .toList();
        List<Pose[]> poses = new Random(1)
                .doubles(TRIED)
                .mapToObj(share -> kinematics.posesAt(share * seconds))
                .toList();
        int tried = Math.min(TRIED, phantom.spins());
        int spin = IntStream.range(0, tried)
                .mapToObj(i -> (int) ((long) i * phantom.spins() / tried))
                .max(Comparator.comparingDouble(each -> poses.stream()
                        .mapToDouble(now -> Vectors.length(displacement(phantom, kinematics, now, each)))
                        .sum()))
                .orElseThrow();
        double[] times = times(
                kinematics.movers().stream()
                        .filter(mover -> mover.indexOf(spin) >= 0)
                        .toList(),
                seconds);
        List<double[]> path = DoubleStream.of(times)
                .mapToObj(t -> displacement(phantom, kinematics, kinematics.posesAt(t), spin))
                .toList();
        return new Curves(
                        "Motion: " + Titles.safe(phantom.name())
                                + (motions.isEmpty() ? " is still" : ", and the spin that moves most"),
                        TickAxis.TIME,
                        List.of(
                                Panel.of(
                                        "Displacement (mm)",
                                        2,
                                        0,
                                        IntStream.range(0, 3)
                                                .mapToObj(axis -> Trace.of(
                                                        "xyz".substring(axis, axis + 1),
                                                        times.length,
                                                        i -> 1e3 * times[i],
                                                        i -> path.get(i)[axis]))
                                                .toList()),
                                Panel.of("Unit time u", 2, 3, unitTimes)))
                .over(new Range(0, 1e3 * seconds));
    }

    /** Returns it in mm. */
    private static double[] displacement(Phantom phantom, Kinematics kinematics, Pose[] poses, int spin) {
        double[] r = new double[3];
        kinematics.position(poses, spin, r);
        Point rest = phantom.restPosition(spin);
        return new double[] {1e3 * (r[0] - rest.x()), 1e3 * (r[1] - rest.y()), 1e3 * (r[2] - rest.z())};
    }

    /** Returns times on both sides of each corner, and some between. */
    private static double[] times(List<Mover> movers, double seconds) {
        requireSpan(seconds);
        List<Double> times = new ArrayList<>();
        boolean curved = movers.stream().anyMatch(mover -> mover.action() instanceof Action.Rotate);
        for (double t = 0; t < seconds && times.size() < MOST_POINTS; ) {
            double end = Math.min(seconds, Kinematics.nextBreak(movers, t));
            int steps = (int) Math.max(curved ? 16 : 1, STEPS * (end - t) / seconds);
            times.add(Math.min(end, t + Ramps.slack(t)));
            for (int step = 1; step <= steps; step++) {
                times.add(Math.max(times.getLast(), t + (end - t) * step / steps - Ramps.slack(end)));
            }
            t = end;
        }
        return times.stream().mapToDouble(t -> t).toArray();
    }

    public static Drawing timeCurve(TimeCurve curve, double seconds) {
        return new Curves("Time curve", TickAxis.TIME, List.of(Panel.of("Unit time u", curve("u", curve, seconds))));
    }

    private static void requireSpan(double seconds) {
        if (!(seconds > 0 && Double.isFinite(seconds))) {
            throw new IllegalArgumentException("the time to show must be above 0, but is " + seconds + " s");
        }
    }

    private static Trace curve(String name, TimeCurve curve, double seconds) {
        requireSpan(seconds);
        Ramps ramps = new Ramps(curve.knotsSeconds(), curve.unitTimes(), curve.periods(), curve.isPeriodic());
        List<double[]> points = new ArrayList<>();
        for (double t = 0; t < seconds && points.size() < MOST_POINTS; ) {
            Ramp ramp = ramps.at(t + Ramps.slack(t));
            double end = Math.min(seconds, Math.max(ramp.until(), t + Ramps.slack(t)));
            points.add(new double[] {1e3 * t, ramp.unitTime(t + Ramps.slack(t))});
            points.add(new double[] {1e3 * end, ramp.unitTime(end - Ramps.slack(end))});
            t = end;
        }
        return Trace.of(name, points.size(), i -> points.get(i)[0], i -> points.get(i)[1]);
    }
}

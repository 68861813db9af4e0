package org.spinloom.core.internal.compiler.motion;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.spinloom.core.internal.compiler.pulse.Travel;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.CohortBounds;
import org.spinloom.motion.Action;
import org.spinloom.motion.Displacements;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Pose;

/**
 * Takes bounds on the spins' positions at a stretch's three fit points through their motions. At the points σ = −1, 0 and 1, a
 * position is p + σ·odd + σ²·even. On each axis, p lies in an interval, and the other two have a largest magnitude.
 */
final class TravelBounds {
    /** Stands for no bound. Unlike infinity, it may be multiplied by zero. */
    private static final double HUGE = 1e100;

    private record Intervals() {}

    private record Interval(int motion, int node) {}

    /**
     * The spins between a node of a path and the next. The range is that of their positions if the path is the first motion, and
     * otherwise of their displacements. The steps are the largest from node to node: of all, and of those that are not being reset.
     */
    private static final class Sweep {
        final double[] low = {HUGE, HUGE, HUGE};
        final double[] high = {-HUGE, -HUGE, -HUGE};
        final double[] step = new double[3];
        final double[] keptStep = new double[3];
    }

    private final Cohort cohort;
    private final double[] centre = new double[3];
    private final double[] half = new double[3];
    private final double[] odd = new double[3];
    private final double[] even = new double[3];

    TravelBounds(Cohort cohort) {
        this.cohort = cohort;
        Arrays.setAll(centre, cohort.bounds()::centre);
        Arrays.setAll(half, cohort.bounds()::halfWidth);
    }

    /** Takes the rows of an affine displacement at each point. */
    void affine(double[][] rows) {
        double[] c = centre.clone();
        double[] h = half.clone();
        double[] o = odd.clone();
        double[] e = even.clone();
        for (int axis = 0; axis < 3; axis++) {
            // The centre's own image has an odd and an even part, and the spins lie around it.
            double[] image = new double[3];
            half[axis] = 0;
            odd[axis] = 0;
            even[axis] = 0;
            for (int column = 0; column < 4; column++) {
                int i = 4 * axis + column;
                for (int point = 0; point < 3; point++) {
                    image[point] += rows[point][i] * (column < 3 ? c[column] : 1);
                }
                if (column < 3) {
                    double middle = Math.abs(rows[1][i] + (axis == column ? 1 : 0));
                    double oddPart = odd(rows[0][i], rows[2][i]);
                    double evenPart = even(rows[0][i], rows[1][i], rows[2][i]);
                    half[axis] += middle * h[column];
                    odd[axis] += (middle + evenPart) * o[column] + oddPart * (h[column] + e[column]);
                    even[axis] += middle * e[column] + evenPart * (h[column] + e[column]) + oddPart * o[column];
                }
            }
            centre[axis] += image[1];
            odd[axis] += odd(image[0], image[2]);
            even[axis] += even(image[0], image[1], image[2]);
        }
    }

    private static double odd(double before, double after) {
        return Math.abs(after - before) / 2;
    }

    private static double even(double before, double middle, double after) {
        return Math.abs((after - middle) + (before - middle)) / 2;
    }

    /** A heart beat is a scaling, plus a shift along the radius. That is bounded only while the radius keeps its direction. */
    void strain(boolean isFirst, List<Pose.Strain> poses) {
        affine(poses.stream()
                .map(pose -> new double[] {pose.radial(), 0, 0, 0, 0, pose.radial(), 0, 0, 0, 0, pose.axial(), 0})
                .toArray(double[][]::new));
        CohortBounds bounds = cohort.bounds();
        boolean keepsDirection = isFirst
                && poses.stream()
                        .allMatch(pose -> pose.unclamped(bounds.min[CohortBounds.RADIUS]) >= 0
                                && pose.unclamped(bounds.max[CohortBounds.RADIUS]) >= 0);
        for (int axis = 0; axis < 2; axis++) {
            half[axis] += keepsDirection ? Math.abs(poses.get(1).offset()) : HUGE;
            odd[axis] +=
                    keepsDirection ? odd(poses.get(0).offset(), poses.get(2).offset()) : HUGE;
            even[axis] += keepsDirection
                    ? even(
                            poses.get(0).offset(),
                            poses.get(1).offset(),
                            poses.get(2).offset())
                    : HUGE;
        }
    }

    /** The speed of spins that a flow path resets at this time does not count, since a pulse leaves nothing in them. */
    void path(int motion, double seconds, List<Pose.Follow> poses) {
        int node = poses.get(1).node();
        Map<Interval, Sweep> known = cohort.memo().get(new Intervals(), ConcurrentHashMap::new);
        Sweep sweep = known.computeIfAbsent(new Interval(motion, node), this::sweep);
        double[] steps = cohort.movers().get(motion).holdingNode(seconds) == node + 1 ? sweep.keptStep : sweep.step;
        double[] places = poses.stream()
                .mapToDouble(pose -> pose.node() - node + pose.fraction())
                .toArray();
        for (int axis = 0; axis < 3; axis++) {
            centre[axis] = (motion == 0 ? 0 : centre[axis]) + (sweep.low[axis] + sweep.high[axis]) / 2;
            half[axis] = (motion == 0 ? 0 : half[axis]) + (sweep.high[axis] - sweep.low[axis]) / 2;
            odd[axis] += steps[axis] * odd(places[0], places[2]);
            even[axis] += steps[axis] * even(places[0], places[1], places[2]);
        }
    }

    private Sweep sweep(Interval interval) {
        Mover mover = cohort.movers().get(interval.motion);
        Displacements nodes = ((Action.Arbitrary) mover.action()).displacements();
        Sweep sweep = new Sweep();
        for (int member = 0; member < cohort.size(); member++) {
            int spin = cohort.spin(member);
            int index = mover.indexOf(spin);
            boolean reset = mover.action() instanceof Action.FlowPath flow
                    && flow.resets().isSet(interval.node + 1, index);
            for (int axis = 0; axis < 3; axis++) {
                double rest = interval.motion == 0 ? cohort.coordinate(axis, spin) : 0;
                double from = nodes.metres(axis, interval.node, index);
                double to = nodes.metres(axis, interval.node + 1, index);
                sweep.low[axis] = Math.min(sweep.low[axis], rest + Math.min(from, to));
                sweep.high[axis] = Math.max(sweep.high[axis], rest + Math.max(from, to));
                sweep.step[axis] = Math.max(sweep.step[axis], Math.abs(to - from));
                sweep.keptStep[axis] = Math.max(sweep.keptStep[axis], reset ? 0 : Math.abs(to - from));
            }
        }
        return sweep;
    }

    Travel travel() {
        double g = Layout.GAUSS_POINT;
        return new Travel(IntStream.range(0, 3)
                .mapToObj(axis -> new Travel.Along(centre[axis], half[axis], odd[axis] / g, even[axis] / (g * g)))
                .toList());
    }
}

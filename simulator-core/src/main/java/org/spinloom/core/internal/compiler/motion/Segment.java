package org.spinloom.core.internal.compiler.motion;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.ejml.data.DMatrix3x3;
import org.spinloom.core.internal.compiler.effect.Stretch;
import org.spinloom.core.internal.compiler.pulse.Travel;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Transform;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.CohortBounds;
import org.spinloom.motion.Point;
import org.spinloom.motion.internal.Pose;
import org.spinloom.motion.internal.Ramp;

/**
 * A cohort's motions at the three fit points of a stretch. The host folds a part of them into one affine displacement:
 * all, if they are rigid, and otherwise the translations. The back end works out the rest for each spin.
 */
final class Segment {
    private final Stretch stretch;
    private final Pose[][] poses;
    private final Cohort cohort;
    private final List<Transform> transforms;
    /** The folded displacement at each fit point, as in {@link Transform#AFFINE}. */
    private final double[][] folded = new double[3][12];
    /** The same, as coefficients of the powers of s. */
    private final double[][] coefficients = new double[3][12];

    Segment(Stretch stretch, Pose[][] poses, Cohort cohort, List<Transform> transforms) {
        this.stretch = stretch;
        this.poses = poses;
        this.cohort = cohort;
        this.transforms = transforms;
        for (int point = 0; point < 3; point++) {
            for (Pose pose : poses[point]) {
                if (pose instanceof Pose.Shift(double dx, double dy, double dz)) {
                    folded[point][3] += dx;
                    folded[point][7] += dy;
                    folded[point][11] += dz;
                } else if (transforms.size() == 1 && pose instanceof Pose.Turn turn) {
                    folded[point] = compose(rows(turn), folded[point]);
                }
            }
        }
        for (int power = 0; power < 3; power++) {
            for (int i = 0; i < 12; i++) {
                coefficients[power][i] = Stretch.coefficient(power, folded[0][i], folded[1][i], folded[2][i]);
            }
        }
    }

    /** Returns the displacement (R − 1)·(p − centre) as affine rows. */
    private static double[] rows(Pose.Turn turn) {
        DMatrix3x3 matrix = turn.matrix();
        Point centre = turn.centre();
        double[] rows = new double[12];
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 3; column++) {
                rows[4 * row + column] = matrix.get(row, column) - (row == column ? 1 : 0);
            }
            rows[4 * row + 3] =
                    -(rows[4 * row] * centre.x() + rows[4 * row + 1] * centre.y() + rows[4 * row + 2] * centre.z());
        }
        return rows;
    }

    private static double[] compose(double[] second, double[] first) {
        double[] both = new double[12];
        for (int i = 0; i < 12; i++) {
            both[i] = first[i] + second[i];
            for (int inner = 0; inner < 3; inner++) {
                both[i] += second[i / 4 * 4 + inner] * first[4 * inner + i % 4];
            }
        }
        return both;
    }

    Stretch stretch() {
        return stretch;
    }

    /** Returns the coefficient of a power of s in the folded displacement. */
    double[] foldedTerm(int power) {
        return coefficients[power];
    }

    /**
     * Returns the numbers of all transforms at the three fit points, for {@link Op.Locate}.
     *
     * @param foldedAxes the axes on which the back end is to add the folded displacement as well
     */
    double[] poseNumbers(boolean[] foldedAxes) {
        int size = transforms.stream().mapToInt(Transform::floats).sum();
        double[] out = new double[3 * size];
        for (int point = 0; point < 3; point++) {
            int at = point * size;
            for (int motion = 0; motion + 1 < transforms.size(); motion++) {
                double[] numbers = numbers(motion, point);
                System.arraycopy(numbers, 0, out, at, numbers.length);
                at += numbers.length;
            }
            for (int axis = 0; axis < 3; axis++) {
                if (foldedAxes[axis]) {
                    System.arraycopy(folded[point], 4 * axis, out, at + 4 * axis, 4);
                }
            }
        }
        return out;
    }

    private double[] numbers(int motion, int point) {
        return switch (poses[point][motion]) {
            case Pose.Turn turn -> rows(turn);
            case Pose.Strain(double radial, double offset, double axial) -> new double[] {radial, offset, axial};
            case Pose.Follow follow -> {
                double t = stretch.fitTime(point);
                Ramp ramp = cohort.movers()
                        .get(motion)
                        .rampAt(t)
                        .between(follow.node(), follow.nodes().nodes() - 1);
                yield new double[] {t - ramp.start(), ramp.length(), ramp.base(), ramp.rise(), follow.node()};
            }
            case Pose.Shift _ -> throw new IllegalStateException("translations come last, and are folded");
        };
    }

    /** Bounds, for each axis, any spin's displacement at the fit points, with or without the folded part. */
    double[] reach(boolean withFolded) {
        CohortBounds bounds = cohort.bounds();
        double[] reach = new double[3];
        double[] bound = new double[3];
        for (int point = 0; point < 3; point++) {
            Arrays.fill(bound, 0);
            for (int motion = 0; motion + 1 < transforms.size(); motion++) {
                if (poses[point][motion] instanceof Pose.Turn turn) {
                    widen(bound, rows(turn));
                } else if (poses[point][motion] instanceof Pose.Strain(double radial, double offset, double axial)) {
                    double radius = bounds.max[CohortBounds.RADIUS] + bound[0] + bound[1];
                    double change = Math.max(Math.abs(offset), Math.abs(offset + radial * radius));
                    bound[0] += change;
                    bound[1] += change;
                    bound[2] += Math.abs(axial) * (bounds.largest(2) + bound[2]);
                } else if (poses[point][motion] instanceof Pose.Follow follow) {
                    Arrays.setAll(bound, axis -> bound[axis] + follow.nodes().reachMetres(axis));
                }
            }
            if (withFolded) {
                widen(bound, folded[point]);
            }
            Arrays.setAll(reach, axis -> Math.max(reach[axis], bound[axis]));
        }
        return reach;
    }

    /** Bounds where the spins are during the stretch, and how fast they move. */
    Travel travel() {
        TravelBounds bounds = new TravelBounds(cohort);
        for (int motion = 0; motion + 1 < transforms.size(); motion++) {
            Pose[] three = {poses[0][motion], poses[1][motion], poses[2][motion]};
            switch (three[1]) {
                case Pose.Turn _ ->
                    bounds.affine(
                            Stream.of(three).map(pose -> rows((Pose.Turn) pose)).toArray(double[][]::new));
                case Pose.Strain _ ->
                    bounds.strain(
                            motion == 0,
                            Stream.of(three).map(Pose.Strain.class::cast).toList());
                case Pose.Follow _ ->
                    bounds.path(
                            motion,
                            stretch.fitTime(1),
                            Stream.of(three).map(Pose.Follow.class::cast).toList());
                case Pose.Shift _ -> throw new IllegalStateException("translations come last, and are folded");
            }
        }
        bounds.affine(folded);
        return bounds.travel();
    }

    /** Bounds the terms that add up to a displacement. Far from the isocentre, those of a rotation nearly cancel. */
    double largestTerms(boolean withFolded) {
        double[] reach = reach(withFolded);
        double sum = Math.max(reach[0], Math.max(reach[1], reach[2]));
        for (int motion = 0; motion + 1 < transforms.size(); motion++) {
            if (poses[1][motion] instanceof Pose.Turn turn) {
                sum += largestTerms(rows(turn));
            }
        }
        return withFolded ? sum + largestTerms(folded[1]) : sum;
    }

    private double largestTerms(double[] rows) {
        double largest = 0;
        for (int i = 0; i < rows.length; i++) {
            largest = Math.max(
                    largest,
                    Math.abs(rows[i]) * (i % 4 == 3 ? 1 : cohort.bounds().largest(i % 4)));
        }
        return largest;
    }

    private void widen(double[] bound, double[] rows) {
        CohortBounds bounds = cohort.bounds();
        double[] before = bound.clone();
        for (int row = 0; row < 3; row++) {
            double atCentre = rows[4 * row + 3];
            for (int column = 0; column < 3; column++) {
                atCentre += rows[4 * row + column] * bounds.centre(column);
                bound[row] += Math.abs(rows[4 * row + column]) * (bounds.halfWidth(column) + before[column]);
            }
            bound[row] += Math.abs(atCentre);
        }
    }
}

package org.spinloom.core.internal.program;

import java.util.Arrays;
import org.ejml.data.DMatrix3x3;
import org.spinloom.motion.Point;
import org.spinloom.motion.internal.Ramp;
import org.spinloom.motion.internal.Stage;

/**
 * A cohort's motions at the three stations of a stretch. The host folds a part of them into one affine displacement:
 * all, if they are rigid, and otherwise the translations. The back end works out the rest for each spin.
 */
final class Segment {
    private final Stretch stretch;
    private final Stage[][] stages;
    private final Cohort cohort;
    private final Layout layout;
    /** The folded displacement at each station, as in {@link Layout.Stage#AFFINE}. */
    private final double[][] folded = new double[3][12];
    /** The same, as coefficients of the powers of s. */
    private final double[][] coefficients = new double[3][12];

    Segment(Stretch stretch, Stage[][] stages, Cohort cohort, Layout layout) {
        this.stretch = stretch;
        this.stages = stages;
        this.cohort = cohort;
        this.layout = layout;
        for (int station = 0; station < 3; station++) {
            for (Stage stage : stages[station]) {
                if (stage instanceof Stage.Shift(double dx, double dy, double dz)) {
                    folded[station][3] += dx;
                    folded[station][7] += dy;
                    folded[station][11] += dz;
                } else if (layout.terms() == 0 && stage instanceof Stage.Turn turn) {
                    folded[station] = compose(rows(turn), folded[station]);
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
    private static double[] rows(Stage.Turn turn) {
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
     * Returns the three stations for {@link Op#LOCATE}.
     *
     * @param foldedAxes the axes on which the back end is to add the folded displacement as well
     */
    double[] stations(boolean[] foldedAxes) {
        int size = layout.stationFloats();
        double[] out = new double[3 * size];
        for (int station = 0; station < 3; station++) {
            int at = station * size;
            for (int motion = 0; motion + 1 < layout.stages().size(); motion++) {
                double[] numbers = numbers(motion, station);
                System.arraycopy(numbers, 0, out, at, numbers.length);
                at += numbers.length;
            }
            for (int axis = 0; axis < 3; axis++) {
                if (foldedAxes[axis]) {
                    System.arraycopy(folded[station], 4 * axis, out, at + 4 * axis, 4);
                }
            }
        }
        return out;
    }

    private double[] numbers(int motion, int station) {
        return switch (stages[station][motion]) {
            case Stage.Turn turn -> rows(turn);
            case Stage.Strain(double radial, double offset, double axial) -> new double[] {radial, offset, axial};
            case Stage.Follow follow -> {
                double t = stretch.stationTime(station);
                Ramp ramp = cohort.movers()
                        .get(motion)
                        .rampAt(t)
                        .between(follow.node(), follow.nodes().nodes() - 1);
                yield new double[] {t - ramp.start(), ramp.length(), ramp.base(), ramp.rise(), follow.node()};
            }
            case Stage.Shift _ -> throw new IllegalStateException("translations come last, and are folded");
        };
    }

    /** Bounds, for each axis, any spin's displacement at the stations, with or without the folded part. */
    double[] reach(boolean withFolded) {
        Extent extent = cohort.extent();
        double[] reach = new double[3];
        double[] bound = new double[3];
        for (int station = 0; station < 3; station++) {
            Arrays.fill(bound, 0);
            for (int motion = 0; motion + 1 < layout.stages().size(); motion++) {
                if (stages[station][motion] instanceof Stage.Turn turn) {
                    widen(bound, rows(turn));
                } else if (stages[station][motion]
                        instanceof Stage.Strain(double radial, double offset, double axial)) {
                    double radius = extent.max[Extent.RADIUS] + bound[0] + bound[1];
                    double change = Math.max(Math.abs(offset), Math.abs(offset + radial * radius));
                    bound[0] += change;
                    bound[1] += change;
                    bound[2] += Math.abs(axial) * (extent.largest(2) + bound[2]);
                } else if (stages[station][motion] instanceof Stage.Follow follow) {
                    Arrays.setAll(bound, axis -> bound[axis] + follow.nodes().reachMetres(axis));
                }
            }
            if (withFolded) {
                widen(bound, folded[station]);
            }
            Arrays.setAll(reach, axis -> Math.max(reach[axis], bound[axis]));
        }
        return reach;
    }

    private void widen(double[] bound, double[] rows) {
        Extent extent = cohort.extent();
        double[] before = bound.clone();
        for (int row = 0; row < 3; row++) {
            double atCentre = rows[4 * row + 3];
            for (int column = 0; column < 3; column++) {
                atCentre += rows[4 * row + column] * extent.centre(column);
                bound[row] += Math.abs(rows[4 * row + column]) * (extent.halfWidth(column) + before[column]);
            }
            bound[row] += Math.abs(atCentre);
        }
    }
}

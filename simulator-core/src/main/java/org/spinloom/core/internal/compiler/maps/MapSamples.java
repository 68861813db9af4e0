package org.spinloom.core.internal.compiler.maps;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.LoopArray;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.program.Table;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.ColumnLoader;
import org.spinloom.motion.Point;
import org.spinloom.motion.internal.Pose;

/** The instants at which a program needs the maps' values for each spin. The host works them out when they are asked for. */
final class MapSamples {
    private static final Pose[] AT_REST = {};

    private final Job job;
    private final MapColumns columns;
    private final boolean inBulk;
    private final List<Pose @Nullable []> poses = new ArrayList<>();

    /** With {@code inBulk}, loops are worked out for many spins at once, which may change their last bit. */
    MapSamples(Job job, MapColumns columns, boolean inBulk) {
        this.inBulk = inBulk;
        this.job = job;
        this.columns = columns;
    }

    /** Adds an instant, at which the motions have these poses or none, and returns its index. */
    int add(Pose @Nullable [] motions) {
        poses.add(motions);
        return poses.size() - 1;
    }

    Pose @Nullable [] poses(int instant) {
        return poses.get(instant);
    }

    int size() {
        return poses.size();
    }

    /** Writes one spin's {@link MapColumns}, perhaps without those of the receive coils. */
    void evaluate(Pose @Nullable [] motions, int spin, boolean receives, double[] out, int at) {
        Point rest = job.spins().mapPosition(AT_REST, spin);
        Point now = motions == null ? rest : job.spins().mapPosition(motions, spin);
        if (receives) {
            job.maps().sensitivities(rest, now, out, at);
        }
        job.maps().gains(rest, now, out, at + columns.gainsAt());
        if (columns.shifts()) {
            out[at + columns.shiftAt()] = job.maps().shiftHz(rest, now);
        }
    }

    /** Writes the values at one of the instants, as a {@link ColumnLoader}. */
    void load(int instant, Cohort cohort, int from, int count, float[][] out) {
        LoopArray loops =
                inBulk && job.maps().receive() != null && job.maps().receive().map() instanceof LoopArray array
                        ? array
                        : null;
        if (loops != null) {
            loops.write(
                    positions(
                            ScannerMaps.varies(job.maps().receive()) ? poses.get(instant) : null, cohort, from, count),
                    count,
                    out);
        }
        double[] values = new double[columns.width()];
        int firstRow = loops == null ? 0 : columns.gainsAt();
        for (int i = 0; firstRow < values.length && i < count; i++) {
            evaluate(poses.get(instant), cohort.spin(from + i), loops == null, values, 0);
            for (int row = firstRow; row < values.length; row++) {
                out[row][i] = Table.toFloat(values[row]);
            }
        }
    }

    private double[][] positions(Pose @Nullable [] motions, Cohort cohort, int from, int count) {
        double[][] rows = new double[3][count];
        for (int i = 0; i < count; i++) {
            Point point = job.spins().mapPosition(motions == null ? AT_REST : motions, cohort.spin(from + i));
            rows[0][i] = point.x();
            rows[1][i] = point.y();
            rows[2][i] = point.z();
        }
        return rows;
    }
}

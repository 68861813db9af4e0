package org.spinloom.core.internal.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Job;
import org.spinloom.motion.Point;
import org.spinloom.motion.internal.Stage;

/** The instants at which a program needs the maps' values for each spin. The host works them out when they are asked for. */
public final class Knots {
    private final Job job;
    private final Extras extras;
    private final List<Stage @Nullable []> stages = new ArrayList<>();

    Knots(Job job, Extras extras) {
        this.job = job;
        this.extras = extras;
    }

    /** Adds a knot with all motions at an instant, or with none, and returns its index. */
    int add(Stage @Nullable [] motions) {
        stages.add(motions);
        return stages.size() - 1;
    }

    Stage @Nullable [] stages(int knot) {
        return stages.get(knot);
    }

    public int size() {
        return stages.size();
    }

    /** Writes one spin's {@link Extras#fieldColumns}, perhaps without those of the receive coils. */
    void evaluate(Stage @Nullable [] motions, int spin, boolean receives, double[] out, int at) {
        Point rest = job.spins().rest(spin);
        Point now = motions == null ? rest : job.spins().position(motions, spin);
        if (receives) {
            job.fields().sensitivities(rest, now, out, at);
        }
        job.fields().gains(rest, now, out, at + extras.gainsAt());
        if (extras.shifts()) {
            out[at + extras.shiftAt()] = job.fields().shiftHz(rest, now);
        }
    }

    /** Fills the columns for {@code count} members, and pads them with the first's values. */
    public void load(int knot, Cohort cohort, int from, int count, float[][] columns) {
        double[] values = new double[extras.fieldColumns()];
        for (int i = 0; i < count; i++) {
            evaluate(stages.get(knot), cohort.spin(from + i), true, values, 0);
            for (int column = 0; column < values.length; column++) {
                columns[column][i] = Math.abs(values[column]) < 1e-25 ? 0 : (float) values[column];
            }
        }
        for (int column = 0; column < values.length; column++) {
            Arrays.fill(columns[column], count, columns[column].length, columns[column][0]);
        }
    }
}

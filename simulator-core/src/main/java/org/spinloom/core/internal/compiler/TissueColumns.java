package org.spinloom.core.internal.compiler;

import java.util.function.IntToDoubleFunction;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.spins.Cohort;

/** Declares the columns that the spins of every program have. */
final class TissueColumns {

    private TissueColumns() {}

    static void declare(Job job, Cohort members, Declarations declarations) {
        Spins spins = job.spins();
        // Pools relax by their own matrices.
        boolean relaxes = members.pools() == null;
        declarations.followFromTheSpins(
                Column.REST,
                Column.REMAINDERS,
                Column.FIXED_PARTS,
                Column.R1,
                Column.R2,
                Column.DENSITY,
                Column.MAGNETISATION);
        declarations.constant(Column.REST, (_, cohort, from, count, out) -> {
            for (int i = 0; i < count; i++) {
                for (int row = 0; row < 4; row++) {
                    out[row][i] = (float) rest(spins, row, cohort.spin(from + i));
                }
            }
        });
        declarations.constant(Column.REMAINDERS, (_, cohort, from, count, out) -> {
            for (int i = 0; i < count; i++) {
                for (int row = 0; row < 4; row++) {
                    out[row][i] = FixedPoint.remainder(rest(spins, row, cohort.spin(from + i)));
                }
            }
        });
        declarations.intConstant(Column.FIXED_PARTS, (cohort, from, count, out) -> {
            for (int i = 0; i < count; i++) {
                for (int row = 0; row < 4; row++) {
                    out[row][i] = FixedPoint.part(rest(spins, row, cohort.spin(from + i)));
                }
            }
        });
        declarations.constant(
                Column.R1,
                (_, cohort, from, count, out) -> fill(out[0], cohort, from, count, relaxes ? spins::r1 : _ -> 0));
        declarations.constant(
                Column.R2,
                (_, cohort, from, count, out) -> fill(out[0], cohort, from, count, relaxes ? spins::r2 : _ -> 0));
        declarations.constant(
                Column.DENSITY,
                (_, cohort, from, count, out) ->
                        fill(out[0], cohort, from, count, spin -> spins.density(spin) / cohort.densityUnit()));
        if (!spins.startAtEquilibrium() || job.history().size() > 0) {
            declarations.constant(Column.MAGNETISATION, (_, cohort, from, count, out) -> {
                for (int axis = 0; axis < 3; axis++) {
                    int component = axis;
                    fill(
                            out[axis],
                            cohort,
                            from,
                            count,
                            spin -> spins.initial(component, spin) / spins.density(spin) - (component == 2 ? 1 : 0));
                }
            });
        }
    }

    private static double rest(Spins spins, int row, int spin) {
        return row < 3 ? spins.rest(row, spin) : spins.offResonanceHz(spin);
    }

    private static void fill(float[] row, Cohort cohort, int from, int count, IntToDoubleFunction ofSpin) {
        for (int i = 0; i < count; i++) {
            row[i] = (float) ofSpin.applyAsDouble(cohort.spin(from + i));
        }
    }
}

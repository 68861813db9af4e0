package org.spinloom.core.internal.compiler.effect;

import java.util.List;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PoolShape;
import org.spinloom.core.internal.program.Table;

/** Declares the state of a cohort's pools, and loads its first value. */
public final class PoolStart implements Effect {
    private final Spins spins;
    private final PoolSystem pools;
    private int sampled;

    public PoolStart(Spins spins, PoolSystem pools) {
        this.spins = spins;
        this.pools = pools;
    }

    @Override
    public void declare(Declarations declarations) {
        PoolShape shape = new PoolShape(pools.mobile(), pools.count());
        declarations.pools(shape);
        Column start = shape.startColumn();
        declarations.series(start, () -> 1, (_, cohort, from, count, out) -> {
            for (int i = 0; i < count; i++) {
                load(cohort.spin(from + i), out, i);
            }
        });
        sampled = declarations.sampled(start, List.of(shape.column()));
    }

    private void load(int spin, float[][] out, int place) {
        for (int pool = 0; pool < pools.count(); pool++) {
            for (int axis = 0; axis < 2 && pools.transverseRow(pool) >= 0; axis++) {
                out[pools.transverseRow(pool) + axis][place] =
                        (float) (spins.initial(3 * pool + axis, spin) / spins.density(spin));
            }
            out[pools.longitudinalRow(pool)][place] =
                    Table.toFloat(spins.initial(3 * pool + 2, spin) / spins.density(spin) - pools.size(pool));
        }
    }

    @Override
    public void start(Playhead at) {
        at.writer().update(new double[2], (phase, weightsAt) -> new Op.Interpolate(phase, sampled, weightsAt, 0, 0));
    }
}

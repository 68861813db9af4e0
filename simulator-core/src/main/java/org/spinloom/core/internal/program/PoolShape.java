package org.spinloom.core.internal.program;

import java.io.Serializable;

/**
 * The pools of a program's spins. Their state is the variable {@link #column}: Mx and My of each mobile pool, and then each pool's
 * Mz less its size, in units of ρ. The layout's own state only shows a part of it to readouts, and R1 and R2 are 0.
 *
 * @param mobile the number of pools that have Mxy
 */
public record PoolShape(int mobile, int count) implements Serializable {
    public static final PoolShape NONE = new PoolShape(0, 0);

    public boolean isPresent() {
        return count > 0;
    }

    public int width() {
        return 2 * mobile + count;
    }

    public Column column() {
        return Column.floats("pools", width());
    }

    /** Returns the column in which the host gives the first state. */
    public Column startColumn() {
        return Column.floats("poolStart", width());
    }

    /** Returns the numbers of a propagator less the identity, column after column with the constant last, and padded to whole vectors. */
    public int entries() {
        return Math.ceilDiv(width() * (width() + 1), PoolTable.ALIGNMENT) * PoolTable.ALIGNMENT;
    }
}

package org.spinloom.core.internal.graph;

import java.io.Serializable;
import org.spinloom.core.internal.model.Boxes;

/** Solves the Bloch equation through a pulse, which the graph does not do itself. Any thread may ask. */
public interface PulseSolver {

    /**
     * Returns twelve rows with a number for each lane: Mx, My and Mz that the pulse makes of a unit of Mx, of My and of Mz without
     * recovery, and then what recovery adds. The pulse has no phase offset. With pools, the rows of their state take the place of those three.
     */
    float[][] propagators(PulseType type, SpinLanes lanes);

    /** Returns roughly how many instructions that takes for one lane. */
    double cost(PulseType type);

    /** Makes a solver for spins that lie within the range of some lanes. With {@code shims}, the lanes have each channel's gain; otherwise at most one for all. */
    interface Factory extends Serializable {
        PulseSolver of(Boxes boxes, RigidMotion motion, SpinLanes extremes, boolean shims, double tolerance);
    }
}

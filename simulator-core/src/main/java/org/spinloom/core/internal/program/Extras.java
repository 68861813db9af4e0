package org.spinloom.core.internal.program;

import java.io.Serializable;
import org.spinloom.core.internal.model.Fields;
import org.spinloom.core.internal.model.Job;

/**
 * What a program has besides uniform fields and motion.
 *
 * <p>A spin's <b>field columns</b> are each receive coil's sensitivity, each transmit channel's gain, both with real and
 * imaginary parts in turn, and the shift of its B0 in Hz.
 *
 * @param coils the number of receive maps, or 0
 * @param channels the number of transmit maps, or 0
 * @param shifts whether spins move through a B0 map
 * @param walks whether spins diffuse
 */
public record Extras(int coils, int channels, boolean shifts, boolean walks) implements Serializable {
    static Extras of(Job job, Cohort cohort) {
        Fields fields = job.fields();
        return new Extras(
                fields.coils(),
                fields.channels(),
                Fields.varies(fields.b0()) && !cohort.movers().isEmpty(),
                job.walk() != null);
    }

    public int gainsAt() {
        return 2 * coils;
    }

    public int shiftAt() {
        return 2 * (coils + channels);
    }

    public int fieldColumns() {
        return shiftAt() + (shifts ? 1 : 0);
    }

    /** Returns how many weights follow those of the motion: three for the walk, and then one for the shift. */
    public int weights() {
        return (walks ? 3 : 0) + (shifts ? 1 : 0);
    }
}

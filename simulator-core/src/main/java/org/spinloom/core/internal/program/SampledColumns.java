package org.spinloom.core.internal.program;

import java.io.Serializable;
import java.util.List;

/**
 * Variables that follow a function of the spin's position or of time, such as a coil's map. The host evaluates the function at some
 * instants, and {@link Op.Interpolate} sets the variables from those values.
 *
 * @param samples has one part for each instant, with the numbers of all the variables in turn
 * @param parts how many of them an operation mixes, which is at least three
 */
public record SampledColumns(Column samples, List<Column> variables, int parts) implements Serializable {
    public SampledColumns(Column samples, List<Column> variables) {
        this(samples, variables, 3);
    }

    /** Returns the instructions that setting the variables takes. */
    long cost() {
        return (2L + parts) * samples.width();
    }
}

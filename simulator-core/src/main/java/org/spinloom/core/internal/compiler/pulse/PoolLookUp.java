package org.spinloom.core.internal.compiler.pulse;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.compiler.pools.PoolTables;
import org.spinloom.core.internal.compiler.writer.ProgramTables;

/** An {@link Op.LookUpPools} whose table and slot are still to be made. */
record PoolLookUp(int phase, PoolTables.Request table, int weightsAt) {
    /** Adds the weights to the parameters. The field has a complex number in Hz for each channel. */
    static PoolLookUp of(ProgramTables tables, int phase, PoolTables.Request table, double[] ofInputs, double[] field) {
        double amplitude = Math.hypot(field[0], field[1]);
        double[] ofField = tables.layout.channels() > 0
                ? field
                : amplitude == 0
                        ? new double[] {0, 1, 0}
                        : new double[] {amplitude, field[0] / amplitude, field[1] / amplitude};
        return new PoolLookUp(
                phase,
                table,
                tables.parameters(DoubleStream.concat(DoubleStream.of(ofInputs), DoubleStream.of(ofField))
                        .toArray()));
    }

    /** Bounds the amplitude that any spin sees. Gains of moving spins are known from probes, so there is a margin. */
    static double strongestHz(double[] field, PulseBounds bounds) {
        return bounds.gains.length == 0
                ? Math.hypot(field[0], field[1])
                : 1.25
                        * IntStream.range(0, bounds.gains.length)
                                .mapToDouble(channel ->
                                        bounds.gains[channel] * Math.hypot(field[2 * channel], field[2 * channel + 1]))
                                .sum();
    }
}

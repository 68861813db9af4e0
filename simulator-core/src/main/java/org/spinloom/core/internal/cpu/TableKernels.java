package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;
import static org.spinloom.core.internal.cpu.Lanes.ROUNDER;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorOperators;
import org.spinloom.core.internal.program.PropagatorTable;

/** Evaluates a {@link PropagatorTable}, for blocks of spins whose terms stay in the first cache. */
final class TableKernels {
    static final int BLOCK = 64;
    private static final int STRIDE = PropagatorTable.STRIDE;

    private TableKernels() {}

    /** Writes where each spin's cell starts among the coefficients, and its place in that cell. */
    static void place(int n, int[] starts, float[] place, float[] turns, PropagatorTable table) {
        int rounder = Float.floatToIntBits(ROUNDER);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector phase = FloatVector.fromArray(F, turns, i);
            FloatVector shifted = phase.mul(table.cellsPerTurn()).add(ROUNDER);
            phase.fma(
                            FloatVector.broadcast(F, table.cellsPerTurn()),
                            shifted.neg().add(ROUNDER))
                    .mul(2)
                    .intoArray(place, i);
            // The low bits of the shifted number are the whole number.
            shifted.reinterpretAsInts()
                    .sub(rounder + table.firstCell())
                    .max(0)
                    .min(table.cells() - 1)
                    .mul(table.terms() * STRIDE)
                    .intoArray(starts, i);
        }
    }

    /** out = (in − centre)·scale, limited to ±1. Only spins that are about to be reset lie beyond. */
    static void normalise(int n, float[] out, float[] in, float centre, float scale) {
        for (int i = 0; i < n; i += COUNT) {
            FloatVector value = FloatVector.fromArray(F, in, i).sub(centre).mul(scale);
            value.blend(1f, value.compare(VectorOperators.GT, 1f))
                    .blend(-1f, value.lt(-1f))
                    .intoArray(out, i);
        }
    }

    /** Writes all terms after the first, each for a block of spins. */
    static void multiplyOut(float[] terms, PropagatorTable table, float[][] variables, int first) {
        for (int term = 1; term < table.terms(); term++) {
            float[] variable = variables[table.variables()[term]];
            int parent = table.parents()[term] * BLOCK;
            for (int i = 0; i < BLOCK; i += COUNT) {
                FloatVector.fromArray(F, terms, parent + i)
                        .mul(FloatVector.fromArray(F, variable, first + i))
                        .intoArray(terms, term * BLOCK + i);
            }
        }
    }

    /** Writes one vector of entries for each of four spins of a block. The small terms come first, so that they are not rounded away. */
    static void fourSpins(
            float[] entries,
            int spin,
            int entry,
            float[] coefficients,
            int[] starts,
            int first,
            float[] terms,
            int count) {
        int at0 = starts[first + spin] + entry;
        int at1 = starts[first + spin + 1] + entry;
        int at2 = starts[first + spin + 2] + entry;
        int at3 = starts[first + spin + 3] + entry;
        FloatVector sum0 = FloatVector.zero(F);
        FloatVector sum1 = sum0;
        FloatVector sum2 = sum0;
        FloatVector sum3 = sum0;
        for (int term = count - 1; term >= 0; term--) {
            sum0 = FloatVector.fromArray(F, coefficients, at0 + term * STRIDE)
                    .fma(FloatVector.broadcast(F, terms[term * BLOCK + spin]), sum0);
            sum1 = FloatVector.fromArray(F, coefficients, at1 + term * STRIDE)
                    .fma(FloatVector.broadcast(F, terms[term * BLOCK + spin + 1]), sum1);
            sum2 = FloatVector.fromArray(F, coefficients, at2 + term * STRIDE)
                    .fma(FloatVector.broadcast(F, terms[term * BLOCK + spin + 2]), sum2);
            sum3 = FloatVector.fromArray(F, coefficients, at3 + term * STRIDE)
                    .fma(FloatVector.broadcast(F, terms[term * BLOCK + spin + 3]), sum3);
        }
        sum0.intoArray(entries, spin * STRIDE + entry);
        sum1.intoArray(entries, (spin + 1) * STRIDE + entry);
        sum2.intoArray(entries, (spin + 2) * STRIDE + entry);
        sum3.intoArray(entries, (spin + 3) * STRIDE + entry);
    }

    /** Copies one entry of each of a block's spins to its row. */
    static void transpose(float[] row, int first, int count, float[] entries, int entry) {
        for (int spin = 0; spin < count; spin++) {
            row[first + spin] = entries[spin * STRIDE + entry];
        }
    }
}

package org.spinloom.core.internal.run;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.spins.ColumnLoader;

/**
 * Rounds a program's numbers and its spins' columns anew, as if they had been a little different. The result then moves by about as much as float32 makes it err (Vignes 1993, doi:10.1016/0378-4754(93)90003-D).
 */
final class Dither {

    private final SplittableRandom random;

    private Dither(long seed) {
        random = new SplittableRandom(seed);
    }

    static CompiledCohort of(CompiledCohort compiled) {
        Map<Column, ColumnLoader> loaders = new HashMap<>(compiled.spins().loaders());
        loaders.replaceAll((column, loader) -> loader instanceof ColumnLoader.OfFloats floats
                ? (ColumnLoader.OfFloats) (part, cohort, from, count, out) -> {
                    floats.load(part, cohort, from, count, out);
                    Dither dither = new Dither(Objects.hash(column.name(), part, from));
                    for (int row = 0; row < column.width(); row++) {
                        dither.change(out[row], count);
                    }
                }
                : loader);
        Dither dither = new Dither(0);
        return compiled.with(
                compiled.program().withFloats(table -> dither.change(table.clone(), table.length)),
                compiled.cohort(),
                loaders);
    }

    /** A number whose last bits are all zero is exact, and may be a flag or an index. */
    private float[] change(float[] numbers, int count) {
        long draws = 0;
        for (int i = 0; i < count; i++, draws >>>= 4) {
            draws = i % 16 == 0 ? random.nextLong() : draws;
            int bits = Float.floatToRawIntBits(numbers[i]);
            // One in eight goes up and one down, which changes the rounding of about half of their products.
            int step = (int) (draws & draws >> 1 & draws >> 2 & 1) - (int) (draws & draws >> 1 & ~draws >> 2 & 1);
            numbers[i] = Float.intBitsToFloat(bits + ((bits & 0xf) == 0 ? 0 : step));
        }

        return numbers;
    }
}

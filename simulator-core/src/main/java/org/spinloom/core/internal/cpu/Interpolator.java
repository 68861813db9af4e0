package org.spinloom.core.internal.cpu;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.SampledColumns;

/** Runs {@link Op.Interpolate} for a tile. */
final class Interpolator {

    /** Some parts of a series: the second one, and the others' differences from it. */
    private static final class Parts {
        final float[][][] rows;
        int first = -1;

        Parts(SampledColumns sampled) {
            rows = new float[sampled.parts()][sampled.samples().width()][Tile.SIZE];
        }
    }

    private final Tile tile;
    private final Map<Column, Parts> kept = new HashMap<>();

    /** For each of the layout's sampled columns, the rows of all its variables. */
    private final float[][][] targets;

    Interpolator(Tile tile) {
        this.tile = tile;
        targets = tile.layout.sampled().stream()
                .map(sampled -> sampled.variables().stream()
                        .map(tile::column)
                        .flatMap(Stream::of)
                        .toArray(float[][]::new))
                .toArray(float[][][]::new);
    }

    void forget() {
        kept.values().forEach(parts -> parts.first = -1);
    }

    void run(Op.Interpolate op) {
        SampledColumns sampled = tile.layout.sampled().get(op.sampled());
        Column samples = sampled.samples();
        float[][] out = targets[op.sampled()];
        if (op.stride() == 0) {
            tile.fetch(samples, op.first(), out);
            return;
        }
        int n = tile.n;
        Parts parts = kept.computeIfAbsent(samples, _ -> new Parts(sampled));
        float[][] early = parts.rows[0];
        float[][] middle = parts.rows[1];
        float[][] late = parts.rows[2];
        if (parts.first != op.first()) {
            parts.first = op.first();
            for (int point = 0; point < sampled.parts(); point++) {
                tile.fetch(samples, op.first() + point * op.stride(), parts.rows[point]);
            }
            for (int row = 0; row < out.length; row++) {
                Lanes.addScaled(n, early[row], early[row], -1, middle[row]);
                for (int point = 2; point < sampled.parts(); point++) {
                    Lanes.addScaled(n, parts.rows[point][row], parts.rows[point][row], -1, middle[row]);
                }
            }
        }
        float[] weights = tile.program.parameters();
        for (int row = 0; row < out.length; row++) {
            Lanes.addTwoScaled(
                    n,
                    out[row],
                    middle[row],
                    weights[op.weightsAt()],
                    early[row],
                    weights[op.weightsAt() + 1],
                    late[row]);
            for (int point = 3; point < sampled.parts(); point++) {
                Lanes.addScaled(n, out[row], out[row], weights[op.weightsAt() + point - 1], parts.rows[point][row]);
            }
        }
    }
}

package org.spinloom.core.internal.cpu;

import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;

/** Runs {@link Op.Interpolate} for a tile. */
final class Interpolator {

    /** Three parts of a series: the middle one, and the other two's differences from it. */
    private static final class Parts {
        final float[][][] rows;
        int first = -1;

        Parts(Column samples) {
            rows = new float[3][samples.width()][Tile.SIZE];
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
        Column samples = tile.layout.sampled().get(op.sampled()).samples();
        float[][] out = targets[op.sampled()];
        if (op.stride() == 0) {
            tile.fetch(samples, op.first(), out);
            return;
        }
        int n = tile.n;
        Parts parts = kept.computeIfAbsent(samples, Parts::new);
        float[][] early = parts.rows[0];
        float[][] middle = parts.rows[1];
        float[][] late = parts.rows[2];
        if (parts.first != op.first()) {
            parts.first = op.first();
            for (int point = 0; point < 3; point++) {
                tile.fetch(samples, op.first() + point * op.stride(), parts.rows[point]);
            }
            for (int row = 0; row < out.length; row++) {
                Lanes.addScaled(n, early[row], early[row], -1, middle[row]);
                Lanes.addScaled(n, late[row], late[row], -1, middle[row]);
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
        }
    }
}

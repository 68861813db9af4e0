package org.spinloom.core.internal.cpu;

import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.program.Column;

/** Takes the diffusion steps of a tile's spins. */
final class Walker {
    private final Tile tile;
    private final boolean hasShapes;

    private final int[] draws = new int[Tile.SIZE];
    private final float[] radius = new float[Tile.SIZE];
    private final float[] turns = new float[Tile.SIZE];
    private final float[][] normals = Tile.rows(4);

    Walker(Tile tile) {
        this.tile = tile;
        hasShapes = tile.layout.constants().contains(Column.WALK_SHAPE);
    }

    void step(int spreadAt, int key) {
        int n = tile.n;
        float[] roots = tile.column(Column.WALK_SCALE)[0];
        int[] keys = tile.intColumn(Column.WALK_KEY)[0];
        float[][] walked = tile.column(Column.WALKED);
        for (int draw = 0; draw < 4; draw += 2) {
            WalkKernels.draw(n, draws, keys, key ^ (draw * CounterRandom.APART));
            WalkKernels.radius(n, radius, draws, roots);
            WalkKernels.draw(n, draws, keys, key ^ ((draw + 1) * CounterRandom.APART));
            WalkKernels.turns(n, turns, draws);
            PhaseKernels.turn(n, normals[draw], normals[draw + 1], tile.ones, tile.zeros, radius, turns);
        }
        if (hasShapes) {
            shape(n, tile.column(Column.WALK_SHAPE));
        }
        for (int axis = 0; axis < 3; axis++) {
            Lanes.addScaled(n, walked[axis], walked[axis], tile.program.parameters()[spreadAt], normals[axis]);
        }
    }

    /** The last axis comes first, since it needs the others' old numbers. */
    private void shape(int n, float[][] lower) {
        for (int i = 0; i < n; i++) {
            normals[2][i] = lower[3][i] * normals[0][i] + lower[4][i] * normals[1][i] + lower[5][i] * normals[2][i];
            normals[1][i] = lower[1][i] * normals[0][i] + lower[2][i] * normals[1][i];
            normals[0][i] *= lower[0][i];
        }
    }
}

package org.spinloom.core.internal.cpu;

import org.spinloom.core.internal.model.Draws;

/** Takes the diffusion steps of a tile's spins. */
final class Walker {
    private final Tile tile;
    private final float[] roots = new float[Tile.SIZE];
    private final int[] keys = new int[Tile.SIZE];
    private final int[] draws = new int[Tile.SIZE];
    private final float[] radius = new float[Tile.SIZE];
    private final float[] turns = new float[Tile.SIZE];
    private final float[][] normals = Tile.columns(4);

    Walker(Tile tile) {
        this.tile = tile;
    }

    void load() {
        tile.members.loadWalk(tile.first, tile.count, roots, keys);
    }

    void step(int spreadAt, int key) {
        int n = tile.n;
        for (int draw = 0; draw < 4; draw += 2) {
            WalkKernels.draw(n, draws, keys, key ^ (draw * Draws.APART));
            WalkKernels.radius(n, radius, draws, roots);
            WalkKernels.draw(n, draws, keys, key ^ ((draw + 1) * Draws.APART));
            WalkKernels.turns(n, turns, draws);
            PhaseKernels.turn(n, normals[draw], normals[draw + 1], tile.ones, tile.zeros, radius, turns);
        }
        for (int axis = 0; axis < 3; axis++) {
            Lanes.addScaled(
                    n, tile.walked[axis], tile.walked[axis], tile.program.stations()[spreadAt], normals[axis]);
        }
    }
}

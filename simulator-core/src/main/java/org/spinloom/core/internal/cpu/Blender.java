package org.spinloom.core.internal.cpu;

/** Keeps a tile's field columns at the values of the current hold. */
final class Blender {
    private final Tile tile;
    private final float[][][] knots;
    private int loaded;

    Blender(Tile tile) {
        this.tile = tile;
        knots = new float[tile.program.columns().knots() > 1 ? 3 : 0][tile.fields.length][Tile.SIZE];
    }

    void forget() {
        loaded = -1;
    }

    void blend(int weightsAt, int first, int stride) {
        if (stride == 0) {
            tile.members.loadKnot(first, tile.first, tile.count, tile.fields);
            return;
        }
        int n = tile.n;
        if (loaded != first) {
            loaded = first;
            for (int station = 0; station < 3; station++) {
                tile.members.loadKnot(first + station, tile.first, tile.count, knots[station]);
            }
            for (int column = 0; column < tile.fields.length; column++) {
                Lanes.addScaled(n, knots[0][column], knots[0][column], -1, knots[1][column]);
                Lanes.addScaled(n, knots[2][column], knots[2][column], -1, knots[1][column]);
            }
        }
        float[] weights = tile.program.stations();
        for (int column = 0; column < tile.fields.length; column++) {
            float[] out = tile.fields[column];
            Lanes.addScaled(n, out, knots[1][column], weights[weightsAt], knots[0][column]);
            Lanes.addScaled(n, out, out, weights[weightsAt + 1], knots[2][column]);
        }
    }
}

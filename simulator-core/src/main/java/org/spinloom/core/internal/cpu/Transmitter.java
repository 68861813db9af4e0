package org.spinloom.core.internal.cpu;

import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Layout;

/** Runs the pulses of a tile. */
final class Transmitter {
    /** A map's columns: the change of each unit vector, without recovery, and then that of the equilibrium. */
    private static final int MAP_COLUMNS = 12;

    private static final int EQUILIBRIUM = 9;
    /** In a longer pulse a spin may settle, and float32 would round its steps away without a compensated sum. */
    private static final int PLAIN_STEPS = 400;

    private final Tile tile;
    private final Monitor monitor;
    private final float[][] features = new float[10][];
    private final float[] n0 = new float[Tile.SIZE];
    private final float[] n1 = new float[Tile.SIZE];
    private final float[][] change = Tile.columns(3);
    private final float[][] pending = Tile.columns(MAP_COLUMNS);
    private final float[][][] maps;

    /** With transmit maps, each spin's own b0 and b1, and then its rotation vector. */
    private final float @Nullable [][] own;

    Transmitter(Tile tile, Monitor monitor) {
        this.tile = tile;
        this.monitor = monitor;
        for (int feature = 0; feature < features.length; feature++) {
            features[feature] = feature < 4 ? new float[Tile.SIZE] : tile.displacement[feature - 1];
        }
        own = tile.program.layout().extras().channels() == 0 ? null : Tile.columns(4);
        maps = new float[tile.program.mapSlots()][MAP_COLUMNS][Tile.SIZE];
    }

    void pulse(int record, int firstStep, int steps) {
        play(record, firstStep, steps, tile.state);
    }

    void buildMap(int record, int firstStep, int steps, int slot) {
        Tile.clear(maps[slot]);
        play(record, firstStep, steps, maps[slot]);
    }

    /** Steps a state or a map. The last three columns of either hold a vector that recovers to equilibrium. */
    private void play(int record, int firstStep, int steps, float[][] columns) {
        loadFeatures(record);
        boolean compensated = steps > PLAIN_STEPS;
        if (compensated) {
            Tile.clear(pending);
        }
        for (int step = firstStep; step < firstStep + steps; step++) {
            if (step % 1024 == 1023) {
                monitor.poll();
            }
            int at = step * tile.program.layout().stepFloats();
            float[] mean = moment(n0, at + Layout.STEP_WEIGHTS);
            float[] slope =
                    moment(n1, at + Layout.STEP_WEIGHTS + tile.program.layout().features());
            if (own != null) {
                addChannels(own, at);
                CoilKernels.rotation(tile.n, own, mean, slope);
            }
            for (int column = 0; column < columns.length; column += 3) {
                boolean recovers = column + 3 == columns.length;
                PulseKernels.step(
                        tile,
                        columns,
                        compensated ? pending : columns,
                        column,
                        recovers ? 2 : column / 3,
                        recovers ? 1 : 0,
                        mean,
                        slope,
                        own,
                        at);
            }
            for (int column = 0; compensated && column < columns.length; column++) {
                PulseKernels.carry(tile.n, columns[column], pending[column]);
            }
        }
    }

    private void addChannels(float[][] sum, int stepAt) {
        Layout layout = tile.program.layout();
        float[] steps = tile.program.steps();
        for (int channel = 0; channel < layout.extras().channels(); channel++) {
            int gain = layout.extras().gainsAt() + 2 * channel;
            for (int part = 0; part < 4; part += 2) {
                int at = stepAt + layout.stepChannels() + 4 * channel + part;
                CoilKernels.addProduct(
                        tile.n,
                        sum[part],
                        sum[part + 1],
                        channel == 0 ? tile.zeros : sum[part],
                        channel == 0 ? tile.zeros : sum[part + 1],
                        tile.fields[gain],
                        tile.fields[gain + 1],
                        steps[at],
                        steps[at + 1]);
            }
        }
    }

    void applyMap(int slot) {
        float[][] map = maps[slot];

        for (int axis = 0; axis < 3; axis++) {
            Lanes.addProducts(tile.n, change[axis], map[EQUILIBRIUM + axis], map, axis, tile.state);
        }
        for (int axis = 0; axis < 3; axis++) {
            Lanes.addScaled(tile.n, tile.state[axis], tile.state[axis], 1, change[axis]);
        }
    }

    private void loadFeatures(int record) {
        int at = record * tile.program.layout().recordFloats();
        tile.addWeighted(n0, tile.zeros, tile.program.recordFloats(), at, tile.displacement, 3);
        tile.turns(features[0], n0, record, 1);
        for (int axis = 0; axis < 3; axis++) {
            Lanes.addScaled(tile.n, features[1 + axis], tile.spins[axis], 1, tile.displacement[axis]);
            if (tile.program.layout().extras().walks()) {
                Lanes.addScaled(tile.n, features[1 + axis], features[1 + axis], 1, tile.walked[axis]);
            }
        }
    }

    /** Returns the column of the features' weighted sum, which is {@code out} unless all weights are zero. */
    private float[] moment(float[] out, int at) {
        float[] steps = tile.program.steps();
        int count = tile.program.layout().features();
        for (int feature = 0; feature < count; feature++) {
            if (steps[at + feature] != 0) {
                tile.addWeighted(out, tile.zeros, steps, at, features, count);
                return out;
            }
        }
        return tile.zeros;
    }
}

package org.spinloom.core.internal.cpu;

import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Cohort;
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
    private final float[] loss1 = new float[Tile.SIZE];
    private final float[] loss2 = new float[Tile.SIZE];
    private final float[][] rotation = Tile.columns(PulseKernels.ROTATION_COLUMNS);
    private final float[][] pending = Tile.columns(MAP_COLUMNS);
    private final float[][][] maps;

    Transmitter(Tile tile, Monitor monitor) {
        this.tile = tile;
        this.monitor = monitor;
        for (int feature = 0; feature < features.length; feature++) {
            features[feature] = feature < 4 ? new float[Tile.SIZE] : tile.displacement[feature - 1];
        }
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
            prepare(step);
            for (int at = 0; at < columns.length; at += 3) {
                boolean recovers = at + 3 == columns.length;
                PulseKernels.turn(
                        tile.n,
                        columns,
                        compensated ? pending : columns,
                        at,
                        recovers ? 2 : at / 3,
                        recovers ? 1 : 0,
                        rotation,
                        loss1,
                        loss2);
            }
            for (int column = 0; compensated && column < columns.length; column++) {
                PulseKernels.carry(tile.n, columns[column], pending[column]);
            }
        }
    }

    void applyMap(int slot) {
        float[][] map = maps[slot];
        float[][] change = rotation;
        for (int axis = 0; axis < 3; axis++) {
            Lanes.addProducts(tile.n, change[axis], map[EQUILIBRIUM + axis], map, axis, tile.state);
        }
        for (int axis = 0; axis < 3; axis++) {
            Lanes.addScaled(tile.n, tile.state[axis], tile.state[axis], 1, change[axis]);
        }
    }

    private void loadFeatures(int record) {
        int at = record * tile.program.layout().recordFloats();
        Lanes.addWeighted(tile.n, n0, tile.zeros, tile.program.recordFloats(), at, tile.displacement, 3);
        tile.turns(features[0], n0, record, 1);
        for (int axis = 0; axis < 3; axis++) {
            Lanes.addScaled(tile.n, features[1 + axis], tile.spins[axis], 1, tile.displacement[axis]);
        }
    }

    private void prepare(int step) {
        if (step % 1024 == 1023) {
            monitor.poll();
        }
        Layout layout = tile.program.layout();
        float[] steps = tile.program.steps();
        int at = step * layout.stepFloats();
        int count = layout.features();
        Lanes.addWeighted(tile.n, n0, tile.zeros, steps, at + Layout.STEP_WEIGHTS, features, count);
        Lanes.addWeighted(tile.n, n1, tile.zeros, steps, at + Layout.STEP_WEIGHTS + count, features, count);
        PulseKernels.rotation(tile.n, rotation, n0, n1, steps, at);
        PulseKernels.loss(tile.n, loss1, tile.spins[Cohort.R1], steps[at + Layout.STEP_RELAX_SECONDS]);
        PulseKernels.loss(tile.n, loss2, tile.spins[Cohort.R2], steps[at + Layout.STEP_RELAX_SECONDS]);
    }
}

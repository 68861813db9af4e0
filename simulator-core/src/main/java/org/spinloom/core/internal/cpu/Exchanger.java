package org.spinloom.core.internal.cpu;

import java.util.Arrays;
import java.util.stream.Stream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PoolShape;

/** Runs a tile's operations on pools. */
final class Exchanger {
    private final Tile tile;
    private final Transmitter transmitter;
    private final SampleSink sink;
    private final PoolShape shape;
    private final float[] parameters;
    private final float[][] state;
    private final float[][] change;
    private final float[][][] slots;
    private final PoolTableReader tables;

    /** Each spin's frequency and amplitude, and a complex factor of magnitude 1. */
    private final float[] frequency;

    private final float[] amplitude;
    private final float[] cos;
    private final float[] sin;

    Exchanger(Tile tile, Transmitter transmitter, SampleSink sink) {
        this.tile = tile;
        this.transmitter = transmitter;
        this.sink = sink;
        shape = tile.layout.pools();
        parameters = tile.program.parameters();
        state = tile.column(shape.column());
        change = tile.shortRows(shape.width());
        slots = Stream.generate(() -> tile.shortRows(shape.entries()))
                .limit(shape.isPresent() ? tile.program.poolSlots() : 0)
                .toArray(float[][][]::new);
        tables = new PoolTableReader(parameters, shape.entries());
        float[][] rows = tile.shortRows(4);
        frequency = rows[0];
        amplitude = rows[1];
        cos = rows[2];
        sin = rows[3];
    }

    void run(Op.OnPools op) {
        switch (op) {
            case Op.TurnPools(int phase) -> {
                tile.takePhase(cos, sin, phase);
                for (int x = 0; x < 2 * shape.mobile(); x += 2) {
                    turn(state[x], state[x + 1]);
                }
            }
            case Op.MixPools(int firstRow, int rows, int matrixAt) -> {
                multiply(change, rows, matrixAt, firstRow, rows);
                addChange(firstRow, rows);
            }
            case Op.ShowPools(int matrixAt, int weightsAt) -> {
                multiply(tile.state, tile.state.length, matrixAt, 0, shape.width());
                sink.weightsAt = weightsAt;
            }
            case Op.LookUpPools lookUp -> lookUp(lookUp);
            case Op.ApplyPools(int slot) -> apply(slots[slot]);
        }
    }

    private void turn(float[] re, float[] im) {
        CoilKernels.multiply(tile.n, re, im, re, im, cos, sin);
    }

    /** Writes the product of a shared matrix with some rows of the state. */
    private void multiply(float[][] out, int rows, int matrixAt, int firstColumn, int columns) {
        float[][] part = Arrays.copyOfRange(state, firstColumn, firstColumn + columns + 1);
        part[columns] = tile.ones;
        for (int row = 0; row < rows; row++) {
            tile.addWeighted(out[row], tile.zeros, parameters, matrixAt + row * part.length, part, part.length);
        }
    }

    private void addChange(int firstRow, int rows) {
        for (int row = 0; row < rows; row++) {
            Lanes.addScaled(tile.n, state[firstRow + row], state[firstRow + row], 1, change[row]);
        }
    }

    private void apply(float[][] propagator) {
        int width = shape.width();
        for (int row = 0; row < width; row++) {
            float[] sum = propagator[width * width + row];
            int column = 0;
            for (; column + 3 <= width; column += 3, sum = change[row]) {
                PoolKernels.addThreeProducts(
                        tile.n, change[row], sum, propagator, column * width + row, width, state, column);
            }
            for (; column < width; column++) {
                PoolKernels.addProduct(tile.n, change[row], propagator[column * width + row], state[column]);
            }
        }
        addChange(0, width);
    }

    private void lookUp(Op.LookUpPools op) {
        float[][] inputs = transmitter.loadInputs(op.phase());
        tile.addWeighted(frequency, tile.zeros, parameters, op.weightsAt(), inputs, inputs.length);
        findField(op.weightsAt() + inputs.length);
        float[][] propagator = slots[op.slot()];
        for (int spin = 0; spin < tile.n; spin++) {
            tables.read(op.tableAt(), frequency[spin], amplitude[spin], propagator, spin);
        }
        // The table is for a field along x. This turns the state to there before the pulse, and back after it.
        int width = shape.width();
        for (int x = 0; x < 2 * shape.mobile(); x += 2) {
            for (int row = 0; row < width; row++) {
                turn(propagator[x * width + row], propagator[(x + 1) * width + row]);
            }
            for (int column = 0; column <= width; column++) {
                turn(propagator[column * width + x], propagator[column * width + x + 1]);
            }
        }
    }

    private void findField(int at) {
        int channels = tile.layout.channels();
        if (channels == 0) {
            Arrays.fill(amplitude, parameters[at]);
            Arrays.fill(cos, parameters[at + 1]);
            Arrays.fill(sin, parameters[at + 2]);
            return;
        }
        float[][] gains = tile.column(Column.gains(channels));
        for (int part = 0; part < 2 * channels; part += 2) {
            CoilKernels.addProduct(
                    tile.n,
                    cos,
                    sin,
                    part == 0 ? tile.zeros : cos,
                    part == 0 ? tile.zeros : sin,
                    gains[part],
                    gains[part + 1],
                    parameters[at + part],
                    parameters[at + part + 1]);
        }
        for (int spin = 0; spin < tile.n; spin++) {
            double size = Math.sqrt((double) cos[spin] * cos[spin] + (double) sin[spin] * sin[spin]);
            amplitude[spin] = (float) size;
            cos[spin] = size == 0 ? 1 : (float) (cos[spin] / size);
            sin[spin] = size == 0 ? 0 : (float) (sin[spin] / size);
        }
    }
}

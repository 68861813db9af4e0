package org.spinloom.core.internal.cpu;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;

/** Runs the pulses of a tile. */
final class Transmitter {
    /** Where the change of the equilibrium stands in a propagator, after that of each unit vector without recovery. */
    private static final int EQUILIBRIUM = 9;
    /** In a longer pulse a spin may settle, and float32 would round its steps away without a compensated sum. */
    private static final int PLAIN_STEPS = 400;

    private final Tile tile;
    private final Monitor monitor;

    /** See {@link Layout#stepInputs}. */
    private final float[][] inputs;

    private final float[][] displacement;
    private final List<PhaseTerm> positionTerms;
    private final float[][] gains;
    private final float[] n0 = new float[Tile.SIZE];
    private final float[] n1 = new float[Tile.SIZE];
    private final float[][] change = Tile.rows(3);
    private final float[][] ofStep = Tile.rows(PulseKernels.ROWS);
    private final float[][] pending;
    private final float[][][] propagators;
    private final TableReader tables;

    /** With transmit maps, each spin's own b0 and b1, and then its rotation vector. */
    private final float @Nullable [][] own;

    Transmitter(Tile tile, Monitor monitor) {
        this.tile = tile;
        this.monitor = monitor;
        Layout layout = tile.layout;
        displacement = tile.column(Column.DISPLACEMENT);
        inputs = Stream.of(
                        Stream.of(Tile.rows(4)),
                        Stream.of(displacement).skip(layout.moves() ? 3 : 9),
                        layout.terms(PhaseTerm.Kind.SHAPED).stream().map(tile::variable))
                .flatMap(rows -> rows)
                .toArray(float[][]::new);
        positionTerms = layout.terms(PhaseTerm.Kind.POSITION);
        gains = tile.column(Column.gains(layout.channels()));
        own = layout.channels() == 0 ? null : Tile.rows(4);
        pending = Tile.rows(layout.propagatorFloats());
        propagators = Stream.generate(() -> tile.shortRows(layout.propagatorFloats()))
                .limit(tile.program.propagatorSlots())
                .toArray(float[][][]::new);
        tables = new TableReader(tile);
    }

    void pulse(Op.Pulse pulse) {
        play(pulse, tile.state);
    }

    void buildPropagator(Op.Pulse pulse, int slot) {
        Tile.clear(propagators[slot]);
        play(pulse, propagators[slot]);
    }

    /** Steps a state or a propagator. The last three rows of either hold a vector that recovers to equilibrium. */
    private void play(Op.Pulse pulse, float[][] columns) {
        int firstStep = pulse.firstStep();
        int steps = pulse.steps();
        int stepFloats = tile.layout.stepFloats();
        float[] table = tile.program.steps();
        float relaxSeconds = Float.NaN;
        loadInputs(pulse.phase());
        boolean compensated = steps > PLAIN_STEPS;
        if (compensated) {
            Tile.clear(pending);
        }
        for (int step = firstStep; step < firstStep + steps; step++) {
            if (step % 1024 == 1023) {
                monitor.poll();
            }
            int at = step * stepFloats;
            float[] mean = moment(n0, at + Layout.STEP_WEIGHTS);
            float[] slope = moment(n1, at + Layout.STEP_WEIGHTS + inputs.length);
            if (own != null) {
                addChannels(own, at);
                CoilKernels.rotation(tile.n, own, mean, slope);
            }
            PulseKernels.rotation(tile.n, ofStep, mean, slope, own, table, at);
            if (table[at + Layout.STEP_RELAX_SECONDS] != relaxSeconds) {
                relaxSeconds = table[at + Layout.STEP_RELAX_SECONDS];
                PulseKernels.loss(tile.n, ofStep[PulseKernels.LOSS_1], tile.r1, relaxSeconds);
                PulseKernels.loss(tile.n, ofStep[PulseKernels.LOSS_2], tile.r2, relaxSeconds);
            }
            for (int column = 0; column < columns.length; column += 3) {
                boolean recovers = column + 3 == columns.length;
                PulseKernels.step(
                        tile.n,
                        ofStep,
                        columns,
                        compensated ? pending : columns,
                        column,
                        recovers ? 2 : column / 3,
                        recovers ? 1 : 0);
            }

            for (int column = 0; compensated && column < columns.length; column++) {
                PulseKernels.carry(tile.n, columns[column], pending[column]);
            }
        }
    }

    private void addChannels(float[][] sum, int stepAt) {
        Layout layout = tile.layout;
        float[] steps = tile.program.steps();
        for (int channel = 0; channel < layout.channels(); channel++) {

            for (int part = 0; part < 4; part += 2) {
                int at = stepAt + layout.stepChannels() + 4 * channel + part;
                CoilKernels.addProduct(
                        tile.n,
                        sum[part],
                        sum[part + 1],
                        channel == 0 ? tile.zeros : sum[part],
                        channel == 0 ? tile.zeros : sum[part + 1],
                        gains[2 * channel],
                        gains[2 * channel + 1],
                        steps[at],
                        steps[at + 1]);
            }
        }
    }

    void applyPropagator(int slot) {
        float[][] propagator = propagators[slot];

        for (int axis = 0; axis < 3; axis++) {
            Lanes.addProducts(tile.n, change[axis], propagator[EQUILIBRIUM + axis], propagator, axis, tile.state);
        }
        addChange();
    }

    void lookUp(Op.LookUp op) {
        findFrequency(op.phase());
        tables.lookUp(op, inputs[0], propagators[op.slot()]);
    }

    void blend(Op.Blend op) {
        float[] weights = tile.program.parameters();
        for (int k = 0; k < op.slots(); k++) {
            int at = op.weightsAt() + 2 * k;
            for (int axis = 0; axis < 3; axis++) {
                float ofTransverse = weights[axis < 2 ? at : at + 1];
                float ofLongitudinal = weights[axis < 2 ? at + 1 : at];
                PulseKernels.addBlended(
                        tile.n,
                        change[axis],
                        k == 0 ? tile.zeros : change[axis],
                        propagators[op.firstSlot() + k],
                        axis,
                        tile.state,
                        ofTransverse,
                        ofLongitudinal);
            }
        }
        addChange();
    }

    private void addChange() {
        for (int axis = 0; axis < 3; axis++) {
            Lanes.addScaled(tile.n, tile.state[axis], tile.state[axis], 1, change[axis]);
        }
    }

    private void findFrequency(int phase) {
        tile.addWeighted(
                n0, tile.zeros, tile.program.phaseFloats(), phase * tile.layout.phaseFloats(), displacement, 3);
        tile.turns(inputs[0], n0, phase, 1);
    }

    /** Works out {@link Layout#stepInputs}, and returns their rows. */
    float[][] loadInputs(int phase) {
        findFrequency(phase);
        for (int axis = 0; axis < 3; axis++) {
            Lanes.addScaled(tile.n, inputs[1 + axis], tile.rest[axis], 1, displacement[axis]);
        }
        for (PhaseTerm term : positionTerms) {
            Lanes.addScaled(tile.n, inputs[1 + term.index()], inputs[1 + term.index()], 1, tile.variable(term));
        }
        return inputs;
    }

    /** Returns the row of the inputs' weighted sum, which is {@code out} unless all weights are zero. */
    private float[] moment(float[] out, int at) {
        float[] steps = tile.program.steps();
        for (int input = 0; input < inputs.length; input++) {
            if (steps[at + input] != 0) {
                tile.addWeighted(out, tile.zeros, steps, at, inputs, inputs.length);
                return out;
            }
        }
        return tile.zeros;
    }
}

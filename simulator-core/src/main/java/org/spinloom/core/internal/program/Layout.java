package org.spinloom.core.internal.program;

import java.io.Serializable;
import java.util.List;

/**
 * Where things stand in the tables of a {@link Program}. It depends on the kinds of motion, and on the extras.
 *
 * <p>A <b>phase record</b> has five ints (the {@link Fixed} parts of kx, ky, kz and t, then a constant phase) and the
 * floats kx, ky, kz, t, their four remainders, and the weights. Its phase is k·r + t·Δf + constant + weights·D turns,
 * where D stands for the displacement's terms, then the walk and then the shift of B0.
 *
 * <p>A <b>sample row</b> has kx, ky, kz, t and the weights, all counted from the readout's first sample.
 *
 * <p>A <b>pulse step</b> is a fourth-order Magnus rotation followed by relaxation. With n0 = ∫ωz dt and n1 = ∫ωz·τ dt,
 * where τ runs from −½ to ½, and b0 and b1 likewise for ωx + iωy, M turns clockwise by the vector (b0x + b0y·n1 −
 * n0·b1y, b0y + n0·b1x − b0x·n1, n0 + twist). Both n0 and n1 are weighted sums of the spin's features: its frequency
 * (the pulse's phase record, taken at r + D0), its position r + D0 and, if it moves, D1 and D2. The walk adds to D0.
 * With transmit maps a step ends with b0 and b1 of each channel. A spin adds those up, times its gains, and its twist is b0 × b1.
 *
 * <p>A <b>station</b> holds each stage's numbers for one instant. The stages add to a spin's displacement in turn.
 *
 * @param terms how many of D0, D1 and D2 the weights cover: none if the host has folded all motion into k
 */
public record Layout(int terms, List<Stage> stages, Extras extras) implements Serializable {
    public static final int RECORD_INTS = 5;
    public static final int RECORD_CONSTANT = 4;
    public static final int RECORD_TIME = 3;
    public static final int RECORD_REMAINDERS = 4;
    public static final int RECORD_WEIGHTS = 8;

    public static final int SAMPLE_TIME = 3;
    public static final int SAMPLE_WEIGHTS = 4;

    public static final int STEP_B0 = 0;
    public static final int STEP_B1 = 2;
    public static final int STEP_TWIST = 4;
    public static final int STEP_RELAX_SECONDS = 5;
    /** The weights of n0, and after them those of n1. */
    public static final int STEP_WEIGHTS = 6;

    /** The stations lie at s = −STATION, 0 and STATION, Gauss's points, where a fit integrates best. */
    public static final double STATION = Math.sqrt(0.6);

    /** What one motion does to the displacement D of a spin at p = r + D. */
    public enum Stage {
        /** Three rows (mx, my, mz, b), each adding m·p + b to one axis. */
        AFFINE(12),
        /** A heart beat: radial, offset and axial, as in {@link org.spinloom.motion.internal.Stage.Strain}. */
        STRAIN(3),
        /**
         * A path: elapsed, length, base, rise and a node. They describe the part of the time curve between that node and
         * the next, and the back end works out the weight of the next, clamp(base + rise·clamp(elapsed/length)).
         */
        PATH(5);

        private final int floats;

        Stage(int floats) {
            this.floats = floats;
        }

        public int floats() {
            return floats;
        }
    }

    public boolean moves() {
        return !stages.isEmpty();
    }

    public int weights() {
        return 3 * terms + extras.weights();
    }

    /** Returns where the weights of the walk stand in a moment or a sample row. */
    public int walkAt() {
        return SAMPLE_WEIGHTS + 3 * terms;
    }

    public int recordFloats() {
        return RECORD_WEIGHTS + weights();
    }

    public int sampleFloats() {
        return SAMPLE_WEIGHTS + weights();
    }

    public int features() {
        return moves() ? 10 : 4;
    }

    public int stepChannels() {
        return STEP_WEIGHTS + 2 * features();
    }

    public int stepFloats() {
        return stepChannels() + 4 * extras.channels();
    }

    public int stationFloats() {
        int floats = 0;
        for (Stage stage : stages) {
            floats += stage.floats();
        }
        return floats;
    }
}

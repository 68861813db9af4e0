package org.spinloom.core.internal.program;

import java.io.Serializable;
import java.util.List;

/**
 * What a {@link Program}'s spins consist of, and where things stand in its tables. Engines learn all that they need to
 * know about an effect from here.
 *
 * <p>A row of the <b>phase table</b> stands for k·r + t·Δf + constant + Σ weight·variable turns, with one weight for each
 * {@link PhaseTerm}. Its five ints are the {@link FixedPoint} parts of kx, ky, kz and t, and the constant. Its floats are
 * kx, ky, kz and t, their four remainders, and the weights.
 *
 * <p>A row of the <b>sample table</b> has kx, ky, kz, t and the weights, all counted from the readout's first sample.
 *
 * <p>A row of the <b>step table</b> is a fourth-order Magnus rotation followed by relaxation. Let τ run from −½ to ½ over
 * the step, n0 = ∫ωz dt and n1 = ∫ωz·τ dt, and b0 and b1 likewise for ωx + iωy. Then M turns clockwise by the vector (b0x +
 * b0y·n1 − n0·b1y, b0y + n0·b1x − b0x·n1, n0 + twist). Both n0 and n1 are weighted sums of the spin's {@link #stepInputs}.
 * With transmit maps the row ends with b0 and b1 of each channel. A spin adds those up, times its gains, and its twist is
 * b0 × b1.
 *
 * @param state what pulses act on
 * @param constants the columns from the host that have a single part. The state is one if the host gives or takes it
 * @param variables the columns that operations change, apart from the state. Terms and motion start at zero, and others are set by an update before they are read
 * @param transforms how the spins move, in order. If they are still, there are none
 * @param coils the number of receive maps, or 0
 * @param channels the number of transmit maps, or 0
 */
public record Layout(
        Column state,
        List<Column> constants,
        List<Column> variables,
        List<PhaseTerm> terms,
        List<SampledColumns> sampled,
        List<Transform> transforms,
        int coils,
        int channels,
        PoolShape pools)
        implements Serializable {

    public static final int PHASE_INTS = 5;
    public static final int PHASE_CONSTANT = 4;
    public static final int PHASE_TIME = 3;
    public static final int PHASE_REMAINDERS = 4;
    public static final int PHASE_WEIGHTS = 8;

    public static final int SAMPLE_TIME = 3;
    public static final int SAMPLE_WEIGHTS = 4;

    public static final int STEP_B0 = 0;
    public static final int STEP_B1 = 2;
    public static final int STEP_TWIST = 4;
    public static final int STEP_RELAX_SECONDS = 5;

    /** The weights of n0, and after them those of n1. */
    public static final int STEP_WEIGHTS = 6;

    /** A parabola in time is given by its values at s = −GAUSS_POINT, 0 and GAUSS_POINT, where a fit integrates best. */
    public static final double GAUSS_POINT = Math.sqrt(0.6);

    public boolean moves() {
        return !transforms.isEmpty();
    }

    /** Returns whether states come from the host or go back to it. */
    public boolean exchangesStates() {
        return constants.contains(state);
    }

    public List<PhaseTerm> terms(PhaseTerm.Kind kind) {
        return terms.stream().filter(term -> term.kind() == kind).toList();
    }

    /** Returns whether the phase of free precession depends on a variable. */
    public boolean isInPhase(Column variable) {
        return terms.stream().anyMatch(term -> term.column().equals(variable));
    }

    /** Returns whether a variable bears on how Mxy goes from one sample to the next. */
    public boolean shapesReadouts(Column variable) {
        return isInPhase(variable) || variable.equals(Column.R2);
    }

    /** Returns the properties of tissue that operations change. They are constants too, which then go unused. */
    public List<Column> changingTissue() {
        return variables.stream().filter(constants::contains).toList();
    }

    public int phaseFloats() {
        return PHASE_WEIGHTS + terms.size();
    }

    public int sampleFloats() {
        return SAMPLE_WEIGHTS + terms.size();
    }

    /**
     * Returns how many of a spin's numbers a step has weights for. They are, in order: its frequency, which is the pulse's
     * row of the phase table taken at r + D0; its position, which is r + D0 plus the {@code POSITION} terms; D1 and D2 if it
     * moves; and the {@code SHAPED} terms.
     */
    public int stepInputs() {
        int inputs = moves() ? 10 : 4;
        for (int term = 0; term < terms.size(); term++) {
            inputs += terms.get(term).kind() == PhaseTerm.Kind.SHAPED ? 1 : 0;
        }
        return inputs;
    }

    /** Returns where the fields of the transmit channels start in a step. */
    public int stepChannels() {
        return STEP_WEIGHTS + 2 * stepInputs();
    }

    public int stepFloats() {
        return stepChannels() + 4 * channels;
    }

    /** Returns how many numbers describe all transforms at one instant. */
    public int poseFloats() {
        return transforms.stream().mapToInt(Transform::floats).sum();
    }

    /** Returns the numbers of a propagator: what it does to each unit vector of the state, and then to the equilibrium. */
    public int propagatorFloats() {
        return state.width() * (state.width() + 1);
    }
}

package org.spinloom.core.internal.program;

/**
 * The operations of a {@link Program}. Each is {@link #SIZE} ints: the kind, a phase record, and three operands.
 *
 * <p>A spin's state is M/ρ − (0, 0, 1), so equilibrium is zero and float32 is finest near it. Readouts leave the state
 * alone: they work from the last {@link #PRECESS} or pulse, so their rounding does not add up. A moving spin also has
 * a displacement D0 + D1·s + D2·s², over a stretch of time that s spans from −1 to 1, and a drift: the phase that
 * earlier stretches' displacements have caused since the state last changed.
 */
public final class Op {
    public static final int SIZE = 5;
    public static final int PHASE = 1;
    public static final int A = 2;
    public static final int B = 3;
    public static final int C = 4;

    /** Turns the state by the phase and the drift, relaxes it for the record's time, and clears the drift. */
    public static final int PRECESS = 0;

    /** Takes B samples from sample A on. The phase is that of the first, and record C leads from each to the next. */
    public static final int READ_UNIFORM = 1;

    /** Takes B equally timed samples from sample A on. Each adds its row of the sample table, from row C on. */
    public static final int READ_FREE = 2;

    /** Plays B pulse steps from step A on. The phase record gives the spin's frequency feature. */
    public static final int PULSE = 3;

    /** Works out what {@link #PULSE} would do to any state, as a 3 × 4 affine map, and keeps that in slot C. */
    public static final int BUILD_MAP = 4;

    /** Applies the map in slot C. */
    public static final int APPLY_MAP = 5;

    /** Adds the record's displacement phase to the drift, then fits D0 to D2 to the three stations at offset A. */
    public static final int LOCATE = 6;

    /** Returns to equilibrium the spins that node B of the cohort's motion A flags. */
    public static final int RESET = 7;

    /** Yields, as instant A of the history, the state that {@link #PRECESS} would leave. The state stays as it is. */
    public static final int RECORD = 8;

    /** Adds the record's weighted phase to the drift, then takes the diffusion step with the key B, whose spread is at offset A of the stations. */
    public static final int WALK = 9;

    /**
     * Adds the record's weighted phase to the drift, then sets the field columns from the knots B, B + C and B + 2·C: to the
     * middle one, plus the other two's differences from it, times the weights at offset A of the stations.
     */
    public static final int FIELDS = 10;

    /** The most samples in one operation. It bounds the drift of a readout's recurrence. */
    public static final int MAX_SAMPLES = 128;

    private Op() {}
}

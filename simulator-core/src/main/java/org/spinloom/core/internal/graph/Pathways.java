package org.spinloom.core.internal.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spinloom.core.internal.cpu.PhaseKernels;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.pools.PoolSystem;

/** The phase graph of one tile of lanes. It takes their states through the pulses, and drops those that are weak in every lane. */
final class Pathways {

    /** The instructions that damp one lane of a state by diffusion. */
    private static final int DAMP_COST = 20;

    /** The bookkeeping of a state costs about as much as this many lanes. */
    static final int OVERHEAD_LANES = 24;

    /** One state of all lanes. The numbers of its {@link Order} are kept apart, since they change at every pulse. */
    static final class State {
        long x;
        long y;
        long z;
        long time;
        long rank;

        /** The largest squared magnitude over the lanes, summed over the pools. */
        float peak;

        final float[] amplitudes;

        State(int floats) {
            amplitudes = new float[floats];
        }
    }

    private final Timeline timeline;
    private final SpinLanes lanes;
    private final PulseSolver solver;
    private final boolean tracksTime;
    private final boolean diffuses;
    private final float weakest;
    private final int n;
    private final Map<PulseType, float[][]> propagators = new HashMap<>();
    private final Deque<State> spare = new ArrayDeque<>();

    /** Both are sorted by rank. The longitudinal states have none below 0, as Z(−k) is Z*(k). */
    private List<State> transverse = new ArrayList<>();

    private List<State> longitudinal = new ArrayList<>();

    private final Mixer mixer;
    private final int pools;
    private final float[] ones;
    private final float[] turns;
    private final float[] kept;

    private final float[] peaks = new float[3];
    private final double[] k = new double[3];
    private double work;

    /** Unless it {@code tracksTime}, off-resonance acts on the amplitudes, and states that differ only in τ are one. */
    Pathways(GraphModel model, SpinLanes lanes, boolean tracksTime, double pruneBelow) {
        timeline = model.timeline;
        this.lanes = lanes;
        solver = model.solver;
        this.tracksTime = tracksTime;
        n = lanes.count;
        weakest = (float) (pruneBelow * pruneBelow);
        diffuses = IntStream.range(0, n).anyMatch(lane -> lanes.diffusion[lane] != 0);
        PoolSystem system = model.boxes.pools();
        mixer = system == null ? new PlainMixer(lanes) : new PoolMixer(system, n);
        double[] start = mixer.start();
        pools = start.length;
        ones = new float[n];

        turns = new float[n];
        kept = new float[n];

        Arrays.fill(ones, 1);
        longitudinal.add(new State(2 * n * pools));
        for (int pool = 0; pool < pools; pool++) {
            Arrays.fill(longitudinal.getFirst().amplitudes, 2 * n * pool, 2 * n * pool + n, (float) start[pool]);
        }
    }

    /** Returns the transverse states at the end of the last pulse. Their amplitudes lack the precession since its centre. */
    List<State> transverse() {
        return transverse;
    }

    /** Returns roughly how many instructions the graph has taken so far. */
    double work() {
        return work;
    }

    /** Takes the states through the time before a pulse, and through the pulse. */
    void play(int index) {
        Timeline.Pulse pulse = timeline.pulses.get(index);
        if (diffuses) {
            diffuse(pulse.since());
        }
        Order shift = pulse.shift();
        long time = tracksTime ? shift.time() : 0;
        long rank = Order.rank(shift.x(), shift.y(), shift.z(), time);
        for (State state : transverse) {
            state.x += shift.x();
            state.y += shift.y();
            state.z += shift.z();
            state.time += time;
            state.rank += rank;
        }
        prepare(pulse, index);
        mixAll();
    }

    private void diffuse(Dephasing since) {
        for (State state : transverse) {
            timeline.toK(state.x, state.y, state.z, k);
            damp(state, since.bValue(k));
        }
        for (State state : longitudinal) {
            timeline.toK(state.x, state.y, state.z, k);
            damp(state, 4 * Math.PI * Math.PI * Vectors.dot(k, k) * since.seconds);
        }
    }

    private void damp(State state, double bValue) {
        PhaseKernels.decay(n, kept, ones, lanes.diffusion, (float) bValue);
        StateKernels.scale(n, state.amplitudes, kept);
        work += (double) DAMP_COST * n * pools;
    }

    /** Makes the matrix of a pulse and the time before it. */
    private void prepare(Timeline.Pulse pulse, int index) {
        float[][] propagator = propagators.computeIfAbsent(pulse.type(), this::atCentre);
        Dephasing since = pulse.since();
        double[] left = Vectors.plus(since.k, -1, timeline.toK(pulse.shift()));
        double leftSeconds = since.seconds - (tracksTime ? pulse.shift().seconds() : 0);
        for (int lane = 0; lane < n; lane++) {
            turns[lane] = (float) lanes.turns(lane, left, leftSeconds, since.turns - pulse.phaseStep());
        }
        mixer.prepare(pulse, propagator, turns);
        if (pulse.type().lastUse == index) {
            propagators.remove(pulse.type());
        }
        work += (double) mixer.prepareCost() * (n + OVERHEAD_LANES);
    }

    /** Returns a pulse's propagator with the free precession before and after its centre taken out. What is left varies slowly across a slice. */
    private float[][] atCentre(PulseType type) {
        float[][] propagator = solver.propagators(type, lanes);
        work += solver.cost(type) * n;
        int transverseRows = 2 * mixer.mobile();
        int width = transverseRows + pools;
        undo(type.after);
        for (int column = 0; column <= width; column++) {
            for (int x = width * column; x < width * column + transverseRows; x += 2) {
                PhaseKernels.turn(n, propagator[x], propagator[x + 1], propagator[x], propagator[x + 1], ones, turns);
            }
        }
        undo(type.before);
        for (int row = 0; row < width; row++) {
            for (int x = row; x < width * transverseRows; x += 2 * width) {
                // A row turns the other way round, so its parts change places.
                PhaseKernels.turn(
                        n, propagator[width + x], propagator[x], propagator[width + x], propagator[x], ones, turns);
            }
        }
        return propagator;
    }

    private void undo(Dephasing dephasing) {
        for (int lane = 0; lane < n; lane++) {
            turns[lane] = (float) -lanes.turns(lane, dephasing.k, dephasing.seconds, dephasing.turns);
        }
    }

    /** Goes outwards from the order 0 in both lists, and mixes the states of each order with those of the opposite one. */
    private void mixAll() {
        int up = 0;
        while (up < transverse.size() && transverse.get(up).rank < 0) {
            up++;
        }
        List<State> rising = new ArrayList<>(transverse.size() + longitudinal.size());
        List<State> falling = new ArrayList<>(2 * transverse.size() + 2);
        List<State> stored = new ArrayList<>(transverse.size() + longitudinal.size());
        for (int down = up - 1, z = 0; up < transverse.size() || down >= 0 || z < longitudinal.size(); ) {
            long upRank = up < transverse.size() ? transverse.get(up).rank : Long.MAX_VALUE;
            long downRank = down >= 0 ? -transverse.get(down).rank : Long.MAX_VALUE;
            long zRank = z < longitudinal.size() ? longitudinal.get(z).rank : Long.MAX_VALUE;
            long rank = Math.min(zRank, Math.min(upRank, downRank));
            State known =
                    upRank == rank ? transverse.get(up) : zRank == rank ? longitudinal.get(z) : transverse.get(down);
            int sign = upRank == rank || zRank == rank ? 1 : -1;
            State plus = upRank == rank ? transverse.get(up++) : empty(known, sign);
            State minus = downRank == rank ? transverse.get(down--) : empty(known, -sign);
            State along = zRank == rank ? longitudinal.get(z++) : empty(known, sign);
            if (rank == 0) {
                mixAtZero(plus, minus, along);
            } else {
                mixer.mix(plus.amplitudes, minus.amplitudes, along.amplitudes, peaks);
            }
            keep(plus, peaks[0], rising);
            keep(minus, peaks[1], falling);
            keep(along, peaks[2], stored);
            work += (double) mixer.mixCost() * (n + OVERHEAD_LANES);
        }
        Collections.reverse(falling);
        falling.addAll(rising);
        transverse = falling;
        longitudinal = stored;
    }

    /** The order 0 is its own opposite, and the only one that recovers. */
    private void mixAtZero(State plus, State twin, State along) {
        float[] f = plus.amplitudes;
        System.arraycopy(f, 0, twin.amplitudes, 0, f.length);
        mixer.mix(f, twin.amplitudes, along.amplitudes, peaks);
        float[][] recovered = mixer.recovered();
        int mobile = mixer.mobile();
        for (int row = 0; row < recovered.length; row++) {
            float[] target = row < 2 * mobile ? f : along.amplitudes;
            int first = row < 2 * mobile ? n * row : 2 * n * (row - 2 * mobile);
            for (int lane = 0; lane < n; lane++) {
                target[first + lane] += recovered[row][lane];
            }
        }
        float peak = 0;
        for (int lane = 0; lane < n; lane++) {
            float square = 0;
            for (int at = lane; at < 2 * n * mobile; at += n) {
                square += f[at] * f[at];
            }
            peak = square > peak ? square : peak;
        }
        peaks[0] = peak;
        peaks[1] = -1;
        peaks[2] = Float.MAX_VALUE;
    }

    private State empty(State like, int sign) {
        State state = spare.isEmpty() ? new State(2 * n * pools) : spare.pop();
        Arrays.fill(state.amplitudes, 0);
        state.x = sign * like.x;
        state.y = sign * like.y;
        state.z = sign * like.z;
        state.time = sign * like.time;
        state.rank = sign * like.rank;
        return state;
    }

    private void keep(State state, float peak, List<State> list) {
        state.peak = peak;
        if (peak >= weakest) {
            list.add(state);
        } else {
            spare.push(state);
        }
    }
}

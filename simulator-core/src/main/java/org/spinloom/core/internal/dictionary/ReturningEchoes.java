package org.spinloom.core.internal.dictionary;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.program.Table;

/**
 * Tests what {@link IdealTrain} assumes of a moment that is no whole order: that the Mxy which it dephases never returns. A few tissues go
 * through a plain phase graph over moments in three dimensions, once with that assumption and once without.
 */
final class ReturningEchoes {
    private static final double NOTABLE_ERROR = 0.01;
    private static final double FAINTEST = 1e-5;
    private static final int MOST_STATES = 2000;

    /** A moment in whole grains. */
    private record Moment(long x, long y, long z) {
        static final Moment ZERO = new Moment(0, 0, 0);

        Moment plus(long times, Moment other) {
            return new Moment(x + times * other.x, y + times * other.y, z + times * other.z);
        }

        double length() {
            return Math.sqrt((double) x * x + (double) y * y + (double) z * z);
        }
    }

    private static final double[] EMPTY = new double[4];

    private final IdealTrain train;
    private final double grain;
    private final double[] axisTurns;

    /** For each moment, the real and imaginary parts of F, and then of Z. */
    private Map<Moment, double[]> states = new LinkedHashMap<>();

    private ReturningEchoes(IdealTrain train) {
        this.train = train;
        grain = Math.max(Spoilers.NEGLIGIBLE, IdealTrain.SLACK * Vectors.length(train.unit));
        axisTurns = train.axisTurns();
    }

    /** Refuses a train in which the assumption changes an entry by over 1%, and warns if by more than the tolerance. */
    static void check(DictionaryJob job, IdealTrain train, Monitor monitor) {
        if (train.steps.stream().noneMatch(IdealTrain.Step::destroys)) {
            return;
        }
        DictionaryJob probes = job.probes();
        ReturningEchoes graph = new ReturningEchoes(train);
        double error = 0;
        for (double b1 : probes.b1()) {
            double[] flips = train.flipRadians(b1);
            // The first two probes have the longest and the shortest T2.
            for (int tissue = 0; tissue < Math.min(2, probes.tissues()); tissue++) {
                monitor.poll();
                double t1 = probes.t1()[tissue];
                double t2 = probes.t2()[tissue];
                error = Math.max(
                        error,
                        DictionaryJob.worstError(
                                graph.echoes(flips, t1, t2, true), graph.echoes(flips, t1, t2, false), 1));
            }
        }
        if (error > NOTABLE_ERROR) {
            throw new IllegalArgumentException(
                    "echoes return from crushers that are no multiple of the spoiler, so ideal pulses cannot stand for this sequence; take positions through the slice");
        }
        monitor.estimateError(error);
        if (error > job.tolerance()) {
            monitor.warn(String.format(
                    Locale.ROOT,
                    "ideal pulses leave out echoes that return from crushers, which changes an entry by %.1e",
                    error));
        }
    }

    private Moment inGrains(double[] moment) {
        return new Moment(Math.round(moment[0] / grain), Math.round(moment[1] / grain), Math.round(moment[2] / grain));
    }

    private float[] echoes(double[] flips, double t1, double t2, boolean assuming) {
        Moment unit = inGrains(train.unit);
        Table.Floats echoes = new Table.Floats();
        states = new LinkedHashMap<>(Map.of(Moment.ZERO, new double[] {0, 0, 1, 0}));
        for (int i = 0; i < flips.length; i++) {
            IdealTrain.Step step = train.steps.get(i);
            for (IdealTrain.Reading reading : step.readings()) {
                Moment order = Moment.ZERO.plus(-reading.orders(), unit);
                Moment seen = assuming ? order : nearest(order, inGrains(reading.moment()));
                for (int part = 0; part < 2; part++) {
                    echoes.add(states.getOrDefault(seen, EMPTY)[part] * Math.exp(-reading.seconds() / t2));
                }
            }
            dephase(
                    step.destroys() ? inGrains(step.moment()) : Moment.ZERO.plus(step.orders(), unit),
                    Math.exp(-step.seconds() / t1),
                    assuming && step.destroys() ? 0 : Math.exp(-step.seconds() / t2));
            tip(flips[i], 2 * Math.PI * axisTurns[i]);
        }
        return echoes.toArray();
    }

    /** Returns the moment of the state that a further moment brings nearest to the centre, unless the usual one is about as near. */
    private Moment nearest(Moment usual, Moment further) {
        Moment best = usual;
        for (Map.Entry<Moment, double[]> state : states.entrySet()) {
            if (Math.abs(state.getValue()[0]) + Math.abs(state.getValue()[1]) > FAINTEST
                    && 2 * state.getKey().plus(1, further).length() + 2
                            < best.plus(1, further).length()) {
                best = state.getKey();
            }
        }
        return best;
    }

    private void dephase(Moment shift, double kept1, double kept2) {
        Map<Moment, double[]> next = new LinkedHashMap<>();
        next.put(Moment.ZERO, new double[] {0, 0, 1 - kept1, 0});
        states.forEach((moment, state) -> {
            double[] moved = next.computeIfAbsent(moment.plus(1, shift), _ -> new double[4]);
            double[] stayed = next.computeIfAbsent(moment, _ -> new double[4]);
            for (int part = 0; part < 2; part++) {
                moved[part] += kept2 * state[part];
                stayed[2 + part] += kept1 * state[2 + part];
            }
        });
        List.copyOf(next.keySet()).forEach(moment -> next.putIfAbsent(Moment.ZERO.plus(-1, moment), EMPTY));
        states = next;
    }

    /** Tips the states about an axis in the transverse plane, and drops the faint ones. */
    private void tip(double flip, double axis) {
        double c = Math.cos(axis);
        double s = Math.sin(axis);
        double cos = Math.cos(flip);
        double sin = Math.sin(flip);
        double faintest = FAINTEST * Math.max(1, Math.pow((double) states.size() / MOST_STATES, 8));
        Map<Moment, double[]> next = new LinkedHashMap<>();
        states.forEach((moment, state) -> {
            double[] mirror = states.getOrDefault(Moment.ZERO.plus(-1, moment), EMPTY);
            // The part of the magnetisation across the axis, as in OrderKernels.
            double yRe = (c * (state[1] + mirror[1]) - s * (state[0] + mirror[0])) / 2;
            double yIm = (c * (mirror[0] - state[0]) + s * (mirror[1] - state[1])) / 2;
            double re = (cos - 1) * yRe + sin * state[2];
            double im = (cos - 1) * yIm + sin * state[3];
            double[] tipped = {
                state[0] - c * im - s * re,
                state[1] + c * re - s * im,
                cos * state[2] - sin * yRe,
                cos * state[3] - sin * yIm
            };
            if (Math.abs(tipped[0]) + Math.abs(tipped[1]) + Math.abs(tipped[2]) + Math.abs(tipped[3]) > faintest) {
                next.put(moment, tipped);
            }
        });
        states = next;
    }
}

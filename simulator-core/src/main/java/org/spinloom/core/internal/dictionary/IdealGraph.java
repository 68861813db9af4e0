package org.spinloom.core.internal.dictionary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.cpu.OrderKernels;
import org.spinloom.core.internal.cpu.PhaseKernels;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Phasor;

/**
 * Computes a dictionary by an extended phase graph with ideal pulses. Tissues go in groups of like T2, and each group keeps as many
 * orders as its probes need for the tolerance.
 */
public final class IdealGraph {
    private static final int TISSUES = OrderKernels.TISSUES;
    private static final int GROUP = 64 * TISSUES;
    private static final int FIRST_ORDERS = 8;

    private final DictionaryJob job;
    private final List<IdealTrain.Step> steps;

    /** For each step, the highest order that is filled by then and can still come back to an echo. */
    private final int[] useful;

    private final int travel;
    private final float[][] turns;
    private final float[][] flips;

    /** For each echo, the factor that takes F from the frame of the last pulse to the receiver's. */
    private final List<Phasor> receivers = new ArrayList<>();

    private IdealGraph(
            DictionaryJob job, List<IdealTrain.Step> steps, double[] flipRadians, double[] axisTurns, double hz) {
        this.job = job;
        this.steps = steps;
        useful = new int[steps.size()];
        turns = new float[steps.size()][];
        flips = new float[steps.size()][];
        travel = steps.stream().mapToInt(step -> Math.abs(step.orders())).sum();
        int farthestEcho = steps.stream()
                .flatMap(step -> step.readings().stream())
                .mapToInt(reading -> Math.abs(reading.orders()))
                .max()
                .orElse(0);
        for (int i = 0, passed = 0; i < steps.size(); i++) {
            IdealTrain.Step step = steps.get(i);
            passed += Math.abs(step.orders());
            useful[i] = Math.min(passed, travel - passed + farthestEcho);
            double frame = i == 0 ? 0 : axisTurns[i - 1];
            turns[i] = cosAndSin(2 * Math.PI * (frame - axisTurns[i] - hz * step.seconds()));
            flips[i] = cosAndSin(flipRadians[i]);
            for (IdealTrain.Reading reading : step.readings()) {
                receivers.add(new Phasor());
                receivers.getLast().set(frame + reading.turns() - hz * reading.seconds());
            }
        }
    }

    private static float[] cosAndSin(double radians) {
        return new float[] {(float) StrictMath.cos(radians), (float) StrictMath.sin(radians)};
    }

    public static float[] solve(DictionaryJob job, Monitor monitor) {
        float[] values = job.newValues();
        IdealTrain train = new IdealTrain(job);
        ReturningEchoes.check(job, train, monitor);
        double[] axisTurns = train.axisTurns();
        int[] byT2 = IntStream.range(0, job.tissues())
                .boxed()
                .sorted(Comparator.comparingDouble(tissue -> -job.t2()[tissue]))
                .mapToInt(Integer::intValue)
                .toArray();
        int groups = Math.ceilDiv(byT2.length, GROUP);
        int offsets = job.offResonanceHz().length;
        for (int b1 = 0; b1 < job.b1().length; b1++) {
            double[] flipRadians = train.flipRadians(job.b1()[b1]);
            int b1Index = b1;
            Parallel.run(offsets * groups, job.threads(), monitor, () -> task -> {
                int first = task % groups * GROUP;
                new IdealGraph(job, train.steps, flipRadians, axisTurns, job.offResonanceHz()[task / groups])
                        .solveGroup(
                                Arrays.copyOfRange(byT2, first, Math.min(byT2.length, first + GROUP)),
                                values,
                                job.at(b1Index, task / groups, 0),
                                monitor);
                monitor.advance(1.0 / job.b1().length / offsets / groups);
            });
        }
        return values;
    }

    private void solveGroup(int[] tissues, float[] values, int at, Monitor monitor) {
        int[] probes = IntStream.range(0, TISSUES)
                .map(i -> tissues[i * tissues.length / TISSUES])
                .toArray();
        probes[TISSUES - 1] = IntStream.of(tissues)
                .boxed()
                .max(Comparator.comparingDouble(tissue -> job.t1()[tissue]))
                .orElseThrow();
        int most = IntStream.of(useful).max().orElseThrow();
        int stride =
                steps.stream().mapToInt(step -> Math.abs(step.orders())).max().orElseThrow();
        int orders = Math.min(FIRST_ORDERS, most);
        for (float[] coarse = trial(probes, orders); orders < most; ) {
            // A long spoiler leaves the orders between its multiples empty.
            int more = Math.min(most, orders + Math.max(orders / 2, 2 * stride));
            float[] finer = trial(probes, more);
            double error = DictionaryJob.worstError(coarse, finer, TISSUES);
            if (error <= job.tolerance() / 2) {
                monitor.estimateError(error);
                break;
            }
            coarse = finer;
            orders = more;
        }
        States states = new States(orders);
        for (int first = 0; first < tissues.length; first += TISSUES) {
            int[] some = Arrays.copyOfRange(tissues, first, Math.min(tissues.length, first + TISSUES));
            states.run(
                    some,
                    values,
                    IntStream.of(some)
                            .map(tissue -> at + 2 * receivers.size() * tissue)
                            .toArray());
            monitor.poll();
        }
    }

    private float[] trial(int[] tissues, int orders) {
        float[] values = new float[2 * receivers.size() * TISSUES];
        new States(orders)
                .run(
                        tissues,
                        values,
                        IntStream.range(0, TISSUES)
                                .map(lane -> 2 * receivers.size() * lane)
                                .toArray());
        return values;
    }

    /** The states of a few tissues. Dephasing moves the place of order 0, and not the states. */
    private final class States {
        private final int orders;
        private final float[][] f;
        private final float[][] z;
        private final float[][] rates = new float[2][TISSUES];
        private final float[][] kept = new float[2][TISSUES];
        private final float[] ones = new float[TISSUES];
        private int origin;

        States(int orders) {
            this.orders = orders;
            f = new float[2][(2 * (travel + orders) + 1) * TISSUES];
            z = new float[2][(orders + 1) * TISSUES];
            Arrays.fill(ones, 1);
        }

        /** Writes each tissue's echoes from its place on. */
        void run(int[] tissues, float[] values, int[] places) {
            for (int lane = 0; lane < tissues.length; lane++) {
                rates[0][lane] = (float) (1 / job.t1()[tissues[lane]]);
                rates[1][lane] = (float) (1 / job.t2()[tissues[lane]]);
            }
            Stream.of(z).forEach(part -> Arrays.fill(part, 0));
            Arrays.fill(z[0], 0, TISSUES, 1);
            origin = travel + orders;
            clear(-orders, orders);
            for (int i = 0, echo = 0; i < steps.size(); i++) {
                IdealTrain.Step step = steps.get(i);
                for (IdealTrain.Reading reading : step.readings()) {
                    read(reading, echo++, values, places);
                }
                origin -= step.orders();
                // These orders have come into range.
                clear(
                        step.orders() > 0 ? -orders : Math.max(-orders, orders + step.orders() + 1),
                        step.orders() > 0 ? Math.min(orders, step.orders() - orders - 1) : orders);
                if (step.destroys()) {
                    clear(-orders, orders);
                }
                for (int rate = 0; rate < 2; rate++) {
                    PhaseKernels.decay(TISSUES, kept[rate], ones, rates[rate], (float) step.seconds());
                }
                OrderKernels.step(Math.min(orders, useful[i]), f, origin, z, kept, turns[i], flips[i]);
            }
        }

        private void clear(int lowest, int highest) {
            Arrays.fill(f[0], (origin + lowest) * TISSUES, (origin + highest + 1) * TISSUES, 0);
            Arrays.fill(f[1], (origin + lowest) * TISSUES, (origin + highest + 1) * TISSUES, 0);
        }

        private void read(IdealTrain.Reading reading, int echo, float[] values, int[] places) {
            PhaseKernels.decay(TISSUES, kept[1], ones, rates[1], (float) reading.seconds());
            Phasor receiver = receivers.get(echo);
            for (int lane = 0; lane < places.length && Math.abs(reading.orders()) <= orders; lane++) {
                int at = (origin - reading.orders()) * TISSUES + lane;
                values[places[lane] + 2 * echo] = (float) (kept[1][lane] * receiver.re(f[0][at], f[1][at]));
                values[places[lane] + 2 * echo + 1] = (float) (kept[1][lane] * receiver.im(f[0][at], f[1][at]));
            }
        }
    }
}

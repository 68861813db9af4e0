package org.spinloom.core.internal.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.backend.SignalFrame;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.History;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.sequences.Block;

/** Takes every spin through every small step in float64. It does not use the compiler, so that it can judge it. */
public final class ReferenceBackend implements Backend {

    private static final int MAX_GROUPS = 1024;

    @Override
    public Provenance provenance() {
        return new Provenance("reference", System.getProperty("os.arch"), "Java " + Runtime.version(), "float64");
    }

    /** Returns the relative error that the steps are sized for. */
    public static double aim(Job job) {
        return job.tolerance() / 10;
    }

    /** Returns a number of spins such that cutting the phantom at its multiples changes no bit of the sum. */
    public static int grain(Job job) {
        return Math.max(16, Math.ceilDiv(job.spins().count(), MAX_GROUPS));
    }

    public static SignalSum.Form sumForm(Job job) {
        return sumForm(job, IntStream.range(0, job.spins().count()));
    }

    private static SignalSum.Form sumForm(Job job, IntStream some) {
        Spins spins = job.spins();
        double bound = 0;
        for (int spin : some.toArray()) {
            PoolSystem pools = spins.pools().of(spin);
            bound += pools == null
                    ? 0
                    : spins.boundOfPools(pools, spin, job.sequence().durationSeconds());
            // d|M|²/dt is at most ρ²/(2·T1).
            bound += spins.density(spin) * (1 + Math.sqrt(job.sequence().durationSeconds() * spins.mostR1(spin) / 2));
            for (int axis = 0; axis < 3; axis++) {
                bound += Math.abs(spins.initial(axis, spin));
            }
        }
        return new SignalSum.Form(job.coils() * job.sequence().adcSamples(), job.receiveBound() * bound, true);
    }

    /** Adds the signal of some spins, which start at a multiple of the {@link #grain}, to a sum. */
    public static void execute(Job job, Batch batch, SignalSum sum, Monitor monitor) {
        int[] spins = IntStream.range(batch.from(), batch.to()).toArray();
        play(job, new Run(job, spins, grain(job), batch.threads(), sum, monitor), batch.share(), monitor);
    }

    /** Returns the signal of a few spins, with one array for each coil. It records no states, and reports no progress. */
    public static double[][] signalOf(Job job, int[] spins, Monitor monitor) {
        Job unrecorded = job.withHistory(History.none());
        SignalFrame frame = new SignalFrame(
                sumForm(job, IntStream.of(spins)), 1, new float[job.sequence().adcSamples()]);
        SignalSum sum = frame.form.empty();
        int groupSize = Math.ceilDiv(spins.length, 4);
        play(unrecorded, new Run(unrecorded, spins, groupSize, job.threads(), sum, monitor), 0, monitor);
        double[][] signal = new double[job.coils()][2 * job.sequence().adcSamples()];
        frame.addTo(signal, sum);
        return signal;
    }

    private static void play(Job job, Run run, double share, Monitor monitor) {
        Timeline timeline = new Timeline(job);
        int blocks = job.sequence().blocks().size();
        for (int block = 0; block < blocks; block++) {
            timeline.play(block, run::queue);
            monitor.advance(share / blocks);
        }
        run.solveQueued();
    }

    /** The spins' state. Steps are solved a few hundred at a time, by groups of spins that do not depend on threads. */
    private static final class Run {
        private static final int STEPS_AT_ONCE = 512;

        private final Job job;
        private final Monitor monitor;
        private final double strictness;
        private final int groupSize;
        private final double[][] magnetisation;
        private final double[][] walked;
        private final int[] spins;
        private final int threads;
        private final SignalSum total;
        private final List<Event> steps = new ArrayList<>();
        private int samplesDone;

        Run(Job job, int[] spins, int groupSize, int threads, SignalSum total, Monitor monitor) {
            this.spins = spins;
            this.groupSize = groupSize;
            this.threads = threads;
            this.total = total;
            this.job = job;
            this.monitor = monitor;
            int count = spins.length;

            magnetisation = new double[3 * job.spins().pools().most()][count];
            for (int spin = 0; spin < count; spin++) {
                for (int row = 0; row < magnetisation.length; row++) {
                    magnetisation[row][spin] = job.spins().initial(row, spins[spin]);
                }
            }
            walked = new double[job.walk() == null ? 0 : 3][count];
            double longestPulse = 0;
            for (Block block : job.sequence().blocks()) {
                longestPulse = Math.max(
                        longestPulse,
                        block.rf().map(rf -> rf.shape().durationSeconds()).orElse(0.0));
            }
            // Relaxation makes spins forget old errors, so not all pulses of a long train count.
            strictness = longestPulse * Math.min(job.sequence().rfPulses(), 5000) / 120 / (aim(job) / 20);
        }

        void queue(Event step) {
            monitor.poll();
            steps.add(step);
            if (steps.size() == STEPS_AT_ONCE) {
                solveQueued();
            }
        }

        void solveQueued() {
            int samples = (int) steps.stream().filter(Event::sampled).count();
            int coils = job.coils();
            int count = spins.length;
            double[][] sums = new double[Math.ceilDiv(count, groupSize)][2 * samples * coils];
            Parallel.run(sums.length, threads, monitor, () -> group -> {
                int end = (int) Math.min(count, (group + 1L) * groupSize);
                for (int spin = group * groupSize; spin < end; spin++) {
                    monitor.poll();
                    solve(spin, sums[group]);
                }
            });
            for (double[] sum : sums) {
                for (int i = 0; i < sum.length; i++) {
                    total.add(
                            2 * (i / 2 % coils * job.sequence().adcSamples() + samplesDone + i / 2 / coils) + i % 2,
                            sum[i]);
                }
            }
            samplesDone += samples;
            steps.clear();
        }

        private void solve(int index, double[] sum) {
            if (job.spins().density(spins[index]) == 0) {
                return;
            }
            Spin spin = new Spin(job, spins[index], strictness);
            for (int axis = 0; axis < walked.length; axis++) {
                spin.walked[axis] = walked[axis][index];
            }
            spin.state.load(magnetisation, index);
            int next = 0;
            for (Event event : steps) {
                spin.advance(event);
                if (event.sampled()) {
                    spin.addSample(event.step().end, sum, next);
                    next += 2 * job.coils();
                }
                if (event.instant() >= 0) {
                    spin.state.store(job.history().values(event.instant()), spins[index]);
                }
            }
            spin.state.store(magnetisation, index);
            for (int axis = 0; axis < walked.length; axis++) {
                walked[axis][index] = spin.walked[axis];
            }
        }
    }
}

package org.spinloom.core.internal.reference;

import java.util.ArrayList;
import java.util.List;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.sequences.Block;

/** Takes every spin through every small step in float64. It does not use the compiler, so that it can judge it. */
public final class ReferenceBackend implements Backend {

    @Override
    public Outcome run(Job job, Monitor monitor) {
        Run run = new Run(job, monitor);
        Timeline timeline = new Timeline(job);
        int blocks = job.sequence().blocks().size();
        for (int block = 0; block < blocks; block++) {
            timeline.play(block, run::queue);
            monitor.advance(1.0 / blocks);
        }
        run.solveQueued();
        Provenance provenance =
                new Provenance("reference", System.getProperty("os.arch"), "Java " + Runtime.version(), "float64");
        return new Outcome(run.signal, List.of(provenance));
    }

    /** The spins' state. Steps are solved a few hundred at a time, by groups of spins that do not depend on threads. */
    private static final class Run {
        private static final int STEPS_AT_ONCE = 512;
        private static final int MAX_GROUPS = 1024;

        private final Job job;
        private final Monitor monitor;
        private final double strictness;
        private final int groupSize;
        private final double[][] magnetisation;
        private final double[][] walked;
        private final double[][] signal;
        private final List<Step> steps = new ArrayList<>();
        private int samplesDone;

        Run(Job job, Monitor monitor) {
            this.job = job;
            this.monitor = monitor;
            int count = job.spins().count();
            groupSize = Math.max(16, Math.ceilDiv(count, MAX_GROUPS));
            magnetisation = new double[3][count];
            for (int spin = 0; spin < count; spin++) {
                for (int axis = 0; axis < 3; axis++) {
                    magnetisation[axis][spin] = job.spins().initial(axis, spin);
                }
            }
            walked = new double[job.walk() == null ? 0 : 3][count];
            signal = new double[job.coils()][2 * job.sequence().adcSamples()];
            double longestPulse = 0;
            for (Block block : job.sequence().blocks()) {
                longestPulse = Math.max(
                        longestPulse,
                        block.rf().map(rf -> rf.shape().durationSeconds()).orElse(0.0));
            }
            // Relaxation makes spins forget old errors, so not all pulses of a long train count.
            strictness = longestPulse * Math.min(job.sequence().rfPulses(), 5000) / 120 / (job.tolerance() / 20);
        }

        void queue(Step step) {
            monitor.poll();
            steps.add(step);
            if (steps.size() == STEPS_AT_ONCE) {
                solveQueued();
            }
        }

        void solveQueued() {
            int samples = (int) steps.stream().filter(Step::sampled).count();
            double[][] sums = new double[Math.ceilDiv(job.spins().count(), groupSize)][2 * samples * signal.length];
            Parallel.run(sums.length, job.threads(), monitor, () -> group -> {
                int end = (int) Math.min(job.spins().count(), (group + 1L) * groupSize);
                for (int spin = group * groupSize; spin < end; spin++) {
                    monitor.poll();
                    solve(spin, sums[group]);
                }
            });
            for (double[] sum : sums) {
                for (int i = 0; i < sum.length; i++) {
                    signal[i / 2 % signal.length][2 * (samplesDone + i / 2 / signal.length) + i % 2] += sum[i];
                }
            }
            samplesDone += samples;
            steps.clear();
        }

        private void solve(int index, double[] sum) {
            if (job.spins().density(index) == 0) {
                return;
            }
            Spin spin = new Spin(job, index, strictness);
            for (int axis = 0; axis < walked.length; axis++) {
                spin.walked[axis] = walked[axis][index];
            }
            spin.mx = magnetisation[0][index];
            spin.my = magnetisation[1][index];
            spin.mz = magnetisation[2][index];
            int next = 0;
            for (Step step : steps) {
                spin.advance(step);
                if (step.sampled()) {
                    spin.addSample(step.end(), sum, next);
                    next += 2 * signal.length;
                }
                if (step.instant() >= 0) {
                    keep(spin, job.history().values(step.instant()), index);
                }
            }
            keep(spin, magnetisation, index);
            for (int axis = 0; axis < walked.length; axis++) {
                walked[axis][index] = spin.walked[axis];
            }
        }

        private static void keep(Spin spin, double[][] m, int index) {
            m[0][index] = spin.mx;
            m[1][index] = spin.my;
            m[2][index] = spin.mz;
        }
    }
}

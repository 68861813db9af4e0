package org.spinloom.core.internal.model;

import java.util.ArrayList;
import java.util.List;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Readout;
import org.spinloom.sequences.Sequence;

/** What a run keeps of its spins: their state at some times or at some samples, and perhaps at the end. Immutable. */
public final class Recording {
    public static final Recording NOTHING = new Recording(new double[0], new int[0], false);

    private final double[] seconds;
    private final int[] samples;
    private final boolean keepsEnd;

    private Recording(double[] seconds, int[] samples, boolean keepsEnd) {
        this.seconds = seconds;
        this.samples = samples;
        this.keepsEnd = keepsEnd;
    }

    private static void requireNot(boolean otherKind) {
        if (otherKind) {
            throw new IllegalArgumentException("a run records either at times or at samples, not both");
        }
    }

    public Recording atTimes(Sequence sequence, double[] times) {
        requireNot(samples.length > 0);
        for (int i = 0; i < times.length; i++) {
            if (!(times[i] >= (i == 0 ? 0 : times[i - 1]) && times[i] <= sequence.durationSeconds() + 1e-9)) {
                throw new IllegalArgumentException("times must not decrease, and must lie within the sequence's "
                        + sequence.durationSeconds() + " s, but one is " + times[i] + " s");
            }
        }
        return new Recording(times.clone(), new int[0], keepsEnd);
    }

    public Recording atSamples(Sequence sequence, int[] indices) {
        requireNot(seconds.length > 0);
        for (int i = 0; i < indices.length; i++) {
            if (indices[i] < (i == 0 ? 0 : indices[i - 1]) || indices[i] >= sequence.adcSamples()) {
                throw new IllegalArgumentException("sample indices must not decrease, and must be below the sequence's "
                        + sequence.adcSamples() + ", but one is " + indices[i]);
            }
        }
        return new Recording(new double[0], indices.clone(), keepsEnd);
    }

    public Recording withEnd() {
        return new Recording(seconds, samples, true);
    }

    public boolean keepsEnd() {
        return keepsEnd;
    }

    public History prepare(Sequence sequence, int spins, int pools) {
        List<History.Instant> instants = new ArrayList<>();
        List<Block> blocks = sequence.blocks();
        if (blocks.isEmpty() && (keepsEnd || seconds.length > 0)) {
            throw new IllegalArgumentException("a sequence without blocks has no instant to record");
        }
        int block = 0;
        for (double time : seconds) {
            while (block + 1 < blocks.size() && sequence.startSeconds(block + 1) < time) {
                block++;
            }
            instants.add(new History.Instant(
                    block,
                    Math.min(
                            time - sequence.startSeconds(block),
                            blocks.get(block).durationSeconds())));
        }
        eachSample(
                sequence,
                (_, readout, j) -> instants.add(
                        new History.Instant(readout.block(), readout.adc().sampleSeconds(j))));
        if (keepsEnd) {
            instants.add(new History.Instant(blocks.size() - 1, blocks.getLast().durationSeconds()));
        }
        return new History(instants, spins, pools);
    }

    /** Gives the receiver's phase to the states that a back end has recorded at samples. */
    public void demodulate(Job job) {
        History history = job.history();

        Phasor phasor = new Phasor();
        eachSample(job.sequence(), (index, readout, j) -> {
            phasor.set(readout.adc().phaseRadians(j, job.larmorHz()) / (2 * Math.PI));
            double[][] m = history.values(index);
            for (int x = 0; x < m.length; x += 3) {
                for (int spin = 0; spin < m[x].length; spin++) {
                    double re = m[x][spin];
                    m[x][spin] = phasor.re(re, m[x + 1][spin]);
                    m[x + 1][spin] = phasor.im(re, m[x + 1][spin]);
                }
            }
        });
    }

    private interface SampleVisitor {
        void visit(int index, Readout readout, int sampleWithin);
    }

    private void eachSample(Sequence sequence, SampleVisitor visitor) {
        int next = 0;
        for (Readout readout : samples.length == 0 ? List.<Readout>of() : sequence.readouts()) {
            for (;
                    next < samples.length
                            && samples[next]
                                    < readout.firstSample() + readout.adc().samples();
                    next++) {
                visitor.visit(next, readout, samples[next] - readout.firstSample());
            }
        }
    }
}

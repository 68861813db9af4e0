package org.spinloom.core.internal.dictionary;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.Job;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Readout;
import org.spinloom.sequences.Sequence;

/** What a dictionary is asked to compute. Its values run through B1, off-resonance, tissue and readout, and last the two parts of each. */
@SuppressWarnings("ArrayRecordComponent") // Jobs are never compared, and nothing changes their arrays.
public record DictionaryJob(
        Sequence sequence,
        double larmorHz,
        double[] t1,
        double[] t2,
        double[] b1,
        double[] offResonanceHz,
        double tolerance,
        int threads) {
    /** The sample of a readout that lies nearest to the centre of k-space, with its time in the block and the receiver's phase. */
    record Echo(int block, double seconds, double turns) {}

    int tissues() {
        return t1.length;
    }

    int readouts() {
        return sequence.readouts().size();
    }

    /** Returns where the values of a tissue start. */
    int at(int b1Index, int offResonanceIndex, int tissue) {
        return 2 * readouts() * ((b1Index * offResonanceHz.length + offResonanceIndex) * tissues() + tissue);
    }

    float[] newValues() {
        double count = 2.0 * readouts() * b1.length * offResonanceHz.length * tissues();
        if (count > Integer.MAX_VALUE - 8
                || 4 * count > 0.9 * (double) Runtime.getRuntime().maxMemory()) {
            throw new IllegalArgumentException("the dictionary would take " + Math.round(4 * count / 1e6)
                    + " MB, which is more than one array holds (8,589 MB) or Java may use (-Xmx); compute it in parts");
        }
        return new float[(int) count];
    }

    /** Of samples that are equally near, as with no gradient, the first is taken. */
    List<Echo> echoes() {
        KSpace space = KSpace.of(sequence, larmorHz);
        List<Echo> echoes = new ArrayList<>();
        for (Readout readout : sequence.readouts()) {
            int nearest = 0;
            double least = Double.POSITIVE_INFINITY;
            for (int j = 0; j < readout.adc().samples(); j++) {
                int sample = readout.firstSample() + j;
                double k = Math.hypot(space.perMetre(Axis.X, sample), space.perMetre(Axis.Y, sample));
                if (k < least - 1e-6) {
                    nearest = j;
                    least = k;
                }
            }
            echoes.add(new Echo(
                    readout.block(),
                    readout.adc().sampleSeconds(nearest),
                    readout.adc().phaseRadians(nearest, larmorHz) / (2 * Math.PI)));
        }
        return echoes;
    }

    /** Returns this job for a few tissues, among them those with the longest and the shortest T2, at the ends and the middle of both axes. */
    DictionaryJob probes() {
        Comparator<Integer> byT2 = Comparator.comparingDouble(tissue -> t2[tissue]);
        List<Integer> all = IntStream.range(0, tissues()).boxed().toList();
        int[] few = IntStream.concat(
                        IntStream.of(Collections.max(all, byT2), Collections.min(all, byT2)),
                        IntStream.of(CounterRandom.scattered(tissues(), 6, 0)))
                .distinct()
                .toArray();
        return new DictionaryJob(
                sequence,
                larmorHz,
                IntStream.of(few).mapToDouble(tissue -> t1[tissue]).toArray(),
                IntStream.of(few).mapToDouble(tissue -> t2[tissue]).toArray(),
                endsAndMiddle(b1),
                endsAndMiddle(offResonanceHz),
                tolerance,
                threads);
    }

    private static double[] endsAndMiddle(double[] axis) {
        double[] sorted = DoubleStream.of(axis).sorted().toArray();
        return DoubleStream.of(sorted[0], sorted[axis.length / 2], sorted[axis.length - 1])
                .distinct()
                .toArray();
    }

    /** Returns the largest relative difference between the same entries of two lists. */
    static double worstError(float[] seen, float[] exact, int entries) {
        double worst = 0;
        for (int entry = 0, each = seen.length / entries; entry < entries; entry++) {
            double error = 0;
            double norm = 0;
            for (int i = entry * each; i < (entry + 1) * each; i++) {
                error += ((double) seen[i] - exact[i]) * ((double) seen[i] - exact[i]);
                norm += (double) exact[i] * exact[i];
            }
            worst = Math.max(worst, Math.sqrt(error / Math.max(norm, Job.SIGNAL_FLOOR * Job.SIGNAL_FLOOR * each / 2)));
        }
        return worst;
    }
}

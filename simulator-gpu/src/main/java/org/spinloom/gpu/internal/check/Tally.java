package org.spinloom.gpu.internal.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.spinloom.gpu.determinism.Verdict;
import org.spinloom.gpu.internal.host.Session;
import org.spinloom.gpu.internal.worker.Work;

/** Sorts the outputs of a kernel's runs by configuration and by their bits, and draws the verdict. */
final class Tally {
    /** Beyond this many different outputs of one configuration, further ones are only counted. */
    private static final int MAX_VARIANTS = 8;

    private record Configuration(Trial trial, int groupSize) {}

    private static final class Variant {
        private final float[] out;
        private final Session.Build build;
        private final Work work;
        private final BitSet runs = new BitSet();

        Variant(float[] out, Session.Build build, Work work) {
            this.out = out;
            this.build = build;
            this.work = work;
        }
    }

    private final Map<Configuration, List<Variant>> seen = new LinkedHashMap<>();
    private final BitSet deviating = new BitSet();

    void add(int run, Trial trial, int groupSize, Session.Build build, Work work, float[] out) {
        List<Variant> variants = seen.computeIfAbsent(new Configuration(trial, groupSize), _ -> new ArrayList<>());
        Variant same = variants.stream()
                .filter(variant -> Arrays.equals(variant.out, out))
                .findFirst()
                .orElse(null);
        if (same == null && variants.size() < MAX_VARIANTS) {
            same = new Variant(out, build, work);
            variants.add(same);
        }
        (same == null ? deviating : same.runs).set(run);
    }

    /** Returns the fault that the outputs show, if any, and else the verdict given. */
    Finding conclude(Verdict otherwise, int runs, int builds, String log) {
        Finding.Evidence unsteady = null;
        Finding.Evidence wrong = null;
        // Trials run from the largest down, so the evidence that stays is from the smallest.
        for (Map.Entry<Configuration, List<Variant>> entry : seen.entrySet()) {
            Trial trial = entry.getKey().trial;
            List<Variant> variants = new ArrayList<>(entry.getValue());
            variants.sort(Comparator.comparing((Variant variant) -> trial.firstWrong(variant.out) >= 0)
                    .thenComparingInt(variant -> -variant.runs.cardinality()));
            Variant usual = variants.removeFirst();
            for (Variant other : variants) {
                deviating.or(other.runs);
                int index = trial.firstWrong(other.out);
                unsteady = evidence(entry.getKey(), other, index >= 0 ? index : Arrays.mismatch(usual.out, other.out));
            }
            if (trial.firstWrong(usual.out) >= 0) {
                wrong = evidence(entry.getKey(), usual, trial.firstWrong(usual.out));
            }
        }
        Verdict verdict = unsteady != null ? Verdict.NONDETERMINISTIC : wrong != null ? Verdict.WRONG : otherwise;
        return new Finding(verdict, runs, builds, deviating.cardinality(), unsteady != null ? unsteady : wrong, log);
    }

    private static Finding.Evidence evidence(Configuration configuration, Variant variant, int index) {
        float value = index < variant.out.length ? variant.out[index] : Float.NaN;
        return new Finding.Evidence(
                variant.build, variant.work, configuration.trial, configuration.groupSize, index, value);
    }
}

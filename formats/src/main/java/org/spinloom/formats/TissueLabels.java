package org.spinloom.formats;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;

/** The tissues of a phantom: by its own labels, or else by its distinct pairs of T1 and T2, if those are few. */
final class TissueLabels {
    private static final int MOST_UNLABELLED = 32;

    /** Each label's name, which may be "". */
    final SortedMap<Integer, String> names = new TreeMap<>();

    private final Map<Integer, int[]> members = new HashMap<>();

    private record Times(double t1, double t2) {}

    TissueLabels(Phantom phantom) {
        IntFunction<Times> times = spin ->
                new Times(phantom.get(SpinProperty.T1_SECONDS, spin), phantom.get(SpinProperty.T2_SECONDS, spin));
        int[] spins = IntStream.range(0, phantom.spins())
                .filter(spin -> phantom.get(SpinProperty.DENSITY, spin) > 0)
                .toArray();
        boolean own = phantom.label(0).isPresent();
        List<Times> kinds = own
                ? List.of()
                : IntStream.of(spins)
                        .mapToObj(times)
                        .distinct()
                        .limit(MOST_UNLABELLED + 1)
                        .sorted(Comparator.comparingDouble(Times::t1).thenComparingDouble(Times::t2))
                        .toList();
        if (kinds.size() > MOST_UNLABELLED) {
            return;
        }
        Map<Integer, IntStream.Builder> found = new HashMap<>();
        for (int spin : spins) {
            found.computeIfAbsent(
                            own ? phantom.label(spin).orElseThrow() : 1 + kinds.indexOf(times.apply(spin)),
                            _ -> IntStream.builder())
                    .add(spin);
        }
        found.forEach((label, some) -> {
            members.put(label, some.build().toArray());
            names.put(
                    label,
                    own
                            ? phantom.labelNames().getOrDefault(label, "")
                            : "T1 " + kinds.get(label - 1).t1 + " s, T2 " + kinds.get(label - 1).t2 + " s");
        });
    }

    int[] spinsOf(int label) {
        int[] spins = members.get(label);
        if (spins == null) {
            throw new IllegalArgumentException(
                    "there is no tissue with the label " + label + "; there are " + names.keySet());
        }
        return spins;
    }
}

package org.spinloom.core.internal.phantom;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;

/** Numbers the tissues of all ready-made phantoms. Users store these numbers, so they must stay. */
final class BuiltInLabels {
    private static final Map<List<Double>, Integer> LABELS = new HashMap<>();
    private static final Map<Integer, String> NAMES = new HashMap<>();

    static {
        add(1, "fluid", Anatomies.FLUID);
        add(2, "grey matter", Anatomies.GREY_MATTER);
        add(3, "white matter", Anatomies.WHITE_MATTER);
        add(4, "deep grey matter", Anatomies.DEEP_GREY_MATTER);
        add(5, "lesion", Anatomies.LESION);
        add(6, "fat", Anatomies.FAT);
        add(7, "muscle", Anatomies.MUSCLE);
        add(8, "blood", Anatomies.BLOOD);
        IntStream.rangeClosed(1, 9).forEach(tube -> add(10 + tube, "tube " + tube, Anatomies.TUBES.get(tube - 1)));
        IntStream.rangeClosed(1, 10)
                .forEach(tenths -> add(20 + tenths, "density " + tenths / 10.0, Anatomies.TENTHS.get(tenths)));
    }

    private BuiltInLabels() {}

    private static void add(int label, String name, Tissue tissue) {
        LABELS.put(key(tissue), label);
        NAMES.put(label, name);
    }

    /** These stay the same when a tissue gets pools. */
    private static List<Double> key(Tissue tissue) {
        return List.of(
                tissue.get(SpinProperty.DENSITY),
                tissue.get(SpinProperty.T1_SECONDS),
                tissue.get(SpinProperty.T2_SECONDS));
    }

    static int of(@Nullable Tissue tissue) {
        return tissue == null ? 0 : LABELS.getOrDefault(key(tissue), 0);
    }

    static Map<Integer, String> names() {
        return Map.copyOf(NAMES);
    }
}

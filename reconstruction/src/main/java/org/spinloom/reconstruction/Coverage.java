package org.spinloom.reconstruction;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spinloom.formats.internal.raw.Acquisition;
import org.spinloom.formats.internal.raw.Counter;
import org.spinloom.formats.internal.raw.Encoding;

/** Judges the readouts of one Cartesian image by the lines that they hold. */
final class Coverage {
    private static final List<Counter> PLACE = List.of(Counter.LINE, Counter.PARTITION);

    private Coverage() {}

    static boolean hasLines(Encoding encoding) {
        return List.of("cartesian", "epi").contains(encoding.trajectory);
    }

    /** Calibration lines may have another contrast, so they count only where the image has no line of its own. */
    static List<Acquisition> withoutSpareCalibration(List<Acquisition> readouts) {
        Set<List<Integer>> own = readouts.stream()
                .filter(each -> !calibratesOnly(each))
                .map(each -> each.get(PLACE))
                .collect(Collectors.toSet());
        return readouts.stream()
                .filter(each -> !calibratesOnly(each) || !own.contains(each.get(PLACE)))
                .toList();
    }

    private static boolean calibratesOnly(Acquisition each) {
        return each.has(Acquisition.CALIBRATION) && !each.has(Acquisition.CALIBRATION_AND_IMAGING);
    }

    /** Returns whether lines are missing between others, or more are missing than partial Fourier leaves out. */
    static boolean isUndersampled(Encoding encoding, List<Acquisition> readouts) {
        long lines = readouts.stream().map(each -> each.get(PLACE)).distinct().count();
        return hasLines(encoding)
                && ((double) lines < 0.505 * encoding.encodedMatrix[1] * encoding.encodedMatrix[2] + 0.5
                        || hasGap(encoding, readouts, 1, Counter.PARTITION)
                        || (encoding.encodedMatrix[2] > 1 && hasGap(encoding, readouts, 2, Counter.LINE)));
    }

    private static boolean hasGap(Encoding encoding, List<Acquisition> readouts, int axis, Counter across) {
        return readouts.stream().collect(Collectors.groupingBy(each -> each.get(across))).values().stream()
                .map(row -> row.stream()
                        .mapToDouble(
                                each -> encoding.k[axis][each.first + each.samples / 2] * encoding.encodedFov[axis])
                        .sorted()
                        .toArray())
                .anyMatch(k -> IntStream.range(1, k.length).anyMatch(i -> k[i] - k[i - 1] > 1.5));
    }
}

package org.spinloom.formats.internal.raw;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One readout of a scan. It is filled in while its scan is read or analysed, and not changed afterwards. */
public final class Acquisition {
    public static final int NOISE = 19;
    public static final int CALIBRATION = 20;
    public static final int CALIBRATION_AND_IMAGING = 21;
    public static final int REVERSED = 22;
    public static final int NAVIGATOR = 23;
    public static final int PHASE_CORRECTION = 24;
    public static final int LAST = 25;
    public static final int DUMMY = 27;
    public static final int USER_INTS = 8;

    /** Noise, navigators, phase correction, feedback, dummies, coil correction and phase stabilisation. */
    private static final long NOT_FOR_IMAGES = IntStream.of(
                    NOISE, NAVIGATOR, PHASE_CORRECTION, 26, DUMMY, 28, 29, 30, 31)
            .mapToLong(Acquisition::bit)
            .sum();

    public final int first;
    public final int samples;
    public final int[] userInts = new int[USER_INTS];

    /** The centre of the slice, in metres. */
    public final double[] position = new double[3];

    public long flags;
    public int centreSample;
    public int discardBefore;
    public int discardAfter;
    public double dwellSeconds;
    public double startSeconds;

    /** The time from the last trigger to the first sample, or 0 in a scan that was not gated. */
    public double sinceTriggerSeconds;

    private final Map<Counter, Integer> counters = new EnumMap<>(Counter.class);

    public Acquisition(int first, int samples) {
        this.first = first;
        this.samples = samples;
    }

    public static long bit(int flag) {
        return 1L << (flag - 1);
    }

    public boolean has(int flag) {
        return (flags & bit(flag)) != 0;
    }

    public void flag(int flag, boolean set) {
        flags |= set ? bit(flag) : 0;
    }

    public boolean isImaging() {
        return (flags & NOT_FOR_IMAGES) == 0;
    }

    public int get(Counter counter) {
        return counters.getOrDefault(counter, 0);
    }

    public void set(Counter counter, int value) {
        counters.put(counter, value);
    }

    public List<Integer> get(List<Counter> some) {
        Integer[] values = new Integer[some.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = get(some.get(i));
        }
        return Arrays.asList(values);
    }

    int middle() {
        return first + samples / 2;
    }

    int last() {
        return first + samples - 1;
    }
}

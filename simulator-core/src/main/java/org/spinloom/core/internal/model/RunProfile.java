package org.spinloom.core.internal.model;

import java.util.EnumMap;
import java.util.Map;

/** Adds up where one thread's time goes during a piece of work. The time of a stage leaves out that of the stages within it. */
public final class RunProfile {
    private static final ScopedValue<RunProfile> CURRENT = ScopedValue.newInstance();

    /** The parts of a run, in the order in which they are reported. */
    public enum Stage {
        READING("reading"),
        COMPILING("compiling"),
        PULSES("pulses"),
        READOUTS("readouts"),
        PRECESSION("precession and motion"),
        SOLVING("other work of the solver"),
        /** All that happens within it counts as its own. */
        AUDIT("audit of the error"),
        WRITING("image and writing"),
        OTHER("guards and the rest");

        public final String label;

        Stage(String label) {
            this.label = label;
        }
    }

    /** A piece of work. */
    public interface Work<T, X extends Exception> {
        T run() throws X;
    }

    private final Map<Stage, Double> seconds = new EnumMap<>(Stage.class);
    private Stage stage = Stage.OTHER;
    private long since = System.nanoTime();

    public <T, X extends Exception> T during(Work<T, X> work) throws X {
        return ScopedValue.where(CURRENT, this).call(work::run);
    }

    /** Returns whether the calling thread's stages are being told apart. */
    public static boolean isOn() {
        return CURRENT.isBound() && CURRENT.get().stage != Stage.AUDIT;
    }

    /** Does some work, which counts as a stage if the calling thread has a profile. */
    public static <T, X extends Exception> T in(Stage stage, Work<T, X> work) throws X {
        if (!isOn()) {
            return work.run();
        }
        RunProfile profile = CURRENT.get();
        Stage outer = profile.enter(stage);
        try {
            return work.run();
        } finally {
            profile.enter(outer);
        }
    }

    /** Shares the time since the present stage last began among others, in proportion to what worker threads spent on them. */
    public static void share(Map<Stage, Long> spent) {
        double all = spent.values().stream().mapToDouble(Long::doubleValue).sum();
        if (isOn() && all > 0) {
            RunProfile profile = CURRENT.get();
            double lap = profile.lap();
            spent.forEach((each, part) -> profile.seconds.merge(each, lap * (double) part / all, Double::sum));
        }
    }

    private double lap() {
        long start = since;
        since = System.nanoTime();
        return (since - start) / 1e9;
    }

    private Stage enter(Stage next) {
        Stage left = stage;
        seconds.merge(left, lap(), Double::sum);
        stage = next;
        return left;
    }

    /** Returns the seconds of each stage that there has been so far. */
    public Map<Stage, Double> seconds() {
        enter(stage);
        return new EnumMap<>(seconds);
    }
}

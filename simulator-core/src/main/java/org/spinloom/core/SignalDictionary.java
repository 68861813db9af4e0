package org.spinloom.core;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.dictionary.DictionaryJob;
import org.spinloom.core.internal.dictionary.IdealGraph;
import org.spinloom.core.internal.dictionary.ThroughSlice;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.run.Backends;
import org.spinloom.sequences.Sequence;

/**
 * The signals of many single tissues under one sequence, for matching in MR fingerprinting or for fitting. Immutable: each setter
 * returns a new dictionary.
 *
 * {@snippet :
 * SignalDictionary.Entries entries = SignalDictionary.of(sequence, t1Seconds, t2Seconds)
 *         .withB1(0.9, 1, 1.1)
 *         .throughSlice(0.01, 16)
 *         .run();
 * }
 *
 * <p>An entry has one complex value for each readout: Mx + i·My for a density of 1, as the receiver sees it at the sample that lies
 * nearest to kx = ky = 0. Unless a setter says otherwise, it is that of one spin at the isocentre. It runs on the back end {@code cpu}.
 */
public final class SignalDictionary {
    private static final double LONGEST_T2_SECONDS = 20;
    private static final double NO_DECAY_SECONDS = 1e6;

    private static final int MAX_POSITIONS = 100_000;

    /** How an entry is found. With ideal pulses there are no positions. */
    private record Model(double widthMetres, int positions) {}

    private final DictionaryJob job;
    private final Model model;

    private SignalDictionary(DictionaryJob job, Model model) {
        this.job = job;
        this.model = model;
    }

    /** Returns the dictionary of the tissues whose T1 and T2 stand at the same index of two arrays. A time may be infinite. */
    public static SignalDictionary of(Sequence sequence, double[] t1Seconds, double[] t2Seconds) {
        if (t1Seconds.length != t2Seconds.length) {
            throw new IllegalArgumentException(
                    "each tissue needs a T1 and a T2, but there are " + t1Seconds.length + " and " + t2Seconds.length);
        }
        if (sequence.adcSamples() == 0) {
            throw new IllegalArgumentException("the sequence has no readout, so a dictionary would be empty");
        }
        return new SignalDictionary(
                new DictionaryJob(
                        sequence,
                        MrScanner.standard().larmorHz(),
                        axis("T1", t1Seconds, value -> value >= 1e-9, "at least 1e-9 s"),
                        axis("T2", t2Seconds, value -> value >= 1e-9, "at least 1e-9 s"),
                        new double[] {1},
                        new double[] {0},
                        1e-4,
                        Runtime.getRuntime().availableProcessors()),
                new Model(0, 1));
    }

    private static double[] axis(String name, double[] values, DoublePredicate allowed, String rule) {
        if (values.length == 0) {
            throw new IllegalArgumentException("a dictionary needs at least one value of " + name);
        }
        DoubleStream.of(values).filter(allowed.negate()).findFirst().ifPresent(bad -> {
            throw new IllegalArgumentException("a dictionary's " + name + " must be " + rule + ", but one is " + bad);
        });
        return values.clone();
    }

    private SignalDictionary with(
            double larmorHz, double[] b1, double[] offResonanceHz, double tolerance, int threads) {
        return new SignalDictionary(
                new DictionaryJob(job.sequence(), larmorHz, job.t1(), job.t2(), b1, offResonanceHz, tolerance, threads),
                model);
    }

    /** Sets the first axis: the factors by which all pulses are scaled. It is 1 alone otherwise. */
    public SignalDictionary withB1(double... factors) {
        return with(
                job.larmorHz(),
                axis("B1", factors, value -> value >= 0 && value <= 10, "a factor from 0 to 10"),
                job.offResonanceHz(),
                job.tolerance(),
                job.threads());
    }

    /** Sets the second axis. It is 0 alone otherwise. */
    public SignalDictionary withOffResonanceHz(double... offsets) {
        return with(
                job.larmorHz(),
                job.b1(),
                axis("off-resonance", offsets, value -> Math.abs(value) <= 1e6, "within 1e6 Hz of 0"),
                job.tolerance(),
                job.threads());
    }

    /** Sets the main field, which is 1.5 T otherwise. It matters only for offsets that the sequence gives in ppm. */
    public SignalDictionary withTesla(double tesla) {
        return with(
                MrScanner.ofTesla(tesla).larmorHz(), job.b1(), job.offResonanceHz(), job.tolerance(), job.threads());
    }

    /** Sets the bound, from 1e-6 to 0.1, on the error that time steps or dropped orders cause. It is 1e-4 otherwise. */
    public SignalDictionary withTolerance(double tolerance) {
        if (!(tolerance >= 1e-6 && tolerance <= 0.1)) {
            throw new IllegalArgumentException(
                    "a dictionary's tolerance must be from 1e-6 to 0.1, but is " + tolerance);
        }
        return with(job.larmorHz(), job.b1(), job.offResonanceHz(), tolerance, job.threads());
    }

    /** Sets the number of threads. The values do not depend on it. */
    public SignalDictionary withThreads(int threads) {
        return with(
                job.larmorHz(), job.b1(), job.offResonanceHz(), job.tolerance(), Simulation.requireThreads(threads));
    }

    /**
     * Makes each entry the mean of spins at evenly spaced positions along z, which fill a width around the isocentre. Twice the
     * slice's thickness holds most profiles. A run warns if more positions would change its entries by over 1%.
     */
    public SignalDictionary throughSlice(double widthMetres, int positions) {
        if (!(widthMetres > 0 && widthMetres <= 1) || positions < 1 || positions > MAX_POSITIONS) {
            throw new IllegalArgumentException("a slice needs a width above 0 and up to 1 m, and 1 to " + MAX_POSITIONS
                    + " positions, but has " + widthMetres + " m and " + positions);
        }
        return new SignalDictionary(job, new Model(widthMetres, positions));
    }

    /**
     * Makes each pulse an instant rotation by its flip angle, and each spoiler perfect, as in the usual extended phase graph. There is
     * then no slice profile, so this and {@link #throughSlice} replace each other. The gradients between pulses that are read must be whole multiples of one spoiler, or balanced.
     */
    public SignalDictionary withIdealPulses() {
        return new SignalDictionary(job, new Model(0, 0));
    }

    /**
     * Computes all entries.
     *
     * @throws IllegalArgumentException if they would not fit the memory, or ideal pulses cannot stand for the sequence
     * @throws BackendException if Java's Vector API is not loaded
     * @throws java.util.concurrent.CancellationException if the calling thread is interrupted
     */
    public Entries run() {
        return run(_ -> {});
    }

    /** As {@link #run()}, with a listener for the share of work done. Worker threads call it, one at a time. */
    public Entries run(DoubleConsumer progress) {
        if (!Backends.hasVectors()) {
            throw new BackendException(
                    "a dictionary needs Java's Vector API; start Java with --add-modules jdk.incubator.vector");
        }
        Monitor monitor = new Monitor(progress, () -> false);
        job.sequence().warnings().forEach(monitor::warn);
        if (DoubleStream.of(job.t2()).anyMatch(seconds -> seconds > LONGEST_T2_SECONDS && seconds < NO_DECAY_SECONDS)) {
            monitor.warn("a T2 of over 20 s is unlikely for a tissue; times are read as seconds, not milliseconds");
        }
        float[] values = model.positions == 0
                ? IdealGraph.solve(job, monitor)
                : ThroughSlice.solve(job, model.widthMetres, model.positions, monitor);
        return new Entries(
                values,
                new int[] {
                    job.b1().length,
                    job.offResonanceHz().length,
                    job.t1().length,
                    job.sequence().readouts().size(),
                    2
                },
                monitor);
    }

    /** A dictionary's values in one array. */
    public static final class Entries {
        private final float[] values;
        private final int[] shape;
        private final List<String> warnings;
        private final double estimatedError;

        private Entries(float[] values, int[] shape, Monitor monitor) {
            this.values = values;
            this.shape = shape;
            warnings = monitor.warnings();
            estimatedError = monitor.error();
        }

        /** Returns the array itself, which is large, and no copy. The last axis of its {@link #shape} runs fastest, as in C and NumPy. */
        public float[] values() {
            return values;
        }

        /** Returns the lengths of the axes: B1, off-resonance, tissue, readout, and 2 for the real and the imaginary part. */
        public int[] shape() {
            return shape.clone();
        }

        /** Returns a copy of one entry, by its index on each axis. */
        public Signal signal(int b1, int offResonance, int tissue) {
            int entry = (Objects.checkIndex(b1, shape[0]) * shape[1] + Objects.checkIndex(offResonance, shape[1]))
                            * shape[2]
                    + Objects.checkIndex(tissue, shape[2]);
            int each = 2 * shape[3];
            return new Signal(new double[][] {
                IntStream.range(entry * each, (entry + 1) * each)
                        .mapToDouble(i -> values[i])
                        .toArray()
            });
        }

        /** Returns the largest relative error that a few probes showed: from too few positions, or from dropped orders. */
        public double estimatedError() {
            return estimatedError;
        }

        /** Returns the reasons why the entries may mislead. */
        public List<String> warnings() {
            return warnings;
        }

        @Override
        public String toString() {
            return "Entries" + Arrays.toString(shape);
        }
    }

    @Override
    public String toString() {
        return "SignalDictionary[" + job.b1().length + " B1 x " + job.offResonanceHz().length + " offsets x "
                + job.t1().length + " tissues]";
    }
}

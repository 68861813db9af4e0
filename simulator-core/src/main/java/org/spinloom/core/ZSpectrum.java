package org.spinloom.core;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.run.Backends;
import org.spinloom.core.internal.spectrum.Experiment;
import org.spinloom.core.internal.spectrum.Isochromat;
import org.spinloom.core.internal.spectrum.SpectrumSolver;
import org.spinloom.sequences.Sequence;

/**
 * A CEST experiment on one spin, read as pulseq-cest reads it. Each ADC records the water's Mz and takes no time, trapezoids on all three
 * axes spoil, and other gradients do nothing. Immutable: each setter returns a new one.
 *
 * {@snippet :
 * Spectrum spectrum = ZSpectrum.of(Pulseq.read(Path.of("apt.seq")), pools, MrScanner.ofTesla(3)).run();
 * }
 */
public final class ZSpectrum {
    private static final int MOST_ISOCHROMATS = 10_000;

    private static final class Settings {
        private double shiftPpm;
        private double relativeB1 = 1;
        private boolean restarts = true;
        private double t2StarSeconds;
        private int isochromats = 1;
        private String backend = "auto";
        private double tolerance = 1e-4;
        private int threads = Runtime.getRuntime().availableProcessors();

        Settings copy() {
            Settings copy = new Settings();
            copy.shiftPpm = shiftPpm;
            copy.relativeB1 = relativeB1;
            copy.restarts = restarts;
            copy.t2StarSeconds = t2StarSeconds;
            copy.isochromats = isochromats;
            copy.backend = backend;
            copy.tolerance = tolerance;
            copy.threads = threads;
            return copy;
        }
    }

    private final Sequence sequence;
    private final Pools pools;
    private final MrScanner scanner;
    private final Settings settings;

    private ZSpectrum(Sequence sequence, Pools pools, MrScanner scanner, Settings settings) {
        this.sequence = sequence;
        this.pools = pools;
        this.scanner = scanner;
        this.settings = settings;
    }

    /**
     * Returns an experiment in which the pools go back to their start after each ADC.
     *
     * @param scanner gives the field and γ, and must have no maps
     */
    public static ZSpectrum of(Sequence sequence, Pools pools, MrScanner scanner) {
        if (scanner.model().gradients().shiftsB0()) {
            throw new IllegalArgumentException(
                    "a Z-spectrum ignores gradients, so its scanner can have no eddy currents that shift B0; use a Simulation");
        }
        if (!scanner.model().maps().equals(ScannerMaps.UNIFORM)) {
            throw new IllegalArgumentException(
                    "a Z-spectrum has one spin, so its scanner can have no maps; use withB0ShiftPpm and withRelativeB1");
        }
        return new ZSpectrum(sequence, pools, scanner, new Settings());
    }

    /** Returns this experiment on other pools. */
    public ZSpectrum withPools(Pools other) {
        return new ZSpectrum(sequence, other, scanner, settings);
    }

    /** Raises the frequency of all pools. pulseq-cest's {@code b0_inhom} has the opposite sign. */
    public ZSpectrum withB0ShiftPpm(double ppm) {
        return with(changed -> changed.shiftPpm = Pool.requireWithin("the shift of B0 in ppm", ppm, -1e5, 1e5));
    }

    /** Multiplies every pulse. */
    public ZSpectrum withRelativeB1(double factor) {
        return with(changed -> changed.relativeB1 = Pool.requireWithin("the relative B1", factor, 0, 1000));
    }

    /** Lets the pools carry on after each ADC, so that only the sequence's delays restore them. */
    public ZSpectrum withoutReset() {
        return with(changed -> changed.restarts = false);
    }

    /** Takes the mean of several spins, whose frequencies fill the middle nine tenths of a Lorentzian line of half-width 1/T2* − 1/T2. */
    public ZSpectrum withT2Star(double seconds, int isochromats) {
        SpinProperty.T2_STAR_SECONDS.check(-1, seconds);
        Pool.requireWithin("the number of isochromats", isochromats, 1, MOST_ISOCHROMATS);
        return with(changed -> {
            changed.t2StarSeconds = seconds;
            changed.isochromats = isochromats;
        });
    }

    /** Sets the back end, as {@link Simulation#on} does. */
    public ZSpectrum on(String backend) {
        Backends.parse(backend, true, null);
        return with(changed -> changed.backend = backend);
    }

    /** Sets the number of threads. The spectrum does not depend on it. */
    public ZSpectrum withThreads(int threads) {
        return with(changed -> changed.threads = Simulation.requireThreads(threads));
    }

    /** Sets the bound, from 1e-10 to 0.1, on the error in Mz that time steps cause. It is 1e-4 otherwise. */
    public ZSpectrum withTolerance(double tolerance) {
        return with(changed -> changed.tolerance = Pool.requireWithin("the tolerance", tolerance, 1e-10, 0.1));
    }

    private ZSpectrum with(Consumer<Settings> change) {
        Settings changed = settings.copy();
        change.accept(changed);
        return new ZSpectrum(sequence, pools, scanner, changed);
    }

    /**
     * Computes the spectrum.
     *
     * @throws IllegalArgumentException if the sequence has no ADC, or cannot be played on one spin
     * @throws BackendException if the back end is missing or fails
     */
    public Spectrum run() {
        long start = System.nanoTime();
        Monitor monitor = new Monitor(_ -> {}, () -> false);
        Experiment experiment = new Experiment(sequence, scanner, settings.restarts);
        Backend backend = Backends.select(Backends.parse(settings.backend, true, null), () -> false, monitor);
        double[] mz =
                new SpectrumSolver(backend, settings.tolerance, settings.threads, monitor).solve(experiment, spins());
        if (backend instanceof Engine && settings.tolerance < 1e-6) {
            monitor.warn(
                    "float32 may cause errors of about 1e-6, which is above the tolerance; the back end \"reference\" has no such limit");
        }
        List<String> warnings = Stream.of(sequence.warnings(), experiment.warnings(), monitor.warnings())
                .flatMap(List::stream)
                .toList();
        return new Spectrum(
                experiment.offsetsPpm(),
                mz,
                experiment.referencePpm(),
                backend.provenance(),
                warnings,
                (System.nanoTime() - start) / 1e9);
    }

    /** Computes one spectrum for each value, as in {@code sweep(ZSpectrum::withRelativeB1, 0.8, 1, 1.2)}. */
    public List<Spectrum> sweep(BiFunction<ZSpectrum, Double, ZSpectrum> setting, double... values) {
        return DoubleStream.of(values)
                .mapToObj(value -> setting.apply(this, value).run())
                .toList();
    }

    private List<Isochromat> spins() {
        PoolSystem system = PoolSystem.of(pools, scanner.larmorHz());
        int count = settings.isochromats;
        double halfWidth = count == 1 ? 0 : 1 / settings.t2StarSeconds - system.r2(0);
        if (halfWidth < 0) {
            throw new IllegalArgumentException("T2* is longer than the water's T2");
        }
        return IntStream.range(0, count)
                .mapToDouble(i -> count == 1
                        ? 0
                        : halfWidth * Math.tan(0.9 * Math.PI * (i / (count - 1.0) - 0.5)) / (2 * Math.PI))
                .mapToObj(hz ->
                        new Isochromat(system, hz + 1e-6 * settings.shiftPpm * scanner.larmorHz(), settings.relativeB1))
                .toList();
    }

    @Override
    public String toString() {
        return "ZSpectrum[" + sequence + ", " + pools + ", " + scanner + "]";
    }
}

package org.spinloom.core;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.spinloom.core.internal.backend.BackendProvider;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.cluster.Dispatchers;
import org.spinloom.core.internal.diagnosis.Preflight;
import org.spinloom.core.internal.diagnosis.SamplingGuard;
import org.spinloom.core.internal.diagnosis.SpoilerGuard;
import org.spinloom.core.internal.diagnosis.Verification;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Receiver;
import org.spinloom.core.internal.model.Recording;
import org.spinloom.core.internal.model.SimulationJobs;
import org.spinloom.core.internal.model.VoxelsBySpins;
import org.spinloom.core.internal.phantom.ReversibleDecay;
import org.spinloom.core.internal.phantom.VoxelShapes;
import org.spinloom.core.internal.run.Backends;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.core.internal.voxels.VoxelSolver;
import org.spinloom.sequences.Sequence;

/**
 * A sequence, a phantom and the settings to run them with. Immutable: each setter returns a new simulation, and any
 * number of threads may run one at once.
 *
 * {@snippet :
 * Result result = Simulation.of(Protocol.epi().build(), Phantoms.brain2d()).on("cpu").run();
 * }
 */
public final class Simulation {
    private static final int MAX_THREADS = 4096;

    static {
        SimulationJobs.openWith(Simulation::job);
    }

    private final Sequence sequence;
    private final Phantom phantom;
    private final SimulationSettings settings;

    private Simulation(Sequence sequence, Phantom phantom, SimulationSettings settings) {
        this.sequence = sequence;
        this.phantom = phantom;
        this.settings = settings;
    }

    /** Returns a simulation at 1.5 T on the back end {@code auto}, with all cores and a tolerance of 1e-4. */
    public static Simulation of(Sequence sequence, Phantom phantom) {
        return new Simulation(sequence, phantom, new SimulationSettings());
    }

    /** Returns the sequence. */
    public Sequence sequence() {
        return sequence;
    }

    /** Returns the phantom. */
    public Phantom phantom() {
        return phantom;
    }

    /** Returns the scanner. */
    public MrScanner scanner() {
        return settings.scanner;
    }

    /** Returns the same scan with nothing that corrupts it: a phantom at rest, a scanner {@link MrScanner#withoutFaults}, and no noise. */
    public Simulation clean() {
        return new Simulation(sequence, phantom.withoutMotions(), settings)
                .withScanner(settings.scanner.withoutFaults())
                .with(changed -> changed.noise = null);
    }

    /** Sets the scanner. */
    public Simulation withScanner(MrScanner scanner) {
        return with(changed -> changed.scanner = scanner);
    }

    /**
     * Sets the back end: {@code auto}, {@code cpu}, {@code reference}, {@code opencl}, {@code aparapi} or {@code tornado}.
     * The last three take devices after a colon: {@code opencl:1}, or to split the job {@code opencl:0,1} or {@code opencl:all}.
     */
    public Simulation on(String backend) {
        Backends.parse(backend, true, null);
        return with(changed -> changed.backend = backend);
    }

    /** Shares the spins among a cluster's executors, each of which runs the back end. The bits are those of one such machine. */
    public Simulation onCluster(Cluster cluster) {
        return with(changed -> changed.cluster = Dispatchers.of(cluster));
    }

    /** Keeps finished batches of spins in a folder, so that a run that was killed goes on where it stopped, to the same bits. The folder stays when the run ends. */
    public Simulation withCheckpoint(Path folder) {
        return with(changed -> changed.checkpoint = folder);
    }

    /** Sets the number of threads. The signal does not depend on it. */
    public Simulation withThreads(int threads) {
        return with(changed -> changed.threads = requireThreads(threads));
    }

    static int requireThreads(int threads) {
        if (threads < 1 || threads > MAX_THREADS) {
            throw new IllegalArgumentException("threads must be from 1 to " + MAX_THREADS + ", but is " + threads);
        }
        return threads;
    }

    /** Sets the bound, from 1e-10 to 0.1, on the error that time steps cause; see {@link Result#errorAgainst}. */
    public Simulation withTolerance(double tolerance) {
        if (!(tolerance >= 1e-10 && tolerance <= 0.1)) {
            throw new IllegalArgumentException("the tolerance must be from 1e-10 to 0.1, but is " + tolerance);
        }
        return with(changed -> changed.tolerance = tolerance);
    }

    /** Sets what the phantom's entries stand for. They are point spins unless this is called. */
    public Simulation withModel(TissueModel model) {
        return with(changed -> changed.model = model);
    }

    /** Sets the relative error, from 1e-5 to 0.1, that a run of voxels aims at. It is 1e-3 otherwise; see {@link Result#voxelError}. */
    public Simulation withVoxelTolerance(double tolerance) {
        if (!(tolerance >= 1e-5 && tolerance <= 0.1)) {
            throw new IllegalArgumentException("the voxel tolerance must be from 1e-5 to 0.1, but is " + tolerance);
        }
        return with(changed -> changed.voxelTolerance = tolerance);
    }

    /**
     * Lets a run of voxels take so many times the usual work, which is about half a minute of two cores plus eight times the work of one
     * spin in each voxel. A run that would need more does what it can, and warns.
     */
    public Simulation withVoxelBudget(double times) {
        if (!(times >= 1e-4 && times <= 1e9)) {
            throw new IllegalArgumentException(
                    "the voxel budget must be from 0.0001 to 1e9 times the usual one, but is " + times);
        }
        return with(changed -> changed.voxelBudget = times);
    }

    /** Turns on T2*: each spin gets an offset from a Lorentzian line of half-width 1/T2* − 1/T2. A voxel needs many spins for it. */
    public Simulation withT2Star() {
        return with(changed -> changed.t2Star = true);
    }

    /** Turns on diffusion: each spin takes a random walk by its {@link SpinProperty#DIFFUSION_SQUARE_METRES_PER_SECOND}. */
    public Simulation withDiffusion() {
        return with(changed -> changed.diffusion = true);
    }

    /** Adds the receiver's noise to the signal. */
    public Simulation withNoise(Noise noise) {
        return with(changed -> changed.noise = noise);
    }

    /** Sets the seed of T2*, diffusion and noise, which is 0 otherwise. It gives the same numbers on every back end. */
    public Simulation withSeed(long seed) {
        return with(changed -> changed.seed = seed);
    }

    /** Starts the spins from a state instead of equilibrium. Motions, T2*, diffusion and noise carry on from the run that gave it. */
    public Simulation startingFrom(Magnetisation state) {
        return with(changed -> changed.start = state);
    }

    /** Makes a run keep {@link Result#finalState}. */
    public Simulation keepingFinalState() {
        return with(settings.recording.withEnd());
    }

    /** Makes a run keep {@link Result#history} at times since the start of the sequence, which must not decrease. */
    public Simulation recordingAt(double... seconds) {
        return with(settings.recording.atTimes(sequence, seconds));
    }

    /**
     * Makes a run keep {@link Result#history} at some ADC samples, whose indices must not decrease. Mx + i·My is then as the
     * receiver sees it, so its sum over the spins is the sample.
     */
    public Simulation recordingSamples(int... samples) {
        return with(settings.recording.atSamples(sequence, samples));
    }

    private Simulation with(Consumer<SimulationSettings> change) {
        SimulationSettings changed = settings.copy();
        change.accept(changed);
        return new Simulation(sequence, phantom, changed);
    }

    private Simulation with(Recording recording) {
        return with(changed -> changed.recording = recording);
    }

    /** Skips the quick test that a device gets on first use, and uses the usual form of the clamp on it. */
    public Simulation withoutSelfTest() {
        return with(changed -> changed.selfTest = false);
    }

    /** Plants a fault in the device back end, to see that it is caught. */
    public Simulation withPlantedFault(Fault fault) {
        return with(changed -> changed.fault = fault);
    }

    /** Makes a run repeat the job this many times, compare the bits, and check a sample of spins against {@code reference}. */
    public Simulation verified(int repeats) {
        if (repeats < 1) {
            throw new IllegalArgumentException("verifying needs at least 1 repeat, not " + repeats);
        }
        return with(changed -> changed.repeats = repeats);
    }

    /** Sets a listener for the share of work done, which rises to 1. Worker threads call it, one at a time. */
    public Simulation onProgress(DoubleConsumer listener) {
        return with(changed -> changed.progress = listener);
    }

    /** Sets a condition that worker threads poll, and that ends the run. So does interrupting the calling thread. */
    public Simulation cancelWhen(BooleanSupplier condition) {
        return with(changed -> changed.cancelled = condition);
    }

    /**
     * Computes the signal.
     *
     * @throws IllegalArgumentException if the inputs cannot be simulated
     * @throws BackendException if the back end is missing or fails
     * @throws VerificationException if the run was to be {@link #verified}, and is not sound
     * @throws java.io.UncheckedIOException if the checkpoint is from other inputs, in use, or cannot be read
     * @throws CancellationException if the run was cancelled
     */
    public Result run() {
        long start = System.nanoTime();
        Monitor monitor = new Monitor(settings.progress, settings.cancelled);
        VoxelShapes shapes = voxels(monitor).orElse(null);
        Job job = job(shapes == null);
        // The guards need no signal, so another thread can ask them while this one compiles.
        Supplier<List<String>> guarded =
                Parallel.aside(job.threads(), () -> remarks().setUpWarnings(job, shapes == null));
        BackendProvider.Request request = shapes != null && settings.backend.equals("auto")
                ? Backends.parse("cpu", true, settings.fault)
                : request();
        Runner runner =
                settings.cluster == null ? Runner.on(request, job, monitor) : Runner.on(settings.cluster, request);
        VoxelSolver voxels = shapes == null ? null : voxelSolver(job, shapes, request, monitor);
        Verification.Solver solver = voxels == null ? (on, watcher) -> on.run(job, watcher) : voxels::run;
        // A verification's repeats must not come from the checkpoint.
        Runner.Outcome outcome = solver.solve(
                settings.checkpoint == null ? runner : runner.keeping(settings.checkpoint, settings.fault), monitor);
        double[][] received = Receiver.demodulate(sequence, job.larmorHz(), outcome.magnetisation());
        Signal signal = new Signal(received);
        OptionalDouble voxelError =
                voxels == null ? OptionalDouble.empty() : OptionalDouble.of(voxels.report(received, monitor));
        remarks().describeModels(voxels == null, monitor);
        Preflight.reportSetUp(job, received, monitor);
        if (settings.fault != null) {
            monitor.warn("the fault " + settings.fault + " was planted in this run");
        }
        if (settings.repeats > 0) {
            monitor.note(verify(solver, runner, job, received));
        }
        monitor.finish();

        List<String> warnings = new ArrayList<>(sequence.warnings());
        warnings.addAll(phantom.warnings());
        warnings.addAll(guarded.get());
        if (voxels != null && voxels.hasEdgeOfZero()) {
            remarks().samplingGuard(job).warningForEdgeOfZero().ifPresent(warnings::add);
        }
        warnings.addAll(monitor.warnings());
        return new Result(
                job,
                phantom.name(),
                settings.scanner,
                settings.noise == null
                        ? signal
                        : settings.noise.addedTo(
                                signal,
                                sequence,
                                settings.seed,
                                settings.lineage().samples()),
                settings.recording,
                settings.lineage().plusSamples(sequence.adcSamples()),
                outcome.provenance(),
                warnings,
                monitor,
                voxelError,
                start);
    }

    /** Returns the voxels to run, or nothing for point spins. */
    private Optional<VoxelShapes> voxels(Monitor monitor) {
        if (settings.model == TissueModel.VOXELS) {
            return Optional.of(
                    phantom.voxelShapes()
                            .orElseThrow(
                                    () -> new IllegalArgumentException(
                                            "the voxels of " + phantom.name()
                                                    + " have no known size, and its spins do not lie one to a voxel on a grid; give it with --voxel-size or Phantom.withVoxel")));
        }
        if (settings.model == TissueModel.SPINS
                || !List.of("auto", "cpu").contains(settings.backend)
                || settings.repeats > 0
                || settings.fault != null
                || !Backends.hasVectors()) {
            return Optional.empty();
        }
        SamplingGuard guard = remarks().samplingGuard(job(false));
        Optional<String> cause = guard.cause().filter(_ -> phantom.voxelShapes().isPresent());
        cause.map(why -> "the model is voxels, since point spins would mislead: " + why)
                .or(guard::lackOfProfile)
                .ifPresent(monitor::note);
        return cause.flatMap(_ -> phantom.voxelShapes());
    }

    /** Returns the model that {@link #run} would use, which is never {@code AUTO}. Runs that are compared should share one. */
    public TissueModel chosenModel() {
        return voxels(new Monitor(_ -> {}, settings.cancelled)).isPresent() ? TissueModel.VOXELS : TissueModel.SPINS;
    }

    private VoxelSolver voxelSolver(Job job, VoxelShapes shapes, BackendProvider.Request request, Monitor monitor) {
        Boxes.Tissue tissue = new Boxes.Tissue(
                settings.t2Star
                        ? IntStream.range(0, phantom.spins())
                                .mapToDouble(spin -> ReversibleDecay.rate(phantom, spin))
                                .toArray()
                        : null,
                settings.diffusion ? phantom.values(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND) : null,
                settings.diffusion ? phantom.extras().walkShapes() : null,
                phantom.extras().gradientRows(),
                settings.lineage().tissueSeed());
        boolean mayUseGraph = request.name().equals("cpu") && Backends.hasVectors() && !VoxelsBySpins.areForced();
        return new VoxelSolver(
                job,
                shapes,
                tissue,
                new VoxelSolver.Settings(settings.voxelTolerance, settings.voxelBudget, mayUseGraph),
                Backends.cpu(monitor.quiet()),
                monitor);
    }

    private String verify(Verification.Solver solver, Runner runner, Job job, double[][] received) {
        try {
            return Verification.run(
                    solver, runner, job, received, settings.repeats, new Monitor(_ -> {}, settings.cancelled));
        } catch (Verification.Failure e) {
            throw new VerificationException(String.valueOf(e.getMessage()));
        }
    }

    private Optional<SpoilerGuard> spoilerGuard() {
        return SpoilerGuard.of(sequence, phantom, phantom::lattice, settings.scanner.larmorHz());
    }

    /**
     * Returns the count for {@link Phantom#withSpinsPerVoxel(int, Sequence)} with which the spoilers of a train of gradient
     * echoes would really spoil. It is empty if they do already, if the spins lie on no grid, or if no number up to 1000 would do.
     */
    public OptionalInt advisedSpinsPerVoxel() {
        return spoilerGuard().stream()
                .flatMapToInt(guard -> guard.advice().stream())
                .filter(count -> count > 0)
                .findFirst();
    }

    /** Returns the source of the kernels that a device back end would build for this simulation. */
    public String kernelSource() {
        return Backends.source(request(), job(), new Monitor(_ -> {}, settings.cancelled));
    }

    private BackendProvider.Request request() {
        return Backends.parse(settings.backend, settings.selfTest, settings.fault);
    }

    Job job() {
        return job(true);
    }

    private Job job(boolean drawn) {
        return new JobBuilder(sequence, phantom, settings).job(drawn);
    }

    private RunRemarks remarks() {
        return new RunRemarks(phantom, settings);
    }

    @Override
    public String toString() {
        return "Simulation[" + sequence + ", " + phantom + ", " + settings.scanner + ", on " + settings.backend + "]";
    }
}

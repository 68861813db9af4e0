package org.spinloom.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Cluster;
import org.spinloom.core.Fault;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.core.Sweep;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.checkpoint.Checkpoint;
import org.spinloom.core.internal.model.DeviceClock;
import org.spinloom.core.internal.model.RunProfile;
import org.spinloom.core.internal.spectrum.Experiment;
import org.spinloom.formats.MrImage;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = "Computes the signal of a sequence on a phantom, and prints a summary.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  spinloom simulate --out image.png",
            "  spinloom simulate --sequence gre --set TE=0.004 --motion translate=0,0.005,0@every=1 --out raw.mrd",
            "  spinloom simulate --sequence gre --set acceleration=2 --coils 8 --noise 0.5 --out image.png",
            "  spinloom simulate --sequence spin-echo --sweep TE=0.02:0.1:5 --checkpoint kept --out echo.png",
            "  spinloom simulate --sequence gre.seq --phantom head.phantom --b0 3 --out signal.csv"
        })
final class SimulateCommand extends Subcommand implements Callable<Integer> {
    @Mixin
    private SceneOptions scene = new SceneOptions();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description =
                    "Writes the signal (.csv; or .npy or .mat, with times and k-space), raw data (ISMRMRD's .mrd, BART's .cfl), or the image (.png, .nii.gz). May be repeated.")
    private List<Path> outputs = new ArrayList<>();

    @Option(
            names = "--image",
            paramLabel = "FILE",
            description = "Writes the image, also as a complex .npy, .mat or .cfl. May be repeated.")
    private List<Path> images = new ArrayList<>();

    @Mixin
    private TruthOptions truth = new TruthOptions();

    @Mixin
    private RunOptions runOptions = new RunOptions();

    @Option(
            names = "--verify",
            paramLabel = "N",
            description =
                    "Repeats the job N times, and checks a sample of spins against 'reference'. A mismatch gives status 1.")
    private @Nullable Integer repeats;

    @Option(names = "--no-self-test", description = "Skips the quick test that a device gets on first use.")
    private boolean noSelfTest;

    @Option(names = "--inject", paramLabel = "FAULT", description = CheckCommand.INJECT)
    private @Nullable Fault fault;

    @Option(names = "--sweep", paramLabel = "NAME=VALUES", description = SweepOption.DESCRIPTION)
    private List<String> sweeps = new ArrayList<>();

    @Option(
            names = "--checkpoint",
            paramLabel = "FOLDER",
            description = "Keeps finished batches of spins there. The same command then resumes a killed run.")
    private @Nullable Path checkpoint;

    @Mixin
    private ClusterOptions clusters = new ClusterOptions();

    @Option(names = "--profile", description = "Also prints where the time went.")
    private boolean profile;

    private final Set<String> warned = new HashSet<>();

    /** The runs that are under way, in order. */
    private final Deque<Simulation> underWay = new ArrayDeque<>();

    /** All settings of a sweep share one model, so that their signals can be compared. */
    private boolean sweepNeedsVoxels;

    @Override
    public Integer call() throws IOException {
        if (!profile) {
            return simulate();
        }
        if (!sweeps.isEmpty()) {
            throw new IllegalArgumentException("--profile times a single run, so it cannot go with --sweep");
        }
        RunProfile times = new RunProfile();
        DeviceClock device = new DeviceClock();
        int status = times.during(() -> device.during(this::simulate));
        RunSummary.printProfile(terminal(), times.seconds(), device.total());
        return status;
    }

    private int simulate() throws IOException {
        List<SweepOption.Choice> choices = SweepOption.parse(sweeps);
        requireNotBoth(choices.getFirst(), "--sweep");
        // A setting that cannot run is found now, and not hours into a sweep.
        for (SweepOption.Choice choice : sweeps.isEmpty() ? List.<SweepOption.Choice>of() : choices) {
            try {
                Simulation simulation = prepare(choice);
                sweepNeedsVoxels = sweepNeedsVoxels || simulation.chosenModel() == TissueModel.VOXELS;
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("at the setting " + choice + ": " + e.getMessage(), e);
            }
        }

        Simulation single = sweeps.isEmpty()
                ? RunProfile.in(RunProfile.Stage.READING, () -> prepare(SweepOption.Choice.NONE))
                : null;
        try (Cluster cluster = clusters.connect()) {
            if (single != null) {
                deliver(SweepOption.Choice.NONE, single, run(cluster == null ? single : single.onCluster(cluster)));
            } else {
                sweep(choices, cluster);
            }
        }
        return 0;
    }

    private Result run(Simulation simulation) {
        try (Progress progress = new Progress()) {
            return (checkpoint == null ? simulation : simulation.withCheckpoint(checkpoint))
                    .onProgress(new LongRunNotice(
                                    () -> System.nanoTime() / 1e9,
                                    notice -> terminal()
                                            .progress(notice
                                                    + (checkpoint == null
                                                            ? "; with --checkpoint FOLDER it could be stopped and resumed"
                                                            : "")))
                            .andThen(progress))
                    .run();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(scene.sequenceName + ": " + e.getMessage(), e);
        }
    }

    private void sweep(List<SweepOption.Choice> choices, @Nullable Cluster cluster) {
        Sweep<SweepOption.Choice> sweep = Sweep.of(choices, choice -> {
            try {
                underWay.add(prepare(choice));
                return underWay.getLast();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        sweep = cluster == null ? sweep : sweep.onCluster(cluster);
        sweep = checkpoint == null ? sweep : sweep.withCheckpoint(checkpoint);
        AtomicInteger done = new AtomicInteger();
        sweep.forEach((choice, result) -> {
            if (done.getAndIncrement() > 0) {
                terminal().line("");
            }
            terminal().row("Setting", choice + " (" + done + " of " + choices.size() + ")");
            try {
                deliver(choice, underWay.remove(), result);
                Caller.current().ifPresent(caller -> caller.share = done.get() / (double) choices.size());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private Outputs outputs(SweepOption.Choice choice) throws IOException {
        return new Outputs(
                outputs.stream().map(choice::name).toList(),
                images.stream().map(choice::name).toList());
    }

    private Simulation prepare(SweepOption.Choice choice) throws IOException {
        Outputs files = outputs(choice);
        requireNoInputAmong(Stream.concat(files.all().stream(), truth.files(choice).stream())
                .toList());
        TissueModel model = sweepNeedsVoxels
                ? TissueModel.VOXELS
                : scene.model(runOptions.mayChooseVoxels() && repeats == null && fault == null && !resumesVersion1());
        Simulation simulation = runOptions.apply(scene.simulation(choice, model, !resumesVersion1()));
        Sequence sequence = simulation.sequence();
        simulation = noSelfTest ? simulation.withoutSelfTest() : simulation;
        simulation = fault == null ? simulation : simulation.withPlantedFault(fault);
        simulation = repeats == null ? simulation : simulation.verified(repeats);

        // What is known already is said before a long run, not after it.
        warn(sequence.warnings());
        warn(Experiment.adviceForAScan(sequence).stream().toList());
        warn(simulation.phantom().warnings());
        try {
            files.requireFit(sequence, simulation.scanner());
            if (truth.areGiven()) {
                Reconstruction.requireImage(sequence, simulation.scanner());
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(scene.sequenceName + ": " + e.getMessage(), e);
        }

        return simulation;
    }

    /** Such a run takes the defaults of the release that started it. */
    private boolean resumesVersion1() throws IOException {
        return checkpoint != null && Checkpoint.holdsVersion1(checkpoint);
    }

    private void warn(List<String> warnings) {
        terminal().warn(warnings.stream().filter(warned::add).toList());
    }

    private void deliver(SweepOption.Choice choice, Simulation simulation, Result result) throws IOException {
        Terminal terminal = terminal();
        terminal.warn(result.warnings().stream()
                .filter(warning -> !warned.contains(warning))
                .toList());
        Outputs files = outputs(choice);
        Optional<MrImage> image = RunProfile.in(RunProfile.Stage.WRITING, () -> files.write(result, terminal));
        List<Path> written = new ArrayList<>(files.written());
        Simulation ran = simulation.withModel(result.model());
        if (truth.areGiven()) {
            written.addAll(truth.write(
                    choice, ran, image.orElseGet(() -> Reconstruction.of(result).run())));
        }
        if (result.warnings().stream().noneMatch(warning -> warning.contains("folds into the image"))) {
            warn(image.flatMap(made -> new FieldOfViewCheck(simulation.phantom()).warning(made)).stream()
                    .toList());
        }
        Caller.current()
                .ifPresentOrElse(
                        caller -> caller.results.add(new PythonBridge.Run(ran, result, choice.numbers())),
                        () -> RunSummary.print(
                                terminal, scene, RunSummary.describe(simulation.phantom()), result, image, written));
    }
}

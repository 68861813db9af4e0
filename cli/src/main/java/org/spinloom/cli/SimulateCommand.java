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
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Cluster;
import org.spinloom.core.Fault;
import org.spinloom.core.Phantom;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.core.Sweep;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.checkpoint.Checkpoint;
import org.spinloom.core.internal.model.DeviceClock;
import org.spinloom.core.internal.model.RunProfile;
import org.spinloom.core.internal.spectrum.Experiment;
import org.spinloom.formats.MrImage;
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

    @Option(
            names = "--spark",
            paramLabel = "MASTER",
            description = "Shares the spins among Apache Spark's executors: local[N], spark://HOST:PORT or yarn.")
    private @Nullable String master;

    @Option(names = "--profile", description = "Also prints where the time went.")
    private boolean profile;

    private final Set<String> warned = new HashSet<>();

    private record PhantomOfARun(String description, FieldOfViewCheck fit) {}

    /** What is kept of the phantom of each run that is under way, in order. */
    private final Deque<PhantomOfARun> phantoms = new ArrayDeque<>();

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
        // A setting that cannot run is found now, and not hours into a sweep.
        for (SweepOption.Choice choice : sweeps.isEmpty() ? List.<SweepOption.Choice>of() : choices) {
            try {
                Simulation simulation = prepare(choice);
                sweepNeedsVoxels = sweepNeedsVoxels || simulation.chosenModel() == TissueModel.VOXELS;
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("at the setting " + choice + ": " + e.getMessage(), e);
            }
        }
        phantoms.clear();
        Simulation single = sweeps.isEmpty()
                ? RunProfile.in(RunProfile.Stage.READING, () -> prepare(SweepOption.Choice.NONE))
                : null;
        try (Cluster cluster =
                master != null ? Cluster.spark(master) : Boolean.getBoolean("SPARK_SUBMIT") ? Cluster.spark() : null) {
            if (single != null) {
                deliver(SweepOption.Choice.NONE, run(cluster == null ? single : single.onCluster(cluster)));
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
                return prepare(choice);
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
                deliver(choice, result);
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
        requireNoInputAmong(files.all());
        Sequence sequence = scene.sequence(choice.ofSequence());
        TissueModel model = sweepNeedsVoxels
                ? TissueModel.VOXELS
                : scene.model(runOptions.mayChooseVoxels() && repeats == null && fault == null && !resumesVersion1());
        SceneOptions.Subject subject = scene.subject(sequence, model, !resumesVersion1());
        Phantom phantom = choice.applyTo(subject.phantom());
        Simulation simulation = runOptions.apply(scene.simulation(sequence, phantom, subject.scanner(), model));
        simulation = noSelfTest ? simulation.withoutSelfTest() : simulation;
        simulation = fault == null ? simulation : simulation.withPlantedFault(fault);
        simulation = repeats == null ? simulation : simulation.verified(repeats);

        // What is known already is said before a long run, not after it.
        warn(sequence.warnings());
        warn(Experiment.adviceForAScan(sequence).stream().toList());
        warn(phantom.warnings());
        try {
            files.requireFit(sequence, scene.scanner());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(scene.sequenceName + ": " + e.getMessage(), e);
        }
        phantoms.add(new PhantomOfARun(RunSummary.describe(phantom), new FieldOfViewCheck(phantom)));
        return simulation;
    }

    /** Such a run takes the defaults of the release that started it. */
    private boolean resumesVersion1() throws IOException {
        return checkpoint != null && Checkpoint.holdsVersion1(checkpoint);
    }

    private void warn(List<String> warnings) {
        terminal().warn(warnings.stream().filter(warned::add).toList());
    }

    private void deliver(SweepOption.Choice choice, Result result) throws IOException {
        Terminal terminal = terminal();
        terminal.warn(result.warnings().stream()
                .filter(warning -> !warned.contains(warning))
                .toList());
        Outputs files = outputs(choice);
        Optional<MrImage> image = RunProfile.in(RunProfile.Stage.WRITING, () -> files.write(result, terminal));
        PhantomOfARun phantom = phantoms.remove();
        if (result.warnings().stream().noneMatch(warning -> warning.contains("folds into the image"))) {
            warn(image.flatMap(phantom.fit::warning).stream().toList());
        }
        RunSummary.print(terminal, scene, phantom.description, result, image, files.written());
    }
}

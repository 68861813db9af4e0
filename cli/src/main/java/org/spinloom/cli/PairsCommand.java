package org.spinloom.cli;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.core.Cluster;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.core.Sweep;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.checkpoint.Resumable;
import org.spinloom.formats.GroundTruth;
import org.spinloom.formats.ImageFiles;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.formats.RawFiles;
import org.spinloom.formats.TruthFiles;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

@Command(
        name = "pairs",
        description = {
            "Makes training data: pairs of a corrupted and a clean image, with their ground truth and a table of what was drawn.",
            "The clean scan has no motion, noise, B0 or B1 map or gradient faults. The same command resumes a killed run."
        },
        footerHeading = "%nExample:%n",
        footer =
                "  spinloom pairs --count 100 --voxel 0.002 --motion random=0.004,0.004,0,0,0,3 --draw noise=0..2 --out data")
final class PairsCommand extends Subcommand implements Callable<Integer> {
    /** These change no pair, so they may differ when a run resumes. */
    private static final List<String> FREE_OPTIONS = List.of("--count", "--out", "--threads", "--spark");

    @Option(
            names = "--count",
            required = true,
            paramLabel = "N",
            description = "The number of pairs. A larger one later adds to them.")
    private int count;

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FOLDER",
            description = "Gets pairs.csv, which names each pair's files.")
    private Path out = Path.of("");

    @Option(
            names = "--draw",
            paramLabel = "NAME=VALUES",
            description =
                    "Draws a value for each pair: evenly from LOW..HIGH, or one of A,B,C. NAME is as for simulate --sweep. May be repeated.")
    private List<String> drawn = new ArrayList<>();

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description =
                    "The images' format: nii.gz (the default), nii or png for the magnitude, or npy or mat for complex values.")
    private String format = "nii.gz";

    @Option(names = "--raw", description = "Also writes each corrupted scan's raw data, as ISMRMRD.")
    private boolean raw;

    @Option(
            names = "--truth-times",
            paramLabel = "SECONDS",
            split = ",",
            description = "When each pair's displacement is taken. Default: at the centre of k-space.")
    private double[] times = {};

    @Mixin
    private SceneOptions scene = new SceneOptions();

    @Mixin
    private RunOptions runOptions = new RunOptions();

    @Mixin
    private ClusterOptions clusters = new ClusterOptions();

    /** One scan of a pair. */
    private record Scan(int pair, boolean clean) {
        @Override
        public String toString() {
            return "of pair " + pair;
        }
    }

    private final Latest<double[]> lastCentre = new Latest<>();
    private final Set<String> warned = new HashSet<>();

    @Override
    public Integer call() throws IOException {
        if (count < 1
                || count > PairDraws.MOST
                || !List.of("nii.gz", "nii", "png", "npy", "mat").contains(format)) {
            throw new IllegalArgumentException(
                    "--count must be from 1 to " + PairDraws.MOST + ", and --format nii.gz, nii, png, npy or mat");
        }
        Checks.finite("a time of --truth-times", times);
        long start = System.nanoTime();
        PairDraws draws = new PairDraws(drawn, scene.seed());
        requireNotBoth(draws.valuesOf(0), "--draw");
        PairsFolder folder = new PairsFolder(out, format, draws.shareTheCleanScan());
        folder.requireEmptyOrOurs();
        if (folder.has(folder.corrupted(count))) {
            throw new IllegalArgumentException(out + ": holds more than " + count
                    + " pairs, which the table would lose; give a larger --count, or another folder");
        }
        Simulation first = asked(draws.of(0));
        Reconstruction.requireImage(first.sequence(), first.scanner());
        // All scans share one model, so that they differ only by what was drawn.
        TissueModel model = first.chosenModel() == TissueModel.VOXELS
                ? TissueModel.VOXELS
                : first.clean().chosenModel();
        int made;
        try (Closeable _ = Resumable.lock(out);
                Cluster cluster = clusters.connect()) {
            folder.claim(options(), Resumable.identity(first));
            PairsTable.write(folder, count, draws, scene, choice -> timesOf(scene.sequence(choice), first.scanner()));
            made = make(folder, draws, model, cluster);
        }
        terminal()
                .row(
                        "Pairs",
                        count + ", of which " + made + " are new; the model is "
                                + model.name().toLowerCase(Locale.ROOT));
        terminal().row("Time", Terminal.brief((System.nanoTime() - start) / 1e9) + " s");
        terminal().row("Wrote", out.resolve(PairsFolder.TABLE).toString());
        return 0;
    }

    private double[] timesOf(Sequence sequence, MrScanner scanner) throws IOException {
        return times.length > 0
                ? times
                : lastCentre.get(sequence, () -> new double[] {TruthOptions.centreSeconds(sequence, scanner)});
    }

    private Simulation asked(SweepOption.Choice choice) throws IOException {
        return runOptions.apply(scene.simulation(choice, scene.model(runOptions.mayChooseVoxels()), true));
    }

    /** Returns the options that decide the pairs, with each file's name replaced by a digest of its content. */
    private List<String> options() throws IOException {
        List<String> options = new ArrayList<>();
        for (OptionSpec option : givenOptions().stream()
                .filter(each -> !FREE_OPTIONS.contains(each.longestName()))
                .distinct()
                .sorted(Comparator.comparing(OptionSpec::longestName))
                .toList()) {
            for (String value : option.originalStringValues().isEmpty() ? List.of("") : option.originalStringValues()) {
                options.add(option.longestName() + "="
                        + (Inputs.isFile(value) ? "sha256:" + Resumable.identity(Path.of(value)) : value));
            }
        }
        return options;
    }

    /** Runs the scans that are missing, and returns how many pairs they complete. */
    private int make(PairsFolder folder, PairDraws draws, TissueModel model, @Nullable Cluster cluster) {
        int[] missing = IntStream.range(0, count)
                .filter(pair -> !folder.has(folder.corrupted(pair))
                        || !folder.has(folder.displacement(pair))
                        || (raw && !folder.has(folder.raw(pair))))
                .toArray();
        List<Scan> scans = Stream.concat(
                        IntStream.range(0, folder.shared() ? 1 : count)
                                .filter(pair -> !folder.has(folder.clean(pair)))
                                .mapToObj(pair -> new Scan(pair, true)),
                        IntStream.of(missing).mapToObj(pair -> new Scan(pair, false)))
                .sorted(Comparator.comparingInt(Scan::pair))
                .toList();
        Map<Scan, Simulation> underWay = new HashMap<>();
        Sweep<Scan> sweep =
                Sweep.of(scans, scan -> underWay.computeIfAbsent(scan, _ -> simulation(scan, draws, model)));
        try (Progress progress = new Progress()) {
            AtomicInteger done = new AtomicInteger();
            (cluster == null ? sweep : sweep.onCluster(cluster)).forEach((scan, result) -> {
                try {
                    write(
                            folder,
                            scan,
                            scan.clean
                                    ? asked(draws.withOwnMaps(scan.pair)).withModel(model)
                                    : Objects.requireNonNull(underWay.get(scan)),
                            result);
                    underWay.remove(scan);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                progress.accept(done.incrementAndGet() / (double) scans.size());
            });
        }
        return missing.length;
    }

    private Simulation simulation(Scan scan, PairDraws draws, TissueModel model) {
        try {
            Simulation corrupted = asked(draws.of(scan.pair)).withModel(model);
            return scan.clean ? corrupted.clean() : corrupted;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** For a clean scan, {@code simulation} has the maps of the scanner as they were given, for the truth. */
    private void write(PairsFolder folder, Scan scan, Simulation simulation, Result result) throws IOException {
        RawData data = RawData.of(result);
        MrImage image = Reconstruction.of(data).run();
        // Warnings that differ only by their numbers are said once.
        terminal()
                .warn(Stream.of(
                                result.warnings(),
                                image.warnings(),
                                scan.clean
                                        ? new FieldOfViewCheck(simulation.phantom())
                                                .warning(image).stream().toList()
                                        : List.<String>of())
                        .flatMap(List::stream)
                        .filter(warning -> warned.add(warning.replaceAll("[\\d.]+", "")))
                        .toList());
        GroundTruth truth = GroundTruth.of(simulation, image);
        if (scan.clean) {
            TruthFiles.write(truth, folder.place(folder.truth(scan.pair) + ".nii.gz"));
        } else {

            TruthFiles.writeDisplacement(
                    truth,
                    folder.place(folder.displacement(scan.pair)),
                    timesOf(simulation.sequence(), simulation.scanner()));
            if (raw) {
                RawFiles.write(data, folder.place(folder.raw(scan.pair)));
            }
        }
        ImageFiles.write(image, folder.place(scan.clean ? folder.clean(scan.pair) : folder.corrupted(scan.pair)));
    }
}

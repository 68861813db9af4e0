package org.spinloom.cli;

import com.google.gson.Gson;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.cpu.FmaRate;
import org.spinloom.core.internal.model.DeviceClock;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = {
            "Times workloads, and measures their error and their gain over the back end 'reference'.",
            "Voxels are judged by converged spins on a sample of boxes. Here --model auto means spins.",
            "The time is the fastest warm run from loaded inputs to signal, compiling included.",
            "On a device it is also split into the host's work, transfers and kernels."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  spinloom bench",
            "  spinloom bench epi --spins 1000000",
            "  spinloom bench cases/* --threads 2 --json"
        })
final class BenchCommand extends Subcommand implements Callable<Integer> {
    /** Runs go on until the fastest has stood for this long, which lets the JIT compiler finish. */
    private static final double SETTLED_SECONDS = 1.5;

    private static final double LONGEST_SECONDS = 20;

    /** The reference gets ever more of the spins, until it takes this long. */
    private static final double REFERENCE_SECONDS = 0.5;

    /** So many spins are sorted into patches and take the short cuts, as a large job does. */
    private static final int WARMING_SPINS = 512;

    private static final int WARMING_RUNS = 400;
    private static final int LARGE_JOB_SPINS = 50_000;

    private static final String ROW = "%-32s %-10s %10s %12s %9s %12s %9s";

    @Parameters(
            paramLabel = "CASE",
            description = {
                "A folder with sequence.seq, phantom.phantom and perhaps the right answer, signal.csv, and voxel options in options.txt.",
                "With pools.yaml, the phantom may be spins.csv; without a phantom it is a Z-spectrum, whose answer is spectrum.csv.",
                "Or a built-in: epi, spiral, gre, epi_translate, epi_rotate, epi_path, epi_coils, fingerprinting, gre_rotate, tse, flow or cine. Default: all of those. There is also epi_path_coils."
            })
    private List<String> cases = new ArrayList<>();

    @Option(
            names = "--spins",
            paramLabel = "N",
            description = "Repeats or thins out each phantom's spins. Default: as it is, and 10000 for a built-in.")
    private @Nullable Integer spins;

    @Option(
            names = "--sample-boxes",
            paramLabel = "N",
            description = "The boxes on which spins judge a case of voxels; 0 skips that. Default: 4.")
    private int sampleBoxes = 4;

    @Option(names = "--json", description = "Prints a JSON list, for scripts.")
    private boolean json;

    @Mixin
    private RunOptions options = new RunOptions();

    /** Declares the options. Each case gets their values through its {@link CaseFlags}. */
    @Mixin
    private CaseFlags.Options ofCases = new CaseFlags.Options();

    private record Timed(Result result, DeviceClock.Times device) {
        static Timed of(Simulation simulation) {
            DeviceClock clock = new DeviceClock();
            return new Timed(clock.during(simulation::run), clock.total());
        }

        double seconds() {
            return result.elapsedSeconds();
        }
    }

    /** The reference's run on some of the spins. */
    private record Comparison(int spins, double secondsPerSpin, double error) {}

    @Override
    public Integer call() throws IOException {
        if (spins != null && spins < 1) {
            throw new IllegalArgumentException("--spins must be at least 1");
        }
        if (sampleBoxes < 0) {
            throw new IllegalArgumentException("--sample-boxes must be 0 or more");
        }
        List<Path> folders = CaseFolder.among(
                cases.stream().filter(name -> !isBuiltIn(name)).map(Path::of).toList(), terminal());
        JsonArray rows = new JsonArray();
        for (String name : cases.isEmpty() ? Workload.BUILT_IN : cases) {
            if (cases.isEmpty() || isBuiltIn(name)) {
                measure(Workload.builtIn(name, spins), CaseFlags.of(givenOptions()), rows);
            } else if (folders.contains(Path.of(name)) && CaseFolder.isSpectrum(Path.of(name))) {
                measureSpectrum(Path.of(name), rows);
            } else if (folders.contains(Path.of(name))) {
                Workload folder = Workload.of(CaseFolder.read(Path.of(name)), spins);
                CaseFlags flags = CaseFlags.read(Path.of(name), givenOptions());
                measure(flags.fitAnswer() ? folder : folder.withoutAnswer(), flags, rows);
            }
        }
        if (json) {
            terminal().json(rows);
        }
        return 0;
    }

    private static boolean isBuiltIn(String name) {
        return (Workload.BUILT_IN.contains(name) || name.equals(Workload.BY_NAME_ONLY))
                && !Files.isDirectory(Path.of(name));
    }

    private void measure(Workload workload, CaseFlags flags, JsonArray rows) throws IOException {
        warn(workload, flags.warnings());
        JsonObject row = flags.model() == TissueModel.VOXELS
                ? measureVoxels(flags.voxels().voxel().map(workload::withVoxel).orElse(workload), flags, rows.isEmpty())
                : measureSpins(workload, flags, rows.isEmpty());
        rows.add(row);
    }

    private void measureSpectrum(Path folder, JsonArray rows) throws IOException {
        if (spins != null || !ofCases.models.isIdeal() || ofCases.scanner.areGiven()) {
            terminal()
                    .warn(List.of(folder
                            + ": is a Z-spectrum of one spin, so options for spins and scanners change nothing"));
        }
        SpectrumTiming timing = SpectrumTiming.of(folder, options, SETTLED_SECONDS);
        printRow(
                rows.isEmpty(),
                timing.name(),
                timing.backend(),
                cell("%.4f", timing.seconds()),
                "-",
                cell("%.1e", timing.error()),
                cell("%.0f", timing.gain()),
                "-");
        rows.add(timing.toJson());
    }

    private void printRow(boolean isFirst, Object... cells) {
        if (json) {
            return;
        }
        if (isFirst) {
            terminal()
                    .line(String.format(
                            Locale.ROOT,
                            ROW,
                            "case",
                            "backend",
                            "seconds",
                            "G spin-s./s",
                            "error",
                            "x reference",
                            "of limit"));
        }
        terminal().line(String.format(Locale.ROOT, ROW, cells));
    }

    private void warn(Workload workload, List<String> warnings) {
        terminal()
                .warn(warnings.stream()
                        .map(warning -> workload.name() + ": " + warning)
                        .toList());
    }

    private JsonObject measureSpins(Workload workload, CaseFlags flags, boolean isFirst) throws IOException {
        boolean warmsSlowly = options.namesADevice() && workload.spins() >= LARGE_JOB_SPINS;
        if (warmsSlowly) {
            warmHost(workload, flags);
        }
        Timed timed = fastest(
                simulation(workload, flags, workload.phantom()), warmsSlowly ? LONGEST_SECONDS : SETTLED_SECONDS);
        Result fastest = timed.result;
        terminal()
                .warn(fastest.warnings().stream()
                        .filter(warning -> !warning.contains("false echoes"))
                        .toList());
        return report(workload, timed, compare(workload, flags), isFirst);
    }

    /** A large job is run too seldom for Java to compile the host's part of a device run. */
    private void warmHost(Workload workload, CaseFlags flags) throws IOException {
        Simulation small =
                simulation(workload, flags, workload.phantom().where(workload.sample(WARMING_SPINS, 0)::get));
        double spent = 0;
        for (int run = 0; run < WARMING_RUNS && spent < LONGEST_SECONDS; run++) {
            spent += small.run().elapsedSeconds();
        }
    }

    private JsonObject measureVoxels(Workload workload, CaseFlags flags, boolean isFirst) throws IOException {
        VoxelComparison.Scene scene =
                phantom -> flags.voxels().apply(simulation(workload, flags, phantom), TissueModel.VOXELS);
        Timed timed = fastest(scene.of(workload.phantom()), SETTLED_SECONDS);
        Result fastest = timed.result;
        warn(workload, fastest.warnings());
        VoxelComparison sample = sampleBoxes == 0 ? null : VoxelComparison.of(workload, sampleBoxes, fastest, scene);
        List<String> doubts = sample == null ? List.of() : sample.warnings();
        warn(workload, doubts);

        JsonObject row = report(
                workload, timed, new Comparison(0, Double.NaN, sample == null ? Double.NaN : sample.error()), isFirst);
        double estimate = fastest.voxelError().orElseThrow();
        row.addProperty("estimated_error", finite(estimate));
        row.add("sample", sample == null ? null : sample.toJson());
        row.add(
                "warnings",
                new Gson()
                        .toJsonTree(Stream.concat(fastest.warnings().stream(), doubts.stream())
                                .toList()));
        if (!json) {
            fastest.notes().forEach(note -> terminal().line("  " + note));
            terminal()
                    .line("  error: " + cell("%.1e", estimate) + " by the run's own estimate"
                            + (sample == null ? "" : "; " + sample.describe()));
        }
        return row;
    }

    /** Prints a case's row of the table, unless JSON is wanted, and returns that. */
    private JsonObject report(Workload workload, Timed timed, Comparison reference, boolean isFirst) {
        Result fastest = timed.result;
        String backend = fastest.provenance().getFirst().backend();
        double seconds = fastest.elapsedSeconds();
        double rate = (double) workload.spins() * fastest.signal().samples() / seconds;
        double share = backend.equals("cpu") && fastest.signal().coils() == 1 && fastest.model() == TissueModel.SPINS
                ? rate
                        * FmaRate.PER_SAMPLE
                        / (FmaRate.perThread()
                                * Math.min(
                                        options.threads(), Runtime.getRuntime().availableProcessors()))
                : Double.NaN;
        double error =
                workload.signal() == null ? reference.error : fastest.signal().relativeError(workload.signal());
        double gain = reference.secondsPerSpin * workload.spins() / seconds;
        printRow(
                isFirst,
                workload.name(),
                backend,
                cell("%.4f", seconds),
                cell("%.3f", rate / 1e9),
                cell("%.1e", error),
                cell("%.0f", gain),
                cell("%.0f%%", 100 * share));
        JsonObject row = new JsonObject();
        row.addProperty("case", workload.name());
        row.addProperty("backend", backend);
        row.addProperty("seconds", seconds);
        row.addProperty("error", finite(error));
        row.addProperty("spins", workload.spins());
        row.addProperty("samples", fastest.signal().samples());
        row.addProperty("spin_samples_per_second", rate);
        row.addProperty("times_reference", finite(gain));
        row.addProperty("reference_spins", reference.spins);
        row.addProperty("share_of_limit", finite(share));
        row.addProperty("model", fastest.model().toString());
        if (timed.device.deviceSeconds() > 0) {
            addSplit(timed, row);
        }
        return row;
    }

    private void addSplit(Timed run, JsonObject row) {
        double host = run.device.hostSeconds(run.seconds());
        row.addProperty("host_seconds", host);
        row.addProperty("transfer_seconds", run.device.transferSeconds());
        row.addProperty("kernel_seconds", run.device.kernelSeconds());
        if (!json) {
            terminal()
                    .line(String.format(
                            Locale.ROOT,
                            "  host %.4f s, transfer %.4f s, kernel %.4f s",
                            host,
                            run.device.transferSeconds(),
                            run.device.kernelSeconds()));
        }
    }

    private Simulation simulation(Workload workload, CaseFlags flags, Phantom phantom) throws IOException {
        return options.apply(flags.simulation(workload, phantom));
    }

    private static String cell(String format, double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, format, value);
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }

    private Comparison compare(Workload workload, CaseFlags flags) throws IOException {
        Phantom all = workload.phantom();
        int filled = workload.sample(all.spins(), 0).cardinality();
        for (long wanted = 16L * options.threads(); ; wanted *= 3) {
            int count = (int) Math.min(wanted, filled);
            Simulation simulation =
                    simulation(workload, flags, count == filled ? all : all.where(workload.sample(count, 0)::get));
            Result exact = simulation.on("reference").run();
            if (exact.elapsedSeconds() >= REFERENCE_SECONDS || count == filled) {
                return new Comparison(
                        count,
                        exact.elapsedSeconds() / Math.max(1, count),
                        workload.signal() == null ? simulation.run().errorAgainst(exact.signal()) : Double.NaN);
            }
        }
    }

    private static Timed fastest(Simulation simulation, double settledSeconds) {
        double spent = simulation.run().elapsedSeconds();
        Timed fastest = Timed.of(simulation);
        for (double standing = 0; standing < settledSeconds && spent < LONGEST_SECONDS; ) {
            Timed run = Timed.of(simulation);
            spent += run.seconds();
            standing = run.seconds() < 0.97 * fastest.seconds() ? 0 : standing + run.seconds();
            fastest = run.seconds() < fastest.seconds() ? run : fastest;
        }
        return fastest;
    }
}

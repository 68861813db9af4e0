package org.spinloom.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = {
            "Times cases, and measures their error.",
            "The time is the fastest warm run from loaded inputs to signal, compiling included."
        },
        footerHeading = "%nExample:%n",
        footer = "  spinloom bench cases/* --threads 2 --json")
final class BenchCommand extends Subcommand implements Callable<Integer> {
    /** Runs go on until the fastest has stood for this long, which lets the JIT compiler finish. */
    private static final double SETTLED_SECONDS = 1.5;

    private static final double LONGEST_SECONDS = 20;
    private static final String ROW = "%-32s %-10s %10s %12s %10s";

    @Parameters(
            arity = "1..*",
            paramLabel = "CASE_DIR",
            description = "A folder with sequence.seq, phantom.phantom and, to measure the error, signal.csv.")
    private List<Path> folders = new ArrayList<>();

    @Option(names = "--json", description = "Prints a JSON list, for scripts.")
    private boolean json;

    @Mixin
    private RunOptions options = new RunOptions();

    @Override
    public Integer call() throws IOException {
        Terminal terminal = terminal();
        JsonArray rows = new JsonArray();
        for (Path folder : CaseFolder.among(folders, terminal)) {
            CaseFolder loaded = CaseFolder.read(folder);
            Result fastest = fastest(options.apply(Simulation.of(loaded.sequence(), loaded.phantom())));
            terminal.warn(fastest.warnings());
            double error =
                    loaded.signal() == null ? Double.NaN : fastest.signal().relativeError(loaded.signal());
            double rate = (double) loaded.phantom().spins() * fastest.signal().samples() / fastest.elapsedSeconds();
            String backend = fastest.provenance().getFirst().backend();
            if (!json) {
                if (rows.isEmpty()) {
                    terminal.line(
                            String.format(Locale.ROOT, ROW, "case", "backend", "seconds", "G spin-s./s", "error"));
                }
                terminal.line(String.format(
                        Locale.ROOT,
                        ROW,
                        loaded.name(),
                        backend,
                        String.format(Locale.ROOT, "%.4f", fastest.elapsedSeconds()),
                        String.format(Locale.ROOT, "%.3f", rate / 1e9),
                        Double.isNaN(error) ? "-" : String.format(Locale.ROOT, "%.1e", error)));
            }
            JsonObject row = new JsonObject();
            row.addProperty("case", loaded.name());
            row.addProperty("backend", backend);
            row.addProperty("seconds", fastest.elapsedSeconds());
            row.addProperty("error", Double.isFinite(error) ? error : null);
            row.addProperty("spins", loaded.phantom().spins());
            row.addProperty("samples", fastest.signal().samples());
            row.addProperty("spin_samples_per_second", rate);
            rows.add(row);
        }
        if (json) {
            terminal.json(rows);
        }
        return 0;
    }

    private static Result fastest(Simulation simulation) {
        double spent = simulation.run().elapsedSeconds();
        Result fastest = simulation.run();
        for (double standing = fastest.elapsedSeconds(); standing < SETTLED_SECONDS && spent < LONGEST_SECONDS; ) {
            Result result = simulation.run();
            spent += result.elapsedSeconds();
            standing =
                    result.elapsedSeconds() < 0.97 * fastest.elapsedSeconds() ? 0 : standing + result.elapsedSeconds();
            fastest = result.elapsedSeconds() < fastest.elapsedSeconds() ? result : fastest;
        }
        return fastest;
    }
}

package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.Fault;
import org.spinloom.core.Simulation;
import org.spinloom.gpu.determinism.CheckReport;
import org.spinloom.gpu.determinism.DeterminismCheck;
import org.spinloom.gpu.determinism.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Tests whether devices compute what was written, by running each kernel many times.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  spinloom check --backend opencl:0 --report report",
            "  spinloom check --nightly --baseline yesterday --report today cases/*"
        })
final class CheckCommand extends Subcommand implements Callable<Integer> {
    static final String INJECT = "Plants a fault, to see that it is caught: ${COMPLETION-CANDIDATES}.";

    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description =
                    "opencl, aparapi, tornado, or a device such as opencl:0. May be repeated. Default: all there are.")
    private List<String> backends = new ArrayList<>();

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "The runs of each kernel. Default: 30, or at night 300 for a probe.")
    private @Nullable Integer runs;

    @Option(
            names = "--report",
            paramLabel = "DIR",
            description = "Writes report.json, junit.xml, report.html and any reproducers there.")
    private @Nullable Path folder;

    @Option(
            names = "--nightly",
            description = "Makes more runs and builds, and runs a suite of whole simulations on every back end.")
    private boolean nightly;

    @Option(
            names = "--baseline",
            paramLabel = "REPORT",
            description = "An earlier report.json, or its folder, to list what has changed.")
    private @Nullable Path baseline;

    @Option(
            names = "--budget",
            paramLabel = "SECONDS",
            description = "What is left after this time is not run. Default: 3600, or at night 7200.")
    private @Nullable Integer budget;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "A launch that takes longer counts as hung. Default: 10.")
    private int timeout = 10;

    @Option(
            names = "--only",
            paramLabel = "KERNEL",
            description = "Checks only 'probes', or the kernels whose names start with this. May be repeated.")
    private List<String> only = new ArrayList<>();

    @Option(names = "--inject", paramLabel = "FAULT", description = INJECT)
    private @Nullable Fault fault;

    @Parameters(
            paramLabel = "CASE_DIR",
            description =
                    "A folder with sequence.seq and phantom.phantom (or spins.csv and pools.yaml), to run on every back end as well.")
    private List<Path> cases = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        Terminal terminal = terminal();
        DeterminismCheck check = configure(terminal);
        if (folder != null) {
            try {
                OutputFiles.requireWritable(Files.createDirectories(folder).resolve("report.json"));
            } catch (FileAlreadyExistsException e) {
                throw new IOException(folder + ": is not a folder", e);
            }
        }
        CheckReport report = check.onProgress(terminal::progress).run();
        terminal.line(report.toString());
        Caller.current().ifPresent(caller -> caller.results.add(report));
        // A reproducer is written even if no report was asked for, as the fault may not show again.
        Path target = folder == null && report.hasReproducer() ? Files.createTempDirectory("spinloom-report-") : folder;
        if (target != null) {
            report.write(target);
            terminal.line("Wrote " + target.resolve("report.html")
                    + (report.hasReproducer() ? ", and a reproducer beside it" : ""));
        }
        return report.verdict() == Verdict.OK ? 0 : report.verdict() == Verdict.UNAVAILABLE ? Main.FAILED : Main.FAULT;
    }

    private DeterminismCheck configure(Terminal terminal) throws IOException {
        DeterminismCheck check = nightly ? DeterminismCheck.nightly() : DeterminismCheck.standard();
        backends.forEach(check::on);
        only.forEach(check::only);
        check.withLaunchDeadline(Duration.ofSeconds(timeout));
        if (runs != null) {
            check.withRuns(runs);
        }
        if (budget != null) {
            check.within(Duration.ofSeconds(budget));
        }
        if (fault != null) {
            check.withPlantedFault(fault);
        }
        if (baseline != null) {
            check.comparedWith(baseline);
        }
        for (Path path : CaseFolder.among(cases, terminal)) {
            CaseFolder loaded = CaseFolder.read(path);
            check.withCase(
                    loaded.name(),
                    Simulation.of(loaded.sequence(), loaded.phantom()).withScanner(loaded.scanner()),
                    path);
        }
        return check;
    }
}

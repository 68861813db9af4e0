package org.spinloom.gpu.determinism;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.BackendException;
import org.spinloom.core.Fault;
import org.spinloom.core.Simulation;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.gpu.internal.check.Examiner;
import org.spinloom.gpu.internal.host.Fleet;
import org.spinloom.gpu.internal.host.Library;
import org.spinloom.gpu.internal.host.Limits;
import org.spinloom.gpu.internal.host.Origin;
import org.spinloom.gpu.internal.host.Sabotage;
import org.spinloom.gpu.internal.host.Target;

/**
 * Tests whether devices compute what was written. This is a builder: each setter changes it and returns it.
 *
 * {@snippet :
 * CheckReport report = DeterminismCheck.standard().on("opencl:0").run();
 * report.write(Path.of("report"));
 * }
 */
public final class DeterminismCheck {
    private static final Pattern DEVICE = Pattern.compile("(opencl|aparapi|tornado)(?::(all|\\d{1,4}(?:,\\d{1,4})*))?");
    private static final int MAX_RUNS = 1_000_000;
    private static final int USUAL_RUNS = 30;
    /** These turn off the disk caches of PoCL, NVIDIA, Intel and Mesa, so that builds are fresh and fill no disk. */
    private static final Map<String, String> NO_CACHES = Map.of(
            "POCL_KERNEL_CACHE",
            "0",
            "CUDA_CACHE_DISABLE",
            "1",
            "NEO_CACHE_PERSISTENT",
            "0",
            "MESA_SHADER_CACHE_DISABLE",
            "true");

    private final List<String> backends = new ArrayList<>();
    private final List<String> prefixes = new ArrayList<>();
    private final Map<String, Simulation> cases = new LinkedHashMap<>();
    private final Map<String, Simulation> builtIn = new LinkedHashMap<>();
    private final Map<String, Path> folders = new HashMap<>();
    private DeviceCheck.Effort effort;
    private Duration budget;
    private Duration launchDeadline = Duration.ofSeconds(10);
    private @Nullable Fault fault;
    private @Nullable Baseline baseline;
    private Consumer<String> progress = _ -> {};

    private DeterminismCheck(DeviceCheck.Effort effort, Duration budget) {
        this.effort = effort;
        this.budget = budget;
    }

    /** Returns a check of every device: 30 runs of each kernel over 5 builds, within an hour. */
    public static DeterminismCheck standard() {
        return new DeterminismCheck(new DeviceCheck.Effort(USUAL_RUNS, USUAL_RUNS, 5), Duration.ofHours(1));
    }

    /** Returns a check with 300 runs of each probe over 12 builds, and a suite of whole simulations, within two hours. */
    public static DeterminismCheck nightly() {
        DeterminismCheck check =
                new DeterminismCheck(new DeviceCheck.Effort(300, 2 * USUAL_RUNS, 12), Duration.ofHours(2));
        check.builtIn.putAll(CaseSuite.builtIn());
        return check;
    }

    /** Adds a back end, for all its devices, or devices such as {@code opencl:1}. With none, all there are get checked. */
    public DeterminismCheck on(String backend) {
        if (!DEVICE.matcher(backend).matches()) {
            throw new IllegalArgumentException("\"" + backend
                    + "\" cannot be checked; name opencl, aparapi, tornado or a device such as opencl:0");
        }
        backends.add(backend);
        return this;
    }

    /** Sets the runs of each kernel. There is never less than one for each build. */
    public DeterminismCheck withRuns(int runs) {
        if (runs < 1 || runs > MAX_RUNS) {
            throw new IllegalArgumentException("runs must be from 1 to " + MAX_RUNS + ", but is " + runs);
        }
        effort = new DeviceCheck.Effort(runs, runs, effort.builds());
        return this;
    }

    /** Adds the kernels whose names start with a prefix, and leaves out all others. {@code probes} names the probes. */
    public DeterminismCheck only(String prefix) {
        prefixes.add(prefix);
        return this;
    }

    /** Adds a simulation to run on {@code cpu} and on each device, and to compare with {@code reference}. Its kernels are checked too. */
    public DeterminismCheck withCase(String name, Simulation simulation) {
        cases.put(unique(name), simulation);
        return this;
    }

    /** As {@link #withCase(String, Simulation)}, for one that was read from a folder. The command that repeats a failure names that. */
    public DeterminismCheck withCase(String name, Simulation simulation, Path folder) {
        folders.put(unique(name), folder);
        return withCase(name, simulation);
    }

    private String unique(String name) {
        String unique = name;
        for (int n = 2; cases.containsKey(unique) || builtIn.containsKey(unique); n++) {
            unique = name + " (" + n + ")";
        }
        return unique;
    }

    /** Sets the time after which whatever is left gets the verdict {@code not-run}. */
    public DeterminismCheck within(Duration time) {
        budget = requirePositive("the time budget", time);
        return this;
    }

    /** Sets how long one launch may take before it counts as hung; by default 10 s. */
    public DeterminismCheck withLaunchDeadline(Duration time) {
        launchDeadline = requirePositive("the deadline of a launch", time);
        return this;
    }

    private static Duration requirePositive(String what, Duration time) {
        if (!time.isPositive() || time.toDays() > 365) {
            throw new IllegalArgumentException(what + " must be above 0 and at most a year");
        }
        return time;
    }

    /** Plants a fault in the kernels or workers that run. The report says so. */
    public DeterminismCheck withPlantedFault(Fault planted) {
        fault = planted;
        return this;
    }

    /** Reads an earlier {@code report.json}, or its folder, so that the report lists what has changed. */
    public DeterminismCheck comparedWith(Path earlierReport) throws IOException {
        baseline = Baseline.read(earlierReport);
        return this;
    }

    /** Sets a listener that gets a line for each kernel and case as it is finished. */
    public DeterminismCheck onProgress(Consumer<String> listener) {
        progress = listener;
        return this;
    }

    /** Runs the check. A fault of a device is a verdict, never an exception. Interrupting the thread cancels it. */
    public CheckReport run() {
        Instant started = Instant.now();
        long start = System.nanoTime();
        Thread caller = Thread.currentThread();
        BooleanSupplier outOfTime = () -> System.nanoTime() - start > budget.toNanos();
        Runnable interruption = () -> {
            if (caller.isInterrupted()) {
                throw new CancellationException("the check was cancelled");
            }
        };
        Runnable poll = () -> {
            interruption.run();
            if (outOfTime.getAsBoolean()) {
                throw new Examiner.OutOfTime();
            }
        };
        Map<String, String> reasons = new LinkedHashMap<>();
        List<Target> targets = findTargets(reasons, interruption);
        List<Report.Missing> missing = new ArrayList<>();
        reasons.forEach(
                (id, reason) -> missing.add(new Report.Missing(id, reason, !backends.isEmpty() || targets.isEmpty())));

        Fault planted = fault;
        Map<String, String> files = new LinkedHashMap<>();
        Subjects subjects = new Subjects(cases, new Monitor(_ -> {}, () -> false));
        DeviceCheck deviceCheck = new DeviceCheck(
                effort,
                subjects,
                planted != null,
                this::isWanted,
                poll,
                progress,
                files,
                planted == null ? "" : "The fault " + planted + " was planted on purpose.\n");
        List<DeviceCheck.Checked> checked =
                targets.stream().map(deviceCheck::check).toList();
        List<Report.DeviceResult> devices =
                checked.stream().map(DeviceCheck.Checked::result).toList();
        CaseSuite suite = new CaseSuite(
                Stream.concat(Stream.of("cpu"), targets.stream().map(Target::id))
                        .toList(),
                simulation -> (planted == null ? simulation : simulation.withPlantedFault(planted)).withoutSelfTest(),
                outOfTime,
                progress);
        List<Report.CaseResult> results = new ArrayList<>();
        Stream.of(builtIn, cases)
                .forEach(each -> each.forEach((name, simulation) -> results.addAll(suite.run(name, simulation))));
        NextSteps steps = new NextSteps(subjects, folders, planted);

        Verdict verdict = Report.worst(Stream.of(
                        devices.stream().map(Report.DeviceResult::verdict),
                        results.stream().map(Report.CaseResult::verdict),
                        missing.stream().filter(Report.Missing::counts).map(_ -> Verdict.UNAVAILABLE))
                .flatMap(verdicts -> verdicts));
        Report report = new Report(
                Report.VERSION,
                verdict,
                started.truncatedTo(ChronoUnit.SECONDS).toString(),
                (System.nanoTime() - start) / 1e9,
                planted == null ? null : planted.toString(),
                devices,
                missing,
                results,
                baseline == null ? null : baseline.changesTo(Baseline.of(devices, results)),
                Origin.here(),
                Stream.concat(checked.stream().flatMap(steps::of), steps.of(results))
                        .toList(),
                Stream.concat(skipped(checked, results).stream(), subjects.skipped().stream())
                        .toList(),
                baseline == null ? List.of() : baseline.history());
        return new CheckReport(report, files);
    }

    /** Lists what was left out, apart from the back ends that have no device. */
    private List<String> skipped(List<DeviceCheck.Checked> checked, List<Report.CaseResult> results) {
        List<String> skipped = new ArrayList<>();
        if (!backends.isEmpty()) {
            skipped.add("every device but " + String.join(", ", backends) + ": not asked for");
        }
        for (DeviceCheck.Checked device : checked) {
            if (!device.leftOut().isEmpty()) {
                skipped.add(String.join(", ", device.leftOut()) + " on "
                        + device.result().id() + ": not asked for");
            }
            device.result().kernels().stream()
                    .filter(kernel -> kernel.verdict() == Verdict.NOT_RUN)
                    .forEach(kernel ->
                            skipped.add(kernel.name() + " on " + device.result().id() + ": " + kernel.detail()));
        }
        if (builtIn.isEmpty()) {
            skipped.add("the built-in simulations: only the nightly check runs them");
        }
        results.stream()
                .filter(result -> result.verdict() == Verdict.NOT_RUN)
                .forEach(result -> skipped.add(result.name() + " on " + result.backend() + ": " + result.detail()));
        return skipped;
    }

    private boolean isWanted(String kernel) {
        return prefixes.isEmpty()
                || prefixes.stream()
                        .anyMatch(prefix ->
                                prefix.equals("probes") ? !kernel.startsWith("bloch") : kernel.startsWith(prefix));
    }

    private List<Target> findTargets(Map<String, String> reasons, Runnable poll) {
        Limits limits = Limits.standard().withLaunch(launchDeadline).withEnvironment(NO_CACHES);
        Map<String, Target> targets = new LinkedHashMap<>();
        for (String name : backends.isEmpty()
                ? Stream.of(Library.values()).map(Library::id).toList()
                : backends) {
            Matcher parts = DEVICE.matcher(name);
            String selection = parts.matches() && parts.group(2) != null ? parts.group(2) : "all";
            try (Fleet fleet = new Fleet(Library.of(parts.group(1)), limits, Sabotage.of(fault))) {
                Target.select(fleet, selection, poll).forEach(target -> targets.putIfAbsent(target.id(), target));
            } catch (BackendException e) {
                reasons.put(name, String.valueOf(e.getMessage()));
            }
        }
        return List.copyOf(targets.values());
    }

    @Override
    public String toString() {
        return "DeterminismCheck[" + (backends.isEmpty() ? "all back ends" : String.join(", ", backends)) + ", "
                + cases.size() + " cases]";
    }
}

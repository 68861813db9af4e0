package org.spinloom.gpu.internal.backend;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spinloom.core.BackendException;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.gpu.internal.check.Production;
import org.spinloom.gpu.internal.check.Scene;
import org.spinloom.gpu.internal.code.Kernel;
import org.spinloom.gpu.internal.host.DeviceCache;
import org.spinloom.gpu.internal.host.Session;
import org.spinloom.gpu.internal.host.SpinFeed;
import org.spinloom.gpu.internal.host.Target;
import org.spinloom.gpu.internal.host.WorkerFailure;
import org.spinloom.gpu.internal.kernel.ClampForm;
import org.spinloom.gpu.internal.kernel.Plan;
import org.spinloom.gpu.internal.worker.Work;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/**
 * What a short trial of a device found. It is stored, so that all later runs are laid out alike.
 *
 * @param groupSize the fastest work-group size, which changes no bit of a signal
 * @param speed the spins a second in the trial, by which devices share a job
 */
public record Tuning(int groupSize, double speed) {
    /** That of a device that was not tried. */
    public static final Tuning NONE = new Tuning(64, 1);

    private static final Pattern STORED = Pattern.compile("([1-9]\\d{0,3}) ([1-9]\\d{0,17})");
    private static final List<Integer> GPU_GROUP_SIZES = List.of(32, 128, 256);

    // A small trial measures only how long a launch takes. So spins are added until the speed stops rising, within
    // these limits.
    private static final int FEWEST_SPINS = 64;
    private static final double STILL_RISING = 1.3;
    private static final double SHORTEST_SECONDS = 0.02;
    private static final double LONGEST_SECONDS = 2;

    private static final int REPEATS = 3;

    /** Another size must be this much faster than the best so far, so that noise does not choose. */
    private static final double GAIN = 1.05;

    /** Devices of one model share a tuning, so that they get equal shares. */
    private static final Map<List<Object>, Tuning> KNOWN = new HashMap<>();

    /** Returns a device's tuning. It is remembered for this process and, if {@code lasting}, on disk. */
    static synchronized Tuning of(Target target, boolean lasting, Monitor monitor) {
        return KNOWN.computeIfAbsent(
                List.of(target.fleet(), target.device().name(), target.device().driver()), _ -> {
                    Kernel kernel = DeviceBackend.kernel(
                            trialScene(1, monitor).program(),
                            ClampForm.FUSED,
                            target.shape().lanes());
                    DeviceCache.Entry entry = new DeviceCache.Entry(
                            "tuning",
                            target,
                            target.fleet().library().emit(kernel, "").name());
                    Optional<Tuning> stored = entry.read().filter(_ -> lasting).flatMap(Tuning::parse);
                    Tuning tuning = stored.orElseGet(() -> measure(target, kernel, monitor));
                    if (lasting && stored.isEmpty()) {
                        entry.write(tuning.groupSize + " " + (long) tuning.speed, monitor);
                    }
                    return tuning;
                });
    }

    private static Optional<Tuning> parse(String text) {
        return Optional.of(STORED.matcher(text))
                .filter(Matcher::matches)
                .map(words -> new Tuning(Integer.parseInt(words.group(1)), Double.parseDouble(words.group(2))));
    }

    private static CompiledCohort trialScene(int spins, Monitor monitor) {
        Job job = Production.job(
                Protocol.epi().with(Setting.MATRIX, 64).build(),
                Scene.STILL.phantom(spins),
                ScannerModel.ideal(64e6),
                1e-4);
        // Without short cuts, trials of any size need one kernel, and cost each spin the same.
        CompilerSettings plain = CompilerSettings.CURRENT.with(CompilerSettings.ShortCuts.NONE);
        return Compiler.compile(job, Compiler.cohorts(job, plain).getFirst(), plain, monitor.quiet());
    }

    private static Tuning measure(Target target, Kernel kernel, Monitor monitor) {
        try {
            return target.fleet().borrow(target.device(), monitor::poll, session -> {
                Session.Build build = session.build(target.device().index(), kernel, "", "", monitor::poll);
                Trial trial = new Trial(target, session, build, trialScene(FEWEST_SPINS, monitor), monitor);
                Tuning best = trial.at(NONE.groupSize);
                for (int spins = 4 * FEWEST_SPINS; spins <= target.shape().batchSpins(); spins *= 4) {
                    double before = best.speed;
                    if (spins / before > LONGEST_SECONDS) {
                        break;
                    }
                    trial = new Trial(target, session, build, trialScene(spins, monitor), monitor);
                    best = trial.at(NONE.groupSize);
                    if (spins / best.speed > SHORTEST_SECONDS && best.speed < STILL_RISING * before) {
                        break;
                    }
                }
                for (int size : target.device().gpu() ? GPU_GROUP_SIZES : List.<Integer>of()) {
                    Tuning other = size <= build.maxGroupSize() ? trial.at(size) : best;
                    best = other.speed > GAIN * best.speed ? other : best;
                }
                return best;
            });
        } catch (WorkerFailure e) {
            throw new BackendException(target.describe() + ": " + e.explanation(), e);
        }
    }

    private record Trial(Target target, Session session, Session.Build build, CompiledCohort scene, Monitor monitor) {
        Tuning at(int groupSize) throws WorkerFailure {
            Plan plan = new Plan(scene.program(), scene.cohort().size(), target.shape(), target.memoryBytes());
            Work work = plan.work(plan.batchSpins(), Math.min(groupSize, build.maxGroupSize()));
            double seconds = Double.POSITIVE_INFINITY;
            for (int repeat = 0; repeat < REPEATS; repeat++) {
                try (SpinFeed spins = new SpinFeed(
                        target,
                        plan.batches(scene.spins(), 0, plan.batchSpins()).getFirst(),
                        0,
                        1,
                        monitor)) {
                    seconds = Math.min(
                            seconds,
                            session.run(build, work, spins, null, monitor::poll, () -> {})
                                    .times
                                    .kernelSeconds());
                }
            }
            return new Tuning(groupSize, Math.ceil(plan.batchSpins() / seconds));
        }
    }
}

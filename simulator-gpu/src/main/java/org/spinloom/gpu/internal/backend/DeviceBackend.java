package org.spinloom.gpu.internal.backend;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.spinloom.core.BackendException;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Cohorts;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Program;
import org.spinloom.gpu.internal.code.Kernel;
import org.spinloom.gpu.internal.host.Session;
import org.spinloom.gpu.internal.host.WorkerFailure;
import org.spinloom.gpu.internal.kernel.BlochKernel;
import org.spinloom.gpu.internal.kernel.ClampForm;
import org.spinloom.gpu.internal.kernel.Features;
import org.spinloom.gpu.internal.kernel.Plan;
import org.spinloom.gpu.internal.worker.Work;

/** Runs programs on one or more devices. Each takes an equal, fixed share of the spins, so timing cannot change bits. */
public final class DeviceBackend implements Backend {
    private record Variant(Features features, ClampForm clamp, int lanes) {}

    private static final Map<Variant, Kernel> DEFINED = new ConcurrentHashMap<>();

    private final List<Target> targets;
    private final List<ClampForm> clamps;
    private final String moreFlags;

    public DeviceBackend(List<Target> targets, Function<Target, ClampForm> clampOf, String moreFlags) {
        this.targets = targets;
        this.clamps = targets.stream().map(clampOf).toList();
        this.moreFlags = moreFlags;
    }

    public static Kernel kernel(Program program, ClampForm clamp, int lanes) {
        return DEFINED.computeIfAbsent(
                new Variant(Features.of(program), clamp, lanes),
                variant -> BlochKernel.define(variant.features, clamp, lanes));
    }

    @Override
    public Outcome run(Job job, Monitor monitor) {
        boolean[] used = new boolean[targets.size()];
        used[0] = true;
        double[][] signal = Cohorts.run(job, monitor, (program, cohort, share) -> {
            SignalSum sum = Cohorts.emptySum(job, cohort);
            int devices = program.samples() + program.recorder().instants() == 0
                    ? 0
                    : Math.min(targets.size(), cohort.size());
            Parallel.run(devices, targets.size(), monitor, () -> device -> {
                used[device] = true;
                int from = (int) ((long) cohort.size() * device / devices);
                int to = (int) ((long) cohort.size() * (device + 1) / devices);
                execute(device, program, cohort, from, to, sum, monitor, share / cohort.size());
            });
            return sum;
        });
        return new Outcome(
                signal,
                IntStream.range(0, used.length)
                        .filter(device -> used[device])
                        .mapToObj(device -> targets.get(device).provenance(clamps.get(device), moreFlags))
                        .toList());
    }

    private void execute(
            int device,
            Program program,
            Cohort cohort,
            int from,
            int to,
            SignalSum sum,
            Monitor monitor,
            double sharePerSpin) {
        Target target = targets.get(device);
        Kernel kernel = kernel(program, clamps.get(device), target.shape().lanes());
        try {
            Plan plan = new Plan(program, cohort, from, to, target.shape(), target.memoryBytes());
            target.fleet().borrow(target.device().index(), monitor::poll, session -> {
                Session.Build build = session.build(target.device().index(), kernel, "", "", monitor::poll);
                for (int batch = 0; batch < plan.batches(); batch++) {
                    Work work = plan.work(batch, build.maxGroupSize());
                    double share =
                            sharePerSpin * plan.spinsOf(batch) / work.launches().size();
                    plan.deliver(batch, session.run(build, work, monitor::poll, () -> monitor.advance(share)), sum);
                }
                return sum;
            });
        } catch (WorkerFailure | BackendException | Plan.TooLarge e) {
            throw new BackendException(target.describe() + ": " + e.getMessage(), e);
        }
    }
}

package org.spinloom.gpu.internal.backend;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spinloom.core.BackendException;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.DeviceClock;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.EngineInput;
import org.spinloom.core.internal.spins.SpinRows;
import org.spinloom.gpu.internal.code.Kernel;
import org.spinloom.gpu.internal.host.Target;
import org.spinloom.gpu.internal.kernel.BlochKernel;
import org.spinloom.gpu.internal.kernel.ClampForm;
import org.spinloom.gpu.internal.kernel.KernelVariant;
import org.spinloom.gpu.internal.kernel.Plan;

/** Runs programs on one or more devices. Each takes a fixed share of the spins, so the timing of a run cannot change its bits. */
public final class DeviceBackend implements Engine {
    private record Key(KernelVariant variant, ClampForm clamp, int lanes) {}

    private static final Map<Key, Kernel> DEFINED = new ConcurrentHashMap<>();

    private final List<Target> targets;
    private final List<ClampForm> clamps;
    private final List<Tuning> tunings;
    private final Shares shares;
    private final String moreFlags;

    public DeviceBackend(
            List<Target> targets,
            Function<Target, ClampForm> clampOf,
            Function<Target, Tuning> tuningOf,
            String moreFlags) {
        this.targets = targets;
        this.clamps = targets.stream().map(clampOf).toList();
        this.tunings = targets.stream().map(tuningOf).toList();
        this.shares = new Shares(tunings.stream().map(Tuning::speed).toList());
        this.moreFlags = moreFlags;
    }

    public static Kernel kernel(Program program, ClampForm clamp, int lanes) {
        return DEFINED.computeIfAbsent(
                new Key(KernelVariant.of(program), clamp, lanes), key -> BlochKernel.define(key.variant, clamp, lanes));
    }

    @Override
    public Provenance provenance() {
        return provenance(0);
    }

    private Provenance provenance(int device) {
        return targets.get(device).provenance(clamps.get(device), moreFlags);
    }

    /** Says how the devices share a job. */
    String describeShares() {
        return IntStream.range(0, targets.size())
                .mapToObj(device -> targets.get(device).id() + " " + Math.round(100 * shares.fraction(device)) + "%")
                .collect(Collectors.joining(", ", "the devices share the spins by their measured speeds: ", ""));
    }

    /** A grain has one batch for each device. */
    @Override
    public int grain(Program program, int spins) {
        return grain(plans(program, spins));
    }

    private int grain(List<Plan> plans) {
        return IntStream.range(0, plans.size())
                .map(device -> shares.filling(device, plans.get(device).batchSpins()))
                .min()
                .orElseThrow();
    }

    private List<Plan> plans(Program program, int spins) {
        List<Plan> plans = new ArrayList<>();
        for (Target target : targets) {
            try {
                int own = Math.max(1, shares.most(plans.size(), spins));
                plans.add(new Plan(program, own, target.shape().forJob(own, program.cost()), target.memoryBytes()));
            } catch (Plan.TooLarge e) {
                throw new BackendException(target.describe() + ": " + e.getMessage(), e);
            }
        }
        return plans;
    }

    @Override
    public List<Provenance> execute(EngineInput input, Batch batch, SignalSum sum, Monitor monitor) {
        if (input.program().samples() + input.program().instants() == 0) {
            return List.of(provenance());
        }
        List<Plan> plans = plans(input.program(), input.spins().size());
        int grain = grain(plans);
        List<DeviceRun> runs = new ArrayList<>();
        List<Provenance> used = new ArrayList<>();
        for (int device = 0; device < targets.size(); device++) {
            List<SpinRows> batches = new ArrayList<>();
            for (long first = batch.from(); first < batch.to(); first += grain) {
                int spins = (int) Math.min(grain, batch.to() - first);
                int start = shares.start(device, spins);
                int count = shares.start(device + 1, spins) - start;
                batches.addAll(
                        plans.get(device).batches(input.spins(), (int) first + start, (int) first + start + count));
            }
            if (!batches.isEmpty()) {
                Target target = targets.get(device);
                Kernel kernel = kernel(
                        input.program(), clamps.get(device), target.shape().lanes());
                runs.add(new DeviceRun(target, kernel, tunings.get(device).groupSize(), plans.get(device), batches));
                used.add(provenance(device));
            }
        }
        Queue<DeviceClock.Times> times = new ConcurrentLinkedQueue<>();
        Parallel.run(
                runs.size(),
                runs.size(),
                monitor,
                () -> run -> times.add(runs.get(run).addTo(sum, input.states(), batch, monitor)));
        times.stream()
                .max(Comparator.comparingDouble(DeviceClock.Times::deviceSeconds))
                .ifPresent(DeviceClock::record);
        return used;
    }
}

package org.spinloom.gpu.internal.host;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spinloom.gpu.internal.code.Kernel;
import org.spinloom.gpu.internal.worker.DeviceInfo;
import org.spinloom.gpu.internal.worker.Mischief;
import org.spinloom.gpu.internal.worker.Work;

/** A line to one library's devices, for one thread at a time. It starts a worker when it has none that is alive. */
public final class Session implements AutoCloseable {
    /** A kernel as it was sent to be built. */
    public record Build(int device, Library.Source source, String flags, Mischief mischief, int maxGroupSize) {}

    private interface Call<T> {
        T on(Worker worker) throws WorkerFailure;
    }

    private final Library library;
    private final Limits limits;
    private final Sabotage sabotage;
    private final Map<Kernel, Library.Source> emitted = new HashMap<>();
    private @Nullable Worker worker;
    private @Nullable Build current;

    public Session(Library library, Limits limits, Sabotage sabotage) {
        this.library = library;
        this.limits = limits;
        this.sabotage = sabotage;
    }

    public List<DeviceInfo> devices(Runnable poll) throws WorkerFailure {
        return call(live -> live.devices(poll));
    }

    /** Builds a kernel unless the worker has it. A {@code salt} other than "" forces a build past every cache of ours. */
    public Build build(int device, Kernel kernel, String salt, String flags, Runnable poll) throws WorkerFailure {
        Library.Source source = salt.isEmpty()
                ? emitted.computeIfAbsent(kernel, _ -> library.emit(sabotage.apply(kernel), ""))
                : library.emit(sabotage.apply(kernel), salt);
        int maxGroupSize = call(live -> live.build(device, source, flags, poll));
        Build build = new Build(device, source, flags, sabotage.mischief(kernel), maxGroupSize);
        current = build;
        return build;
    }

    public float[] run(Build build, Work work, Runnable poll, Runnable launched) throws WorkerFailure {
        return call(live -> {
            if (!Objects.equals(current, build)) {
                live.build(build.device, build.source, build.flags, poll);
                current = build;
            }
            return live.run(work, build.mischief, poll, launched);
        });
    }

    private <T> T call(Call<T> call) throws WorkerFailure {
        if (worker != null && worker.isAlive()) {
            try {
                return call.on(worker);
            } catch (WorkerFailure e) {
                // A worker that died after its last answer costs only a new start.
                if (e.kind() != WorkerFailure.Kind.GONE) {
                    throw e;
                }
            }
        }
        close();
        worker = Worker.start(library, limits);
        return call.on(worker);
    }

    /** Ends the worker. The next request starts another. */
    @Override
    public void close() {
        if (worker != null) {
            worker.close();
        }
        worker = null;
        current = null;
    }
}

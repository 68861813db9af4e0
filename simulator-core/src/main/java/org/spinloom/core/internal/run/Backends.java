package org.spinloom.core.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.BackendException;
import org.spinloom.core.Fault;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.BackendProvider;
import org.spinloom.core.internal.backend.BackendProvider.Request;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.reference.ReferenceBackend;

/** Finds a back end by its name. */
public final class Backends {
    private static final List<String> OWN = List.of("auto", "reference", "cpu");
    private static final String FOR_GPUS = "opencl";
    private static final Pattern NAME = Pattern.compile("([a-z]+)(?::(all|\\d{1,4}(?:,\\d{1,4})*))?");
    private static final String NO_VECTORS = "Java's Vector API is not loaded, so the much slower back end"
            + " \"reference\" runs in place of \"cpu\"; start Java with --add-modules jdk.incubator.vector";
    private static final AtomicBoolean TOLD_OF_VECTORS = new AtomicBoolean();

    /** The instructions of about five seconds of one core, which is what starting a worker and building a kernel may cost. */
    private static final double GPU_WORTH_PER_THREAD = 1.25e11;

    private static final class Installed {
        private static final List<BackendProvider> PROVIDERS =
                ServiceLoader.load(BackendProvider.class, Backends.class.getClassLoader()).stream()
                        .map(ServiceLoader.Provider::get)
                        .toList();
    }

    private Backends() {}

    /** Splits a name such as {@code opencl:1}, or throws if no such back end is installed. */
    public static Request parse(String name, boolean selfTest, @Nullable Fault fault) {
        Matcher parts = NAME.matcher(name);
        if (!OWN.contains(name)
                && !(parts.matches() && providerOf(parts.group(1)).isPresent())) {
            List<String> known = new ArrayList<>(OWN);
            Installed.PROVIDERS.forEach(provider -> known.addAll(provider.names()));
            throw new IllegalArgumentException(
                    "there is no back end \"" + name + "\"; choose from " + String.join(", ", known)
                            + (Installed.PROVIDERS.isEmpty()
                                    ? " (device back ends need spinloom-simulator-gpu)"
                                    : ", or a device such as opencl:0"));
        }
        int colon = name.indexOf(':');
        return new Request(
                colon < 0 ? name : name.substring(0, colon),
                colon < 0 ? "" : name.substring(colon + 1),
                selfTest,
                fault);
    }

    private static Optional<BackendProvider> providerOf(String name) {
        return Installed.PROVIDERS.stream()
                .filter(provider -> provider.names().contains(name))
                .findFirst();
    }

    private static BackendProvider requireDevice(Request request, String what) {
        return providerOf(request.name())
                .orElseThrow(() -> new IllegalArgumentException(
                        what + " needs a device back end such as opencl, not " + request.name()));
    }

    public static String source(Request request, Job job, Monitor monitor) {
        return requireDevice(request, "a kernel's source").source(request, job, monitor);
    }

    /** Throws if a fault is to be planted in a back end that cannot have one. */
    public static void requirePlantable(Request request) {
        if (request.fault() != null) {
            requireDevice(request, "a planted fault");
        }
    }

    /** Opens the back end that is asked for. */
    public static Backend select(Request request, BooleanSupplier isWorthAGpu, Monitor monitor) {
        requirePlantable(request);
        if (!OWN.contains(request.name())) {
            return requireDevice(request, "a run").open(request, monitor);
        }
        return switch (request.name()) {
            case "reference" -> new ReferenceBackend();
            case "cpu" -> cpu(monitor);
            default ->
                auto(
                        request,
                        monitor,
                        Installed.PROVIDERS.isEmpty() || isWorthAGpu.getAsBoolean() ? Installed.PROVIDERS : null);
        };
    }

    /** Returns the back end of an executor, to which a cluster may have assigned GPUs. */
    public static Backend selectOnExecutor(Request request, List<String> assigned, Monitor monitor) {
        if (request.name().equals("auto") && assigned.isEmpty()) {
            monitor.note("auto chose cpu: the cluster assigned no GPU");
            return cpu(monitor);
        }
        Request device = request.name().equals("auto")
                ? new Request(FOR_GPUS, "", request.selfTest(), request.fault())
                : request;
        if (OWN.contains(device.name())) {
            return device.name().equals("cpu") ? cpu(monitor) : new ReferenceBackend();
        }
        return onAssigned(requireDevice(device, "an executor"), device, assigned, monitor);
    }

    /** An address counts among the GPUs. Where a task sees only its own, their addresses do not matter. */
    static Backend onAssigned(BackendProvider provider, Request request, List<String> assigned, Monitor monitor) {
        if (assigned.isEmpty()) {
            return provider.open(request, monitor);
        }
        if (!request.devices().isEmpty()) {
            throw new BackendException(
                    "the cluster assigns the GPUs, so name the back end as " + request.name() + ", without devices");
        }
        List<Integer> gpus = provider.gpus(request.name(), monitor);
        List<Integer> chosen = gpus.size() == assigned.size()
                ? gpus
                : assigned.stream()
                        .map(address -> {
                            if (!address.matches("\\d{1,4}") || Integer.parseInt(address) >= gpus.size()) {
                                throw new BackendException(
                                        "the cluster assigned the GPU \"" + address + "\", which is not among the "
                                                + gpus.size() + " that " + request.name() + " sees on that machine");
                            }
                            return gpus.get(Integer.parseInt(address));
                        })
                        .toList();
        String devices = chosen.stream().map(String::valueOf).collect(Collectors.joining(","));
        return provider.open(new Request(request.name(), devices, request.selfTest(), request.fault()), monitor);
    }

    static boolean isWorthAGpu(Compilations job, int threads) {
        return job.costsMoreThan(GPU_WORTH_PER_THREAD * threads);
    }

    /** Chooses among {@code providers}, which are null if the job is too small to ask them. */
    static Backend auto(Request request, Monitor monitor, @Nullable List<BackendProvider> providers) {
        String why = providers == null ? "the job is too small to gain from a GPU" : "no GPU was found";
        for (BackendProvider provider : providers == null ? List.<BackendProvider>of() : providers) {
            List<Integer> gpus = provider.gpus(FOR_GPUS, monitor);
            if (!gpus.isEmpty()) {
                try {
                    Backend backend = provider.open(request.on(FOR_GPUS, gpus.getFirst()), monitor);
                    monitor.note("auto chose " + FOR_GPUS + ":" + gpus.getFirst()
                            + ": it is a GPU, and the job is big enough to gain");
                    return backend;
                } catch (BackendException e) {
                    monitor.warn("auto passed over " + e.getMessage());
                    why = "the GPU cannot be used";
                }
            }
        }
        monitor.note("auto chose cpu: " + why);
        return cpu(monitor);
    }

    public static boolean hasVectors() {
        return ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent();
    }

    /** Returns the back end {@code cpu}, or with a warning {@code reference} if Java's Vector API is not loaded. */
    public static Backend cpu(Monitor monitor) {
        if (hasVectors()) {
            return new CpuBackend();
        }
        monitor.warn(NO_VECTORS);
        if (!TOLD_OF_VECTORS.getAndSet(true)) {
            System.getLogger("org.spinloom").log(System.Logger.Level.WARNING, NO_VECTORS);
        }
        return new ReferenceBackend();
    }
}

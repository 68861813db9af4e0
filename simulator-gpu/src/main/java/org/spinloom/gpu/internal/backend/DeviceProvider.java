package org.spinloom.gpu.internal.backend;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spinloom.core.Fault;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.BackendProvider;
import org.spinloom.core.internal.backend.BackendProvider.Request;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.gpu.internal.host.Fleet;
import org.spinloom.gpu.internal.host.Library;
import org.spinloom.gpu.internal.host.Target;
import org.spinloom.gpu.internal.host.WorkerFailure;
import org.spinloom.gpu.internal.kernel.ClampForm;
import org.spinloom.gpu.internal.kernel.KernelVariant;
import org.spinloom.gpu.internal.kernel.Shape;
import org.spinloom.gpu.internal.worker.DeviceInfo;

/** Offers the device back ends to the core. */
public final class DeviceProvider implements BackendProvider {

    public DeviceProvider() {}

    @Override
    public List<String> names() {
        return Stream.of(Library.values()).map(Library::id).toList();
    }

    @Override
    public Backend open(Request request, Monitor monitor) {
        Fault fault = request.fault();
        Fleet fleet = Fleets.of(Library.of(request.name()), fault);
        List<Target> targets = Target.select(fleet, request.devices(), monitor::poll);
        String flags = fault == null ? "" : ", planted fault " + fault;
        DeviceBackend backend = new DeviceBackend(
                targets,
                target -> request.selfTest() ? SelfTest.soundClamp(target, fault == null, monitor) : ClampForm.FUSED,
                target -> targets.size() > 1 || (target.device().gpu() && request.selfTest() && fault == null)
                        ? Tuning.of(target, fault == null, monitor)
                        : Tuning.NONE,
                flags);
        if (targets.size() > 1) {
            monitor.note(backend.describeShares());
        }
        return backend;
    }

    @Override
    public List<Integer> gpus(String name, Monitor monitor) {
        try {
            return Fleets.of(Library.of(name), null).inventory(monitor::poll).best().stream()
                    .filter(DeviceInfo::gpu)
                    .map(DeviceInfo::index)
                    .toList();
        } catch (WorkerFailure _) {
            return List.of();
        }
    }

    @Override
    public String source(Request request, Job job, Monitor monitor) {
        Library library = Library.of(request.name());
        // Without a named device no driver is needed, and the source is that for a GPU.
        Shape shape = request.devices().isEmpty()
                ? Shape.GPU
                : Target.select(Fleets.of(library, null), request.devices(), monitor::poll)
                        .getFirst()
                        .shape();
        return onePerKernel(job, monitor).stream()
                .map(compiled -> library.emit(
                                DeviceBackend.kernel(compiled.program(), ClampForm.FUSED, shape.lanes()), "")
                        .text())
                .collect(Collectors.joining("\n"));
    }

    /** Returns a cohort for each kernel that a job needs. */
    public static List<CompiledCohort> onePerKernel(Job job, Monitor monitor) {
        Map<KernelVariant, CompiledCohort> cohorts = new LinkedHashMap<>();
        for (Cohort cohort : Compiler.cohorts(job, CompilerSettings.CURRENT)) {
            CompiledCohort compiled = Compiler.compile(job, cohort, monitor);
            cohorts.putIfAbsent(KernelVariant.of(compiled.program()), compiled);
        }
        return List.copyOf(cohorts.values());
    }
}

package org.spinloom.gpu.determinism;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.spinloom.core.Simulation;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.SimulationJobs;
import org.spinloom.gpu.internal.backend.DeviceBackend;
import org.spinloom.gpu.internal.backend.DeviceProvider;
import org.spinloom.gpu.internal.check.Production;
import org.spinloom.gpu.internal.check.Subject;
import org.spinloom.gpu.internal.code.Kernel;
import org.spinloom.gpu.internal.host.Target;
import org.spinloom.gpu.internal.kernel.ClampForm;
import org.spinloom.gpu.internal.kernel.KernelVariant;
import org.spinloom.gpu.internal.kernel.Plan;
import org.spinloom.gpu.internal.kernel.Shape;

/** The kernels to examine: the probes, the production kernels, and those of the user's cases that are none of these. */
final class Subjects {
    private final Map<String, CompiledCohort> ofCases = new LinkedHashMap<>();
    private final Map<String, String> caseNames = new HashMap<>();
    private final Monitor monitor;

    /** A case that cannot be compiled has no kernel, and its own result says why. */
    Subjects(Map<String, Simulation> cases, Monitor monitor) {
        this.monitor = monitor;
        Set<KernelVariant> known = new HashSet<>();
        cases.forEach((name, simulation) -> {
            try {
                for (CompiledCohort cohort :
                        DeviceProvider.onePerKernel(SimulationJobs.of(simulation), monitor.quiet())) {
                    if (cohort.program().samples() > 0 && known.add(KernelVariant.of(cohort.program()))) {
                        String kernel = "bloch-case-" + name
                                + (ofCases.containsKey("bloch-case-" + name) ? "-" + ofCases.size() : "");
                        ofCases.put(kernel, cohort);
                        caseNames.put(kernel, name);
                    }
                }
            } catch (IllegalArgumentException e) {
                monitor.warn("the kernels of " + name + ": " + e.getMessage());
            }
        });
    }

    /** Returns the case that a kernel comes from. */
    Optional<String> caseOf(String kernel) {
        return Optional.ofNullable(caseNames.get(kernel));
    }

    List<Subject> production(Target target, Shape shape, ClampForm clamp) {
        List<Subject> subjects = new ArrayList<>(Production.all(shape, clamp));
        Set<Kernel> covered = subjects.stream().map(Subject::kernel).collect(Collectors.toSet());
        ofCases.forEach((name, cohort) -> {
            try {
                if (!covered.contains(DeviceBackend.kernel(cohort.program(), clamp, shape.lanes()))) {
                    subjects.add(Production.ofCase(name, cohort, shape, clamp, target.memoryBytes(), monitor.quiet()));
                }
            } catch (IllegalArgumentException | Plan.TooLarge e) {
                monitor.warn("the kernel " + name + " on " + target.id() + ": " + e.getMessage());
            }
        });
        return subjects;
    }

    /** Says which kernels could not be made into subjects, and why. */
    List<String> skipped() {
        return monitor.warnings();
    }
}

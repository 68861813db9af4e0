package org.spinloom.core;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.internal.diagnosis.ChangeGuard;
import org.spinloom.core.internal.diagnosis.PoolGuard;
import org.spinloom.core.internal.diagnosis.Preflight;
import org.spinloom.core.internal.diagnosis.SamplingGuard;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.phantom.BuiltInTissues;
import org.spinloom.core.internal.phantom.ReversibleDecay;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;

/** The warnings and notes that follow from a simulation's inputs alone. */
record RunRemarks(Phantom phantom, SimulationSettings settings) {
    private static final double BORE_METRES = 0.7;

    private record Models(boolean t2Star, boolean diffusion) {}

    List<String> setUpWarnings(Job job, boolean pointSpins) {
        List<String> warnings = new ArrayList<>(Preflight.warnings(job, phantom));
        warnings.addAll(PoolGuard.warnings(job, settings.scanner.b0Tesla()));
        warnings.addAll(ChangeGuard.warnings(job, phantom, settings.t2Star));
        if (pointSpins) {
            warnings.addAll(samplingGuard(job).warnings());
        }
        phantom.motions().stream()
                .mapToDouble(motion -> reachMetres(motion, job.sequence().durationSeconds()))
                .filter(metres -> metres > BORE_METRES)
                .max()
                .ifPresent(metres -> warnings.add("a motion takes the phantom " + Decimals.rounded(metres, 3)
                        + " m away during the scan; its lengths are metres, not millimetres"));
        return warnings;
    }

    /** Returns how far a translation goes by a time. */
    private static double reachMetres(Motion motion, double seconds) {
        return !(motion.action() instanceof Action.Translate(double x, double y, double z))
                ? 0
                : Math.sqrt(x * x + y * y + z * z)
                        * DoubleStream.concat(
                                        DoubleStream.of(seconds),
                                        DoubleStream.of(motion.curve().knotsSeconds())
                                                .filter(t -> t >= 0 && t < seconds))
                                .map(t -> Math.abs(motion.curve().unitTime(t)))
                                .max()
                                .orElseThrow();
    }

    SamplingGuard samplingGuard(Job job) {
        return new SamplingGuard(job, phantom, phantom::lattice, settings.t2Star, settings.diffusion);
    }

    void describeModels(boolean pointSpins, Monitor monitor) {
        settings.lineage().warningAfter(settings.earlier()).ifPresent(monitor::warn);
        // Finding what is left out visits every spin.
        phantom.toSpins()
                .memo()
                .get(
                        new Models(settings.t2Star, settings.diffusion),
                        () -> Preflight.notes(phantom, settings.t2Star, settings.diffusion))
                .forEach(monitor::note);
        if (BuiltInTissues.relaxForAnotherField(phantom, settings.scanner.b0Tesla())) {
            monitor.note(
                    "the built-in tissues relax as at 1.5 T; --relax-with-field, or Phantoms.relaxingAt, lets their T1 follow the field");
        }
        if (pointSpins
                && !phantom.extras().fieldGradients().isEmpty()
                && phantom.lattice().filter(grid -> grid.count > 1).isEmpty()) {
            monitor.note(
                    "with one spin a voxel, susceptibility gives distortion but no drop-out; --model voxels gives both");
        }
        if (settings.t2Star && !ReversibleDecay.occursIn(phantom)) {
            monitor.warn("T2* is on, but no spin has a T2* below its T2, so it changes nothing");
        }
        if (!pointSpins && settings.earlier() != null) {
            monitor.warn(
                    "a state has one magnetisation for each voxel, so the dephasing within it that the earlier run left is lost, and echoes across the two runs are wrong");
        }
        if (settings.diffusion && !Preflight.diffuses(phantom)) {
            monitor.warn("diffusion is on, but no spin has a diffusion coefficient, so it changes nothing");
        }
        String random = Stream.of(
                        settings.t2Star && pointSpins ? "T2*" : "",
                        settings.diffusion && pointSpins ? "diffusion" : "",
                        Objects.toString(settings.noise, ""))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.joining(", "));
        if (!random.isEmpty()) {
            monitor.note("drawn with the seed " + settings.seed + ": " + random
                    + (settings.lineage().tissueSeed() == settings.seed
                            ? ""
                            : "; but T2* and diffusion keep the starting state's seed, "
                                    + settings.lineage().tissueSeed()));
        }
    }
}

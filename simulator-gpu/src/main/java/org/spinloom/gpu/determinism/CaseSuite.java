package org.spinloom.gpu.determinism;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.spinloom.core.BackendException;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.gpu.internal.check.Examiner;
import org.spinloom.gpu.internal.check.Scene;
import org.spinloom.gpu.internal.host.WorkerFailure;
import org.spinloom.gpu.internal.kernel.Plan;
import org.spinloom.sequences.design.Protocol;

/** Runs whole simulations twice on each back end, and compares them with {@code reference}. */
record CaseSuite(
        List<String> backends,
        UnaryOperator<Simulation> onDevices,
        BooleanSupplier outOfTime,
        Consumer<String> progress) {
    private static final double ALLOWED = 1e-4;
    private static final int SPINS = 20_011;

    static Map<String, Simulation> builtIn() {
        Map<String, Simulation> cases = new LinkedHashMap<>();
        for (Scene scene : Scene.values()) {
            cases.put(scene.label(), scene.simulation(SPINS));
        }
        cases.put("epi-brain2d", Simulation.of(Protocol.epi().build(), Phantoms.brain2d(2e-3)));
        return cases;
    }

    List<Report.CaseResult> run(String name, Simulation given) {
        Simulation simulation = given.withTolerance(ALLOWED).cancelWhen(outOfTime);
        List<Report.CaseResult> results = new ArrayList<>();
        try {
            Signal exact =
                    simulation.on("reference").withTolerance(ALLOWED / 4).run().signal();
            for (String backend : backends) {
                results.add(compare(
                        name, backend, backend.equals("cpu") ? simulation : onDevices.apply(simulation), exact));
                progress.accept(backend + " " + name + ": " + results.getLast().verdict());
            }
        } catch (CancellationException | IllegalArgumentException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            String why =
                    e instanceof CancellationException ? "the time budget ran out" : String.valueOf(e.getMessage());
            for (String backend : backends.subList(results.size(), backends.size())) {
                results.add(new Report.CaseResult(name, backend, Verdict.NOT_RUN, null, null, why));
            }
        }
        return results;
    }

    private static Report.CaseResult compare(String name, String backend, Simulation simulation, Signal exact) {
        try {
            Result first = simulation.on(backend).run();
            Result second = simulation.on(backend).run();
            double error = Math.max(first.errorAgainst(exact), second.errorAgainst(exact));
            // A case beyond the reach of float32 is no fault of the device.
            double allowed = Math.max(ALLOWED, 2 * first.roundingError());
            Verdict verdict = !first.signal().equals(second.signal())
                    ? Verdict.NONDETERMINISTIC
                    : error <= allowed ? Verdict.OK : Verdict.WRONG;
            String detail = String.format(Locale.ROOT, "the error is %.1e, and %.0e is allowed", error, allowed)
                    + (verdict == Verdict.NONDETERMINISTIC ? "; two runs gave different bits" : "");
            return new Report.CaseResult(
                    name, backend, verdict, Double.isFinite(error) ? error : null, second.elapsedSeconds(), detail);
        } catch (BackendException e) {
            // With no other cause, the back end gave a number that no signal can have.
            Verdict verdict = e.getCause() instanceof WorkerFailure failure
                    ? Examiner.verdictOn(failure)
                    : e.getCause() instanceof Plan.TooLarge ? Verdict.NOT_RUN : Verdict.WRONG;
            return new Report.CaseResult(name, backend, verdict, null, null, String.valueOf(e.getMessage()));
        }
    }
}

package org.spinloom.core.internal.run;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.RunProfile;
import org.spinloom.core.internal.spins.Cohort;

/** Compiles and runs a job's cohorts, again with a finer program if one misses the tolerance, and estimates the signal's error. */
final class CohortRuns {
    /** Beyond this, float32 undoes what finer steps gain. */
    private static final double MOST_FINENESS = 400;

    /** The work of spins that move through maps grows in proportion to the fineness. */
    private static final double MOST_FINENESS_IN_MAPS = 8;

    private static final double MOST_OPERATIONS_IN_MAPS = 2e6;

    /** What a {@link Runner} does for the cohorts. */
    interface Batches {
        /** Runs a group, which is {@code share} of the run's progress and has a number in its checkpoint. */
        SignalSum sum(SpinGroup group, int number, double share) throws IOException;

        /** Runs a few spins, with no checkpoint. */
        SignalSum aside(SpinGroup group);
    }

    private record Outcome(CompiledCohort compiled, CompilerSettings settings, SignalSum sum, Audit.Errors errors) {
        Outcome with(Audit.Errors other) {
            return new Outcome(compiled, settings, sum, other);
        }
    }

    private final Job job;
    private final CompilerSettings settings;
    private final Batches batches;
    private final Monitor monitor;
    private final AuditAllowance allowance = new AuditAllowance();

    CohortRuns(Job job, CompilerSettings settings, Batches batches, Monitor monitor) {
        this.job = job;
        this.settings = settings;
        this.batches = batches;
        this.monitor = monitor;
    }

    /** Adds all cohorts' signals to the magnetisation. Only one cohort's programs are in memory at a time, or two if they are small. */
    void addTo(double[][] magnetisation, Compilations compilations) throws IOException {
        List<Cohort> cohorts = RunProfile.in(RunProfile.Stage.COMPILING, () -> Compiler.cohorts(job, settings));
        ErrorReport report = new ErrorReport();
        for (int index = 0; index < cohorts.size(); index++) {
            Cohort cohort = cohorts.get(index);
            CompiledCohort compiled =
                    RunProfile.in(RunProfile.Stage.COMPILING, () -> compilations.compile(cohort, settings));
            if (index + 1 < cohorts.size() && settings.equals(CompilerSettings.CURRENT)) {
                compilations.prepare(cohorts.get(index + 1), compiled);
            }
            SignalSum sum = batches.sum(
                    new CohortGroup(compiled),
                    index,
                    (double) cohort.size() / job.spins().count());
            Audit audit = new Audit(compiled, 1, sum);
            int secondNumber = cohorts.size() + index;
            Outcome outcome = RunProfile.in(
                    RunProfile.Stage.AUDIT,
                    () -> withSoundPatches(
                            new Outcome(compiled, settings, sum, audit.expected()),
                            audit,
                            secondNumber,
                            secondNumber + cohorts.size()));

            outcome.compiled.frame().addTo(magnetisation, outcome.sum);
            report.add(outcome.errors, audit.scale);
        }
        report.send(job, magnetisation, isVersion1(), monitor);
    }

    /** The finished work of such a checkpoint holds only for its own program, which may have faults that are since mended. */
    private boolean isVersion1() {
        return settings.equals(CompilerSettings.VERSION_1);
    }

    /** Audits a cohort's run, which is first done again without short cuts if its interpolated readouts are too far off. */
    private Outcome withSoundPatches(Outcome first, Audit audit, int secondNumber, int thirdNumber) throws IOException {
        double ofPatches = new PatchAudit(first.compiled, audit, monitor).error();
        if (ofPatches <= Audit.SAFE_SHARE * job.tolerance()) {
            Outcome outcome = audited(first, audit, secondNumber);
            return outcome.with(outcome.errors.plus(ofPatches));
        }
        CompilerSettings plain = settings.with(CompilerSettings.ShortCuts.NONE);
        CompiledCohort compiled = Compiler.compile(job, first.compiled.cohort(), plain, monitor.quiet());
        monitor.note("some spins were run again without short cuts, to keep the tolerance");
        SignalSum sum = batches.sum(new CohortGroup(compiled), thirdNumber, 0);
        Audit again = new Audit(compiled, 1, sum);
        return audited(new Outcome(compiled, plain, sum, again.expected()), again, secondNumber);
    }

    private Outcome audited(Outcome first, Audit audit, int secondNumber) throws IOException {
        if (!audit.isInDoubt()) {
            return first;
        }
        SecondOpinion quick = new SecondOpinion(first.compiled, audit, monitor);
        Optional<Audit.Errors> settled =
                quick.isSuitable() && !isVersion1() ? quick.errors(first.settings) : Optional.empty();
        if (settled.isPresent()) {
            return first.with(settled.get());
        }
        if (!audit.takeSample(allowance, monitor)) {
            return refinedByBounds(first, audit, secondNumber);
        }
        Audit.Errors errors = audit.measure(first.compiled, this::aside);
        double fineness = limited(first, 8 * errors.worst() / job.tolerance());
        if (errors.worst() > Audit.SAFE_SHARE * job.tolerance() && fineness > 1) {
            CompiledCohort finer = compile(first, fineness);
            Audit.Errors finerErrors = audit.measure(finer, this::aside);
            if (finerErrors.total() < 0.7 * errors.total() || finerErrors.worst() < 0.5 * errors.worst()) {
                return new Outcome(finer, first.settings, runAgain(finer, secondNumber), finerErrors);
            }
        }
        return first.with(errors);
    }

    /** Without a sample, the program is made as much finer as the signal is weak. */
    private Outcome refinedByBounds(Outcome first, Audit audit, int secondNumber) throws IOException {
        double fineness = limited(first, audit.weakness());
        if (first.errors.total() <= job.tolerance() || first.errors.rounding() > job.tolerance() || fineness == 1) {
            return first;
        }
        CompiledCohort finer = compile(first, fineness);
        SignalSum sum = runAgain(finer, secondNumber);
        return new Outcome(finer, first.settings, sum, new Audit(finer, fineness, sum).expected());
    }

    private double limited(Outcome first, double fineness) {
        if (isVersion1()) {
            return 1;
        }
        boolean inMaps =
                job.maps().anyVaries() && !first.compiled.cohort().movers().isEmpty();

        double most = inMaps
                ? Math.clamp(
                        MOST_OPERATIONS_IN_MAPS / first.compiled.program().ops().size(), 1, MOST_FINENESS_IN_MAPS)
                : MOST_FINENESS;
        // A power of two keeps the program the same on back ends whose last bits differ.
        return Math.min(Math.scalb(2.0, Math.getExponent(fineness)), most);
    }

    private CompiledCohort compile(Outcome first, double fineness) {
        return Compiler.compile(job, first.compiled.cohort(), first.settings.withFineness(fineness), monitor.quiet());
    }

    private SignalSum runAgain(CompiledCohort finer, int number) throws IOException {
        monitor.note("some spins were run again with finer steps, to keep the tolerance");
        return batches.sum(new CohortGroup(finer), number, 0);
    }

    private double[][] aside(CompiledCohort few) {
        SpinGroup group = CohortGroup.unrecorded(few);
        double[][] signal = new double[job.coils()][2 * job.sequence().adcSamples()];
        group.frame().addTo(signal, batches.aside(group));
        return signal;
    }
}

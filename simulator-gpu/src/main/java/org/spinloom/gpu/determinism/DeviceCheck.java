package org.spinloom.gpu.determinism;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.spinloom.gpu.internal.backend.Target;
import org.spinloom.gpu.internal.check.Examiner;
import org.spinloom.gpu.internal.check.Finding;
import org.spinloom.gpu.internal.check.Probes;
import org.spinloom.gpu.internal.check.Production;
import org.spinloom.gpu.internal.check.Reproducer;
import org.spinloom.gpu.internal.check.Subject;
import org.spinloom.gpu.internal.check.Trial;
import org.spinloom.gpu.internal.host.Library;
import org.spinloom.gpu.internal.host.Session;
import org.spinloom.gpu.internal.kernel.ClampForm;
import org.spinloom.gpu.internal.kernel.Shape;

/** Checks one device, in two workers of its own. It gathers the files of any reproducer in {@code files}. */
record DeviceCheck(
        Effort effort,
        Predicate<String> wanted,
        Runnable poll,
        Consumer<String> progress,
        Map<String, String> files,
        String preface) {

    record Effort(int probeRuns, int productionRuns, int builds) {}

    Report.DeviceResult check(Target target) {
        Shape shape = target.shape().lanes() > 1 ? target.shape().withGroupSize(4) : target.shape();
        List<Integer> sizes = shape.lanes() > 1 ? List.of(1, 4, 2) : List.of(64, 16, 1);
        List<Subject> subjects = new ArrayList<>(Probes.all(ClampForm.FUSED, shape.lanes()));
        subjects.addAll(Production.all(shape));
        List<String> names = subjects.stream().map(Subject::name).toList();
        if (names.stream().noneMatch(wanted)) {
            throw new IllegalArgumentException("no kernel has such a name; there are " + String.join(", ", names));
        }
        try (Session first = target.fleet().newSession();
                Session second = target.fleet().newSession()) {
            Examiner examiner =
                    new Examiner(List.of(first, second), target.device().index(), sizes, poll);
            List<Report.KernelResult> kernels = new ArrayList<>();
            Report.Failure failure = null;
            Map<String, Verdict> forms = new LinkedHashMap<>();
            for (Subject subject :
                    subjects.stream().filter(each -> wanted.test(each.name())).toList()) {
                Finding finding = examiner.examine(
                        subject, subject.probe() ? effort.probeRuns : effort.productionRuns, effort.builds);
                progress.accept(target.id() + " " + subject.name() + ": " + finding.verdict());
                kernels.add(result(subject, finding));
                if (failure == null && finding.verdict() != Verdict.OK && finding.verdict() != Verdict.NOT_RUN) {
                    failure = failure(target, subject, finding);
                }
                if (forms.isEmpty() && subject.clamps() && finding.evidence() != null) {
                    for (ClampForm form : ClampForm.values()) {
                        forms.put(
                                form.label(),
                                examiner.examine(Probes.unitTime(form), effort.probeRuns, effort.builds)
                                        .verdict());
                    }
                }
            }
            Verdict verdict = Report.worst(kernels.stream().map(Report.KernelResult::verdict));
            List<String> information = new ArrayList<>();
            if (verdict != Verdict.HUNG) {
                information.add(examiner.oddValues(""));
                // Aparapi has no way to pass options to the compiler.
                if (target.fleet().library() != Library.APARAPI) {
                    information.add(examiner.oddValues("-cl-fast-relaxed-math"));
                }
            }
            return new Report.DeviceResult(
                    target.id(),
                    target.device().name(),
                    target.device().driver(),
                    verdict,
                    kernels,
                    failure,
                    forms,
                    information);
        }
    }

    private static Report.KernelResult result(Subject subject, Finding finding) {
        boolean ok = finding.verdict() == Verdict.OK;
        return new Report.KernelResult(
                subject.name(),
                finding.verdict(),
                finding.runs(),
                finding.builds(),
                finding.deviating(),
                ok ? Finding.ruledOut(finding.runs()) : null,
                ok ? Finding.ruledOut(finding.builds()) : null,
                finding.detail());
    }

    private Report.Failure failure(Target target, Subject subject, Finding finding) {
        String folder = "reproducer-" + target.id().replace(':', '-');
        String story = preface + "The kernel " + subject.name() + " is " + finding.verdict() + ": " + finding.detail();
        Finding.Evidence evidence = finding.evidence();
        Trial trial = evidence == null ? subject.trials().getFirst() : evidence.trial();
        Map<String, String> contents = evidence == null
                ? Reproducer.of(
                        target,
                        target.fleet().library().emit(subject.kernel(), ""),
                        trial.work.apply(1),
                        trial,
                        0,
                        story)
                : Reproducer.of(target, evidence.build().source(), evidence.work(), trial, evidence.index(), story);
        contents.forEach((name, text) -> files.put(folder + "/" + name, text));
        return evidence == null
                ? new Report.Failure(subject.name(), null, null, null, folder)
                : new Report.Failure(
                        subject.name(), evidence.input(), finite(evidence.expected()), evidence.bits(), folder);
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }
}

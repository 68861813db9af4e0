package org.spinloom.core.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spinloom.core.Jobs;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Scenes;
import org.spinloom.core.Simulation;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.model.Job;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

class SecondOpinionTest {
    private static final Sequence SCAN =
            Protocol.gre().with(Setting.MATRIX, 16).with(Setting.DUMMIES, 0).build();

    private static CompiledCohort compile(Phantom phantom) {
        Job job = Jobs.of(Simulation.of(SCAN, phantom));
        return Compiler.compile(
                job, Compiler.cohorts(job, CompilerSettings.CURRENT).getFirst(), Jobs.silent());
    }

    private static Optional<Audit.Errors> opinionOf(CompiledCohort compiled) {
        SignalSum sum = compiled.frame().form.empty();
        new CpuBackend()
                .execute(compiled.input(), new Batch(0, compiled.cohort().size(), 2, 0), sum, Jobs.silent());
        SecondOpinion opinion = new SecondOpinion(compiled, new Audit(compiled, 1, sum), Jobs.silent());
        assertThat(opinion.isSuitable()).isTrue();
        return opinion.errors(CompilerSettings.CURRENT);
    }

    @Test
    void aSoundProgramPasses() {
        assertThat(opinionOf(compile(Phantoms.brain2d(8e-3))).orElseThrow().total())
                .isBetween(1e-8, 3e-5);
    }

    @Test
    void stepsThatAreTooCoarseAreLeftToTheReference() {
        CompiledCohort sound = compile(new Scenes(1).phantom(200));
        CompiledCohort coarse = Compiler.compile(
                sound.job(), sound.cohort(), CompilerSettings.CURRENT.withFineness(1e-4), Jobs.silent());
        assertThat(opinionOf(coarse)).isEmpty();
    }

    @Test
    void roundingThatBothProgramsShareIsSeen() {
        Phantom head = Phantoms.brain2d(8e-3);
        double[][] far = {
            new Random(1).doubles(head.spins(), 5, 6).toArray(),
            new Random(1).doubles(head.spins(), 5, 6).toArray()
        };
        assertThat(opinionOf(compile(head.with(
                        Motion.path(far, far, new double[2][head.spins()]).during(TimeCurve.range(0, 1))))))
                .isEmpty();
    }
}

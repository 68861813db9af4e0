package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.LoopArray;
import org.spinloom.core.internal.model.SignalError;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.SamplePattern;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** The compiler's short cuts: tables and blends of pulses, and readouts that are read together or interpolated. */
class ShortCutsTest {
    private static final CompilerSettings ALL =
            CompilerSettings.CURRENT.with(CompilerSettings.ShortCuts.WHERE_POSSIBLE);

    private static Set<String> methods(List<Program> programs) {
        return programs.stream()
                .flatMap(program -> Stream.concat(
                        program.ops().stream().map(op -> op.getClass().getSimpleName()),
                        program.patterns().stream()
                                .map(pattern -> pattern.ends() == 2
                                        ? "changing coils"
                                        : pattern.isInterpolated() ? "interpolated" : "listed")))
                .collect(Collectors.toSet());
    }

    private static Set<String> methods(Simulation simulation) {
        return methods(Jobs.programs(simulation, CompilerSettings.CURRENT));
    }

    private static double errorAgainstPlain(Simulation simulation) {
        Job job = Jobs.of(simulation);
        Runner cpu = Runner.on(new CpuBackend());
        return SignalError.relative(
                cpu.runRoughly(job, Jobs.silent()).magnetisation(),
                cpu.compilingWith(CompilerSettings.CURRENT.with(CompilerSettings.ShortCuts.NONE))
                        .runRoughly(job.withTolerance(1e-5), Jobs.silent())
                        .magnetisation(),
                0);
    }

    @Test
    void randomScansTakeEveryShortCutAndKeepTheTolerance() {
        Set<String> seen = new HashSet<>();
        for (int seed = 0; seed < 120; seed++) {
            Simulation simulation = new ShortCutScenes(seed).simulation(1 + seed % 11);
            assertThat(ShortCutScenes.errorOfAllShortCuts(simulation, "cpu"))
                    .as("seed %d", seed)
                    .isLessThan(1e-4);
            seen.addAll(methods(Jobs.programs(simulation, ALL)));
        }
        assertThat(seen).contains("LookUp", "Blend", "listed", "interpolated", "changing coils");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void severalPatchesKeepTheToleranceAndTheirBitsOnAnyThreads(long seed) {
        Simulation simulation = new ShortCutScenes(seed).simulation(601);
        assertThat(ShortCutScenes.errorOfAllShortCuts(simulation, "cpu")).isLessThan(1e-4);
        assertThat(ShortCutScenes.withAllShortCuts(simulation.withThreads(1), "cpu"))
                .isDeepEqualTo(ShortCutScenes.withAllShortCuts(simulation.withThreads(5), "cpu"));
    }

    /** The spins at the edges of the ranges are those that the bounds are for. */
    @ParameterizedTest
    @CsvSource({"1e-4, 3e-5", "1e-2, 3e-3"})
    void everySingleSpinOfATableKeepsItsShareOfTheTolerance(double tolerance, double allowed) {
        Sequence pulse = Sequence.of(Block.builder()
                .rf(Scenes.sinc(2.5, 500, 4e-6))
                .gradient(Axis.Z, Trapezoid.of(4e5, 0, 2e-3))
                .build());
        Simulation simulation = Simulation.of(
                        pulse,
                        new Scenes(3)
                                .phantom(300)
                                .with(Motion.translate(0, 0, 1e-3).during(TimeCurve.range(0, 2e-3))))
                .withTolerance(tolerance)
                .keepingFinalState();
        Job job = Jobs.of(simulation);
        assertThat(methods(Jobs.programs(simulation, ALL))).contains("LookUp");
        Runner.on(new CpuBackend()).compilingWith(ALL).runRoughly(job, Jobs.silent());
        Magnetisation exact =
                simulation.on("reference").withTolerance(1e-7).run().finalState();
        for (int axis = 0; axis < 3; axis++) {
            assertThat(job.history().values(0)[axis])
                    .containsExactly(exact.values(List.of(Axis.values()).get(axis)), within(allowed));
        }
    }

    @Test
    void pulsesOnATurningHeadAreLookedUp() {
        Sequence gre =
                Protocol.gre().with(Setting.MATRIX, 64).with(Setting.DUMMIES, 0).build();
        Simulation simulation = Simulation.of(
                gre,
                Phantoms.brain2d(2e-3)
                        .with(Motion.rotate(0.1, 0.1, 0.1).during(TimeCurve.range(0, gre.durationSeconds()))));
        assertThat(methods(simulation)).contains("LookUp").doesNotContain("Pulse");
        assertThat(errorAgainstPlain(simulation)).isLessThan(3e-5);
    }

    @Test
    void varyingFlipsAreBlendedAndRecurringArmsReadTogether() {
        Simulation simulation = Simulation.of(
                Protocol.fingerprinting()
                        .with(Setting.MATRIX, 32)
                        .with(Setting.REPETITIONS, 200)
                        .build(),
                Phantoms.brain2d(5e-3));
        assertThat(methods(simulation)).contains("Blend", "listed");
        assertThat(errorAgainstPlain(simulation)).isLessThan(3e-5);
    }

    @Test
    void theNodesOfAReadoutGrowFewerAsTheSpinsGrowMore() {
        Sequence epi = Protocol.epi().with(Setting.MATRIX, 128).build();
        ToIntFunction<Simulation> nodes =
                simulation -> Jobs.programs(simulation, CompilerSettings.CURRENT).getFirst().patterns().stream()
                        .mapToInt(SamplePattern::nodes)
                        .max()
                        .orElseThrow();
        Simulation fine = Simulation.of(epi, Phantoms.brain2d(5e-4));
        assertThat(nodes.applyAsInt(fine))
                .isLessThan(nodes.applyAsInt(Simulation.of(epi, Phantoms.brain2d(2e-3))))
                .isLessThanOrEqualTo(20);
        assertThat(errorAgainstPlain(fine)).isLessThan(1e-5);
    }

    @Test
    void aBeatThatMovesNothingAlongTheSliceLeavesItsPulsesAlike() {
        Program cavity = Jobs.programs(
                        Simulation.of(
                                Protocol.bssfp()
                                        .with(Setting.MATRIX, 16)
                                        .with(Setting.DUMMIES, 4)
                                        .build(),
                                Phantoms.heart(8e-3)),
                        CompilerSettings.CURRENT)
                .getLast();
        assertThat(cavity.layout().moves()).isTrue();
        assertThat(cavity.ops())
                .filteredOn(Op.ApplyPropagator.class::isInstance)
                .hasSizeGreaterThanOrEqualTo(16);
    }

    @Test
    void aBatchThatStartsInsideAPatchChangesOnlyTheLastBits() {
        assertThat(ShortCutScenes.errorOfAnOddCut("cpu")).isLessThan(1e-5);
    }

    @Test
    void loopsInBulkAreThoseAtEachPointEvenOnTheWireAndTheAxis() {
        LoopArray loops = new LoopArray(3, 0.16, 0.08);
        double[][] points = {{0, 0.16, 0.16, 0.1, -0.3}, {0, 0.08, 0, 0.02, 0.2}, {0, 0, 0, -0.05, 0.4}};
        float[][] rows = new float[6][5];
        loops.write(points, 5, rows);
        for (int i = 0; i < 15; i++) {
            CoilMaps.Value exact = loops.at(i / 5, new Point(points[0][i % 5], points[1][i % 5], points[2][i % 5]));
            assertThat(Math.hypot(rows[i / 5 * 2][i % 5] - exact.re(), rows[i / 5 * 2 + 1][i % 5] - exact.im()))
                    .isLessThan(1e-7 * Math.hypot(exact.re(), exact.im()));
        }
    }

    @Test
    void changingTissueHoldsUnderEveryShortCut() {
        assertThat(ShortCutScenes.errorOfAllShortCuts(ShortCutScenes.changingHead(), "cpu"))
                .isLessThan(1e-4);
    }
}

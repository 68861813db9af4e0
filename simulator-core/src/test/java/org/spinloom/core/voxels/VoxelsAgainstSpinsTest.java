package org.spinloom.core.voxels;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;

/** Random scans by the voxel solvers, against boxes that the test fills with spins. */
@Tag("slow")
class VoxelsAgainstSpinsTest {
    private static final double TOLERANCE = 1e-3;

    /** {@code -Dspinloom.voxelScans=1000} makes a longer run. */
    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("spinloom.voxelScans", 24));
    }

    private static void assertHonest(Result result, Signal answer, double tolerance) {
        double error = result.errorAgainst(answer);
        if (result.warnings().stream().noneMatch(warning -> warning.contains("above their tolerance"))) {
            assertThat(error)
                    .as("the error of %s, with no warning", result.notes())
                    .isLessThan(tolerance);
        }
        if (error > tolerance / 10) {
            assertThat(result.voxelError().orElseThrow())
                    .as("the estimate of %s", result.notes())
                    .isGreaterThan(error / 3);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFewBoxesKeepTheToleranceOrWarn(int seed) {
        RandomScan scan = new RandomScan(seed, 3, 2, 2);
        assertHonest(scan.voxels().run(), scan.answer(), TOLERANCE);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void manyBoxesKeepTheToleranceOrWarn(int seed) {
        RandomScan scan = new RandomScan(seed, 32, 32, 1 + seed % 2);
        assertHonest(scan.voxels().run(), scan.answer(), TOLERANCE);
    }

    /** Of the moving scans only the first is taken, since their answers are slow. */
    static IntStream seedsOfPools() {
        return seeds().filter(seed -> (seed <= 12 || seed > 24) && (seed == 1 || seed % 4 != 1));
    }

    @ParameterizedTest
    @MethodSource("seedsOfPools")
    void boxesWithPoolsKeepTheToleranceOrWarn(int seed) {
        RandomScan scan =
                (seed % 4 == 0 ? new RandomScan(seed, 24, 24, 1) : new RandomScan(seed, 3, 2, 2)).withPools(seed);
        Result result = scan.voxels().run();
        assertThat(result.notes()).noneMatch(note -> note.contains("are integrated by spins"));
        assertHonest(result, scan.answer(), TOLERANCE);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 6, 7, 8, 10, 11, 12})
    void boxesUnderEddyCurrentsKeepTheToleranceOrWarn(int seed) {
        RandomScan scan = (seed % 4 == 0 ? new RandomScan(seed, 24, 24, 1) : new RandomScan(seed, 3, 2, 2))
                .withGradientFaults(seed);
        assertHonest(scan.voxels().run(), scan.answer(), TOLERANCE);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void boxesThatGoBySpinsKeepTheToleranceOrWarn(int seed) {
        RandomScan scan = new RandomScan(seed, 3, 2, 2);
        // A graph has no state to keep.
        Result result = scan.voxels().keepingFinalState().run();
        assertThat(result.notes()).anyMatch(note -> note.contains("spins each"));
        assertHonest(result, scan.answer(), TOLERANCE);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 5, 8, 11})
    void aRunBeyondItsBudgetSaysHowWrongItIsAndWhatMoreWouldCost(int seed) {
        RandomScan scan = new RandomScan(seed, 32, 32, 1);
        Result result = scan.voxels().withVoxelBudget(1e-4).run();
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("--voxel-budget"));
        assertHonest(result, scan.answer(), TOLERANCE);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 6})
    void theBitsDoNotDependOnTheThreads(int seed) {
        for (Simulation simulation : List.of(
                new RandomScan(seed, 32, 32, 2).voxels(),
                new RandomScan(seed, 3, 2, 2).voxels().keepingFinalState())) {
            assertThat(simulation.withThreads(5).run().signal())
                    .isEqualTo(simulation.withThreads(1).run().signal());
        }
    }
}

package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.core.Phantom;
import org.spinloom.core.Signal;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.CsvFiles;

class SweepCommandTest {

    private static final List<String> SMALL = List.of("simulate", "--set", "matrix=16", "--voxel", "0.008");

    @TempDir
    Path folder;

    private static Run simulate(Object... more) {
        return Run.of(Stream.concat(SMALL.stream(), Stream.of(more)).toArray());
    }

    @Test
    void eachCombinationWritesWhatASingleRunWould() throws IOException {
        Object[] sweep = {
            "--sweep",
            "flip=30:90:3",
            "--sweep",
            "tissue.density-factor=1,2",
            "--checkpoint",
            folder.resolve("kept"),
            "--out",
            folder.resolve("s.csv"),
            "--out",
            folder.resolve("i.nii.gz")
        };
        Run first = simulate(sweep);
        assertThat(first.out())
                .contains("flip=90, tissue.density-factor=2 (6 of 6)")
                .doesNotContain("checkpoint");
        assertThat(folder.resolve("i_flip=30_tissue.density-factor=2.nii.gz")).exists();
        assertThat(simulate("--set", "flip=60", "--out", folder.resolve("one.csv"))
                        .status())
                .isZero();
        assertThat(folder.resolve("s_flip=60_tissue.density-factor=1.csv"))
                .hasSameBinaryContentAs(folder.resolve("one.csv"));
        Signal once = CsvFiles.readSignal(folder.resolve("one.csv"));
        Signal twice = CsvFiles.readSignal(folder.resolve("s_flip=60_tissue.density-factor=2.csv"));
        assertThat(twice.magnitude(0, 136)).isCloseTo(2 * once.magnitude(0, 136), withinPercentage(1e-4));
        assertThat(simulate(sweep).out().lines().filter(line -> line.contains("came from the checkpoint")))
                .hasSize(6);
    }

    @Test
    void tissueValuesAreSetInTheUnitsOfTheHelp() {
        Phantom phantom = Phantom.builder(2)
                .set(SpinProperty.DENSITY, new double[] {0, 1})
                .build();
        Phantom changed = SweepOption.parse(
                        List.of("tissue.off-resonance=10", "tissue.T2star=0.03", "tissue.density=3"))
                .getFirst()
                .applyTo(phantom);
        assertThat(changed.get(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, 1))
                .isEqualTo(20 * Math.PI);
        assertThat(changed.get(SpinProperty.T2_STAR_SECONDS, 1)).isEqualTo(0.03);
        assertThat(changed.values(SpinProperty.DENSITY)).containsExactly(0, 3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "flip|write NAME=",
                "flip=|write numbers",
                "flip=1,NaN|write numbers",
                "flip=1e999|write numbers",
                "flip=1:2|write numbers",
                "flip=1:2:0.5|whole count",
                "flip=1:2:1|from 2 to",
                "flip=10,10.0|comes twice",
                "matrix=8,16|both --set and --sweep",
                "tissue.T3=1|knows tissue.T1",
                "tissue.T1=1,-1|at the setting tissue.T1=-1",
                "nothing=1|has no setting",
                "TE=0.1,1e-6|at the setting TE=0.000001"
            })
    void aBadSweepIsRefusedBeforeAnythingRuns(String sweep, String message) {
        Run run = simulate("--sweep", sweep, "--out", folder.resolve("s.csv"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aForeignCheckpointAndAMissingSparkAreExplained() {
        assertThat(simulate("--checkpoint", folder).status()).isZero();
        Run other = simulate("--checkpoint", folder, "--set", "flip=10");
        assertThat(other.status()).isEqualTo(2);
        assertThat(other.err()).contains(folder + ": holds a checkpoint from other inputs");
        Run spark = simulate("--spark", "local[1]");
        assertThat(spark.status()).isEqualTo(3);
        assertThat(spark.err()).contains("Spark is not on the class path");
    }
}

package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.core.TissueModel;
import org.spinloom.core.Voxel;
import org.spinloom.core.internal.model.VoxelsBySpins;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;
import org.spinloom.sequences.pulseq.Pulseq;

class BenchVoxelsTest {
    private static final String VOXELS = "--model voxels --voxel-size 0.004,0.004,0.008";

    @TempDir
    Path folder;

    private final Sequence sequence = Protocol.epi().with(Setting.MATRIX, 8).build();
    private final Phantom phantom = Phantoms.tubes(0.02);
    private final Simulation boxes = Simulation.of(sequence, phantom.withVoxel(Voxel.of(0.004, 0.004, 0.008)))
            .withModel(TissueModel.VOXELS);

    @BeforeEach
    void writeTheCase() throws IOException {
        Pulseq.write(sequence, folder.resolve("sequence.seq"));
        PhantomFiles.write(phantom, folder.resolve("phantom.phantom"));
    }

    private Run bench(String options, Object... more) throws IOException {
        Files.writeString(folder.resolve("options.txt"), options + "\n");
        return Run.of(Stream.concat(Stream.of("bench", folder), Stream.of(more)).toArray());
    }

    private static JsonObject row(Run run) {
        assertThat(run.status()).as(run.err()).isZero();
        return run.json().getAsJsonArray().get(0).getAsJsonObject();
    }

    @Test
    void voxelsGoBySpinsOnlyWhileThatIsForced() {
        Result bySpins = VoxelsBySpins.during(boxes::run);
        assertThat(bySpins.notes()).anyMatch(note -> note.contains("spins each"));
        assertThat(bySpins.provenance().getFirst().backend()).isEqualTo("cpu");
        assertThat(boxes.run().notes()).anyMatch(note -> note.contains("phase graph"));
    }

    @Test
    void aCaseOfVoxelsIsJudgedBySpinsOnASampleOfBoxes() throws IOException {
        Run run = bench(VOXELS, "--json");
        JsonObject row = row(run);
        JsonObject sample = row.getAsJsonObject("sample");
        assertThat(row.get("model").getAsString()).isEqualTo("voxels");
        assertThat(row.get("estimated_error").getAsDouble())
                .isCloseTo(boxes.run().voxelError().orElseThrow(), within(1e-6));
        assertThat(sample.get("boxes").getAsInt()).isEqualTo(4);
        assertThat(sample.get("error").getAsDouble())
                .isStrictlyBetween(0.0, 1e-3)
                .isEqualTo(row.get("error").getAsDouble());
        assertThat(sample.get("spins_error").getAsDouble()).isLessThan(3e-4);
        assertThat(row.get("times_reference").isJsonNull()).isTrue();
        assertThat(run.err()).isEmpty();
    }

    @Test
    @Tag("slow")
    void theSampleShowsTheErrorOfARunThatWasOverItsBudgetAndNoiseDoesNotHideIt() throws IOException {
        Pulseq.write(
                Protocol.gre().with(Setting.MATRIX, 4).with(Setting.DUMMIES, 0).build(),
                folder.resolve("sequence.seq"));
        Run run = bench(VOXELS, "--voxel-budget", 1e-4, "--backend", "reference", "--noise", 1000, "--json");
        JsonObject row = row(run);
        assertThat(run.err()).contains("above their tolerance", "--voxel-budget");
        assertThat(row.get("warnings").toString()).contains("--voxel-budget");
        assertThat(row.get("error").getAsDouble()).isGreaterThan(1e-3);
    }

    @Test
    void theAnswerCountsOnlyForTheFoldersOwnVoxels() throws IOException {
        CsvFiles.write(boxes.run().signal(), folder.resolve("signal.csv"));
        assertThat(row(bench(VOXELS, "--sample-boxes", 0, "--json"))
                        .get("error")
                        .getAsDouble())
                .isLessThan(1e-5);
        JsonObject other = row(bench(VOXELS, "--voxel-size", "0.004,0.004,0.002", "--sample-boxes", 0, "--json"));
        assertThat(other.get("error").isJsonNull()).isTrue();
        assertThat(other.get("sample").isJsonNull()).isTrue();
    }

    @Test
    void theCommandLineMakesVoxelsOfACaseAndRepeatedSpinsKeepTheirs() throws IOException {
        Run run = bench("", "--model", "voxels", "--spins", 2 * phantom.spins(), "--sample-boxes", 2);
        assertThat(run.out()).contains("phase graph", "by the run's own estimate", "against spins on 2 of the boxes");
    }

    @Test
    void flagsThatChangeNothingAreNamed() throws IOException {
        CsvFiles.write(boxes.run().signal(), folder.resolve("signal.csv"));
        Run run = bench("--set TE=1 --voxel-size 0.004,0.004,0.008", "--json");
        assertThat(run.err()).contains("runs without \"--set TE=1\"", "add --model voxels");
        assertThat(row(run).get("model").getAsString()).isEqualTo("spins");
        assertThat(row(run).get("error").getAsDouble()).isLessThan(1e-4);
    }

    @Test
    void aWrongValueInTheFileIsRefusedWithItsName() throws IOException {
        for (String options : new String[] {"--model boxes", "--model voxels --voxel-size 2,2,8"}) {
            Run run = bench(options);
            assertThat(run.status()).isEqualTo(2);
            assertThat(run.err()).hasLineCount(1).contains("options.txt: ");
        }
    }
}

package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.ChildJvm;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Scenes;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.gpu.internal.check.Scene;
import org.spinloom.sequences.pulseq.Pulseq;
import org.spinloom.sequences.pulseq.Samples;

class CommandsTest {
    @TempDir
    Path folder;

    private Path sequence;
    private Path phantom;
    private Path output;

    @BeforeEach
    void writeInputs() throws IOException {
        sequence = Files.writeString(folder.resolve("sequence.seq"), Samples.EVERYTHING);
        phantom = folder.resolve("phantom.phantom");
        PhantomFiles.write(new Scenes(1).movingPhantom(20, 0.002), phantom);
        output = folder.resolve("signal.csv");
    }

    private Simulation simulation() throws IOException {
        return Simulation.of(Pulseq.read(sequence), PhantomFiles.read(phantom));
    }

    @Test
    void simulateAloneRunsTheBuiltInScan() {
        Run run = Run.of("simulate");
        assertThat(run.status()).isZero();
        assertThat(run.out()).contains("epi", "brain2d", "cpu", "9,216 samples");
        assertThat(run.err()).isEmpty();
    }

    @Test
    void aProfileNamesTheStagesAndItsSharesAddUp() {
        Run run = Run.of("simulate", "--profile", "--out", output);
        assertThat(run.out()).contains("reading", "compiling", "pulses", "readouts", "writing");
        assertThat(Pattern.compile("(?m)^Profile .* s +(\\d+)%")
                        .matcher(run.out())
                        .results()
                        .mapToInt(share -> Integer.parseInt(share.group(1)))
                        .sum())
                .isBetween(95, 105);
        assertThat(Run.of("simulate", "--profile", "--sweep", "TE=0.05,0.06").err())
                .contains("cannot go with --sweep");
    }

    @Test
    void simulateWritesWhatTheLibraryComputes() throws IOException {
        Run run = Run.of(
                "simulate",
                "--sequence",
                sequence,
                "--phantom",
                phantom,
                "--set",
                "TE=0.01",
                "--b0",
                3,
                "--backend",
                "reference",
                "--tolerance",
                1e-6,
                "--out",
                output);
        assertThat(run.status()).isZero();
        Signal expected = Simulation.of(Pulseq.read(sequence).withSoftDelay("TE", 0.01), PhantomFiles.read(phantom))
                .withScanner(MrScanner.ofTesla(3))
                .on("reference")
                .withTolerance(1e-6)
                .run()
                .signal();
        assertThat(CsvFiles.readSignal(output)).isEqualTo(expected);
    }

    @Test
    void aForeignLocaleChangesNothing() throws Exception {
        List<String> flags =
                List.of(ChildJvm.VECTORS, "-Duser.language=tr", "-Duser.country=TR", "-Dfile.encoding=ISO-8859-9");
        ChildJvm child = ChildJvm.run(
                flags,
                Map.of(),
                Main.class,
                "simulate",
                "--sequence=" + sequence,
                "--phantom=" + phantom,
                "--out=" + output);
        assertThat(child.status()).as(child.err()).isZero();
        assertThat(child.out()).contains("0.00235 s");
        assertThat(CsvFiles.readSignal(output)).isEqualTo(simulation().run().signal());
    }

    @Test
    void infoGivesTheKeysThatScriptsDependOn() {
        JsonObject facts = Run.of("info", sequence, "--json").json().getAsJsonObject();
        assertThat(facts.get("version").getAsString()).isEqualTo("1.5.1");
        assertThat(facts.get("blocks").getAsInt()).isEqualTo(5);
        assertThat(facts.get("duration_s").getAsDouble()).isCloseTo(2.35e-3, within(1e-15));
        assertThat(facts.get("rf_pulses").getAsInt()).isEqualTo(1);
        assertThat(facts.get("adc_samples").getAsInt()).isEqualTo(8);
        assertThat(Run.of("info", phantom, "--json")
                        .json()
                        .getAsJsonObject()
                        .get("spins")
                        .getAsInt())
                .isEqualTo(20);
        assertThat(Run.of("info", sequence).out()).contains("TE = 0.003 s", "LIN", "rotations");
    }

    @Test
    void kspaceWritesOneRowForEachSample() throws IOException {
        assertThat(Run.of("kspace", sequence, "--out", output).status()).isZero();
        List<String> lines = Files.readAllLines(output);
        assertThat(lines).hasSize(9).startsWith("t,kx,ky,kz");
        assertThat(Double.parseDouble(lines.get(2).split(",", -1)[1])).isCloseTo(2, within(1e-12));
    }

    @Test
    void benchMeasuresTheErrorAndPassesOverPlainFiles() throws IOException {
        double[] doubled = simulation().run().signal().interleaved(0);
        for (int i = 0; i < doubled.length; i++) {
            doubled[i] *= 2;
        }
        CsvFiles.write(Signal.ofInterleaved(doubled), output);
        JsonObject row = Run.of("bench", sequence, folder, "--json")
                .json()
                .getAsJsonArray()
                .get(0)
                .getAsJsonObject();
        assertThat(row.get("case").getAsString()).isEqualTo(folder.getFileName().toString());
        assertThat(row.get("backend").getAsString()).isEqualTo("cpu");
        assertThat(row.get("seconds").getAsDouble()).isPositive();
        assertThat(row.get("error").getAsDouble()).isCloseTo(0.5, within(1e-12));
    }

    private static void assertRefused(Run run, String... parts) {
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).hasLineCount(1).startsWith("spinloom: ").contains(parts);
    }

    @Test
    void badInputGivesStatusTwoAndOneMessageAndKeepsTheOldOutput() throws IOException {
        Files.writeString(output, "old");
        Path cut = Files.writeString(folder.resolve("cut.seq"), Samples.EVERYTHING.substring(0, 280));
        assertRefused(Run.of("simulate", "--sequence", cut, "--out", output), "cut.seq:16:", "cut off");
        assertRefused(Run.of("simulate", "--sequence", "nowhere.seq"), "nowhere.seq", "no such file");
        assertRefused(Run.of("simulate", "--sequence", phantom), "HDF5");
        assertRefused(Run.of("simulate", "--phantom", sequence), "not a phantom file");
        assertRefused(Run.of("simulate", "--set", "TE=0.01"), "too short");
        assertRefused(Run.of("simulate", "--sequence", sequence, "--set", "TX=0.01"), "no soft delay");
        assertRefused(Run.of("simulate", "--backend", "abacus"), "abacus");
        assertRefused(Run.of("simulate", "--threads", "two"), "--threads", "--help");
        assertRefused(Run.of("simulate", "--out", folder.resolve("signal.txt")), ".csv");
        assertRefused(Run.of("info", folder), "folder");
        assertRefused(Run.of("bench", folder.resolve("nowhere")), "nowhere");
        assertThat(output).hasContent("old");
    }

    @Test
    void anUnwritablePathIsReportedBeforeTheInputsAreEvenRead() {
        assertRefused(
                Run.of("simulate", "--sequence", "nowhere.seq", "--out", folder.resolve("missing/signal.csv")),
                "signal.csv: cannot be written");
    }

    @Test
    void devicesListsEveryBackEndAndSaysWhatAMissingOneNeeds(@TempDir Path noDrivers) throws Exception {
        Map<String, String> bare = Map.of("OCL_ICD_VENDORS", noDrivers.toString(), "TORNADOVM_HOME", "");
        ChildJvm child = ChildJvm.run(List.of(ChildJvm.VECTORS), bare, Main.class, "devices", "--json");
        List<JsonObject> rows = new Run(0, child.out(), "")
                .json().getAsJsonArray().asList().stream()
                        .map(row -> row.getAsJsonObject())
                        .toList();
        assertThat(rows.stream()
                        .map(row -> row.get("id").getAsString().replaceAll(":.*", ""))
                        .distinct())
                .containsExactly("reference", "cpu", "opencl", "aparapi", "tornado");
        assertThat(rows.get(1).get("available").getAsBoolean()).isTrue();
        assertThat(rows.getLast().get("available").getAsBoolean()).isFalse();
        assertThat(rows.getLast().get("reason").getAsString()).contains("TORNADOVM_HOME", "install");
        for (String command : List.of("simulate", "check")) {
            assertThat(ChildJvm.run(List.of(), bare, Main.class, command, "--backend", "tornado")
                            .status())
                    .isEqualTo(3);
        }
    }

    @Test
    void kernelPrintsEachLanguageWithOnlyWhatTheJobNeeds() throws IOException {
        assertThat(Run.of("kernel", "--backend", "opencl").out())
                .contains("__kernel void bloch_still")
                .doesNotContain("fmin");
        PhantomFiles.write(Scene.PATH.phantom(3), phantom);
        assertThat(Run.of("kernel", "--phantom", phantom).out())
                .contains("fmin(fmax(")
                .doesNotContain("double");
        assertThat(Run.of("kernel", "--phantom", phantom, "--backend", "aparapi")
                        .out())
                .contains("extends com.aparapi.Kernel", "min(max(");
        assertThat(Run.of("kernel", "--phantom", phantom, "--backend", "tornado")
                        .out())
                .contains("KernelContext", "TornadoMath.min(");
        assertRefused(Run.of("kernel", "--backend", "cpu"), "device back end");
    }
}

package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.SpectrumFiles;
import org.spinloom.gpu.Device;
import org.spinloom.sequences.Prerequisites;

/** Spectra and signals of exchanging pools from other solvers, with the tolerances that come with them. */
class ExchangeCasesTest {
    @TempDir
    Path out;

    private static List<Path> folders(String set, int count) {
        List<Path> folders = Prerequisites.referenceFiles("exchange/" + set).stream()
                .filter(Files::isDirectory)
                .toList();
        assertThat(folders).hasSizeGreaterThanOrEqualTo(count);
        return folders;
    }

    private void assertSpectrum(Path folder, String backend) throws IOException {
        Path file = out.resolve("z.csv");
        Run.succeeded(
                "zspectrum",
                "--sequence",
                folder.resolve("sequence.seq"),
                "--pools",
                folder.resolve("pools.yaml"),
                "--backend",
                backend,
                "--out",
                file);
        // That published answer has pulseq-cest's short cuts in it.
        double allowed = folder.endsWith("pulseqcest_apt") ? 3e-4 : backend.equals("reference") ? 5e-5 : 1e-4;

        assertThat(SpectrumFiles.readMz(file))
                .containsExactly(SpectrumFiles.readMz(folder.resolve("spectrum.csv")), within(allowed));
    }

    private void assertSignal(Path folder, String backend) throws IOException {
        Path file = out.resolve("signal.csv");
        Run.succeeded(
                "simulate",
                "--sequence",
                folder.resolve("sequence.seq"),
                "--phantom",
                folder.resolve("spins.csv"),
                "--pools",
                folder.resolve("pools.yaml"),
                "--backend",
                backend,
                "--out",
                file);

        assertThat(CsvFiles.readSignal(file).relativeError(CsvFiles.readSignal(folder.resolve("signal.csv"))))
                .isLessThan(backend.equals("reference") ? 5e-5 : 1e-4);
    }

    private Stream<DynamicTest> all(String backend) {
        return Stream.concat(
                folders("cest", 11).stream()
                        .map(folder ->
                                dynamicTest(folder.getFileName().toString(), () -> assertSpectrum(folder, backend))),
                folders("signal", 2).stream()
                        .map(folder ->
                                dynamicTest(folder.getFileName().toString(), () -> assertSignal(folder, backend))));
    }

    private Stream<DynamicTest> onDevice(String backend) {
        Prerequisites.require(
                Device.all().stream().anyMatch(device -> device.id().equals(backend + ":0")),
                backend + " has no device");
        return all(backend);
    }

    @TestFactory
    Stream<DynamicTest> cpuMeetsEveryCase() {
        return all("cpu");
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> referenceMeetsEveryCase() {
        return all("reference");
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> openClMeetsEveryCase() {
        return onDevice("opencl");
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> aparapiMeetsEveryCase() {
        return onDevice("aparapi");
    }

    @EnabledIfSystemProperty(
            named = "spinloom.tornado",
            matches = "true",
            disabledReason = "needs the Maven profile tornado")
    @TestFactory
    Stream<DynamicTest> tornadoMeetsEveryCase() {
        return onDevice("tornado");
    }
}

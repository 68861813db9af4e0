package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.gpu.Device;
import org.spinloom.sequences.Prerequisites;

/** Signals from other solvers, with the tolerances that come with them. */
class ReferenceCasesTest {
    private static void assertCase(Path folder, String backend, double tolerance, double allowed) throws IOException {
        CaseFolder loaded = CaseFolder.read(folder);
        Result result = Simulation.of(loaded.sequence(), loaded.phantom())
                .on(backend)
                .withTolerance(tolerance)
                .run();
        assertThat(result.signal().relativeError(Objects.requireNonNull(loaded.signal())))
                .as("%s on %s", loaded.name(), backend)
                .isLessThanOrEqualTo(allowed);
        assertThat(result.warnings()).noneMatch(warning -> warning.contains("tolerance"));
    }

    private static double allowed(String name, String backend) {
        if (name.startsWith("jemris_")) {
            return 1.2e-2;
        }
        if (backend.equals("reference")) {
            return 5e-5;
        }
        return name.equals("gre_rf_spoiled") || name.equals("gre") ? 1e-3 : 1e-4;
    }

    static Stream<DynamicTest> all(String set, int count, String backend) {
        List<Path> folders = Prerequisites.referenceFiles(set).stream()
                .filter(Files::isDirectory)
                .toList();
        assertThat(folders).hasSizeGreaterThanOrEqualTo(count);
        return folders.stream().map(folder -> {
            String name = folder.getFileName().toString();
            return dynamicTest(name, () -> assertCase(folder, backend, 1e-4, allowed(name, backend)));
        });
    }

    @TestFactory
    Stream<DynamicTest> cpuMeetsEveryCaseAndWorkload() {
        return Stream.concat(all("cases", 38, "cpu"), all("bench", 6, "cpu"));
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> referenceMeetsEveryCase() {
        return all("cases", 38, "reference");
    }

    private static Stream<DynamicTest> onDevice(String backend) {
        boolean present = Device.all().stream().anyMatch(device -> device.id().equals(backend + ":0"));
        Prerequisites.require(present, backend + " has no device");
        return all("cases", 38, backend);
    }

    @TestFactory
    Stream<DynamicTest> openClMeetsEveryCase() {
        return onDevice("opencl");
    }

    @Tag("slow")
    @TestFactory
    Stream<DynamicTest> aparapiMeetsEveryCase() {
        return onDevice("aparapi");
    }

    @TestFactory
    Stream<DynamicTest> eachToleranceIsMetWithSincPulses() {
        return Stream.of(
                        "epi_static",
                        "epi_multislice_offres",
                        "epi_ramp_sampled",
                        "epi_spin_echo",
                        "gre_rf_spoiled",
                        "gre_radial_rf_spoiled",
                        "slice_sinc_column",
                        "spiral",
                        "motion_flowpath",
                        "motion_combined",
                        "motion_rotate_explicit_center")
                .map(name -> Prerequisites.referenceData("cases/" + name))
                .flatMap(folder -> Stream.of(1e-2, 1e-3, 1e-4)
                        .map(tolerance -> dynamicTest(
                                folder.getFileName() + " at " + tolerance,
                                () -> assertCase(folder, "cpu", tolerance, tolerance))));
    }
}

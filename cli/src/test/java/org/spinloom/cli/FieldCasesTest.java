package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.gpu.Device;
import org.spinloom.sequences.Prerequisites;

/** Gradients that are not ideal, against another solver's signals. */
class FieldCasesTest {

    @ParameterizedTest
    @CsvSource({"reference,5e-5", "cpu,1e-4", "opencl,1e-4", "aparapi,1e-4"})
    @Tag("slow")
    void everyCaseIsMet(String backend, double allowed, @TempDir Path scratch) throws IOException {
        assertCases(backend, allowed, scratch);
    }

    @EnabledIfSystemProperty(
            named = "spinloom.tornado",
            matches = "true",
            disabledReason = "needs the Maven profile tornado")
    @Test
    void tornadoMeetsEveryCase(@TempDir Path scratch) throws IOException {
        assertCases("tornado", 1e-4, scratch);
    }

    private static void assertCases(String backend, double allowed, Path scratch) throws IOException {
        if (!List.of("reference", "cpu").contains(backend)) {
            Prerequisites.require(
                    Device.all().stream().anyMatch(device -> device.id().equals(backend + ":0")),
                    backend + " has no device");
        }
        for (String name : List.of(
                "all_turning",
                "concomitant_radial",
                "concomitant_spin_echo",
                "delay_radial",
                "eddy_epi",
                "girf_epi",
                "nonlinear_epi")) {
            assertThat(CaseOptions.error(
                            Prerequisites.referenceData("fields/" + name), backend, scratch.resolve("signal.csv")))
                    .as(name)
                    .isLessThan(allowed);
        }
    }
}

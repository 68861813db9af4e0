package org.spinloom.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.run.Backends;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.gpu.internal.check.Production;
import org.spinloom.gpu.internal.check.Scene;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** The contract in the shape for GPUs, on Mesa's driver. The profile {@code ci} runs it in a JVM with these variables. */
@EnabledIfEnvironmentVariable(named = "RUSTICL_DEVICE_TYPE", matches = "gpu")
class RusticlBackendTest extends DeviceContract {
    @Override
    protected String backend() {
        return "opencl";
    }

    @Test
    void autoTakesItForALargeJob() {
        Job job = Production.job(
                Protocol.spiral().with(Setting.MATRIX, 256).build(),
                Scene.STILL.phantom(600_000),
                ScannerModel.ideal(64e6),
                1e-4);
        Monitor monitor = new Monitor(_ -> {}, () -> false);
        Runner _ = Runner.on(Backends.parse("auto", true, null), job.withThreads(1), monitor);
        Device rusticl = Device.all().stream()
                .filter(device -> device.driver().contains("rusticl"))
                .findFirst()
                .orElseThrow();
        assertThat(monitor.notes()).anyMatch(note -> note.startsWith("auto chose " + rusticl.id()));
    }
}

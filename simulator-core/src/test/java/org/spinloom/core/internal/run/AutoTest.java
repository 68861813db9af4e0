package org.spinloom.core.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.spinloom.core.BackendException;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FixedTo;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.BackendProvider;
import org.spinloom.core.internal.backend.BackendProvider.Request;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.model.GradientModel;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.reference.ReferenceBackend;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

class AutoTest {
    private static final BackendProvider.Request AUTO = Backends.parse("auto", true, null);
    private static final Backend ON_GPU = new ReferenceBackend();

    private final Monitor monitor = new Monitor(_ -> {}, () -> false);

    private record Machine(boolean hasGpu, boolean sound) implements BackendProvider {
        @Override
        public List<String> names() {
            return List.of("opencl");
        }

        @Override
        public Backend open(Request request, Monitor monitor) {
            if (!sound) {
                throw new BackendException(request.name() + ":" + request.devices() + " failed its self-test");
            }
            return ON_GPU;
        }

        @Override
        public List<Integer> gpus(String name, Monitor monitor) {
            return hasGpu ? List.of(1, 3) : List.of();
        }

        @Override
        public String source(Request request, Job job, Monitor monitor) {
            throw new UnsupportedOperationException();
        }
    }

    private boolean isWorthAGpu(Block block, int times, int coils, int threads, Motion... motions) {
        double[] values = new Random(1).doubles(100_000, 0.05, 0.1).toArray();
        Spins spins =
                new Spins(new double[][] {values, values, values}, values, values, values, values, List.of(motions));
        ScannerMaps maps = new ScannerMaps(
                coils == 0 ? null : new ScannerMaps.Placed<>(CoilMaps.loops(coils), FixedTo.SCANNER), null, null);
        Job job = Job.of(
                Sequence.of(Collections.nCopies(times, block)),
                spins,
                new ScannerModel(64e6, maps, GradientModel.IDEAL),
                1e-4,
                threads);
        return Backends.isWorthAGpu(new Compilations(job, monitor), threads);
    }

    @Test
    void theChoiceKnowsSamplesThreadsCoilsAndMotion() {
        Block readout = Block.builder()
                .adc(Adc.of(1000, 1e-6))
                .gradient(Axis.X, Trapezoid.of(1e6, 0, 1e-3))
                .build();
        assertThat(isWorthAGpu(readout, 2000, 0, 1)).isFalse();
        assertThat(isWorthAGpu(readout, 2000, 16, 1)).isTrue();
        assertThat(isWorthAGpu(readout, 2000, 16, 64)).isFalse();
        assertThat(isWorthAGpu(readout, 2000, 0, 1, Motion.rotate(0, 0, 1).during(TimeCurve.range(0, 2))))
                .isTrue();
        assertThat(isWorthAGpu(readout, 200, 0, 1, Motion.rotate(0, 0, 1).during(TimeCurve.range(0, 2))))
                .isFalse();
    }

    @Test
    void autoTakesASoundGpuOrElseTheCpuAndSaysWhich() {
        assertThat(Backends.auto(AUTO, monitor, List.of(new Machine(true, true))))
                .isSameAs(ON_GPU);
        assertThat(Backends.auto(AUTO, monitor, List.of(new Machine(false, true))))
                .isInstanceOf(CpuBackend.class);
        assertThat(Backends.auto(AUTO, monitor, List.of(new Machine(true, false))))
                .isInstanceOf(CpuBackend.class);
        assertThat(String.join("\n", monitor.notes())).contains("chose opencl:1", "no GPU", "cannot be used");
        assertThat(monitor.warnings()).singleElement().asString().contains("opencl:1 failed");
    }

    @Test
    void anExecutorOpensTheGpusThatTheClusterAssignedAndNoOthers() {
        BackendProvider.Request opencl = new BackendProvider.Request("opencl", "", true, null);
        Machine telling = new Machine(true, false);
        Map.of(
                        List.of("1"),
                        "opencl:3 failed",
                        List.of("0"),
                        "opencl:1 failed",
                        List.of("GPU-a", "GPU-b"),
                        "opencl:1,3 failed",
                        List.of("2"),
                        "\"2\", which is not among the 2",
                        List.of("GPU-a"),
                        "\"GPU-a\", which is not among",
                        List.<String>of(),
                        "opencl: failed")
                .forEach((assigned, message) -> assertThatThrownBy(
                                () -> Backends.onAssigned(telling, opencl, assigned, monitor))
                        .hasMessageContaining(message));
        assertThatThrownBy(() -> Backends.onAssigned(telling, opencl.on("opencl", 1), List.of("1"), monitor))
                .hasMessageContaining("without devices");
        assertThat(Backends.selectOnExecutor(AUTO, List.of(), monitor)).isInstanceOf(CpuBackend.class);
    }
}

package org.spinloom.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.spinloom.core.Await;
import org.spinloom.core.BackendException;
import org.spinloom.core.ChildJvm;
import org.spinloom.core.Fault;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.reference.ReferenceBackend;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.gpu.internal.backend.DeviceBackend;
import org.spinloom.gpu.internal.backend.Tuning;
import org.spinloom.gpu.internal.check.Production;
import org.spinloom.gpu.internal.check.Scene;
import org.spinloom.gpu.internal.host.Fleet;
import org.spinloom.gpu.internal.host.Library;
import org.spinloom.gpu.internal.host.Limits;
import org.spinloom.gpu.internal.host.Sabotage;
import org.spinloom.gpu.internal.host.Target;
import org.spinloom.gpu.internal.kernel.ClampForm;
import org.spinloom.gpu.internal.worker.DeviceInfo;
import org.spinloom.gpu.internal.worker.Mischief;
import org.spinloom.sequences.Prerequisites;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;

/** Real worker processes, misbehaving in each way that a driver can. */
@Timeout(300)
@Tag("slow")
class WorkerTest {
    /** No launch reaches this deadline, so a hung one ends only in the way that its test intends. */
    private static final Limits PATIENT = Limits.standard().withLaunch(Duration.ofHours(1));

    private static final Path OCLGRIND = Path.of("/usr/lib/oclgrind/liboclgrind-rt-icd.so");

    private final List<Fleet> fleets = new ArrayList<>();
    private Set<ProcessHandle> others = Set.of();

    @BeforeEach
    void noteOtherTestsWorkers() {
        Drivers.require("opencl");
        others = ProcessHandle.current().children().collect(Collectors.toSet());
    }

    @AfterEach
    void noProcessIsLeftBehind() {
        fleets.forEach(Fleet::close);
        List<ProcessHandle> left = workers();
        left.forEach(ProcessHandle::destroyForcibly);
        assertThat(left).isEmpty();
    }

    /** A worker's last argument is its folder. */
    private static boolean hangs(ProcessHandle worker) {
        return worker.info()
                .arguments()
                .filter(words -> words.length > 0 && Files.exists(Path.of(words[words.length - 1], Mischief.HUNG)))
                .isPresent();
    }

    private List<ProcessHandle> workers() {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.isAlive() && !others.contains(child))
                .toList();
    }

    private Target target(Library library, Limits limits, Sabotage sabotage) {
        fleets.add(new Fleet(library, limits, sabotage));
        return Target.select(fleets.getLast(), "0", () -> {}).getFirst();
    }

    private Target sound() {
        return target(Library.OPENCL, Limits.standard(), Sabotage.of(null));
    }

    @Test
    void aHomeThatCannotBeWrittenStillHasItsDevice(@TempDir Path folder) throws IOException {
        String home = Files.createFile(folder.resolve("a file")).toString();
        Limits limits = Limits.standard().withEnvironment(Map.of("HOME", home, "XDG_CACHE_HOME", home));
        assertThat(target(Library.OPENCL, limits, Sabotage.of(null)).device().name())
                .isEqualTo(sound().device().name());
    }

    private static Job job(Scene scene, int spins) {
        return Production.job(Scene.sequence(), scene.phantom(spins), ScannerModel.ideal(64e6), 1e-4);
    }

    private static Runner.Outcome run(List<Target> targets, Job job, DoubleConsumer progress) {
        return Runner.on(new DeviceBackend(targets, _ -> ClampForm.FUSED, _ -> Tuning.NONE, ""))
                .run(job, new Monitor(progress, () -> false));
    }

    private static Signal assertSound(List<Target> targets, Scene scene, int spins) {
        Job job = job(scene, spins);
        Signal signal = Signal.ofInterleaved(run(targets, job, _ -> {}).magnetisation());
        double[][] expected = Runner.on(new ReferenceBackend())
                .run(job, new Monitor(_ -> {}, () -> false))
                .magnetisation();
        assertThat(signal.relativeError(Signal.ofInterleaved(expected))).isLessThan(1e-4);
        return signal;
    }

    /** The blow always lands mid-run: the host reads nothing meanwhile, and the result is far too large for the socket. */
    private void assertSurvives(Limits limits, Consumer<ProcessHandle> blow, String message) {
        Target target = target(Library.OPENCL, limits, Sabotage.of(null));
        Sequence longScan =
                Sequence.of(Collections.nCopies(200, Protocol.epi().build().blocks()).stream()
                        .flatMap(List::stream)
                        .toList());
        AtomicBoolean struck = new AtomicBoolean();
        DoubleConsumer strikeOnce =
                _ -> workers().stream().filter(_ -> !struck.getAndSet(true)).forEach(blow);
        assertThatExceptionOfType(BackendException.class)
                .isThrownBy(() -> run(
                        List.of(target),
                        Production.job(longScan, Scene.STILL.phantom(8000), ScannerModel.ideal(64e6), 1e-4),
                        strikeOnce))
                .withMessageContainingAll("opencl:0", target.device().name(), message);
        assertThat(workers()).isEmpty();
        assertSound(List.of(target), Scene.STILL, 33);
    }

    @Test
    void aWorkerKilledMidRunGivesOneErrorAndIsReplaced() {
        assertSurvives(Limits.standard(), ProcessHandle::destroyForcibly, "crashed");
    }

    @Test
    void aWorkerStalledMidRunIsEndedAtItsDeadline() {
        assertSurvives(
                Limits.standard().withLaunch(Duration.ofSeconds(3)),
                worker -> {
                    try {
                        new ProcessBuilder("sh", "-c", "kill -STOP " + worker.pid())
                                .start()
                                .onExit()
                                .join();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                },
                "no answer within 3 s");
    }

    @ParameterizedTest
    @EnumSource(Library.class)
    void aRefusedKernelIsAnErrorWithItsLogAndStopsNoOtherKernel(Library library) {
        assumeTrue(library != Library.TORNADO || Boolean.getBoolean("spinloom.tornado"));
        String compilersWords = switch (library) {
            case OPENCL -> "planted_build_failure";
            case APARAPI -> "We don't support new instructions";
            // Its wording varies with the SDK, so any will do.
            case TORNADO -> "\\w+ \\w+";
        };
        Target target = target(
                library,
                Limits.standard(),
                new Sabotage(Fault.BUILD_FAILURE, Mischief.NONE, name -> name.contains("path")));
        assertThatExceptionOfType(BackendException.class)
                .isThrownBy(() -> run(List.of(target), job(Scene.PATH, 33), _ -> {}))
                .withMessageContaining(target.device().name())
                .withMessageMatching("(?s).*the kernel's build failed: .*" + compilersWords + ".*");
        assertSound(List.of(target), Scene.STILL, 33);
    }

    @Test
    void aCrashAfterTheResultCostsNothing() throws InterruptedException {
        Target target =
                target(Library.OPENCL, Limits.standard(), new Sabotage(null, Mischief.CRASH_AFTERWARDS, _ -> true));
        // Three batches, so the worker also crashes between them.
        Signal first = assertSound(List.of(target), Scene.STILL, 17_000);
        Await.until("the worker has crashed", () -> workers().isEmpty());
        assertThat(assertSound(List.of(target), Scene.STILL, 17_000)).isEqualTo(first);
    }

    @Test
    void endlessOutputIsCutOff() {
        Target target = target(Library.OPENCL, Limits.standard(), new Sabotage(null, Mischief.FLOOD, _ -> true));
        assertThatExceptionOfType(BackendException.class)
                .isThrownBy(() -> run(List.of(target), job(Scene.STILL, 1), _ -> {}))
                .withMessageContaining("printed more than")
                .satisfies(e -> assertThat(e.getMessage()).hasSizeLessThan(10_000));
    }

    @Test
    void aWorkerThatTakesTooMuchMemoryIsEnded() {
        Prerequisites.require(Files.exists(Path.of("/proc/self/status")), "the memory limit needs Linux");
        Limits tight = new Limits(PATIENT.build(), PATIENT.launch(), 10L << 20, Map.of(), Set.of());
        // The launch hangs, so the worker cannot finish before its memory is measured.
        assertThatExceptionOfType(BackendException.class)
                .isThrownBy(() -> run(
                        List.of(target(Library.OPENCL, tight, Sabotage.of(Fault.HANG))), job(Scene.STILL, 1), _ -> {}))
                .withMessageContaining("more than 10 MB");
    }

    @Test
    void cancellingEndsAHungLaunchLongBeforeItsDeadline() throws InterruptedException {
        Target target = target(Library.OPENCL, PATIENT, Sabotage.of(Fault.HANG));
        Backend backend = new DeviceBackend(List.of(target), _ -> ClampForm.FUSED, _ -> Tuning.NONE, "");
        AtomicBoolean cancelled = new AtomicBoolean();
        FutureTask<?> running = new FutureTask<>(
                () -> Runner.on(backend).run(job(Scene.STILL, 1), new Monitor(_ -> {}, cancelled::get)));
        Thread.ofPlatform().daemon().start(running);
        Await.until("the launch hangs", () -> workers().stream().anyMatch(WorkerTest::hangs));
        assertThat(running).isNotDone();

        cancelled.set(true);
        assertThat(running)
                .failsWithin(Await.PATIENCE)
                .withThrowableOfType(ExecutionException.class)
                .withCauseInstanceOf(CancellationException.class);
        assertThat(workers()).isEmpty();
    }

    @Test
    void fourThreadsSimulateAtOnceAndWorkersAreReused() throws Exception {
        Target target = sound();
        Signal alone = assertSound(List.of(target), Scene.PATH, 257);
        ProcessHandle first = workers().getFirst();
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            List<Future<Signal>> runs = Stream.generate(
                            () -> threads.submit(() -> assertSound(List.of(target), Scene.PATH, 257)))
                    .limit(12)
                    .toList();
            for (Future<Signal> run : runs) {
                assertThat(run.get()).isEqualTo(alone);
            }
        }
        assertThat(workers()).contains(first).hasSizeLessThanOrEqualTo(2);
    }

    private static Target posingAs(Target real, boolean gpu, long bytes) {
        return new Target(
                real.fleet(),
                new DeviceInfo(
                        0,
                        real.device().name(),
                        real.device().driver(),
                        gpu ? DeviceInfo.Kind.DISCRETE_GPU : DeviceInfo.Kind.OTHER,
                        bytes,
                        16));
    }

    @Test
    void aJobLargerThanTheDeviceIsCutIntoBatchesOrRefused() {
        Target real = sound();
        assertSound(List.of(posingAs(real, false, 300_000)), Scene.FLOWPATH, 5003);
        assertThatExceptionOfType(BackendException.class)
                .isThrownBy(() -> run(List.of(posingAs(real, false, 1000)), job(Scene.STILL, 99), _ -> {}))
                .withMessageContaining("smallest batch");
    }

    @Test
    void aJobCanBeSplitOverDevicesOfDifferentShapes() {
        Target real = sound();
        List<Target> both = List.of(real, posingAs(real, true, real.device().maxBufferBytes()));
        assertThat(assertSound(both, Scene.FLOWPATH, 20_001)).isEqualTo(assertSound(both, Scene.FLOWPATH, 20_001));
        assertThat(run(both, job(Scene.FLOWPATH, 2), _ -> {}).provenance()).hasSize(2);
    }

    /** Leaves one worker idle, and hangs in a launch of another. */
    static final class Host {
        private Host() {}

        public static void main(String[] args) {
            Simulation simulation = Simulation.of(Scene.sequence(), Scene.STILL.phantom(1))
                    .on("opencl")
                    .withoutSelfTest();
            System.out.println(simulation.run().provenance());
            simulation.withPlantedFault(Fault.HANG).run();
        }
    }

    @Test
    void workersDieWithAHostThatIsKilled() throws Exception {
        Process host = ChildJvm.command(List.of(), Host.class)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<ProcessHandle> orphans = new ArrayList<>();
        try (BufferedReader out = host.inputReader()) {
            assertThat(out.readLine()).contains("opencl");
            Await.until("a launch hangs", () -> host.children().anyMatch(WorkerTest::hangs));
            orphans.addAll(host.children().toList());
            assertThat(orphans).hasSize(2);
            host.destroyForcibly().waitFor();
            // Where nothing reaps orphans, a dead one stays listed, but without its command.
            Await.until(
                    "the workers have died",
                    () -> orphans.stream()
                            .allMatch(orphan -> orphan.info().command().isEmpty()));
        } finally {
            host.destroyForcibly().waitFor();
            orphans.forEach(ProcessHandle::destroyForcibly);
        }
    }

    private Target underOclgrind(Path folder, Sabotage sabotage) throws IOException {
        Prerequisites.require(Files.exists(OCLGRIND), "Oclgrind is not installed");
        Files.writeString(folder.resolve("oclgrind.icd"), OCLGRIND + "\n");
        Map<String, String> environment = Map.of(
                "OCL_ICD_VENDORS", folder.toString(),
                "OCLGRIND_DATA_RACES", "1",
                "OCLGRIND_UNIFORM_WRITES", "1",
                "OCLGRIND_MAX_ERRORS", "5",
                "OCLGRIND_LOG", folder.resolve("log").toString());
        return target(
                Library.OPENCL,
                Limits.standard().withLaunch(Duration.ofMinutes(5)).withEnvironment(environment),
                sabotage);
    }

    @Test
    void oclgrindFindsNoRaceAndNoBadAccess(@TempDir Path folder) throws IOException {
        Target real = underOclgrind(folder, Sabotage.of(null));
        assertThat(real.device().name()).contains("Oclgrind");
        assertThat(real.device().gpu()).isFalse();
        // Buffers only grow, so rising sizes keep each one exactly as large as its job.
        for (int spins : new int[] {1, 33, 257}) {
            for (Scene scene : Scene.values()) {
                // Oclgrind interprets the kernel, and would take minutes for many flowing spins with pools.
                if (scene != Scene.FLOWING_POOLS || spins < 257) {
                    assertSound(List.of(real), scene, spins);
                }
            }
            assertSound(List.of(posingAs(real, true, 1 << 27)), Scene.FLOWPATH, spins);
        }
        assertThat(folder.resolve("log")).isEmptyFile();
    }

    @Test
    void oclgrindFindsAPlantedRace(@TempDir Path folder) throws IOException {
        run(List.of(underOclgrind(folder, Sabotage.of(Fault.RACE))), job(Scene.STILL, 33), _ -> {});
        assertThat(folder.resolve("log")).content().contains("data race");
    }

    @Test
    void aNewWorkerThatFindsOtherDevicesIsNotUsed(@TempDir Path vendors) throws IOException {
        Prerequisites.require(Files.exists(OCLGRIND), "Oclgrind is not installed");
        Path first = Files.writeString(vendors.resolve("only.icd"), OCLGRIND + "\n");
        Limits limits = Limits.standard().withEnvironment(Map.of("OCL_ICD_VENDORS", vendors.toString()));
        Target target = target(Library.OPENCL, limits, Sabotage.of(null));
        target.fleet().close();
        Files.writeString(first, "libpocl.so.2\n");
        assertThatExceptionOfType(BackendException.class)
                .isThrownBy(() -> run(List.of(target), job(Scene.STILL, 1), _ -> {}))
                .withMessageContaining("no longer those");
    }
}

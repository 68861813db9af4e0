package org.spinloom.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.core.Signal;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.gpu.Device;
import org.spinloom.gpu.determinism.DeterminismCheck;
import org.spinloom.gpu.internal.check.Scene;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Prerequisites;
import org.spinloom.sequences.pulseq.Samples;
import org.w3c.dom.Element;

@Tag("slow")
class CheckCommandTest {
    @TempDir
    Path folder;

    @BeforeAll
    static void needsADevice() {
        Prerequisites.require(
                Device.all().stream().anyMatch(device -> device.id().equals("opencl:0")), "opencl has no device");
    }

    private Run check(String backend, String options, Object... more) {
        List<Object> args = new ArrayList<>(List.of("check", "--backend", backend, "--report", folder));
        args.addAll(List.of(options.split(" ", -1)));
        args.addAll(List.of(more));
        return Run.of(args.toArray());
    }

    private JsonObject report() throws IOException {
        return JsonParser.parseString(Files.readString(folder.resolve("report.json")))
                .getAsJsonObject();
    }

    private JsonObject device() throws IOException {
        return report().getAsJsonArray("devices").get(0).getAsJsonObject();
    }

    private List<String> kernels(String key) throws IOException {
        return device().getAsJsonArray("kernels").asList().stream()
                .map(kernel -> kernel.getAsJsonObject().get(key).getAsString())
                .toList();
    }

    private Element junit() throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("junit.xml").toFile())
                .getDocumentElement();
    }

    @Test
    void aSoundDevicePassesOnAparapi() throws IOException {
        Run run = check("aparapi:0", "--only probes --only bloch-path");
        assertThat(run.status()).as(run.out()).isZero();
        assertThat(kernels("verdict")).hasSize(8).containsOnly("ok");
    }

    @Test
    void aSoundDevicePassesAndThePassStatesWhatItRulesOut() throws Exception {
        Run run = check("opencl:0", "--runs 30");
        assertThat(run.status()).as(run.out()).isZero();
        assertThat(report().get("verdict").getAsString()).isEqualTo("ok");
        assertThat(kernels("name")).contains("minmax", "unit-time", "path", "reduction", "trigonometry", "random");
        assertThat(String.join(" ", kernels("name")))
                .contains(
                        "still",
                        "translate",
                        "rotate",
                        "heartbeat",
                        "bloch-path",
                        "flowpath",
                        "bloch-coils",
                        "bloch-moving-coils");
        assertThat(kernels("detail")).allMatch(detail -> detail.contains("9.5% a launch and 45% a build"));
        assertThat(junit().getAttribute("failures")).isEqualTo("0");
    }

    @ParameterizedTest
    @CsvSource({
        "opencl:0, flaky-minmax, minmax, nondeterministic",
        "opencl:0, flaky-build, bloch-still, nondeterministic",
        "opencl:0, hang, minmax, hung",
        "opencl:0, crash, bloch-still, crashed",
        "opencl:0, build-failure, probes, build-failed",
        "aparapi:0, swapped-minmax, minmax, wrong",
        "aparapi:0, flaky-minmax, minmax, nondeterministic",
        "aparapi:0, flaky-build, reduction, nondeterministic",
        "aparapi:0, hang, minmax, hung",
        "aparapi:0, crash, minmax, crashed",
        "aparapi:0, build-failure, minmax, build-failed"
    })
    void eachPlantedFaultGetsItsVerdict(String backend, String fault, String only, String verdict) throws Exception {
        Run run =
                check(backend, (fault.equals("hang") ? "--timeout 3 " : "") + "--inject " + fault + " --only " + only);
        assertThat(run.status()).as(run.out()).isEqualTo(1);
        assertThat(report().get("verdict").getAsString()).isEqualTo(verdict);
        assertThat(kernels("verdict"))
                .as("one failure stops no other check")
                .hasSize(only.equals("probes") ? 7 : 1)
                .containsOnly(verdict);
        assertThat(List.of(run.out(), Files.readString(folder.resolve("report.html")), junit().getAttribute("name")))
                .allMatch(text -> text.contains(fault + " was planted"));
    }

    @Test
    void aWrongClampIsPinnedDownAndItsReproducerShowsIt() throws Exception {
        assertThat(check("opencl:0", "--inject swapped-minmax --only minmax --only reduction --only bloch-path")
                        .status())
                .isEqualTo(1);
        assertThat(kernels("verdict")).containsExactly("wrong", "ok", "wrong");
        JsonObject failure = device().getAsJsonObject("failure");
        assertThat(failure.get("kernel").getAsString()).isEqualTo("minmax");
        assertThat(failure.get("input").getAsString()).contains("min(max(-0.33333334, 0), 1)");
        assertThat(failure.get("expected").getAsDouble()).isZero();
        assertThat(failure.get("bits_seen").getAsString()).isEqualTo("0x3f800000");
        assertThat(device().get("clamp_forms").toString())
                .isEqualTo("{\"fused\":\"wrong\",\"separate\":\"wrong\",\"comparisons\":\"ok\"}");

        JsonObject step = report().getAsJsonArray("next_steps").get(0).getAsJsonObject();
        assertThat(step.get("affects_results").getAsBoolean()).isFalse();
        assertThat(step.get("explanation").getAsString()).contains("comparisons form");
        assertThat(Run.of((Object[]) step.get("command")
                                .getAsString()
                                .replace("spinloom ", "")
                                .split(" ", -1))
                        .out())
                .contains("Verdict: wrong");
        assertThat(folder.resolve("report.html")).content().contains("href=\"reproducer-opencl-0/README.txt\"");
        Path reproducer = folder.resolve(failure.get("reproducer").getAsString());
        String command = Files.readAllLines(reproducer.resolve("README.txt")).stream()
                .filter(line -> line.startsWith("cc "))
                .findFirst()
                .orElseThrow();
        Process process = new ProcessBuilder("sh", "-c", command)
                .directory(reproducer.toFile())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .contains("100 wrong, 0 unequal", "should be 0, and last was 1");
        assertThat(process.waitFor()).isEqualTo(1);
    }

    @Test
    void anInterruptedCheckStopsAndLeavesNoWorker() {
        List<ProcessHandle> before = ProcessHandle.current().children().toList();
        List<String> finished = new ArrayList<>();
        DeterminismCheck check = DeterminismCheck.standard().on("opencl:0").onProgress(line -> {
            finished.add(line);
            Thread.currentThread().interrupt();
        });
        try {
            assertThatThrownBy(check::run).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
        assertThat(finished).first().isEqualTo("opencl:0 minmax: ok");
        assertThat(ProcessHandle.current().children()).allMatch(before::contains);
    }

    @Test
    void aSpentBudgetOrAMissingDeviceIsNoPass() throws IOException {
        assertThat(check("opencl:0", "--budget 1 --runs 1000000").status()).isEqualTo(1);
        assertThat(report().get("verdict").getAsString()).isEqualTo("not-run");
        assertThat(check("opencl:99", "--runs 5").status()).isEqualTo(3);
        assertThat(report().get("verdict").getAsString()).isEqualTo("unavailable");
    }

    @Test
    void theNightlyCheckRunsCasesEscapesTheirNamesAndListsWhatChanged(@TempDir Path elsewhere) throws Exception {
        Path named = Files.createDirectory(elsewhere.resolve("<b>&'{}"));
        Files.writeString(named.resolve("sequence.seq"), Samples.EVERYTHING);
        PhantomFiles.write(Scene.STILL.phantom(5), named.resolve("phantom.phantom"));
        assertThat(check("opencl:0", "--only reduction --runs 5", named).status())
                .isZero();
        String driver = device().get("driver").toString();
        Path baseline = Files.writeString(
                elsewhere.resolve("old.json"), report().toString().replace(driver, "\"<script>1.0\""));

        Run run = check("opencl:0", "--nightly --only minmax --baseline", baseline, named);
        assertThat(run.status()).as(run.out()).isZero();
        assertThat(kernels("runs")).containsExactly("300");
        assertThat(report().getAsJsonArray("cases")).hasSize(2 * 18);
        assertThat(run.out()).contains("opencl:0 driver: <script>1.0 -> ", "opencl:0 kernel reduction: ok -> absent");
        assertThat(folder.resolve("report.html"))
                .content()
                .contains("&#60;script&#62;", "&#60;b&#62;&#38;&#39;{}")
                .doesNotContain("<script>", "<b>&");
        assertThat(junit().getAttribute("tests")).isEqualTo("37");
        assertThat(check("opencl:0", "--baseline", named.resolve("sequence.seq"))
                        .status())
                .isEqualTo(2);
    }

    @Test
    void theSelfTestSavesASimulationFromAWrongClampAndVerifyingCatchesIt() throws IOException {
        Path path = Prerequisites.referenceData("cases/motion_path");
        Signal expected = Objects.requireNonNull(CaseFolder.read(path).signal());
        Path out = folder.resolve("signal.csv");
        List<Object> simulate = List.of(
                "simulate",
                "--sequence",
                path.resolve("sequence.seq"),
                "--phantom",
                path.resolve("phantom.phantom"),
                "--backend",
                "opencl",
                "--inject",
                "swapped-minmax",
                "--out",
                out);

        assertThat(with(simulate, "--no-self-test", "--verify", 1))
                .extracting(Run::status)
                .isEqualTo(1);
        assertThat(out).doesNotExist();
        assertThat(with(simulate, "--no-self-test").err()).contains("planted");
        assertThat(CsvFiles.readSignal(out).relativeError(expected)).isGreaterThan(0.1);
        Run saved = with(simulate, "--verify", 2);
        assertThat(saved.out()).contains("comparisons clamp", "verified: 3 runs");
        assertThat(CsvFiles.readSignal(out).relativeError(expected)).isLessThan(1e-4);
    }

    @Test
    void aDeviceThatFailsItsSelfTestIsRefused() {
        Run run = Run.of("simulate", "--backend", "opencl", "--inject", "crash");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("opencl:0", "self-test", "crashed");
    }

    private static Run with(List<Object> command, Object... more) {
        List<Object> args = new ArrayList<>(command);
        args.addAll(List.of(more));
        return Run.of(args.toArray());
    }

    @Test
    void aCasesOwnKernelIsChecked(@TempDir Path own) throws IOException {
        Files.writeString(own.resolve("sequence.seq"), Samples.EVERYTHING);
        TimeCurve whole = TimeCurve.range(0, 0.01);
        PhantomFiles.write(
                Scene.PATH.phantom(40).with(Motion.heartBeat(-0.1, -0.1, 0).during(whole)),
                own.resolve("phantom.phantom"));
        Run sound = check("opencl:0", "--only bloch-case --runs 5", own);
        assertThat(sound.status()).as(sound.out()).isZero();
        assertThat(kernels("name")).containsExactly("bloch-case-" + own.getFileName());
        assertThat(report().get("skipped").toString()).contains("minmax", "not asked for");
        assertThat(report().getAsJsonObject("origin").get("java").getAsString())
                .isEqualTo(Runtime.version().toString());
    }

    @Test
    void theDoctorReportsEachDeviceWithItsSelfTestAndCases() {
        assertThat(Run.succeeded("doctor").out())
                .contains("commit", "opencl:0", "self-test: passed", "tornado")
                .containsPattern("epi: error \\d\\.\\de-0[5-9]");
        Run broken = Run.of("doctor", "--inject", "flaky-build");
        assertThat(broken.status()).as(broken.out()).isEqualTo(1);
    }
}

package org.spinloom.cluster.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.spinloom.core.BackendException;
import org.spinloom.core.Cluster;
import org.spinloom.core.GradientNonlinearity;
import org.spinloom.core.LongRun;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Result;
import org.spinloom.core.Scenes;
import org.spinloom.core.Simulation;
import org.spinloom.core.Sweep;
import org.spinloom.core.TissueModel;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Saturation;
import org.spinloom.sequences.design.Setting;

@Tag("slow")
class LocalModeTest {

    private static Cluster cluster;

    @TempDir
    Path folder;

    @BeforeAll
    static void connect() {
        assertThatThrownBy(() -> Cluster.spark("locall"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("local[N]");
        cluster = Cluster.spark("local[2]");
    }

    @AfterAll
    static void disconnect() {
        cluster.close();
        assertThatThrownBy(() -> LongRun.of(100).onCluster(cluster).run())
                .isInstanceOf(BackendException.class)
                .hasMessageContaining("has stopped");
    }

    @Test
    void localModeListensOnlyOnTheLoopbackAddressAndHasNoPage() throws IOException {
        SparkContext context = SparkContext.getOrCreate();
        assertThat(context.env().rpcEnv().address().host()).isEqualTo("127.0.0.1");
        assertThat(context.uiWebUrl().isEmpty()).isTrue();
        Files.writeString(
                folder.resolve("spark-defaults.conf"),
                "spark.driver.bindAddress 0.0.0.0\nspark.ui.enabled true\nspark.task.cpus  2 \n");
        SparkConf conf = SparkProvider.configuration("local[*]", Map.of("SPARK_CONF_DIR", folder.toString()));
        assertThat(Stream.of("spark.driver.bindAddress", "spark.ui.enabled", "spark.task.cpus")
                        .map(key -> conf.get(key)))
                .containsExactly("127.0.0.1", "false", "2");
    }

    @ParameterizedTest
    @CsvSource({
        "cpu,3000,1",
        "cpu,3000,2",
        "cpu,5000,3",
        "cpu,2500,4",
        "cpu,3000,5",
        "cpu,1,6",
        "reference,100,1",
        "reference,70,2",
        "reference,70,3"
    })
    void everyModelGivesTheBitsOfAPlainRun(String backend, int spins, int seed) {
        Simulation first = new Scenes(seed).onRealScanner(spins).on(backend).keepingFinalState();
        Simulation simulation =
                seed % 2 == 0 ? first : first.startingFrom(first.run().finalState());
        Result alone = simulation.run();
        Result shared = simulation.onCluster(cluster).run();
        assertThat(shared.signal()).isEqualTo(alone.signal());
        assertThat(shared.finalState()).usingRecursiveComparison().isEqualTo(alone.finalState());
        assertThat(shared.warnings()).isEqualTo(alone.warnings());
    }

    @ParameterizedTest
    @CsvSource({"cpu,0.01,16", "reference,0.06,2"})
    void voxelsGiveTheBitsOfAPlainRun(String backend, double voxelMetres, int matrix) {
        Sequence scan = Protocol.tse()
                .with(Setting.MATRIX, matrix)
                .with(Setting.ECHO_TRAIN, 2)
                .with(Setting.TE_SECONDS, 0.02)
                .with(Setting.DUMMIES, 0)
                .build();
        Phantom head = Phantoms.brain2d(voxelMetres);
        // The graph takes the still boxes, and spins the one on a path.
        double[][] none = {{0}, {0}};
        Phantom drop = head.where(spin -> spin == 0)
                .with(Motion.path(new double[][] {{0}, {1e-3}}, none, none).during(TimeCurve.range(0, 1)));
        Simulation simulation = Simulation.of(scan, head.plus(drop))
                .withModel(TissueModel.VOXELS)
                .withVoxelTolerance(0.01)
                .on(backend);
        assertThat(simulation.onCluster(cluster).run().signal())
                .isEqualTo(simulation.run().signal());
    }

    @Test
    void aCheckpointPassesBetweenTheClusterAndOneMachine() {
        Simulation simulation = LongRun.of(10_000);
        Simulation kept = simulation.withCheckpoint(folder);
        for (Simulation stopped : List.of(kept.onCluster(cluster), kept)) {
            AtomicBoolean stop = new AtomicBoolean();
            double at = stopped == kept ? 0.6 : 0.3;
            assertThatThrownBy(() -> stopped.onProgress(share -> stop.set(share > at))
                            .cancelWhen(stop::get)
                            .run())
                    .isInstanceOf(CancellationException.class);
        }
        Result result = kept.onCluster(cluster).verified(1).run();
        assertThat(result.signal()).isEqualTo(simulation.run().signal());
        assertThat(result.notes())
                .anyMatch(note -> note.contains("came from the checkpoint"))
                .anyMatch(note -> note.startsWith("verified"));
        assertThatThrownBy(() -> kept.on("opencl:99").onCluster(cluster).run())
                .isInstanceOf(BackendException.class)
                .hasMessageStartingWith("on an executor: opencl");
    }

    @Test
    void aSweepGivesItsResultsInOrder() {
        List<Integer> settings = List.of(3000, 200, 1500, 300, 400, 100);
        assertThat(Sweep.of(settings, LongRun::of).onCluster(cluster).run())
                .map(Result::signal)
                .isEqualTo(Sweep.of(settings, LongRun::of).run().stream()
                        .map(Result::signal)
                        .toList());
    }

    @ParameterizedTest
    @EnumSource(names = {"SPINS", "VOXELS"})
    void poolsGiveTheSameBitsAsOnOneMachine(TissueModel model) {
        Sequence scan = Saturation.block(2e-6, 0.05)
                .atOffsetsPpm(3.5)
                .before(Protocol.gre()
                        .with(Setting.MATRIX, 16)
                        .with(Setting.DUMMIES, 0)
                        .build());
        Simulation simulation =
                Simulation.of(scan, Phantoms.brain2dWithPools(0.005)).on("cpu").withModel(model);

        assertThat(simulation.onCluster(cluster).run().signal())
                .isEqualTo(simulation.run().signal());
    }

    @Test
    void gradientsThatAreNotIdealGiveTheSameBitsAsOnOneMachine() {
        Simulation simulation = Simulation.of(
                        Protocol.epi().with(Setting.MATRIX, 16).build(), Phantoms.brain2d(0.003))
                .withScanner(new Scenes(3)
                        .withGradientFaults(MrScanner.standard()
                                .withNonlinearity(
                                        GradientNonlinearity.ofRadius(0.25).with(Axis.X, 3, 1, -0.07, 0))))
                .on("cpu");

        assertThat(simulation.onCluster(cluster).run().signal())
                .isEqualTo(simulation.run().signal());
    }
}

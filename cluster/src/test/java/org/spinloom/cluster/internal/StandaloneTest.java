package org.spinloom.cluster.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.BackendException;
import org.spinloom.core.Cluster;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FixedTo;
import org.spinloom.core.LongRun;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.gpu.Device;
import org.spinloom.sequences.Prerequisites;

@Timeout(300)
class StandaloneTest {

    @TempDir
    Path folder;

    private JavaSparkContext connect(Standalone spark, String... more) {
        SparkConf conf = SparkProvider.configuration(spark.master, Map.of())
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.cores.max", "2")
                .set("spark.scheduler.minRegisteredResourcesRatio", "1")
                .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "120s")
                .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
        Stream.of(more).forEach(key -> conf.set(key, "1"));
        return new JavaSparkContext(conf);
    }

    @Test
    void twoExecutorsGiveTheBitsOfOneMachineEvenIfOneIsKilled() throws IOException {
        Simulation simulation = LongRun.of(60_000).keepingFinalState();
        Result alone = simulation.run();
        Set<String> working = ConcurrentHashMap.newKeySet();
        AtomicInteger failed = new AtomicInteger();
        try (Standalone spark = new Standalone(folder)) {
            try (JavaSparkContext context = connect(spark);
                    Cluster cluster = Cluster.spark()) {
                context.sc().addSparkListener(new SparkListener() {
                    @Override
                    public void onTaskEnd(SparkListenerTaskEnd task) {
                        working.add(task.taskInfo().executorId());
                        failed.addAndGet(task.taskInfo().failed() ? 1 : 0);
                    }
                });
                Result shared = simulation.onCluster(cluster).run();
                assertThat(shared.signal()).isEqualTo(alone.signal());
                assertThat(shared.finalState()).usingRecursiveComparison().isEqualTo(alone.finalState());
                assertThat(shared.provenance()).isEqualTo(alone.provenance());
                assertThat(working).hasSize(2);
                assertThat(failed).hasValue(0);

                AtomicBoolean killed = new AtomicBoolean();
                Result survived = simulation
                        .onCluster(cluster)
                        .onProgress(share -> {
                            if (share > 0.1 && !killed.getAndSet(true)) {
                                assertThat(spark.executors().getFirst().destroyForcibly())
                                        .isTrue();
                            }
                        })
                        .run();
                assertThat(survived.signal()).isEqualTo(alone.signal());
                assertThat(survived.finalState()).usingRecursiveComparison().isEqualTo(alone.finalState());
                assertThat(failed).as("tasks lost with the executor").hasPositiveValue();

                Simulation exact = LongRun.of(100)
                        .on("reference")
                        .withScanner(MrScanner.standard().withReceiveCoils(CoilMaps.loops(2), FixedTo.SCANNER));
                assertThat(exact.onCluster(cluster).run().signal())
                        .isEqualTo(exact.run().signal());
                Simulation own = exact.withScanner(MrScanner.standard().withB0Map(point -> point.x(), FixedTo.SCANNER))
                        .onCluster(cluster);
                assertThatThrownBy(own::run).hasMessageContaining("in a jar that they have");

                Prerequisites.require(
                        Device.all().stream().anyMatch(device -> device.id().equals("opencl:0")),
                        "opencl has no device");
                Simulation device = LongRun.of(20_000).on("opencl");
                assertThat(device.onCluster(cluster).run().signal())
                        .isEqualTo(device.run().signal());
            }
            try (JavaSparkContext _ =
                            connect(spark, "spark.executor.resource.gpu.amount", "spark.task.resource.gpu.amount");
                    Cluster cluster = Cluster.spark()) {
                assertThatThrownBy(
                                () -> simulation.on("auto").onCluster(cluster).run())
                        .isInstanceOf(BackendException.class)
                        .hasMessageContaining("assigned the GPU \"7\"");
            }
        }
    }
}

package org.spinloom.cli;

import org.jspecify.annotations.Nullable;
import org.spinloom.core.Cluster;
import picocli.CommandLine.Option;

/** The option that shares a command's simulations among machines. */
final class ClusterOptions {
    @Option(
            names = "--spark",
            paramLabel = "MASTER",
            description = "Shares the spins among Apache Spark's executors: local[N], spark://HOST:PORT or yarn.")
    private @Nullable String master;

    /** Returns the cluster that was named or that spark-submit gave, for the caller to close, or null. */
    @Nullable
    Cluster connect() {
        return master != null ? Cluster.spark(master) : Boolean.getBoolean("SPARK_SUBMIT") ? Cluster.spark() : null;
    }
}

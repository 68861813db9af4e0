package org.spinloom.plots.internal.chart;

import java.awt.image.BufferedImage;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.NullMarked;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Signal;
import org.spinloom.core.SpinProperty;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** One step of zooming and its redraw, at 1600 × 900. The steps go from the whole to a millionth of it, or a map's hundredth. */
@NullMarked
@State(Scope.Thread)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 4)
@Measurement(iterations = 1, time = 6)
@Fork(value = 1, jvmArgsPrepend = "-Djava.awt.headless=true")
public class RedrawBenchmark {
    private static final int STEPS = 40;

    @Param({"sequence", "signal", "phantom"})
    public String chart = "";

    private final PlotView view = new PlotView();
    private final BufferedImage screen = new BufferedImage(1600, 900, BufferedImage.TYPE_INT_RGB);
    private int step;

    @Setup
    public void prepare() {
        view.setSize(screen.getWidth(), screen.getHeight());
        view.show(
                switch (chart) {
                    // 100,000 blocks, 10 million samples, and a million spins.
                    case "sequence" ->
                        SequenceCharts.diagram(
                                Sequence.of(Protocol.gre3d()
                                        .with(Setting.MATRIX, 192)
                                        .with(Setting.PARTITIONS, 112)
                                        .build()
                                        .blocks()
                                        .subList(0, 100_000)),
                                MrScanner.standard());
                    case "signal" ->
                        SignalCharts.signal(
                                SignalCharts.Samples.of(
                                        "noise",
                                        Signal.ofInterleaved(new Random(1)
                                                .doubles(20_000_000, -1, 1)
                                                .toArray())),
                                0);
                    default ->
                        new PhantomCharts(Phantoms.brain2d(0.15e-3)).map(SpinProperty.T1_SECONDS, Axis.Z, 0, 0, false);
                });
        view.paint(screen.createGraphics());
    }

    @Benchmark
    public void zoom() {
        if (step++ % STEPS == 0) {
            view.showAll();
        } else {
            view.zoom(chart.equals("phantom") ? 0.89 : 0.7);
        }
        view.paint(screen.createGraphics());
    }
}

package org.spinloom.plots.internal.chart;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Signal;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.MomentWalk;

/** Maps of one sequence's k-space. Making one is slow, and it serves many charts on one thread. */
public final class KSpaceCharts {
    private static final int GREY = 0xffb0b0b0;
    private static final int FAINT = 0x38909090;
    /** Up to this many blocks, the way between the readouts is drawn too. */
    private static final int MOST_WALKED = 300;

    private static final int STEPS_A_BLOCK = 48;
    /** The colours of magnitudes span this many powers of ten. */
    private static final int DECADES = 4;

    private final Sequence sequence;
    private final double larmorHz;
    private final double[] seconds;
    private final double[][] played;
    private final double @Nullable [][] nominal;
    private final BitSet starts;

    public KSpaceCharts(Sequence sequence, MrScanner scanner) {
        this.sequence = sequence;
        larmorHz = scanner.larmorHz();
        KSpace k = KSpace.played(sequence, larmorHz, scanner.gradientResponse());
        seconds = k.seconds();
        played = axes(k);
        nominal = scanner.gradientResponse().isIdeal() ? null : axes(KSpace.of(sequence, larmorHz));
        starts = SignalCharts.readoutStarts(sequence);
    }

    private static double[][] axes(KSpace k) {
        return Stream.of(Axis.values()).map(k::perMetre).toArray(double[][]::new);
    }

    /** Looks at a flat scan from above, and at a solid one from a corner, since there each line would hide all earlier ones. */
    public Projection bestView() {
        DoubleSummaryStatistics reach =
                Stream.of(played).mapToDouble(Projection::reach).summaryStatistics();
        return reach.getMin() > Math.max(1, reach.getMax() / 50)
                ? Projection.turned(Math.PI / 6, Math.PI / 7)
                : Projection.flattest(played);
    }

    private int firstSampleFrom(double millis) {
        int found = Arrays.binarySearch(seconds, millis / 1e3);
        return found >= 0 ? found : -found - 1;
    }

    /** Shows the samples within a stretch of time in the colours of their times, and the others faintly. */
    public Pictures trajectory(Projection view, Range millis) {
        boolean isPart = !millis.equals(SequenceCharts.span(sequence));
        int from = firstSampleFrom(millis.getLowerBound());
        int to = firstSampleFrom(millis.getUpperBound());
        double half = view.half(played);
        SampleCloud shown = new SampleCloud(played, view, half, from, to, i -> i);
        SampleCloud all = isPart ? new SampleCloud(played, view, half, 0, seconds.length, i -> i) : shown;
        Optional<SampleCloud> asked =
                Optional.ofNullable(nominal).map(k -> new SampleCloud(k, view, half, from, to, i -> i));
        double[][] way = isPart ? way(millis) : new double[4][0];
        Picture.Content content = (canvas, shades) -> {
            int size = all.dotSize(canvas);
            if (isPart) {
                all.paint(canvas, size, _ -> FAINT);
            }
            asked.ifPresent(cloud -> cloud.paint(canvas, size, _ -> GREY));
            for (int i = 1; i < way[3].length; i++) {
                if (!Double.isNaN(way[3][i])) {
                    canvas.line(
                            view.x(way, i - 1),
                            view.y(way, i - 1),
                            view.x(way, i),
                            view.y(way, i),
                            nominal == null ? shades.argb(way[3][i]) : GREY);
                }
            }
            for (int i = from + 1; i < to && to - from <= SampleCloud.FEW; i++) {
                if (!starts.get(i)) {
                    canvas.line(
                            view.x(played, i - 1),
                            view.y(played, i - 1),
                            view.x(played, i),
                            view.y(played, i),
                            shades.argb(1e3 * seconds[i]));
                }
            }
            shown.paint(
                    canvas,
                    isPart && to - from <= SampleCloud.FEW ? Math.max(size, (int) (3 * canvas.density)) : size,
                    i -> shades.argb(1e3 * seconds[i]));
        };
        Shades times = isPart || from == to
                ? new Shades(TickAxis.TIME, Shades.VIRIDIS, millis.getLowerBound(), millis.getUpperBound())
                : new Shades(TickAxis.TIME, Shades.VIRIDIS, 1e3 * seconds[from], 1e3 * seconds[to - 1]);
        return picture(view, half, times, content, shown, i -> "Sample " + i + " at " + TickAxis.time(1e3 * seconds[i]))
                .titled(SequenceCharts.titled(
                        nominal == null ? "k-space" : "Played k-space over the nominal one in grey", sequence));
    }

    /** Returns kx, ky, kz and the time in ms along the nominal way. The time is NaN where a pulse has made it jump. */
    private double[][] way(Range millis) {
        int first = BlockMarks.blockAt(sequence, millis.getLowerBound());
        int last = BlockMarks.blockAt(sequence, millis.getUpperBound());
        MomentWalk walk = new MomentWalk(sequence, larmorHz);
        List<double[]> points = new ArrayList<>();
        for (int b = first; b <= last && last - first < MOST_WALKED; b++) {
            Block block = sequence.blocks().get(b);
            double pulse =
                    block.rf().map(rf -> rf.delaySeconds() + rf.centreSeconds()).orElse(Double.NaN);
            int steps =
                    STEPS_A_BLOCK + Math.min(4000, block.adc().map(Adc::samples).orElse(0));
            for (int step = 0; step <= steps; step++) {
                double t = block.durationSeconds() * step / steps;
                double at = 1e3 * (sequence.startSeconds(b) + t);
                if (millis.contains(at)) {
                    walk.advanceTo(b, t);
                    boolean jumped = Math.abs(t - pulse) < 1.01 * block.durationSeconds() / steps;
                    points.add(new double[] {
                        walk.moment(0, 0), walk.moment(0, 1), walk.moment(0, 2), jumped ? Double.NaN : at
                    });
                }
            }
        }
        return IntStream.range(0, 4)
                .mapToObj(part ->
                        points.stream().mapToDouble(point -> point[part]).toArray())
                .toArray(double[][]::new);
    }

    /** Shows the logarithm of the coils' root sum of squares at each sample's place, and the largest where several meet. */
    public static Pictures magnitudes(String name, Signal signal, double[][] k, Projection view) {
        double[] sizes = IntStream.range(0, signal.samples())
                .mapToDouble(i -> Math.sqrt(IntStream.range(0, signal.coils())
                        .mapToDouble(coil -> Math.pow(signal.magnitude(coil, i), 2))
                        .sum()))
                .toArray();
        double top =
                Math.log10(DoubleStream.of(sizes).filter(size -> size > 0).max().orElse(1));
        double half = view.half(k);
        SampleCloud cloud = new SampleCloud(k, view, half, 0, sizes.length, i -> sizes[i]);
        return picture(
                        view,
                        half,
                        new Shades("log10 magnitude", Shades.VIRIDIS, top - DECADES, top),
                        (canvas, shades) -> cloud.paint(
                                canvas,
                                (int) Math.ceil(cloud.spacing * canvas.scale),
                                i -> shades.argb(Math.log10(sizes[i]))),
                        cloud,
                        i -> "Sample " + i + "    Magnitude " + Decimals.rounded(sizes[i], 4))
                .titled("Acquired data" + (cloud.hidesMost ? ", the largest where samples meet: " : ": ")
                        + Titles.safe(name));
    }

    private static Picture picture(
            Projection view,
            double half,
            Shades shades,
            Picture.Content content,
            SampleCloud cloud,
            IntFunction<String> describe) {
        return new Picture(
                "",
                view.xLabel,
                view.yLabel,
                new Rectangle2D.Double(-half, -half, 2 * half, 2 * half),
                List.of(shades),
                content,
                view.axes(0.85 * half),
                (x, y) ->
                        cloud.near(x, y).stream().mapToObj(describe).findFirst().orElse(""));
    }
}

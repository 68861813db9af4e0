package org.spinloom.plots.internal.chart;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.plots.internal.chart.Curves.Panel;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.GradientWaveform;
import org.spinloom.sequences.internal.MomentWalk;

/** Charts of a sequence. Gradients are on the scanner's axes, with rotations applied. */
public final class SequenceCharts {
    private static final double MILLITESLA = 1e3 / Hardware.HZ_PER_TESLA;
    private static final int MOST_MOMENTS = 2_000_000;

    /** Up to this many samples, k-space joins them by lines. */
    private static final int JOINED = 60_000;

    private static final int NOMINAL_ARGB = 0xffb0b0b0;

    private SequenceCharts() {}

    /** Gives a block's points, with times in seconds from its start. */
    private interface BlockPoints {
        void of(Block block, Trace.Sink sink);
    }

    private static Trace trace(String name, Sequence sequence, Function<Block, Object> key, BlockPoints points) {
        List<Block> blocks = sequence.blocks();
        return new Trace(
                name,
                blocks.size(),
                b -> 1e3 * sequence.startSeconds(b),
                b -> 1e3 * sequence.startSeconds(b + 1),
                b -> key.apply(blocks.get(b)),
                (b, sink) -> {
                    double start = sequence.startSeconds(b);
                    points.of(blocks.get(b), (seconds, y) -> sink.point(1e3 * (start + seconds), y));
                });
    }

    private static String titled(String what, Sequence sequence) {
        String name = sequence.definitions().get("Name");
        return name == null ? what : what + ": " + Titles.safe(name);
    }

    private static String lower(Axis axis) {
        return axis.name().toLowerCase(Locale.ROOT);
    }

    public static Drawing diagram(Sequence sequence, double larmorHz) {
        List<Panel> panels = new ArrayList<>();
        panels.add(Panel.of(
                "RF (µT)",
                3,
                3,
                List.of(trace(
                        "RF",
                        sequence,
                        block -> block.rf().map(rf -> List.of(rf.shape(), rf.amplitudeHz())),
                        (block, sink) -> rf(block, larmorHz, false, sink)))));
        panels.add(Panel.of(
                        "Phase (rad)",
                        3,
                        3,
                        List.of(trace("Phase", sequence, Block::rf, (block, sink) -> rf(block, larmorHz, true, sink))))
                .between(-Math.PI, Math.PI));
        GradientWaveform nominal = GradientWaveform.nominal(sequence);
        for (Axis axis : Axis.values()) {
            panels.add(Panel.of(
                    "G" + lower(axis) + " (mT/m)",
                    3,
                    axis.index(),
                    List.of(trace(
                            lower(axis),
                            sequence,
                            BlockGradients.Events::of,
                            (block, sink) -> gradient(nominal, block, axis, false, sink)))));
        }
        panels.add(Panel.of(
                "ADC", 1, 4, List.of(trace("ADC", sequence, block -> block.adc().isPresent(), SequenceCharts::adc))));
        return new Curves(titled("Sequence", sequence), Figure.TIME, panels);
    }

    /** Of a pulse with several transmit channels, this gives the first. */
    private static void rf(Block block, double larmorHz, boolean phase, Trace.Sink sink) {
        double off = phase ? Double.NaN : 0;
        sink.point(0, off);
        block.rf().ifPresent(rf -> {
            RfShape shape = rf.shape();
            boolean held = shape.interpolation() == RfShape.Interpolation.HELD;
            int count = shape.samplesPerChannel();
            double cell = shape.durationSeconds() / count;
            double offsetTurns =
                    rf.offsets().totalPhaseRadians(larmorHz) / (2 * Math.PI) + (rf.amplitudeHz() < 0 ? 0.5 : 0);
            double hz = rf.offsets().totalFrequencyHz(larmorHz);
            sink.point(rf.delaySeconds() + (held ? 0 : shape.sampleSeconds(0)), off);
            for (int i = 0; i < count; i++) {
                double t = held ? i * cell : shape.sampleSeconds(i);
                double magnitude = shape.magnitude().get(i);
                double turns = shape.phaseTurns().get(i) + offsetTurns + hz * t + (magnitude < 0 ? 0.5 : 0);
                double y = phase
                        ? 2 * Math.PI * (turns - Math.ceil(turns - 0.5 - 1e-6))
                        : 1e3 * MILLITESLA * Math.abs(rf.amplitudeHz() * magnitude);
                sink.point(rf.delaySeconds() + t, y);
                if (held && (count < 200 || i + 1 == count)) {
                    sink.point(rf.delaySeconds() + t + cell, y);
                }
            }
            sink.point(rf.endSeconds(), off);
        });
        sink.point(block.durationSeconds(), off);
    }

    private static void gradient(GradientWaveform nominal, Block block, Axis axis, boolean slew, Trace.Sink sink) {
        BlockGradients waveform;
        synchronized (nominal) {
            waveform = nominal.during(block);
        }
        for (int piece = 0;
                piece < waveform.pieces() && waveform.start(piece) < block.durationSeconds() - 1e-12;
                piece++) {
            for (double t :
                    new double[] {waveform.start(piece), Math.min(waveform.end(piece), block.durationSeconds())}) {
                sink.point(
                        t,
                        slew
                                ? waveform.slope(piece, axis.index()) / Hardware.HZ_PER_TESLA
                                : MILLITESLA * waveform.value(piece, axis.index(), t));
            }
        }
    }

    private static void adc(Block block, Trace.Sink sink) {
        sink.point(0, 0);
        block.adc().ifPresent(adc -> {
            sink.point(adc.delaySeconds(), 0);
            sink.point(adc.delaySeconds(), 1);
            sink.point(adc.endSeconds(), 1);
            sink.point(adc.endSeconds(), 0);
        });
        sink.point(block.durationSeconds(), 0);
    }

    public static Drawing slew(Sequence sequence) {
        GradientWaveform nominal = GradientWaveform.nominal(sequence);
        return new Curves(
                titled("Slew rate", sequence),
                Figure.TIME,
                Stream.of(Axis.values())
                        .map(axis -> Panel.of(
                                "G" + lower(axis) + " (T/m/s)",
                                2,
                                axis.index(),
                                List.of(trace(
                                        lower(axis),
                                        sequence,
                                        BlockGradients.Events::of,
                                        (block, sink) -> gradient(nominal, block, axis, true, sink)))))
                        .toList());
    }

    public static Drawing moments(Sequence sequence, double larmorHz) {
        int each = Math.clamp(MOST_MOMENTS / Math.max(1, sequence.blocks().size()), 2, 512);
        MomentWalk walk = new MomentWalk(sequence, larmorHz);
        DoubleStream.Builder times = DoubleStream.builder();
        List<DoubleStream.Builder> builders =
                Stream.generate(DoubleStream::builder).limit(9).toList();
        for (int b = 0; b < sequence.blocks().size(); b++) {
            Block block = sequence.blocks().get(b);
            int steps = Stream.of(Axis.values())
                    .mapToInt(axis -> block.gradient(axis)
                            .map(g -> g instanceof Trapezoid ? Math.min(each, 24) : each)
                            .orElse(1))
                    .max()
                    .orElse(1);
            // The moments jump at a pulse's centre.
            DoubleStream jump = block.rf().stream()
                    .mapToDouble(rf -> rf.delaySeconds() + rf.centreSeconds())
                    .flatMap(t -> DoubleStream.of(t, t + 1e-9))
                    .filter(t -> t >= 0 && t < block.durationSeconds());
            for (double t : DoubleStream.concat(
                            jump,
                            IntStream.rangeClosed(b == 0 ? 0 : 1, steps)
                                    .mapToDouble(i -> block.durationSeconds() * i / steps))
                    .sorted()
                    .toArray()) {
                walk.advanceTo(b, t);
                times.add(1e3 * (sequence.startSeconds(b) + t));
                IntStream.range(0, 9).forEach(i -> builders.get(i).add(walk.moment(i / 3, i % 3)));
            }
        }
        double[] x = times.build().toArray();
        List<String> labels = List.of("M0 (1/m)", "M1 (s/m)", "M2 (s²/m)");
        return new Curves(
                titled("Gradient moments", sequence),
                Figure.TIME,
                IntStream.range(0, 3)
                        .mapToObj(order -> Panel.of(
                                labels.get(order),
                                2,
                                0,
                                Stream.of(Axis.values())
                                        .map(axis -> {
                                            double[] y = builders.get(3 * order + axis.index())
                                                    .build()
                                                    .toArray();
                                            return Trace.of(lower(axis), x.length, i -> x[i], i -> y[i]);
                                        })
                                        .toList()))
                        .toList());
    }

    /** Shows the samples as seen along the axis on which they spread least. */
    public static Drawing kSpace(Sequence sequence, double larmorHz, GradientResponse response) {
        KSpace k = KSpace.played(sequence, larmorHz, response);
        KSpace nominal = response.isIdeal() ? null : KSpace.of(sequence, larmorHz);
        int count = k.samples();
        double[] reach = Stream.of(Axis.values())
                .mapToDouble(axis -> IntStream.range(0, count)
                        .mapToDouble(i -> Math.abs(k.perMetre(axis, i)))
                        .max()
                        .orElse(0))
                .toArray();
        Axis hidden = Stream.of(Axis.Z, Axis.Y, Axis.X)
                .min(Comparator.comparingLong(axis -> Math.round(reach[axis.index()])))
                .orElseThrow();
        Axis a = hidden == Axis.X ? Axis.Y : Axis.X;
        Axis b = hidden == Axis.Z ? Axis.Y : Axis.Z;
        double half = 1.05 * Math.max(1, Math.max(reach[a.index()], reach[b.index()]));
        Shades shades = new Shades(
                Shades.VIRIDIS, count == 0 ? 0 : 1e3 * k.seconds(0), count == 0 ? 1 : 1e3 * k.seconds(count - 1));
        BitSet starts = SignalCharts.readoutStarts(sequence);
        Picture.Content content = canvas -> {
            int size = (int)
                    Math.round(canvas.density * Math.clamp(canvas.scale * half / Math.sqrt(count + 1) * 0.8, 1, 6));
            for (int i = 0; nominal != null && i < count; i++) {
                canvas.dot(nominal.perMetre(a, i), nominal.perMetre(b, i), size, NOMINAL_ARGB);
            }
            for (int i = 0; i < count; i++) {
                double x = k.perMetre(a, i);
                double y = k.perMetre(b, i);
                int argb = shades.argb(1e3 * k.seconds(i));
                if (count <= JOINED && i > 0 && !starts.get(i)) {
                    double dx = k.perMetre(a, i - 1) - x;
                    double dy = k.perMetre(b, i - 1) - y;
                    int steps = (int) Math.min(400, Math.max(Math.abs(dx), Math.abs(dy)) * canvas.scale);
                    for (int step = 1; step < steps; step++) {
                        canvas.dot(x + dx * step / steps, y + dy * step / steps, 1, argb);
                    }
                }
                canvas.dot(x, y, size, argb);
            }
        };
        return new Picture(
                titled(nominal == null ? "k-space" : "Played k-space over the nominal one in grey", sequence),
                "k" + lower(a) + " (1/m)",
                "k" + lower(b) + " (1/m)",
                new Rectangle2D.Double(-half, -half, 2 * half, 2 * half),
                shades,
                Figure.TIME,
                content,
                (_, _) -> "");
    }
}

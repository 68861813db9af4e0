package org.spinloom.plots.internal.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.data.Range;
import org.spinloom.core.MrScanner;
import org.spinloom.plots.internal.chart.Curves.Panel;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.GradientWaveform;
import org.spinloom.sequences.internal.MomentWalk;

/** Charts of a sequence. Gradients are on the scanner's axes, with rotations applied. */
public final class SequenceCharts {
    private static final int MOST_MOMENTS = 2_000_000;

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

    static String titled(String what, Sequence sequence) {
        String name = sequence.definitions().get("Name");
        return name == null ? what : what + ": " + Titles.safe(name);
    }

    static String lower(Axis axis) {
        return axis.name().toLowerCase(Locale.ROOT);
    }

    /** Returns all of a sequence's time, in ms. */
    public static Range span(Sequence sequence) {
        return new Range(0, sequence.durationSeconds() > 0 ? 1e3 * sequence.durationSeconds() : 1);
    }

    private static Curves curves(String what, Sequence sequence, MrScanner scanner, List<Panel> panels) {
        BlockText text = new BlockText(sequence, scanner);
        return new Curves(
                titled(what, sequence), TickAxis.TIME, panels, span(sequence), BlockMarks.edges(sequence), text::at);
    }

    public static Drawing diagram(Sequence sequence, MrScanner scanner) {
        boolean reads = sequence.adcSamples() > 0;
        List<Panel> panels = new ArrayList<>();
        panels.add(Panel.of(
                "RF (µT)",
                3,
                3,
                List.of(trace(
                        "RF",
                        sequence,
                        block -> block.rf().map(rf -> List.of(rf.shape(), rf.amplitudeHz())),
                        (block, sink) -> rf(block, scanner, false, sink)))));
        List<Trace> phases = new ArrayList<>(
                List.of(trace("RF", sequence, Block::rf, (block, sink) -> rf(block, scanner, true, sink))));
        if (reads) {
            phases.add(trace("ADC", sequence, Block::adc, (block, sink) -> adcPhase(block, scanner.larmorHz(), sink)));
        }
        panels.add(Panel.of("Phase (rad)", 3, 3, phases).between(-Math.PI, Math.PI));
        panels.addAll(gradients(sequence, scanner, false));
        panels.add(Panel.of(
                "ADC", 1, 4, List.of(trace("ADC", sequence, block -> block.adc().isPresent(), SequenceCharts::adc))));
        events("Labels", 5, sequence, BlockText::labels, SequenceCharts::label).ifPresent(panels::add);
        events("Trigger", 1, sequence, BlockText::triggers, SequenceCharts::trigger)
                .ifPresent(panels::add);
        return curves("Sequence", sequence, scanner, panels);
    }

    /** Returns a thin panel with a text for each block that has one, unless none has. */
    private static Optional<Panel> events(
            String name, int colour, Sequence sequence, Function<Block, String> text, BlockPoints points) {
        return sequence.blocks().stream().allMatch(block -> text.apply(block).isEmpty())
                ? Optional.empty()
                : Optional.of(Panel.of(
                                name,
                                1,
                                colour,
                                List.of(trace(
                                        name,
                                        sequence,
                                        block -> text.apply(block).isEmpty(),
                                        points)))
                        .captioned(BlockMarks.texts(sequence, text)));
    }

    private static void label(Block block, Trace.Sink sink) {
        if (!BlockText.labels(block).isEmpty()) {
            sink.point(0, 0);
            sink.point(0, 1);
        }
        sink.point(0, Double.NaN);
    }

    private static void trigger(Block block, Trace.Sink sink) {
        for (Extension extension : block.extensions()) {
            if (extension instanceof Extension.Trigger trigger) {
                pulse(trigger.delaySeconds(), trigger.delaySeconds() + trigger.durationSeconds(), sink);
                sink.point(trigger.delaySeconds() + trigger.durationSeconds(), Double.NaN);
            }
        }
    }

    private static void pulse(double from, double to, Trace.Sink sink) {
        sink.point(from, 0);
        sink.point(from, 1);
        sink.point(to, 1);
        sink.point(to, 0);
    }

    private static double wrapped(double turns) {
        return 2 * Math.PI * (turns - Math.ceil(turns - 0.5 - 1e-6));
    }

    private static void adcPhase(Block block, double larmorHz, Trace.Sink sink) {
        sink.point(0, Double.NaN);
        block.adc().ifPresent(adc -> {
            for (int i = 0; i < adc.samples(); i++) {
                sink.point(adc.sampleSeconds(i), wrapped(adc.phaseRadians(i, larmorHz) / (2 * Math.PI)));
            }
        });
        sink.point(block.durationSeconds(), Double.NaN);
    }

    private static List<Panel> gradients(Sequence sequence, MrScanner scanner, boolean slew) {
        GradientWaveform nominal = GradientWaveform.nominal(sequence);
        double unit = (slew ? 1 : 1e3) / scanner.gammaHzPerTesla();
        return Stream.of(Axis.values())
                .map(axis -> Panel.of(
                        "G" + lower(axis) + (slew ? " (T/m/s)" : " (mT/m)"),
                        3,
                        axis.index(),
                        List.of(trace(
                                lower(axis),
                                sequence,
                                BlockGradients.Events::of,
                                (block, sink) -> gradient(
                                        nominal.during(block), block, axis, slew, (t, y) -> sink.point(t, unit * y))))))
                .toList();
    }

    /** Of a pulse with several transmit channels, this gives the first. */
    private static void rf(Block block, MrScanner scanner, boolean phase, Trace.Sink sink) {
        double larmorHz = scanner.larmorHz();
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
                        ? wrapped(turns)
                        : 1e6 / scanner.gammaHzPerTesla() * Math.abs(rf.amplitudeHz() * magnitude);
                sink.point(rf.delaySeconds() + t, y);
                if (held && (count < 200 || i + 1 == count)) {
                    sink.point(rf.delaySeconds() + t + cell, y);
                }
            }
            sink.point(rf.endSeconds(), off);
        });
        sink.point(block.durationSeconds(), off);
    }

    private static void gradient(BlockGradients waveform, Block block, Axis axis, boolean slew, Trace.Sink sink) {
        for (int piece = 0;
                piece < waveform.pieces() && waveform.start(piece) < block.durationSeconds() - 1e-12;
                piece++) {
            for (double t :
                    new double[] {waveform.start(piece), Math.min(waveform.end(piece), block.durationSeconds())}) {
                sink.point(t, slew ? waveform.slope(piece, axis.index()) : waveform.value(piece, axis.index(), t));
            }
        }
    }

    private static void adc(Block block, Trace.Sink sink) {
        sink.point(0, 0);
        block.adc().ifPresent(adc -> pulse(adc.delaySeconds(), adc.endSeconds(), sink));
        sink.point(block.durationSeconds(), 0);
    }

    public static Drawing slew(Sequence sequence, MrScanner scanner) {
        return curves("Slew rate", sequence, scanner, gradients(sequence, scanner, true));
    }

    public static Drawing moments(Sequence sequence, MrScanner scanner) {
        int each = Math.clamp(MOST_MOMENTS / Math.max(1, sequence.blocks().size()), 2, 512);
        MomentWalk walk = new MomentWalk(sequence, scanner.larmorHz());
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
        return curves(
                "Gradient moments",
                sequence,
                scanner,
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
}

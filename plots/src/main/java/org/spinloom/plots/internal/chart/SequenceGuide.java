package org.spinloom.plots.internal.chart;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.data.Range;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.MrScanner;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Summary;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Violation;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.GradientWaveform;

/** Where things are in a sequence, and what lies between two times. Times are in ms. Making one is slow. Immutable. */
public final class SequenceGuide {
    public final Sequence sequence;
    public final Summary summary;
    public final List<Violation> violations;
    private final MrScanner scanner;
    private final GradientWaveform waveform;
    /** The starts of the blocks that excite the first slice. */
    private final double[] repetitions;

    public SequenceGuide(Sequence sequence, MrScanner scanner, Hardware hardware) {
        this.sequence = sequence;
        this.scanner = scanner;
        summary = Summary.of(sequence, scanner.larmorHz());
        violations = hardware.withRastersOf(sequence).check(sequence);
        waveform = GradientWaveform.nominal(sequence);
        repetitions = starts(RfUse.EXCITATION);
    }

    /** Takes the pulses of a use that have the first one's frequency, or all if that never comes again. */
    private double[] starts(RfUse use) {
        IntFunction<Optional<RfPulse>> pulse =
                block -> sequence.blocks().get(block).rf();
        int[] all = IntStream.range(0, sequence.blocks().size())
                .filter(block -> pulse.apply(block)
                        .filter(rf -> rf.effectiveUse(scanner.larmorHz()) == use)
                        .isPresent())
                .toArray();
        IntToDoubleFunction hz =
                block -> pulse.apply(block).orElseThrow().offsets().totalFrequencyHz(scanner.larmorHz());
        int[] alike = IntStream.of(all)
                .filter(block -> hz.applyAsDouble(block) == hz.applyAsDouble(all[0]))
                .toArray();
        return IntStream.of(alike.length > 1 ? alike : all)
                .mapToDouble(block -> 1e3 * sequence.startSeconds(block))
                .toArray();
    }

    public Range whole() {
        return SequenceCharts.span(sequence);
    }

    /** Returns the time from one inversion to the next, or 0. */
    public double inversionPeriod() {
        double[] inversions = starts(RfUse.INVERSION);
        return inversions.length < 2 ? 0 : inversions[1] - inversions[0];
    }

    public int repetitions() {
        return repetitions.length;
    }

    /** Returns the time from an excitation to the next of its slice. They count from 0, dummies included. */
    public Range repetition(int index) {
        return new Range(
                repetitions[index], index + 1 < repetitions.length ? repetitions[index + 1] : whole().getUpperBound());
    }

    /** Returns the repetition at a time, or the first before it starts. */
    public int repetitionAt(double millis) {
        int found = Arrays.binarySearch(repetitions, millis);
        return Math.max(0, found >= 0 ? found : -found - 2);
    }

    public Range block(int index) {
        return new Range(1e3 * sequence.startSeconds(index), 1e3 * sequence.startSeconds(index + 1));
    }

    public int blockAt(double millis) {
        return BlockMarks.blockAt(sequence, millis);
    }

    /** Returns the nearest corner of a gradient, edge of a block or an ADC, or centre of a pulse within a reach. Else it returns the time itself. */
    public double snap(double millis, double reach) {
        double inside = whole().constrain(millis);
        int block = blockAt(inside);
        return IntStream.range(
                        Math.max(0, block - 1),
                        Math.min(block + 2, sequence.blocks().size()))
                .boxed()
                .flatMap(each ->
                        landmarks(sequence.blocks().get(each)).mapToObj(t -> 1e3 * (sequence.startSeconds(each) + t)))
                .filter(t -> Math.abs(t - inside) <= reach)
                .min(Comparator.comparingDouble(t -> Math.abs(t - inside)))
                .orElse(inside);
    }

    private DoubleStream landmarks(Block block) {
        BlockGradients gradients = waveform.during(block);
        return Stream.of(
                        DoubleStream.of(block.durationSeconds()),
                        IntStream.range(0, gradients.pieces()).mapToDouble(gradients::start),
                        block.rf().stream().mapToDouble(rf -> rf.delaySeconds() + rf.centreSeconds()),
                        block.adc().stream()
                                .flatMapToDouble(adc -> DoubleStream.of(adc.delaySeconds(), adc.endSeconds())))
                .flatMapToDouble(times -> times);
    }

    /** Gives Δt, and for each axis that plays the gradient's area and its mean slope. */
    public String measure(Range span) {
        StringJoiner text = new StringJoiner("    ").add("Δt " + TickAxis.time(span.getLength()));
        double[] areas = new double[3];
        double[] part = new double[3];
        for (int b = blockAt(span.getLowerBound());
                b <= blockAt(span.getUpperBound()) && b < sequence.blocks().size();
                b++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                double millis = block(b).constrain(sign < 0 ? span.getLowerBound() : span.getUpperBound());
                waveform.during(sequence.blocks().get(b)).area((millis - block(b).getLowerBound()) / 1e3, part);
                for (int axis = 0; axis < 3; axis++) {
                    areas[axis] += sign * part[axis];
                }
            }
        }
        for (Axis axis : Axis.values()) {
            double area = areas[axis.index()];
            double slope = span.getLength() == 0
                    ? 0
                    : (gradient(axis, span.getUpperBound()) - gradient(axis, span.getLowerBound()))
                            / (span.getLength() / 1e3)
                            / scanner.gammaHzPerTesla();
            if (Math.abs(area) > 1e-5 || Math.abs(slope) > 1e-4) {
                text.add("G" + SequenceCharts.lower(axis) + " area "
                        + Decimals.rounded(Math.abs(area) > 1e-5 ? area : 0, 4) + "/m"
                        + (Math.abs(slope) > 1e-4 ? ", mean slope " + Decimals.rounded(slope, 4) + " T/m/s" : ""));
            }
        }
        return text.toString();
    }

    private double gradient(Axis axis, double millis) {
        int block = blockAt(millis);
        double t = millis / 1e3 - sequence.startSeconds(block);
        BlockGradients gradients = waveform.during(sequence.blocks().get(block));
        return gradients.value(gradients.pieceAt(t), axis.index(), t);
    }
}

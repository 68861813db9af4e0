package org.spinloom.plots.internal.chart;

import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.MrScanner;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Gradient;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

/** Describes blocks in one line. They count from 1, as in Pulseq files. */
record BlockText(Sequence sequence, MrScanner scanner) {
    String at(double millis) {
        if (sequence.blocks().isEmpty()) {
            return "";
        }
        int index = BlockMarks.blockAt(sequence, millis);
        Block block = sequence.blocks().get(index);
        String events = Stream.of(
                        block.rf().map(this::rf).stream(),
                        Stream.of(Axis.values())
                                .flatMap(axis -> block.gradient(axis).map(each -> gradient(axis, each)).stream()),
                        block.extension(Extension.Rotation.class).map(_ -> "rotated").stream(),
                        block
                                .adc()
                                .map(adc -> "ADC " + adc.samples() + " × "
                                        + Decimals.rounded(1e6 * adc.dwellSeconds(), 5) + " µs")
                                .stream(),
                        Stream.of(labels(block), triggers(block)))
                .flatMap(part -> part)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("; "));
        return "Block " + (index + 1) + ", " + TickAxis.time(1e3 * block.durationSeconds()) + ": "
                + (events.isEmpty() ? "delay" : Titles.safe(events));
    }

    private String rf(RfPulse rf) {
        double hz = rf.offsets().totalFrequencyHz(scanner.larmorHz());
        return "RF " + Decimals.rounded(Math.toDegrees(rf.flipRadians()), 3) + "° "
                + rf.effectiveUse(scanner.larmorHz()).name().toLowerCase(Locale.ROOT)
                + (hz == 0 ? "" : " at " + Decimals.rounded(hz, 4) + " Hz");
    }

    private String gradient(Axis axis, Gradient gradient) {
        return "G" + SequenceCharts.lower(axis) + " "
                + (gradient instanceof Trapezoid trapezoid
                        ? Decimals.rounded(1e3 * trapezoid.amplitudeHzPerMetre() / scanner.gammaHzPerTesla(), 4)
                                + " mT/m"
                        : "shaped")
                + ", area " + Decimals.rounded(gradient.areaPerMetre(), 4) + "/m";
    }

    static String labels(Block block) {
        return joined(block, extension -> switch (extension) {
            case Extension.LabelSet set -> set.name() + "=" + set.value();
            case Extension.LabelIncrement step -> step.name() + (step.value() < 0 ? "" : "+") + step.value();
            default -> "";
        });
    }

    static String triggers(Block block) {
        return joined(
                block,
                extension -> extension instanceof Extension.Trigger trigger
                        ? (trigger.kind() == Extension.Trigger.Kind.WAIT ? "wait " : "output ") + trigger.channel()
                        : "");
    }

    private static String joined(Block block, Function<Extension, String> text) {
        return block.extensions().isEmpty()
                ? ""
                : block.extensions().stream()
                        .map(text)
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(" "));
    }
}

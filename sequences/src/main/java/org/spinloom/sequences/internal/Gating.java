package org.spinloom.sequences.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Sequence;

/** Lets a sequence's triggers wait. */
public final class Gating {
    /** The definition that marks a sequence whose waits are part of its delays. */
    public static final String GATED = "Gated";

    /** What a reader says of a sequence that has not been gated. */
    public static final String NO_WAITING =
            "the sequence waits for a physiological trigger; all times assume no waiting";

    private Gating() {}

    /** Puts a delay before each block that waits, up to the next time on the raster at which its channel has a beat. */
    public static Sequence of(Sequence sequence, IntFunction<DoubleUnaryOperator> nextBeatOnChannel) {
        double raster = Raster.declared(sequence, "BlockDurationRaster", 1e-5);
        List<Block> blocks = new ArrayList<>();
        double waited = 0;
        int late = 0;
        double lastBeat = Double.NEGATIVE_INFINITY;
        for (int b = 0; b < sequence.blocks().size(); b++) {
            Block block = sequence.blocks().get(b);
            Optional<Extension.Trigger> trigger = waitOf(block);
            if (trigger.isPresent()) {
                double now = sequence.startSeconds(b) + waited;
                DoubleUnaryOperator nextBeat =
                        nextBeatOnChannel.apply(trigger.get().channel());
                double beat = nextBeat.applyAsDouble(Math.max(now, lastBeat + raster));
                late += Double.isFinite(lastBeat) && nextBeat.applyAsDouble(lastBeat + raster) < beat - raster ? 1 : 0;
                lastBeat = beat;
                double wait = Raster.up(Math.max(0, lastBeat - now), raster);
                waited += wait;
                blocks.addAll(wait > 0 ? List.of(Block.delay(wait)) : List.of());
            }
            blocks.add(block);
        }
        if (lastBeat == Double.NEGATIVE_INFINITY) {
            return sequence;
        }
        Map<String, String> definitions = new LinkedHashMap<>(sequence.definitions());
        definitions.remove("TotalDuration");
        definitions.put(GATED, "1");
        List<String> warnings = new ArrayList<>(sequence.warnings());
        warnings.removeIf(warning -> warning.endsWith(NO_WAITING));
        if (late > 0) {
            warnings.add("what follows a trigger outlasts the next beat " + late + (late == 1 ? " time" : " times")
                    + ", so the scan skips beats");
        }
        return Sequence.of(blocks).withDefinitions(definitions).withWarnings(warnings);
    }

    public static Optional<Extension.Trigger> waitOf(Block block) {
        return block.extensions().stream()
                .filter(Extension.Trigger.class::isInstance)
                .map(Extension.Trigger.class::cast)
                .filter(trigger -> trigger.kind() == Extension.Trigger.Kind.WAIT)
                .findFirst();
    }
}

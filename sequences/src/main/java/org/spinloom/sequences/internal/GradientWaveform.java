package org.spinloom.sequences.internal;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.Sequence;

/**
 * The gradients of a whole sequence, as straight pieces. Everything that integrates or draws gradients reads them here.
 * Times count from the start of a block, which keeps them precise late in a long scan. Thread-safe.
 */
public final class GradientWaveform implements Serializable {

    /** Blocks with equal gradients share their pieces, until this many are in memory. */
    private static final int MAX_KEPT_PIECES = 200_000;

    /** How a scanner plays gradients, and the error in phase that a spin up to some distance from the isocentre may get from straight pieces. */
    public record Playing(GradientResponse response, double reachMetres, double allowedTurns) implements Serializable {}

    private final Sequence sequence;
    private final @Nullable Playing playing;
    private final transient @Nullable IntFunction<BlockGradients> played;
    private final transient Map<BlockGradients.Events, BlockGradients> kept = new HashMap<>();
    private transient int keptPieces;
    private transient double @Nullable [] startAreas;

    private GradientWaveform(
            Sequence sequence, @Nullable Playing playing, @Nullable IntFunction<BlockGradients> played) {
        this.sequence = sequence;
        this.playing = playing;
        this.played = played;
    }

    /** Returns the gradients as the sequence asks for them, with its rotations applied. */
    public static GradientWaveform nominal(Sequence sequence) {
        return new GradientWaveform(sequence, null, null);
    }

    /** Returns the gradients that a scanner plays for a sequence, which has none before its start. */
    public static GradientWaveform played(Sequence sequence, Playing playing) {
        return playing.response.isIdeal()
                ? nominal(sequence)
                : new GradientWaveform(sequence, playing, new PlayedGradients(sequence, playing)::block);
    }

    /** Returns the gradients for a sequence that is one of these blocks by itself. They stay on this machine. */
    public GradientWaveform onlyBlock(int index, Sequence alone) {
        return new GradientWaveform(alone, null, played == null ? null : _ -> block(index));
    }

    /** Returns whether these are the gradients that the sequence asks for. */
    public boolean isNominal() {
        return played == null;
    }

    private Object readResolve() {
        return playing == null ? nominal(sequence) : played(sequence, playing);
    }

    /** Returns the gradients during one of the sequence's blocks. */
    public BlockGradients block(int index) {
        return played == null ? during(sequence.blocks().get(index)) : played.apply(index);
    }

    /** Returns the nominal gradients, for a caller that has the block and not its index. */
    public synchronized BlockGradients during(Block block) {
        if (keptPieces > MAX_KEPT_PIECES) {
            kept.clear();
            keptPieces = 0;
        }
        return kept.computeIfAbsent(BlockGradients.Events.of(block), events -> {
            BlockGradients gradients = new BlockGradients(events);
            keptPieces += gradients.pieces();
            return gradients;
        });
    }

    /** Returns ∫G dt in cycles per metre, from the start of the sequence to a time in a block. */
    public double[] area(int block, double t) {
        double[] starts = startAreas();
        double[] area = new double[3];
        block(block).area(t, area);
        Arrays.setAll(area, axis -> starts[3 * block + axis] + area[axis]);
        return area;
    }

    private synchronized double[] startAreas() {
        if (startAreas == null) {
            double[] starts = new double[3 * sequence.blocks().size() + 3];
            double[] area = new double[3];
            for (int b = 0; b < sequence.blocks().size(); b++) {
                block(b).area(sequence.blocks().get(b).durationSeconds(), area);
                for (int axis = 0; axis < 3; axis++) {
                    starts[3 * b + 3 + axis] = starts[3 * b + axis] + area[axis];
                }
            }
            startAreas = starts;
        }
        return startAreas;
    }

    /**
     * How strong the gradients get.
     *
     * @param peakHzPerMetre the largest |G|
     * @param travelPerMetre the largest ∫|G| dt in a window of time, or a little more
     */
    public record Strength(double peakHzPerMetre, double travelPerMetre) {}

    public Strength strength(double windowSeconds) {
        double[] travelled = new double[sequence.blocks().size() + 1];
        double peak = 0;
        double travel = 0;
        for (int b = 0, first = 0; b < sequence.blocks().size(); b++) {
            BlockGradients gradients = block(b);
            travelled[b + 1] = travelled[b];
            for (int piece = 0; piece + 1 < gradients.pieces(); piece++) {
                double before = gradients.magnitude(piece, gradients.start(piece));
                double after = gradients.magnitude(piece, gradients.end(piece));
                travelled[b + 1] += (before + after) / 2 * (gradients.end(piece) - gradients.start(piece));
                peak = Math.max(peak, Math.max(before, after));
            }
            while (sequence.startSeconds(first + 1) < sequence.startSeconds(b) - windowSeconds) {
                first++;
            }
            travel = Math.max(travel, travelled[b + 1] - travelled[first]);
        }
        return new Strength(peak, travel);
    }
}

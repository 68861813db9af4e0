package org.spinloom.sequences.internal;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Gradient;

/** Shares the waveforms of blocks with equal gradients, in bounded memory. For one thread. */
public final class GradientCache {
    private static final int MAX_PIECES = 200_000;

    /** All that a block's gradient waveform depends on. */
    public record Key(
            @Nullable Gradient x,
            @Nullable Gradient y,
            @Nullable Gradient z,
            Extension.@Nullable Rotation rotation) {
        public static Key of(Block block) {
            return new Key(
                    block.gradient(Axis.X).orElse(null),
                    block.gradient(Axis.Y).orElse(null),
                    block.gradient(Axis.Z).orElse(null),
                    block.extension(Extension.Rotation.class).orElse(null));
        }
    }

    private final Map<Key, GradientWaveform> known = new HashMap<>();
    private int pieces;

    public GradientWaveform of(Block block) {
        Key key = Key.of(block);
        GradientWaveform waveform = known.get(key);
        if (waveform == null) {
            if (pieces > MAX_PIECES) {
                known.clear();
                pieces = 0;
            }
            waveform = new GradientWaveform(key);
            pieces += waveform.pieces();
            known.put(key, waveform);
        }
        return waveform;
    }
}

package org.spinloom.sequences.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Sequence;

/** Works out block by block what a scanner makes of a sequence's gradients. Thread-safe. */
final class PlayedGradients {
    private static final int MAX_KEPT_PIECES = 2_000_000;

    private final Sequence sequence;
    private final List<TapFilter> filters;
    private final EddyCurrents eddies;
    private final boolean remembers;

    /** The state of the eddy currents at the start of each block, as far as it has been needed. */
    private final List<double[]> states = new ArrayList<>();

    private final Map<Integer, BlockGradients> kept = new HashMap<>();
    private int keptPieces;

    PlayedGradients(Sequence sequence, GradientWaveform.Playing playing) {
        this.sequence = sequence;
        GradientWaveform nominal = GradientWaveform.nominal(sequence);
        filters = Stream.of(Axis.values())
                .map(axis -> new TapFilter(sequence, nominal, playing.response(), axis))
                .toList();
        eddies = new EddyCurrents(playing.response().eddyCurrents(), playing.reachMetres(), playing.allowedTurns());
        remembers = !playing.response().eddyCurrents().isEmpty();
        states.add(eddies.start());
    }

    synchronized BlockGradients block(int index) {
        if (keptPieces > MAX_KEPT_PIECES) {
            kept.clear();
            keptPieces = 0;
        }
        return kept.computeIfAbsent(index, _ -> {
            while (remembers && states.size() <= index) {
                play(states.size() - 1, null);
            }
            BlockGradients.Builder played = new BlockGradients.Builder();
            play(index, played);
            BlockGradients gradients =
                    played.endingAt(sequence.blocks().get(index).durationSeconds());
            keptPieces += gradients.pieces();
            return gradients;
        });
    }

    /** The state that the next block gets is always worked out without cuts, so that it does not depend on the order of requests. */
    private void play(int index, BlockGradients.@Nullable Builder out) {
        List<Polyline> driving =
                filters.stream().map(filter -> filter.during(index)).toList();
        double duration = sequence.blocks().get(index).durationSeconds();
        double[] before = states.get(remembers ? index : 0);
        if (out != null) {
            eddies.play(driving, duration, before.clone(), out);
        }
        if (remembers && states.size() == index + 1) {
            states.add(before.clone());
            eddies.play(driving, duration, states.getLast(), null);
        }
    }
}

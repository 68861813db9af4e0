package org.spinloom.sequences.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.Sequence;

/** Puts one axis of a sequence's gradients through a delay and an impulse response. Straight pieces stay straight, so this is exact. */
final class TapFilter {
    /** Corners are put on a grid of picoseconds, so that those which differ only by rounding become one. */
    private static final double TICKS_A_SECOND = 1e12;

    /** What is left of a sum below this share of its terms is rounding. */
    private static final double ROUNDING = 1e-13;

    private final Sequence sequence;
    private final GradientWaveform nominal;
    private final int axis;
    private final double[] delays;
    private final double[] weights;

    TapFilter(Sequence sequence, GradientWaveform nominal, GradientResponse response, Axis axis) {
        this.sequence = sequence;
        this.nominal = nominal;
        this.axis = axis.index();
        List<GradientResponse.Tap> taps = response.taps().isEmpty()
                ? List.of(new GradientResponse.Tap(0, 1, 1, 1))
                : response.taps().stream().filter(tap -> tap.weight(axis) != 0).toList();
        delays = taps.stream()
                .mapToDouble(tap -> tap.seconds() + response.delaySeconds(axis))
                .toArray();
        weights = taps.stream().mapToDouble(tap -> tap.weight(axis)).toArray();
    }

    /** Returns what is played during a block, with times from its start. */
    Polyline during(int block) {
        double duration = sequence.blocks().get(block).durationSeconds();
        Polyline asked = askedAround(block, -delays[delays.length - 1], duration - delays[0]);
        Map<Long, double[]> changes = new HashMap<>();
        double steepest = 0;
        double strongest = 0;
        for (int piece = 0; piece < asked.pieces(); piece++) {
            double corner = asked.start(piece);
            steepest = Math.max(steepest, Math.abs(asked.slope(piece)));
            strongest = Math.max(strongest, Math.abs(asked.value(piece, corner)));
            spread(
                    corner,
                    asked.value(piece, corner) - asked.value(piece - 1, corner),
                    asked.slope(piece) - asked.slope(piece - 1),
                    duration,
                    changes);
        }
        double value = 0;
        double slope = 0;
        for (int tap = 0; tap < delays.length; tap++) {
            int piece = asked.pieceAt(-delays[tap]);
            value += weights[tap] * asked.value(piece, -delays[tap]);
            slope += weights[tap] * asked.slope(piece);
        }
        changes.merge(0L, new double[] {value, slope}, (a, b) -> new double[] {a[0] + b[0], a[1] + b[1]});
        return summed(changes, ROUNDING * (strongest + steepest * duration), ROUNDING * steepest);
    }

    /** Adds the jumps in value and slope that a corner causes within the block. Those up to its start are part of its first value. */
    private void spread(double corner, double jump, double bend, double duration, Map<Long, double[]> changes) {
        int found = Arrays.binarySearch(delays, 0.0 - corner);
        for (int tap = Math.max(0, found >= 0 ? found : -found - 1);
                tap < delays.length && corner + delays[tap] < duration;
                tap++) {
            if (corner > -delays[tap]) {
                long tick = Math.round((corner + delays[tap]) * TICKS_A_SECOND);
                double[] change = changes.computeIfAbsent(tick, _ -> new double[2]);
                change[0] += weights[tap] * (jump + bend * ((double) tick / TICKS_A_SECOND - corner - delays[tap]));
                change[1] += weights[tap] * bend;
            }
        }
    }

    private static Polyline summed(Map<Long, double[]> changes, double leastValue, double leastSlope) {
        Polyline played = new Polyline();
        for (Map.Entry<Long, double[]> change : new TreeMap<>(changes).entrySet()) {
            double t = (double) change.getKey() / TICKS_A_SECOND;
            int last = played.pieces() - 1;
            double value = played.value(last, t) + change.getValue()[0];
            double slope = played.slope(last) + change.getValue()[1];
            played.add(t, Math.abs(value) <= leastValue ? 0 : value, Math.abs(slope) <= leastSlope ? 0 : slope);
        }
        return played;
    }

    /** Returns the nominal gradient over at least some times, which count from a block's start. */
    private Polyline askedAround(int block, double from, double to) {
        List<Block> blocks = sequence.blocks();
        int first = block;
        double start = 0;
        while (first > 0 && start > from) {
            start -= blocks.get(--first).durationSeconds();
        }
        Polyline asked = new Polyline();
        int next = first;
        for (;
                next < blocks.size() && (next <= block || start < to);
                start += blocks.get(next++).durationSeconds()) {
            start = next == block ? 0 : start;
            BlockGradients gradients = nominal.block(next);
            for (int piece = 0;
                    piece < gradients.pieces()
                            && gradients.start(piece) < blocks.get(next).durationSeconds() - 1 / TICKS_A_SECOND;
                    piece++) {
                extend(
                        asked,
                        start + gradients.start(piece),
                        gradients.value(piece, axis, gradients.start(piece)),
                        gradients.slope(piece, axis));
            }
        }
        extend(asked, start, 0, 0);
        return asked;
    }

    /** Leaves out the corners of other axes. */
    private static void extend(Polyline line, double start, double value, double slope) {
        int last = line.pieces() - 1;
        if (slope != line.slope(last)
                || Math.abs(value - line.value(last, start)) > ROUNDING * (Math.abs(value) + Math.abs(slope * start))) {
            line.add(start, value, slope);
        }
    }
}

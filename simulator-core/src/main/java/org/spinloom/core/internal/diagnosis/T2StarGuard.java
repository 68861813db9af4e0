package org.spinloom.core.internal.diagnosis;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.internal.phantom.Lattice;
import org.spinloom.core.internal.phantom.ReversibleDecay;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.GradientWaveform;

/** Finds out whether the voxels of an image hold enough spins for a smooth T2* decay. */
public final class T2StarGuard {

    /** With this many spins, a voxel's decay is right to about a twentieth of its first signal. */
    private static final int ENOUGH = 64;

    private static final double USUAL_TIME_BANDWIDTH = 4;

    private T2StarGuard() {}

    /** Raises the resolution across a slice to about one over its thickness, since spins beyond it are not excited. */
    private static void resolveSlices(Sequence sequence, double larmorHz, double[] perMetre) {
        double[] before = new double[3];
        double[] after = new double[3];
        GradientWaveform gradients = GradientWaveform.nominal(sequence);
        Set<RfShape> seen = new HashSet<>();
        for (Block block : sequence.blocks()) {
            RfPulse rf = block.rf().orElse(null);
            if (rf != null && seen.add(rf.shape()) && rf.effectiveUse(larmorHz) == RfUse.EXCITATION) {
                gradients.during(block).area(rf.delaySeconds(), before);
                gradients.during(block).area(rf.delaySeconds() + rf.shape().durationSeconds(), after);
                Arrays.setAll(
                        perMetre,
                        axis -> Math.max(perMetre[axis], Math.abs(after[axis] - before[axis]) / USUAL_TIME_BANDWIDTH));
            }
        }
    }

    /** Warns if the voxels that the sequence resolves hold too few spins. */
    public static Optional<String> warning(
            Sequence sequence, Phantom phantom, Supplier<Optional<Lattice>> lattice, double larmorHz) {
        if (!ReversibleDecay.occursIn(phantom)) {
            return Optional.empty();
        }
        KSpace k = KSpace.of(sequence, larmorHz);
        double[] perMetre = Stream.of(Axis.values())
                .mapToDouble(axis -> 2
                        * IntStream.range(0, k.samples())
                                .mapToDouble(sample -> Math.abs(k.perMetre(axis, sample)))
                                .max()
                                .orElse(0))
                .toArray();
        resolveSlices(sequence, larmorHz, perMetre);
        long[] cells = IntStream.range(0, phantom.spins())
                .filter(spin -> ReversibleDecay.actsOn(phantom, spin) && phantom.get(SpinProperty.DENSITY, spin) > 0)
                .mapToLong(spin -> {
                    long cell = 0;
                    for (Axis axis : Axis.values()) {
                        cell = 2_000_003 * cell
                                + Math.round(perMetre[axis.index()] * phantom.get(SpinProperty.position(axis), spin));
                    }
                    return cell;
                })
                .sorted()
                .toArray();
        double each = cells.length
                / (1.0
                        + IntStream.range(1, cells.length)
                                .filter(i -> cells[i] != cells[i - 1])
                                .count());
        if (each >= ENOUGH || cells.length == 0) {
            return Optional.empty();
        }
        return Optional.of("a voxel of the image has only about " + Math.round(each)
                + " spins, so its T2* decay is rough; it needs " + ENOUGH
                + lattice.get()
                        .map(grid -> " (--spins-per-voxel " + (int) Math.ceil(1.1 * grid.count * ENOUGH / each) + ")")
                        .orElse(""));
    }
}

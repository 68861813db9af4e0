package org.spinloom.core.internal.cpu;

import java.util.stream.Stream;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.SamplePattern;

/** Runs {@link Op.Keep} and {@link Op.ReadKept} for a tile. A start is ρ·Mxy of one readout as one coil sees it. */
final class KeptReader {
    private static final int GROUP_FLOATS = 2 * SamplePattern.NODE_GROUP;

    private final Tile tile;
    private final SignalSum sum;
    private final int coils;
    private final float[][] sensitivities;

    /** For each slot and coil, the real and the imaginary row. */
    private final float[][][] starts;

    private final float[][] unseen;
    private final float[][] factors;
    private final WeightedSum phase = new WeightedSum();

    /** What the entries of a sample row multiply, if the nodes are the samples and if they are not. */
    private final float[][] fromOrigin;

    private final float[][] fromCentre;
    private final int[] centre = new int[4];

    /** The sums at a group of nodes, before and after their lanes are added, and each start's sums at all nodes. */
    private final float[] laneSums;

    private final float[][] nodeSums;
    private final float[] turns = new float[SamplePattern.MAX_SAMPLES];
    private final float[][] ofCentre = new float[2][SamplePattern.MAX_SAMPLES];
    private final float[][] samples = new float[2][SamplePattern.MAX_SAMPLES];

    KeptReader(Tile tile, SignalSum sum) {
        this.tile = tile;
        this.sum = sum;
        Program program = tile.program;
        coils = program.coils();
        sensitivities = tile.column(Column.sensitivities(tile.layout.coils()));
        starts = Stream.generate(() -> tile.shortRows(2))
                .limit((long) program.keptSlots() * coils)
                .toArray(float[][][]::new);
        unseen = tile.shortRows(2);
        factors = tile.shortRows(GROUP_FLOATS);
        fromOrigin = Stream.concat(Stream.of(tile.rest), Stream.of(tile.termVariables))
                .toArray(float[][]::new);
        fromCentre = Stream.concat(Stream.of(Tile.rows(centre.length)), Stream.of(tile.termVariables))
                .toArray(float[][]::new);
        int together = coils
                * program.ops().stream()
                        .mapToInt(op ->
                                op instanceof Op.ReadKept read ? read.readouts().size() : 0)
                        .max()
                        .orElse(0);
        laneSums = new float[(together * GROUP_FLOATS + Lanes.COUNT) * Lanes.COUNT];
        nodeSums = new float[together]
                [2
                        * program.patterns().stream()
                                .mapToInt(pattern -> pattern.nodes() * pattern.ends())
                                .max()
                                .orElse(0)];
    }

    /** Finds where the spins of a new tile lie in their patch. */
    void load() {
        if (tile.program.patchSpins() > 0) {
            float[] grains = tile.program.patterns().stream()
                    .filter(SamplePattern::isInterpolated)
                    .findFirst()
                    .orElseThrow()
                    .grains();
            tile.fetch(Column.PATCH_CENTRE, 0, fromCentre);
            for (int i = 0; i < centre.length; i++) {
                centre[i] = (int) fromCentre[i][0];
                Lanes.addScaled(tile.n, fromCentre[i], tile.rest[i], -grains[i], fromCentre[i]);
            }
        }
    }

    void keep(Op.Keep op) {
        float[][] m = sensitivities.length == 0 ? starts[op.slot()] : unseen;
        tile.transverse(m[0], m[1], tile.density, op.phase());
        for (int coil = 0; 2 * coil < sensitivities.length; coil++) {
            float[][] seen = starts[op.slot() * coils + coil];
            CoilKernels.multiply(
                    tile.n, seen[0], seen[1], m[0], m[1], sensitivities[2 * coil], sensitivities[2 * coil + 1]);
        }
    }

    void read(Op.ReadKept op) {
        SamplePattern pattern = tile.program.patterns().get(op.pattern());
        int count = op.readouts().size() * coils;
        for (int node = 0; node < pattern.nodes(); node += SamplePattern.NODE_GROUP) {
            findFactors(pattern, node);
            for (int i = 0; i < count; i++) {
                int at = i * GROUP_FLOATS * Lanes.COUNT;
                if (Lanes.MANY_REGISTERS && i + 1 < count) {
                    PatternKernels.twoStarts(
                            tile.n, laneSums, at, factors, start(op, pattern, i), start(op, pattern, i + 1));
                    i++;
                } else {
                    PatternKernels.oneStart(tile.n, laneSums, at, factors, start(op, pattern, i));
                }
            }
            ReadoutKernels.fold(laneSums, count * GROUP_FLOATS);
            for (int i = 0; i < count; i++) {
                System.arraycopy(
                        laneSums,
                        i * GROUP_FLOATS,
                        nodeSums[i / pattern.ends()],
                        2 * (i % pattern.ends() * pattern.nodes() + node),
                        GROUP_FLOATS);
            }
        }
        if (pattern.isInterpolated()) {
            PatternKernels.centreTurns(pattern.paddedSamples(), turns, pattern.centreTurns(), centre);
            PhaseKernels.turn(
                    pattern.paddedSamples(), ofCentre[0], ofCentre[1], tile.ones, tile.zeros, tile.ones, turns);
        }
        for (int i = 0; i < count; i += pattern.ends()) {
            deliver(
                    pattern,
                    nodeSums[i / pattern.ends()],
                    pattern.coilOf(i, coils) * tile.program.samples()
                            + op.readouts().get(pattern.readoutOf(i, coils)).firstSample());
        }
    }

    private float[][] start(Op.ReadKept op, SamplePattern pattern, int index) {
        return starts[op.readouts().get(pattern.readoutOf(index, coils)).slot() * coils + pattern.coilOf(index, coils)];
    }

    private void findFactors(SamplePattern pattern, int firstNode) {
        float[] rows = tile.program.sampleRows();
        int width = tile.layout.sampleFloats();
        for (int i = 0; i < SamplePattern.NODE_GROUP; i++) {
            int at = (pattern.firstRow() + firstNode + i) * width;
            phase.gather(tile.n, rows, at, pattern.isInterpolated() ? fromCentre : fromOrigin, width);
            PatternKernels.slightDecay(tile.n, factors[2 * i], tile.r2, rows[at + Layout.SAMPLE_TIME]);
            PhaseKernels.fraction(tile.n, factors[2 * i + 1], phase);
            PatternKernels.toCosAndSin(tile.n, factors[2 * i], factors[2 * i + 1]);
        }
    }

    private void deliver(SamplePattern pattern, float[] sums, int first) {
        if (!pattern.isInterpolated()) {
            sum.add(first, pattern.samples(), sums, 0);
            return;
        }
        int padded = pattern.paddedSamples();
        for (int sample = 0; sample < padded; sample += Lanes.COUNT) {
            PatternKernels.interpolate(samples[0], samples[1], sample, pattern, sums);
        }
        CoilKernels.multiply(padded, samples[0], samples[1], samples[0], samples[1], ofCentre[0], ofCentre[1]);
        sum.add(first, pattern.samples(), samples[0], samples[1]);
    }
}

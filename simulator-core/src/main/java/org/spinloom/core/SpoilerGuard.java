package org.spinloom.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.GradientCache;
import org.spinloom.sequences.internal.GradientWaveform;

/**
 * Finds false echoes in trains of gradient echoes. If each repetition leaves the area K, what was excited n repetitions
 * ago lies at n·K in k-space, where a real object has no signal. A grid of spins has a copy of its spectrum at each
 * multiple of 1/spacing, and gives a false echo where one of those meets the band that is read.
 */
final class SpoilerGuard {
    /** The false echoes that are allowed, as a share of the true one. */
    private static final double ALLOWED = 0.02;

    private static final double FADED = ALLOWED / 10;
    private static final int MOST_ORDERS = 2000;
    private static final int MOST_ADVISED = 1000;
    private static final int TISSUE_SAMPLES = 200;

    /** A spectrum's peak is about this wide, in cycles per metre. */
    private static final double PEAK_WIDTH = 5;

    private final double[] area = new double[3];

    /** The largest |k| that is read on each axis. */
    private final double[] band = new double[3];

    /** For each order from 1, how much of it relaxation leaves at most. */
    private final double[] surviving;

    private SpoilerGuard(Sequence sequence, Phantom phantom, double larmorHz) {
        List<double[]> gaps = gaps(sequence, larmorHz);
        // A few odd gaps, such as those of a preparation, do not make a train.
        boolean isTrain = gaps.size() >= 3;
        for (int axis = 0; isTrain && axis < 3; axis++) {
            area[axis] = median(gaps, axis);
        }
        double seconds = isTrain ? median(gaps, 3) : 0;
        int samples = Math.min(TISSUE_SAMPLES, phantom.spins());
        double[] kept = IntStream.range(0, isTrain ? samples : 0)
                .mapToDouble(i -> Math.exp(
                        -seconds / phantom.get(SpinProperty.T2_SECONDS, (int) ((i + 0.5) * phantom.spins() / samples))))
                .toArray();
        double[] left = kept.clone();
        surviving = DoubleStream.generate(() -> {
                    double mean = DoubleStream.of(left).sum() / samples;
                    Arrays.setAll(left, i -> left[i] * kept[i]);
                    return mean;
                })
                .limit(Math.min(gaps.size(), MOST_ORDERS))
                .takeWhile(share -> share > FADED)
                .toArray();
    }

    /** Returns the spins a voxel that would do, or nothing if the phantom has enough or lies on no grid. It is 0 if no number would. */
    static OptionalInt advice(Sequence sequence, Phantom phantom, double larmorHz) {
        if (sequence.rfPulses() < 4) {
            return OptionalInt.empty();
        }
        SpoilerGuard guard = new SpoilerGuard(sequence, phantom, larmorHz);
        boolean spoils = guard.surviving.length > 0
                && IntStream.range(0, 3).anyMatch(axis -> Math.abs(guard.area[axis]) > PEAK_WIDTH);
        Lattice lattice = spoils ? phantom.lattice().orElse(null) : null;
        if (lattice == null || guard.suffices(lattice)) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(
                IntStream.iterate(lattice.count + 1, count -> count <= MOST_ADVISED, count -> count + 1 + count / 32)
                        .filter(count -> guard.suffices(lattice.filledWith(count)))
                        .findFirst()
                        .orElse(0));
    }

    static String warning(int advised) {
        return "the spoilers wind the phase by whole turns between neighbouring spins, or act along an axis on which the phantom is flat, so the signal has false echoes; "
                + (advised == 0
                        ? "even " + MOST_ADVISED + " spins a voxel would not do"
                        : advised + " spins a voxel would do (--spins-per-voxel " + advised + ")");
    }

    /** Returns the area and the time from each excitation to the next of its slice, with no refocusing between. It notes the band too. */
    private List<double[]> gaps(Sequence sequence, double larmorHz) {
        GradientCache cache = new GradientCache();
        Map<List<Object>, RfUse> uses = new HashMap<>();
        Map<Double, double[]> lastBySlice = new HashMap<>();
        List<double[]> gaps = new ArrayList<>();
        double[] total = new double[3];
        double[] within = new double[3];
        double[] origin = new double[4];
        for (int b = 0; b < sequence.blocks().size(); b++) {
            Block block = sequence.blocks().get(b);
            GradientWaveform gradients = cache.of(block);
            RfPulse rf = block.rf().orElse(null);
            if (rf != null && rf.amplitudeHz() != 0) {
                gradients.area(rf.delaySeconds() + rf.centreSeconds(), within);
                origin = new double[] {
                    total[0] + within[0],
                    total[1] + within[1],
                    total[2] + within[2],
                    sequence.startSeconds(b) + rf.delaySeconds() + rf.centreSeconds()
                };
                RfUse use = uses.computeIfAbsent(
                        List.of(rf.shape(), rf.amplitudeHz(), rf.use()), _ -> rf.effectiveUse(larmorHz));
                if (use == RfUse.REFOCUSING) {
                    lastBySlice.clear();
                } else if (use == RfUse.EXCITATION || use == RfUse.UNDEFINED) {
                    double[] before = lastBySlice.put(rf.offsets().totalFrequencyHz(larmorHz), origin);
                    if (before != null) {
                        gaps.add(new double[] {
                            origin[0] - before[0], origin[1] - before[1], origin[2] - before[2], origin[3] - before[3]
                        });
                    }
                }
            }
            Adc adc = block.adc().orElse(null);
            for (int end = 0; adc != null && end < 2; end++) {
                gradients.area(adc.sampleSeconds(end * (adc.samples() - 1)), within);
                for (int axis = 0; axis < 3; axis++) {
                    band[axis] = Math.max(band[axis], Math.abs(total[axis] + within[axis] - origin[axis]));
                }
            }
            gradients.area(block.durationSeconds(), within);
            Arrays.setAll(total, axis -> total[axis] + within[axis]);
        }
        return gaps;
    }

    private static double median(List<double[]> rows, int column) {
        return rows.stream().mapToDouble(row -> row[column]).sorted().toArray()[rows.size() / 2];
    }

    /** The orders have unrelated phases, so they add in squares. */
    private boolean suffices(Lattice lattice) {
        double sum = 0;
        for (int order = 1; order <= surviving.length && sum <= ALLOWED * ALLOWED; order++) {
            double echo = surviving[order - 1] * falseEcho(lattice, order);
            sum += echo * echo;
        }
        return sum <= ALLOWED * ALLOWED;
    }

    /** Returns by how much a voxel's spins differ from a filled voxel at the copy of the spectrum that an order meets. */
    private double falseEcho(Lattice lattice, int order) {
        double[] turns = new double[3];
        double filled = 1;
        for (int axis = 0; axis < 3; axis++) {
            double along = 0;
            double read = 0;
            for (int scannerAxis = 0; scannerAxis < 3; scannerAxis++) {
                along += lattice.share(axis, scannerAxis) * area[scannerAxis];
                read += Math.abs(lattice.share(axis, scannerAxis)) * band[scannerAxis];
            }
            double exact = order * along * lattice.voxelMetres(axis);
            turns[axis] = lattice.isFlat(axis) ? exact : Math.rint(exact);
            if (Math.abs(exact - turns[axis]) > (read + PEAK_WIDTH) * lattice.voxelMetres(axis)) {
                return 0;
            }
            filled *= turns[axis] == 0 ? 1 : Math.sin(Math.PI * turns[axis]) / (Math.PI * turns[axis]);
        }
        double re = 0;
        double im = 0;
        for (int spin = 0; spin < lattice.count; spin++) {
            double phase = 2
                    * Math.PI
                    * (turns[0] * lattice.offset(0, spin)
                            + turns[1] * lattice.offset(1, spin)
                            + turns[2] * lattice.offset(2, spin));
            re += Math.cos(phase);
            im += Math.sin(phase);
        }
        return Math.hypot(re / lattice.count - filled, im / lattice.count);
    }
}

package org.spinloom.core.internal.voxels;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.Slices;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.motion.Point;
import org.spinloom.motion.internal.Pose;
import org.spinloom.sequences.Sequence;

/**
 * What a flat phantom with no thickness of its own becomes: the same in every plane, and long enough to fill the sequence's slices
 * wherever its motion takes it.
 *
 * @param edge the prism's length and direction
 * @param densityScale what keeps the signal's scale: one slice holds the density that the flat phantom has
 */
record Prism(Point edge, double densityScale) {

    /** Without a slice across the phantom, and without a field of view in the definitions, it is this thick. */
    private static final double USUAL_METRES = 0.01;

    /** The prism goes on for this many slices' thicknesses beyond the outermost, since a profile has tails. */
    private static final double MARGIN = 0.75;

    /** A map differs markedly from this much on. */
    private static final double MARKED_SHARE = 0.03;

    private static final double MARKED_HZ = 5;

    private static final int MOST_SLICES = 400;

    /** A slice counts as across the phantom if the cosine of its tilt is at least this. */
    private static final double ACROSS = 0.5;

    static Prism of(Job job, Cohort members, double[] first, double[] second) {
        double[] normal = Vectors.unit(Vectors.cross(first, second));
        List<Slices.Slice> slices = Slices.of(job, true).stream()
                .filter(slice -> Math.abs(Vectors.dot(Vectors.unit(slice.gradient()), normal)) >= ACROSS)
                .toList();
        if (slices.isEmpty()) {
            return new Prism(Vectors.toPoint(Vectors.scaled(normal, declaredThickness(job.sequence()))), 1);
        }
        IntStream everySlice = IntStream.range(0, slices.size())
                .boxed()
                .collect(Collectors.toMap(
                        i -> List.of(slices.get(i).lowHz(), slices.get(i).hzPerMetre()), i -> i, (a, _) -> a))
                .values()
                .stream()
                .mapToInt(i -> i);
        int[] probes = members.probes(32, 0);
        double half = 0;
        for (int index : IntStream.concat(
                        everySlice, IntStream.of(CounterRandom.scattered(slices.size(), MOST_SLICES, 0)))
                .toArray()) {
            Slices.Slice slice = slices.get(index);
            Pose[] poses = job.spins().kinematics().posesAt(slice.clockSeconds());
            for (int spin : probes) {
                double hz = Vectors.dot(slice.gradient(), Vectors.of(job.spins().position(poses, spin)));
                double farthest = Math.max(slice.highHz() - hz, hz - slice.lowHz()) + MARGIN * slice.widthHz();
                half = Math.max(half, farthest / Math.abs(Vectors.dot(slice.gradient(), normal)));
            }
        }
        // The median, so that a navigator or a reference scan does not set the scale.
        double thickness = slices.stream()
                .mapToDouble(slice -> slice.widthHz() / Math.abs(Vectors.dot(slice.gradient(), normal)))
                .sorted()
                .toArray()[(slices.size() - 1) / 2];
        return new Prism(Vectors.toPoint(Vectors.scaled(normal, 2 * half)), 2 * half / thickness);
    }

    /** Returns whether the slices reach further from the phantom's plane than one slice through it does. */
    boolean spansOtherSlices() {
        return densityScale > 2 + 2 * MARGIN;
    }

    /** Returns whether the scanner's maps at the outermost slices differ markedly from those in the phantom's plane, which the whole prism has. */
    boolean missesMaps(Job job, Cohort members) {
        double outermost = Math.max(0, 0.5 - MARGIN / densityScale);
        ScannerMaps maps = job.maps();
        return IntStream.of(members.probes(32, 0))
                .mapToObj(job.spins()::rest)
                .anyMatch(centre -> DoubleStream.of(-outermost, outermost)
                        .mapToObj(share -> Vectors.toPoint(Vectors.plus(Vectors.of(centre), share, Vectors.of(edge))))
                        .anyMatch(there -> Math.abs(maps.hzAt(there) - maps.hzAt(centre)) > MARKED_HZ
                                || differ(sensitivities(maps, centre), sensitivities(maps, there))
                                || differ(gains(maps, centre), gains(maps, there))));
    }

    private static double[] sensitivities(ScannerMaps maps, Point place) {
        double[] values = new double[2 * maps.coils()];
        maps.sensitivities(place, place, values, 0);
        return values;
    }

    private static double[] gains(ScannerMaps maps, Point place) {
        double[] values = new double[2 * maps.channels()];
        maps.gains(place, place, values, 0);
        return values;
    }

    private static boolean differ(double[] here, double[] there) {
        return IntStream.range(0, here.length)
                        .mapToDouble(i -> Math.pow(there[i] - here[i], 2) - Math.pow(MARKED_SHARE * here[i], 2))
                        .sum()
                > 0;
    }

    private static double declaredThickness(Sequence sequence) {
        String[] fov = sequence.definitions().getOrDefault("FOV", "").strip().split("\\s+", -1);
        try {
            double metres = fov.length == 3 ? Double.parseDouble(fov[2]) : 0;
            return metres >= 1e-4 && metres <= 1 ? metres : USUAL_METRES;
        } catch (NumberFormatException _) {
            return USUAL_METRES;
        }
    }
}

package org.spinloom.core.internal.voxels;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.Voxel;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.phantom.VoxelShapes;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.motion.Point;

/** Sorts a phantom's entries into sets of boxes that share their shape and their motions, and makes prisms of the flat ones. */
final class VoxelSets {

    private final Job job;
    private final Monitor monitor;
    private final boolean spansOtherSlices;
    private final List<Map.Entry<int[], List<Point>>> sets = new ArrayList<>();

    VoxelSets(Job points, VoxelShapes shapes, Monitor monitor) {
        Spins spins = points.spins();
        Map<Voxel, Prism> prisms = new LinkedHashMap<>();
        double[] density =
                IntStream.range(0, spins.count()).mapToDouble(spins::density).toArray();
        for (Cohort cohort : Cohort.allOf(spins)) {
            Map<Voxel, IntStream.Builder> byShape = new LinkedHashMap<>();
            IntStream.range(0, cohort.size())
                    .map(cohort::spin)
                    .forEach(spin -> byShape.computeIfAbsent(shapes.get(spin).orElseThrow(), _ -> IntStream.builder())
                            .add(spin));
            byShape.forEach((voxel, builder) -> {
                int[] members = builder.build().toArray();
                List<Point> edges = new ArrayList<>(voxel.edges());
                if (!voxel.hasThickness()) {
                    Prism prism = Prism.of(
                            points, Cohort.of(spins, members), Vectors.of(edges.get(0)), Vectors.of(edges.get(1)));
                    if (prism.missesMaps(points, Cohort.of(spins, members))) {
                        monitor.warn(
                                "the phantom is flat, so every slice has the coil, B1 and B0 maps of its plane, although they differ there; use a phantom with depth, such as brain3d");
                    }
                    prisms.merge(voxel, prism, (a, b) -> a.densityScale() > b.densityScale() ? a : b);
                    edges.set(2, prism.edge());
                    IntStream.of(members).forEach(spin -> density[spin] *= prism.densityScale());
                }
                sets.add(Map.entry(members, edges));
            });
        }
        prisms.values()
                .forEach(
                        prism -> monitor.note(
                                "the phantom is flat and has no thickness of its own, so it is a prism of "
                                        + Decimals.rounded(1e3 * Vectors.length(Vectors.of(prism.edge())), 3)
                                        + " mm that fills the slices, with its density in each; --voxel-size sets a thickness"));
        this.monitor = monitor;
        spansOtherSlices = prisms.values().stream().anyMatch(Prism::spansOtherSlices);
        job = prisms.isEmpty() ? points : points.withSpins(spins.withDensity(density));
    }

    Job job() {
        return job;
    }

    List<Boxes> boxes(Boxes.Tissue tissue) {
        if (spansOtherSlices && tissue.fieldGradients() != null) {
            monitor.warn(
                    "the phantom is flat, so the field of its susceptibility is right only near its plane, and the other slices are wrong; use a phantom with depth, such as brain3d");
        }
        return sets.stream()
                .map(set -> new Boxes(
                        job,
                        set.getKey(),
                        set.getValue().stream().map(Vectors::of).toArray(double[][]::new),
                        tissue))
                .toList();
    }
}

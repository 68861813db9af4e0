package org.spinloom.core;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Axis;

/** Gathers spins one by one, each with a position and a tissue. */
final class Voxels {
    /** Gives the tissue at a point, or null where there is none. */
    interface Anatomy {
        @Nullable
        Tissue at(double x, double y, double z);
    }

    private final List<DoubleStream.Builder> positions =
            List.of(DoubleStream.builder(), DoubleStream.builder(), DoubleStream.builder());
    private final List<Tissue> tissues = new ArrayList<>();

    /** Samples an anatomy on a cubic grid through the origin, as far as the given half-widths. */
    static Voxels sample(double voxelMetres, double halfX, double halfY, double halfZ, Anatomy anatomy) {
        if (!(voxelMetres > 0 && Double.isFinite(voxelMetres))) {
            throw new IllegalArgumentException("a voxel's size must be above 0, but is " + voxelMetres + " m");
        }
        Phantom.requireMemory(
                (2 * halfX / voxelMetres + 1) * (2 * halfY / voxelMetres + 1) * (2 * halfZ / voxelMetres + 1) * 0.6);
        int[] reach = DoubleStream.of(halfX, halfY, halfZ)
                .mapToInt(half -> (int) (half / voxelMetres + 1e-9))
                .toArray();
        Voxels voxels = new Voxels();
        for (int k = -reach[2]; k <= reach[2]; k++) {
            for (int j = -reach[1]; j <= reach[1]; j++) {
                for (int i = -reach[0]; i <= reach[0]; i++) {
                    voxels.add(
                            i * voxelMetres,
                            j * voxelMetres,
                            k * voxelMetres,
                            anatomy.at(i * voxelMetres, j * voxelMetres, k * voxelMetres));
                }
            }
        }
        return voxels;
    }

    /** Adds a spin, unless there is no tissue or it has no density. */
    void add(double x, double y, double z, @Nullable Tissue tissue) {
        if (tissue != null && tissue.get(SpinProperty.DENSITY) > 0) {
            positions.get(0).accept(x);
            positions.get(1).accept(y);
            positions.get(2).accept(z);
            tissues.add(tissue);
        }
    }

    Phantom toPhantom(String name) {
        if (tissues.isEmpty()) {
            throw new IllegalArgumentException("no voxel of " + name + " holds a tissue with density");
        }
        Phantom.Builder builder = Phantom.builder(tissues.size()).name(name);
        for (Axis axis : Axis.values()) {
            builder.set(
                    SpinProperty.position(axis),
                    positions.get(axis.index()).build().toArray());
        }
        for (SpinProperty property : SpinProperty.values()) {
            if (!property.isPosition()) {
                builder.set(property, spin -> tissues.get(spin).get(property));
            }
        }
        return builder.build();
    }
}

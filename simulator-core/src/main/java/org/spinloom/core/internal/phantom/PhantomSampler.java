package org.spinloom.core.internal.phantom;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;
import org.spinloom.core.Voxel;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Axis;

/** Gathers spins one by one, each with a position and a tissue. */
public final class PhantomSampler {
    /** Gives the tissue at a point, or null where there is none. */
    public interface Anatomy {
        @Nullable
        Tissue at(double x, double y, double z);
    }

    private final List<DoubleStream.Builder> positions =
            List.of(DoubleStream.builder(), DoubleStream.builder(), DoubleStream.builder());
    private final List<Tissue> tissues = new ArrayList<>();

    private final IntStream.Builder labels = IntStream.builder();
    private final Voxel voxel;
    private final Map<Integer, String> labelNames;

    public PhantomSampler(Voxel voxel, Map<Integer, String> labelNames) {
        this.labelNames = labelNames;
        this.voxel = voxel;
    }

    /** Samples an anatomy on a cubic grid through the origin, as far as the given half-widths. */
    public static PhantomSampler sample(double voxelMetres, double halfX, double halfY, double halfZ, Anatomy anatomy) {
        if (!(voxelMetres > 0 && Double.isFinite(voxelMetres))) {
            throw new IllegalArgumentException("a voxel's size must be above 0, but is " + voxelMetres + " m");
        }
        PhantomMemory.require(
                (2 * halfX / voxelMetres + 1) * (2 * halfY / voxelMetres + 1) * (2 * halfZ / voxelMetres + 1) * 0.6);
        int[] reach = DoubleStream.of(halfX, halfY, halfZ)
                .mapToInt(half -> (int) (half / voxelMetres + 1e-9))
                .toArray();
        PhantomSampler voxels = new PhantomSampler(
                halfZ == 0
                        ? Voxel.flat(new Point(voxelMetres, 0, 0), new Point(0, voxelMetres, 0))
                        : Voxel.of(voxelMetres, voxelMetres, voxelMetres),
                BuiltInLabels.names());
        for (int k = -reach[2]; k <= reach[2]; k++) {
            for (int j = -reach[1]; j <= reach[1]; j++) {
                for (int i = -reach[0]; i <= reach[0]; i++) {
                    Tissue tissue = anatomy.at(i * voxelMetres, j * voxelMetres, k * voxelMetres);
                    voxels.add(i * voxelMetres, j * voxelMetres, k * voxelMetres, tissue, BuiltInLabels.of(tissue));
                }
            }
        }
        return voxels;
    }

    /** Adds a spin, unless there is no tissue or it has no density. */
    public void add(double x, double y, double z, @Nullable Tissue tissue, int label) {
        if (tissue != null && tissue.get(SpinProperty.DENSITY) > 0) {
            positions.get(0).accept(x);
            positions.get(1).accept(y);
            positions.get(2).accept(z);
            tissues.add(tissue);
            labels.accept(label);
        }
    }

    public Phantom toPhantom(String name) {
        if (tissues.isEmpty()) {
            throw new IllegalArgumentException("no voxel of " + name + " holds a tissue with density");
        }
        Phantom.Builder builder = Phantom.builder(tissues.size()).name(name);
        for (Axis axis : Axis.values()) {
            builder.set(
                    SpinProperty.position(axis),
                    positions.get(axis.index()).build().toArray());
        }
        List<SpinProperty> placed =
                Stream.of(Axis.values()).map(SpinProperty::position).toList();
        for (SpinProperty property : SpinProperty.values()) {
            if (!placed.contains(property)) {
                builder.set(property, spin -> tissues.get(spin).get(property));
            }
        }
        int[] numbers = labels.build().toArray();
        return Selection.withPools(
                        builder.build(),
                        tissues.stream().anyMatch(tissue -> tissue.pools().isPresent()),
                        spin -> tissues.get(spin).pools())
                .withDiffusionTensors(spin -> tissues.get(spin).diffusionTensor())
                .withLabels(spin -> numbers[spin], labelNames)
                .withVoxel(voxel);
    }
}

package org.spinloom.formats;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrix3x3;
import org.ejml.dense.fixed.CommonOps_DDF3;
import org.spinloom.core.DiffusionTensor;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Voxel;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Axis;

/** The voxels of a volume, the first index fastest, and where their centres lie. */
final class Grid implements Serializable {
    private final int[] sizes;

    /** Three rows that give metres from (i, j, k, 1). */
    private final double[] affine;

    /** A voxel's edges, as multiples of the affine's columns. One is 0 if the file gives no thickness to a single layer. */
    private final double[] edgeScales;

    private final DMatrix3x3 inverse = new DMatrix3x3();

    Grid(int[] sizes, double[] affine) {
        this(sizes, affine, new double[] {1, 1, 1});
    }

    private Grid(int[] sizes, double[] affine, double[] edgeScales) {
        if (IntStream.of(sizes).anyMatch(size -> size < 1)
                || (double) sizes[0] * sizes[1] * sizes[2] > (double) HdfGroup.MAX_VALUES) {
            throw new IllegalArgumentException("a grid of " + Arrays.toString(sizes) + " is empty, or has more than "
                    + HdfGroup.MAX_VALUES + " voxels");
        }
        this.sizes = sizes;
        this.affine = affine;
        this.edgeScales = edgeScales;
        if (!DoubleStream.of(affine).allMatch(Double::isFinite)
                || CommonOps_DDF3.det(matrix()) == 0
                || !CommonOps_DDF3.invert(matrix(), inverse)) {
            throw new IllegalArgumentException("the voxels' sizes must be finite and not 0");
        }
    }

    /** Returns a grid along x, y and z with its middle at a point. */
    static Grid centred(int[] sizes, double[] voxelMetres, double[] middleMetres) {
        double[] affine = new double[12];
        for (int axis = 0; axis < 3; axis++) {
            affine[5 * axis] = sizes[axis] == 1 ? 1 : voxelMetres[axis];
            affine[4 * axis + 3] = middleMetres[axis] - (sizes[axis] - 1) / 2.0 * voxelMetres[axis];
        }
        return new Grid(sizes, affine).withSingleLayersOf(voxelMetres);
    }

    /**
     * Returns this grid with the thickness of each axis that has a single layer, as a multiple of the affine's column. Files may
     * leave that thickness out, so the affine, which must have an inverse, cannot hold it.
     */
    Grid withSingleLayersOf(double[] thicknesses) {
        return new Grid(
                sizes,
                affine,
                IntStream.range(0, 3)
                        .mapToDouble(axis ->
                                sizes[axis] > 1 ? 1 : Double.isFinite(thicknesses[axis]) ? thicknesses[axis] : 0)
                        .toArray());
    }

    /** Returns this grid with its first index along y and its second along x. */
    Grid rowsAlongY() {
        double[] swapped = affine.clone();
        System.arraycopy(affine, 0, swapped, 4, 4);
        System.arraycopy(affine, 4, swapped, 0, 4);
        return new Grid(sizes, swapped, edgeScales);
    }

    private DMatrix3x3 matrix() {
        return new DMatrix3x3(
                affine[0], affine[1], affine[2], affine[4], affine[5], affine[6], affine[8], affine[9], affine[10]);
    }

    /** Returns the first three rows of the matrix that gives metres from (i, j, k, 1). */
    double[] affine() {
        return affine.clone();
    }

    int[] sizes() {
        return sizes.clone();
    }

    int size(int axis) {
        return sizes[axis];
    }

    /** Returns the step from one voxel to the next along an index, in metres. */
    Point step(int index) {
        return new Point(affine[index], affine[4 + index], affine[8 + index]);
    }

    /** Returns the k, in cycles per metre on an axis, of a wave with so many cycles a voxel along each index. */
    double waveNumber(int axis, double i, double j, double k) {
        return inverse.get(0, axis) * i + inverse.get(1, axis) * j + inverse.get(2, axis) * k;
    }

    int voxels() {
        return sizes[0] * sizes[1] * sizes[2];
    }

    double metres(int axis, int voxel) {
        int row = voxel / sizes[0];
        int slice = row / sizes[1];
        return affine[4 * axis] * (voxel % sizes[0])
                + affine[4 * axis + 1] * (row % sizes[1])
                + affine[4 * axis + 2] * slice
                + affine[4 * axis + 3];
    }

    boolean matches(Grid other) {
        return Arrays.equals(sizes, other.sizes)
                && IntStream.range(0, 12).allMatch(i -> Math.abs(affine[i] - other.affine[i]) < 1e-7);
    }

    /** Interpolates a volume of this grid trilinearly at another's voxels. Beyond the outermost centres it is 0 if it {@code ends}, and else holds. */
    double[] resample(double[] values, Grid target, boolean ends) {
        return IntStream.range(0, target.voxels())
                .mapToDouble(voxel -> {
                    double[] place = place(target.metres(0, voxel), target.metres(1, voxel), target.metres(2, voxel));
                    return !ends
                                    || IntStream.range(0, 3)
                                            .allMatch(axis -> place[axis] >= 0 && place[axis] <= sizes[axis] - 1)
                            ? interpolate(values, place)
                            : 0;
                })
                .toArray();
    }

    /** Returns a point's indices, which are whole where they are so but for rounding. */
    double[] place(double x, double y, double z) {
        double[] place = new double[3];
        for (int row = 0; row < 3; row++) {
            double exact = inverse.get(row, 0) * (x - affine[3])
                    + inverse.get(row, 1) * (y - affine[7])
                    + inverse.get(row, 2) * (z - affine[11]);
            place[row] = Math.abs(exact - Math.rint(exact)) < 1e-6 ? Math.rint(exact) : exact;
        }
        return place;
    }

    /** Returns by how many voxels a vector in metres leads along an index. */
    double along(int index, Point vector) {
        return inverse.get(index, 0) * vector.x()
                + inverse.get(index, 1) * vector.y()
                + inverse.get(index, 2) * vector.z();
    }

    Point centre(int voxel) {
        return new Point(metres(0, voxel), metres(1, voxel), metres(2, voxel));
    }

    /** Returns whether a {@link #place} lies in a voxel. A single layer reaches as far as it is needed. */
    boolean holds(double[] place) {
        return IntStream.range(0, 3)
                .allMatch(axis -> sizes[axis] == 1 || (place[axis] >= -0.5 && place[axis] <= sizes[axis] - 0.5));
    }

    /** Interpolates trilinearly, and holds the edges' values beyond them. */
    double interpolate(double[] values, double[] place) {
        double sum = 0;
        for (int corner = 0; corner < 8; corner++) {
            double weight = 1;
            int index = 0;
            for (int axis = 2; axis >= 0; axis--) {
                double within = Math.clamp(place[axis], 0, sizes[axis] - 1);
                int node = (int) within + ((corner >> axis) & 1);
                weight *= 1 - Math.abs(within - node);
                index = index * sizes[axis] + node;
            }
            sum += weight == 0 ? 0 : weight * values[index];
        }
        return sum;
    }

    /** Returns a spin for each voxel with density, and the size of that voxel. Each property is a function of the voxel. */
    Optional<Phantom> spins(Map<SpinProperty, IntToDoubleFunction> properties) {
        return spins(properties, _ -> Optional.empty());
    }

    /** As {@link #spins(Map)}, with the pools of each voxel. */
    Optional<Phantom> spins(Map<SpinProperty, IntToDoubleFunction> properties, IntFunction<Optional<Pools>> pools) {
        return spins(properties, pools, _ -> Optional.empty());
    }

    /** The same, with each voxel's diffusion tensor too. */
    Optional<Phantom> spins(
            Map<SpinProperty, IntToDoubleFunction> properties,
            IntFunction<Optional<Pools>> pools,
            IntFunction<Optional<DiffusionTensor>> tensors) {
        int[] filled = filled(Objects.requireNonNull(properties.get(SpinProperty.DENSITY)));
        if (filled.length == 0) {
            return Optional.empty();
        }
        Phantom.Builder builder = Phantom.builder(filled.length);
        for (Axis axis : Axis.values()) {
            builder.set(SpinProperty.position(axis), spin -> metres(axis.index(), filled[spin]));
        }
        new TreeMap<>(properties)
                .forEach((property, ofVoxel) -> builder.set(property, spin -> ofVoxel.applyAsDouble(filled[spin])));
        Phantom phantom = builder.build()
                .withPools(spin -> pools.apply(filled[spin]))
                .withDiffusionTensors(spin -> tensors.apply(filled[spin]));
        return Optional.of(voxel().map(phantom::withVoxel).orElse(phantom));
    }

    /** Returns the voxels that become spins, in order. */
    int[] filled(IntToDoubleFunction density) {
        return IntStream.range(0, voxels())
                .filter(voxel -> density.applyAsDouble(voxel) != 0)
                .toArray();
    }

    /** Returns nothing for sizes that no voxel can have, since the spins are still of use. */
    private Optional<Voxel> voxel() {
        List<Point> edges = IntStream.range(0, 3).mapToObj(this::edge).toList();
        List<Point> stated =
                edges.stream().filter(edge -> !edge.equals(Point.ORIGIN)).toList();
        try {
            return switch (stated.size()) {
                case 0 -> Optional.empty();
                case 2 -> Optional.of(Voxel.flat(stated.get(0), stated.get(1)));
                default -> Optional.of(Voxel.ofEdges(edges.get(0), edges.get(1), edges.get(2)));
            };
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    private Point edge(int index) {
        double scale = edgeScales[index];
        // Adding 0 turns −0 into 0, so that equal edges compare as equal.
        return new Point(scale * affine[index] + 0.0, scale * affine[4 + index] + 0.0, scale * affine[8 + index] + 0.0);
    }

    /** Joins the spins of a file's species or tissues. */
    static Phantom joined(List<Optional<Phantom>> parts) {
        return parts.stream()
                .flatMap(Optional::stream)
                .reduce(Phantom::plus)
                .orElseThrow(() -> new IllegalArgumentException("no voxel has any density"));
    }
}

package org.spinloom.formats;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FieldMap;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.sequences.Axis;

/**
 * A grid of voxels, which turns arrays into a phantom or into a scanner's maps. An array has one value for each voxel, with the first index
 * fastest, and is copied. Immutable.
 *
 * {@snippet :
 * MapGrid grid = MapGrid.centred(new int[] {128, 128, 1}, 0.002, 0.002, 0);
 * Phantom slice = grid.phantom(Map.of(SpinProperty.DENSITY, density, SpinProperty.T1_SECONDS, t1, SpinProperty.T2_SECONDS, t2));
 * }
 */
public final class MapGrid {
    private final Grid grid;

    private MapGrid(Grid grid) {
        this.grid = grid;
    }

    /** Returns a grid along x, y and z with its middle at the isocentre. A single layer whose size is 0 has no thickness of its own. */
    public static MapGrid centred(int[] sizes, double dxMetres, double dyMetres, double dzMetres) {
        return new MapGrid(Grid.centred(three(sizes), new double[] {dxMetres, dyMetres, dzMetres}, new double[3]));
    }

    /** Returns the grid whose voxel (i, j, k) lies at the product of three rows of four numbers, in metres, with (i, j, k, 1). */
    public static MapGrid of(int[] sizes, double[] affine) {
        if (affine.length != 12) {
            throw new IllegalArgumentException("an affine has 12 numbers, not " + affine.length);
        }
        return new MapGrid(new Grid(three(sizes), affine.clone()));
    }

    private static int[] three(int[] sizes) {
        if (sizes.length != 3) {
            throw new IllegalArgumentException("a grid has 3 sizes, not " + sizes.length);
        }
        return sizes.clone();
    }

    private double[] fitting(Object what, double[] values) {
        if (values.length != grid.voxels()) {
            throw new IllegalArgumentException(
                    "there are " + values.length + " values of " + what + " for " + grid.voxels() + " voxels");
        }
        return values;
    }

    /** Returns a spin for each voxel whose density is not 0. The values of other voxels do not matter. */
    public Phantom phantom(Map<SpinProperty, double[]> maps) {
        if (!maps.containsKey(SpinProperty.DENSITY)
                || Stream.of(Axis.values()).map(SpinProperty::position).anyMatch(maps::containsKey)) {
            throw new IllegalArgumentException(
                    "a phantom on a grid needs a map of its density, and takes none of positions");
        }
        Map<SpinProperty, IntToDoubleFunction> properties = new EnumMap<>(SpinProperty.class);
        maps.forEach((property, given) -> {
            double[] values = fitting(property, given);
            properties.put(property, voxel -> values[voxel]);
        });
        return Grid.joined(List.of(grid.spins(properties)));
    }

    /** Takes the real and the imaginary part of each coil in turn. The maps are interpolated, and hold their edge values outside. */
    public CoilMaps coilMaps(double[]... parts) {
        if (parts.length == 0 || parts.length % 2 != 0) {
            throw new IllegalArgumentException("each coil needs a real and an imaginary part");
        }
        return maps("the given coil map", parts);
    }

    /** Takes a B0 map in Hz. It is interpolated, and holds its edge values outside. */
    public FieldMap fieldMap(double[] hz) {
        return maps("the given B0 map", hz);
    }

    private GridMaps maps(String name, double[]... parts) {
        if (!GridMaps.areFinite(parts)) {
            throw new IllegalArgumentException(name + " has a value that is not a finite number");
        }
        return new GridMaps(
                name,
                grid,
                Stream.of(parts).map(part -> fitting(name, part).clone()).toArray(double[][]::new),
                true);
    }

    @Override
    public String toString() {
        return "MapGrid" + Arrays.toString(grid.sizes());
    }
}

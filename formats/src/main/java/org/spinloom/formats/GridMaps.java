package org.spinloom.formats;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FieldMap;
import org.spinloom.core.internal.maps.BoundedMap;
import org.spinloom.core.internal.maps.ImmutableMap;
import org.spinloom.motion.Point;

/** Complex volumes on a grid, as the maps of coils or, if there is one real volume, as a B0 map. Beyond the grid they hold its edge values. */
final class GridMaps implements CoilMaps, FieldMap, BoundedMap, ImmutableMap {
    private final String name;
    private final Grid grid;
    private final double[][] parts;
    private final boolean smooth;

    /**
     * Takes over the real and the imaginary volume of each coil, in turn.
     *
     * @param smooth whether values are interpolated. Otherwise each holds throughout its voxel, as a phantom's properties do
     */
    GridMaps(String name, Grid grid, double[][] parts, boolean smooth) {
        this.name = name;
        this.grid = grid;
        this.parts = parts;
        this.smooth = smooth;
    }

    static GridMaps ofFile(Path file, Grid grid, double[][] parts, boolean smooth) throws FormatException {
        if (!areFinite(parts)) {
            throw new FormatException(file.toString(), "its map has a value that is not a finite number");
        }
        return new GridMaps(file.toString(), grid, parts, smooth);
    }

    static boolean areFinite(double[][] parts) {
        return Stream.of(parts).flatMapToDouble(DoubleStream::of).allMatch(Double::isFinite);
    }

    @Override
    public String toString() {
        return name + ", on " + grid.size(0) + " x " + grid.size(1) + " x " + grid.size(2) + " voxels";
    }

    @Override
    public int coils() {
        return parts.length / 2;
    }

    @Override
    public Value at(int coil, Point point) {
        double[] place = place(point);
        return new Value(grid.interpolate(parts[2 * coil], place), grid.interpolate(parts[2 * coil + 1], place));
    }

    @Override
    public double hzAt(Point point) {
        return grid.interpolate(parts[0], place(point));
    }

    private double[] place(Point point) {
        double[] place = grid.place(point.x(), point.y(), point.z());
        if (!smooth) {
            Arrays.setAll(place, axis -> Math.rint(place[axis]));
        }
        return place;
    }

    @Override
    public boolean covers(Point point) {
        return grid.holds(place(point));
    }

    @Override
    public String name() {
        return name;
    }
}

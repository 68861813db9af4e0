package org.spinloom.formats.internal.raw;

import java.util.List;

/** The contents of an image. Its arrays are taken over, and never changed. */
public final class Volume {
    public final int[] sizes;

    /** Three rows that give metres from (i, j, k, 1). */
    public final double[] affine;

    /** Real and imaginary parts in turn, with the first index fastest. */
    public final List<float[]> frames;

    public final List<String> names;
    public final String method;
    public final List<String> warnings;

    public Volume(
            int[] sizes,
            double[] affine,
            List<float[]> frames,
            List<String> names,
            String method,
            List<String> warnings) {
        this.sizes = sizes;
        this.affine = affine;
        this.frames = List.copyOf(frames);
        this.names = List.copyOf(names);
        this.method = method;
        this.warnings = List.copyOf(warnings);
    }

    /** Returns the vector from a voxel to the next along an axis. */
    public double[] step(int axis) {
        return new double[] {affine[axis], affine[4 + axis], affine[8 + axis]};
    }
}

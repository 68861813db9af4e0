package org.spinloom.formats;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.spinloom.formats.internal.raw.Vectors;
import org.spinloom.formats.internal.raw.Volume;
import org.spinloom.motion.Point;

/**
 * Complex voxels on a grid, for one or more frames such as echoes or repetitions. The two axes of a slice come in the
 * order x, y, z of the scanner. A value is the transverse magnetisation within its voxel. Immutable.
 */
public final class MrImage {
    private final Volume volume;

    /** For the reconstruction. Programs get images from it, or from {@link #map}. */
    public MrImage(Volume volume) {
        this.volume = volume;
    }

    /** Gives a number for each voxel. */
    public interface Values {
        double at(int i, int j, int k);
    }

    /** Returns a real image of one frame on this grid, such as a fitted map or a difference. */
    public MrImage map(String name, Values values) {
        float[] frame = new float[2 * width() * height() * depth()];
        for (int v = 0; 2 * v < frame.length; v++) {
            frame[2 * v] = (float) values.at(v % width(), v / width() % height(), v / width() / height());
        }
        return new MrImage(new Volume(volume.sizes, volume.affine, List.of(frame), List.of(""), name, List.of()));
    }

    /** Returns the number of voxels along the first axis. */
    public int width() {
        return volume.sizes[0];
    }

    /** Returns the number of voxels along the second axis. */
    public int height() {
        return volume.sizes[1];
    }

    /** Returns the number of slices or partitions. */
    public int depth() {
        return volume.sizes[2];
    }

    /** Returns the number of frames. */
    public int frames() {
        return volume.frames.size();
    }

    /** Returns what sets a frame apart, such as {@code echo 1, repetition 0}, or "" if there is only one. */
    public String frameName(int frame) {
        return volume.names.get(frame);
    }

    /** Returns a voxel's real part. */
    public double re(int i, int j, int k, int frame) {
        return volume.frames.get(frame)[index(i, j, k)];
    }

    /** Returns a voxel's imaginary part. */
    public double im(int i, int j, int k, int frame) {
        return volume.frames.get(frame)[index(i, j, k) + 1];
    }

    private int index(int i, int j, int k) {
        return 2
                * (Objects.checkIndex(i, width())
                        + width() * (Objects.checkIndex(j, height()) + height() * Objects.checkIndex(k, depth())));
    }

    /** Returns a voxel's magnitude. */
    public double magnitude(int i, int j, int k, int frame) {
        double re = re(i, j, k, frame);
        double im = im(i, j, k, frame);
        return Math.sqrt(re * re + im * im);
    }

    /** Returns a voxel's phase, from −π to π. */
    public double phaseRadians(int i, int j, int k, int frame) {
        return Math.atan2(im(i, j, k, frame), re(i, j, k, frame));
    }

    /** Returns the magnitude in the first frame, at the voxel nearest to a point. */
    public double magnitudeAt(Point point) {
        double[] offset = {point.x() - volume.affine[3], point.y() - volume.affine[7], point.z() - volume.affine[11]};
        int[] at = IntStream.range(0, 3)
                .map(axis -> (int) Math.round(
                        Vectors.dot(offset, volume.step(axis)) / Vectors.dot(volume.step(axis), volume.step(axis))))
                .toArray();
        if (IntStream.range(0, 3).anyMatch(axis -> at[axis] < 0 || at[axis] >= volume.sizes[axis])) {
            throw new IllegalArgumentException(point + " lies outside the image");
        }
        return magnitude(at[0], at[1], at[2], 0);
    }

    /** Returns where a voxel's centre lies, with x to the right, y to the front and z up. */
    public Point position(double i, double j, double k) {
        double[] a = volume.affine;
        return new Point(
                a[0] * i + a[1] * j + a[2] * k + a[3],
                a[4] * i + a[5] * j + a[6] * k + a[7],
                a[8] * i + a[9] * j + a[10] * k + a[11]);
    }

    /** Returns the distance between neighbouring voxels along the image's axis 0, 1 or 2. */
    public double spacingMetres(int axis) {
        return Vectors.length(volume.step(axis));
    }

    /** Returns a copy of a frame, in which real and imaginary parts alternate and the first index runs fastest. */
    public float[] interleaved(int frame) {
        return volume.frames.get(frame).clone();
    }

    /** Returns a copy of the three rows of four numbers that give a {@link #position} from (i, j, k, 1). */
    public double[] affine() {
        return volume.affine.clone();
    }

    /** Returns how the image was made. */
    public String method() {
        return volume.method;
    }

    /** Returns what a user should know about the data and its reconstruction. */
    public List<String> warnings() {
        return volume.warnings;
    }

    Volume volume() {
        return volume;
    }

    @Override
    public String toString() {
        return "MrImage[" + width() + " x " + height() + " x " + depth() + ", " + frames()
                + (frames() == 1 ? " frame, " : " frames, ") + method() + "]";
    }
}

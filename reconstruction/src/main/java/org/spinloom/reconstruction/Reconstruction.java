package org.spinloom.reconstruction;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Result;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.formats.internal.raw.RawScan;
import org.spinloom.formats.internal.raw.SequenceEncoding;
import org.spinloom.sequences.Sequence;

/**
 * Raw data and the settings to reconstruct it with. The method, the matrix and the field of view come from the data
 * unless they are set. Navigators and noise scans stay out, averages are averaged, and lines that were not read count
 * as zero. Immutable.
 *
 * {@snippet :
 * ImageFiles.write(Reconstruction.of(result).run(), Path.of("image.nii.gz"));
 * }
 */
public final class Reconstruction {
    private static final int LARGEST_MATRIX = 16384;

    /** How samples become pixels. */
    public enum Method {
        /** {@link #FFT} where the samples lie on a lattice, {@link #ITERATIVE} elsewhere and with coil maps, but {@link #GRIDDING} beyond 2 million voxels in all frames and coils. */
        AUTO,
        /** The inverse FFT. Data off a lattice is refused. */
        FFT,
        /** The non-uniform FFT, with density compensation. */
        GRIDDING,
        /** Least squares, by conjugate gradients. */
        ITERATIVE
    }

    /** Changed only while a setter makes its copy. */
    static final class Settings {
        Method method = Method.AUTO;
        int[] matrix = {};
        double[] fov = {};
        int iterations;
        boolean separateCoils;

        @Nullable
        CoilMaps maps;
    }

    private final RawScan scan;
    private final Settings settings;

    private Reconstruction(RawScan scan, Settings settings) {
        this.scan = scan;
        this.settings = settings;
    }

    /** Returns the reconstruction of a simulation's signal. If lines are missing, the scanner's receive coils unfold it by SENSE. */
    public static Reconstruction of(Result result) {
        return of(RawData.of(result));
    }

    /** Returns the reconstruction of raw data. */
    public static Reconstruction of(RawData data) {
        return new Reconstruction(RawScan.of(data), new Settings());
    }

    /** Throws now if a sequence encodes no image, as {@link #run} would after its simulation. */
    public static void requireImage(Sequence sequence, MrScanner scanner) {
        Frames.requireImage(SequenceEncoding.whyNoImage(sequence, scanner.larmorHz()));
    }

    private Reconstruction with(Consumer<Settings> change) {
        Settings copy = new Settings();
        copy.method = settings.method;
        copy.matrix = settings.matrix;
        copy.fov = settings.fov;
        copy.iterations = settings.iterations;
        copy.separateCoils = settings.separateCoils;
        copy.maps = settings.maps;
        change.accept(copy);
        return new Reconstruction(scan, copy);
    }

    /** Sets the method. */
    public Reconstruction withMethod(Method method) {
        return with(changed -> changed.method = method);
    }

    /** Sets the pixels along the image's two or three axes; one number stands for two. More than were encoded interpolate. */
    public Reconstruction withMatrix(int... pixels) {
        if (pixels.length < 1
                || pixels.length > 3
                || IntStream.of(pixels).anyMatch(size -> size < 2 || size > LARGEST_MATRIX)) {
            throw new IllegalArgumentException("a matrix is one to three numbers from 2 to " + LARGEST_MATRIX
                    + ", but is " + Arrays.toString(pixels));
        }
        return with(changed -> changed.matrix = pixels.length == 1 ? new int[] {pixels[0], pixels[0]} : pixels.clone());
    }

    /** Sets the field of view along the image's two or three axes; one number stands for two. Unless a matrix is set, the pixels keep their size. */
    public Reconstruction withFovMetres(double... sizes) {
        if (sizes.length < 1
                || sizes.length > 3
                || DoubleStream.of(sizes).anyMatch(size -> !(size >= 1e-6 && size <= 10))) {
            throw new IllegalArgumentException(
                    "a field of view is one to three numbers from 1e-6 to 10 m, but is " + Arrays.toString(sizes));
        }
        return with(changed -> changed.fov = sizes.length == 1 ? new double[] {sizes[0], sizes[0]} : sizes.clone());
    }

    /** Chooses {@link Method#ITERATIVE}, and sets its most iterations. The default is 10, or 40 with coil maps. */
    public Reconstruction withIterations(int iterations) {
        if (iterations < 1) {
            throw new IllegalArgumentException("there must be at least 1 iteration, not " + iterations);
        }
        return withMethod(Method.ITERATIVE).with(changed -> changed.iterations = iterations);
    }

    /** Combines the coils by SENSE, which also unfolds an undersampled scan. Without maps they combine by root sum of squares. */
    public Reconstruction withCoilMaps(CoilMaps maps) {
        if (maps.coils() != scan.signal().coils()) {
            throw new IllegalArgumentException("there are maps of " + maps.coils() + " coils, but the data has "
                    + scan.signal().coils());
        }
        return with(changed -> changed.maps = maps);
    }

    /**
     * Places the samples where a scanner's gradients really took them, and not where the sequence asked. What eddy currents do to B0 stays.
     *
     * @throws IllegalArgumentException if the data is not from this sequence
     */
    public Reconstruction alongPlayedTrajectory(Sequence sequence, MrScanner scanner) {
        return new Reconstruction(PlayedTrajectory.of(scan, sequence, scanner), settings);
    }

    /**
     * Corrects an echo-planar scan's Nyquist ghost, by the navigators that come before its lines.
     *
     * @throws IllegalArgumentException if the scan has none in both directions
     */
    public Reconstruction correctingGhosts() {
        return new Reconstruction(GhostCorrection.of(scan), settings);
    }

    /** Gives each coil frames of its own instead of combining them. */
    public Reconstruction keepingCoils() {
        return with(changed -> changed.separateCoils = true);
    }

    /**
     * Computes the image.
     *
     * @throws IllegalArgumentException if the data holds no image, or the settings do not suit it
     * @throws java.util.concurrent.CancellationException if the thread is interrupted
     */
    public MrImage run() {
        boolean unfolds = settings.maps == null
                && scan.signal().coils() > 1
                && !settings.separateCoils
                && (settings.method == Method.AUTO || settings.method == Method.ITERATIVE)
                && Coverage.isUndersampled(scan.encoding(), scan.encoding().imaging());
        return new Frames(scan, unfolds ? with(changed -> changed.maps = scan.maps()).settings : settings)
                .reconstruct();
    }

    @Override
    public String toString() {
        return "Reconstruction[" + scan + ", " + settings.method + "]";
    }
}

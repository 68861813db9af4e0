package org.spinloom.reconstruction;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.CoilMaps;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.internal.raw.Acquisition;
import org.spinloom.formats.internal.raw.Counter;
import org.spinloom.formats.internal.raw.Encoding;
import org.spinloom.formats.internal.raw.RawScan;
import org.spinloom.formats.internal.raw.Volume;
import org.spinloom.reconstruction.Reconstruction.Method;

/** One run of a reconstruction: it sorts the readouts into frames and slices, and makes the image of each. */
final class Frames {
    private static final List<Counter> COUNTERS =
            List.of(Counter.REPETITION, Counter.PHASE, Counter.SET, Counter.CONTRAST);
    private static final List<String> NAMES = List.of("repetition", "phase", "set", "echo");

    /** Samples up to this far out, in cycles per pixel, lie within the image's band. */
    private static final double BAND = 0.5 + 1e-4;

    /** Up to this many voxels in all frames and coils, iterating takes some tens of seconds at most. */
    private static final double ITERATED_VOXELS = 2e6;

    private final RawScan scan;
    private final Reconstruction.Settings settings;
    private final Stack stack;
    private final Set<String> methods = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    /** Frames mostly visit the same k, so the last transform is kept. */
    private double[][] lastK = {};

    private @Nullable Fourier fourier;
    private double[] weights = {};
    private boolean affordsIterations;

    Frames(RawScan scan, Reconstruction.Settings settings) {
        requireImage(scan.encoding());
        if (settings.maps != null
                && (settings.separateCoils || settings.method == Method.FFT || settings.method == Method.GRIDDING)) {
            throw new IllegalArgumentException("coil maps need the iterative method, which combines the coils");
        }
        this.scan = scan;
        this.settings = settings;
        stack = new Stack(scan.encoding(), settings.matrix, settings.fov);
        warnings.addAll(scan.warnings());
        warnings.addAll(stack.warnings);
    }

    static void requireImage(Encoding encoding) {
        if (!encoding.noImage.isEmpty()) {
            throw new IllegalArgumentException("the scan holds no image: " + encoding.noImage);
        }
    }

    MrImage reconstruct() {
        Map<List<Integer>, List<Acquisition>> groups =
                scan.encoding().imaging().stream().collect(Collectors.groupingBy(each -> each.get(COUNTERS)));
        List<List<Integer>> keys = groups.keySet().stream()
                .sorted((a, b) -> Arrays.compare(a.toArray(Integer[]::new), b.toArray(Integer[]::new)))
                .toList();
        int each = settings.separateCoils ? scan.signal().coils() : 1;
        double voxels = (double) stack.pixels[0] * stack.pixels[1] * stack.pixels[2] * stack.slices.size();
        double solved = (double) stack.solved[0] * stack.solved[1] * stack.solved[2];
        if (Math.max(voxels, solved) > 1e9
                || 8 * voxels * keys.size() * each + 16 * solved * scan.signal().coils()
                        > (double) Runtime.getRuntime().maxMemory() / 2) {
            throw new IllegalArgumentException(keys.size() * each + " frames of " + (long) Math.max(voxels, solved)
                    + " voxels need more memory than Java may use (-Xmx)");
        }
        affordsIterations = voxels * keys.size() * scan.signal().coils() <= ITERATED_VOXELS;
        List<float[]> frames = Stream.generate(() -> new float[2 * (int) voxels])
                .limit((long) keys.size() * each)
                .toList();
        for (int slice = 0; slice < stack.slices.size(); slice++) {
            int counter = stack.slices.get(slice);
            double[][] maps = maps(slice);
            double[][] firstCoils = null;
            for (int frame = 0; frame < keys.size(); frame++) {
                double[][] images = images(
                        groups.getOrDefault(keys.get(frame), List.of()).stream()
                                .filter(readout -> readout.get(Counter.SLICE) == counter)
                                .toList(),
                        maps);
                firstCoils = firstCoils == null ? images : firstCoils;
                for (int part = 0; part < each; part++) {
                    double[] image = images.length == each ? images[part] : rootSumOfSquares(images, firstCoils);
                    stack.place(image, slice, frames.get(frame * each + part));
                }
            }
        }
        if (each < scan.signal().coils()) {
            methods.add(settings.maps == null ? "root sum of squares" : "SENSE");
        }
        int[] sizes = {stack.pixels[0], stack.pixels[1], stack.pixels[2] * stack.slices.size()};
        return new MrImage(new Volume(
                sizes, stack.affine, frames, names(keys, each), String.join(", ", methods), List.copyOf(warnings)));
    }

    private static List<String> names(List<List<Integer>> keys, int coils) {
        int[] varying = IntStream.range(0, NAMES.size())
                .filter(i -> keys.stream().map(key -> key.get(i)).distinct().count() > 1)
                .toArray();
        return keys.stream()
                .flatMap(key -> IntStream.range(0, coils)
                        .mapToObj(coil -> Stream.concat(
                                        IntStream.of(varying).mapToObj(i -> NAMES.get(i) + " " + key.get(i)),
                                        coils > 1 ? Stream.of("coil " + coil) : Stream.empty())
                                .collect(Collectors.joining(", "))))
                .toList();
    }

    /** Returns the coils' maps in a slice, or a map of ones if there are none. */
    private double[][] maps(int slice) {
        CoilMaps given = settings.maps;
        double[][] maps =
                new double[given == null ? 1 : given.coils()][2 * stack.solved[0] * stack.solved[1] * stack.solved[2]];
        for (int voxel = 0; 2 * voxel < maps[0].length; voxel++) {
            for (int coil = 0; coil < maps.length; coil++) {
                CoilMaps.Value value =
                        given == null ? new CoilMaps.Value(1, 0) : given.at(coil, stack.position(slice, voxel));
                if (!Double.isFinite(value.re() + value.im())) {
                    throw new IllegalArgumentException(
                            "the map of coil " + coil + " is not finite at " + stack.position(slice, voxel));
                }
                maps[coil][2 * voxel] = value.re();
                maps[coil][2 * voxel + 1] = value.im();
            }
        }
        return maps;
    }

    /** Returns one image for each coil, or one for all if there are maps. */
    private double[][] images(List<Acquisition> all, double[][] maps) {
        poll();
        List<Acquisition> readouts = Coverage.withoutSpareCalibration(all);
        int taken = readouts.stream()
                .mapToInt(each -> Math.max(0, each.samples - each.discardBefore - each.discardAfter))
                .sum();
        int[] samples = new int[taken];
        double[][] values = new double[scan.signal().coils()][2 * taken];
        int used = 0;
        for (Acquisition each : readouts) {
            for (int sample = each.first + each.discardBefore;
                    sample < each.first + each.samples - each.discardAfter;
                    sample++) {
                if (Math.max(
                                Math.abs(stack.k(0, sample)),
                                Math.max(Math.abs(stack.k(1, sample)), Math.abs(stack.k(2, sample))))
                        <= BAND) {
                    double radians = 2 * Math.PI * stack.centringTurns(each, sample);
                    double cos = Math.cos(radians);
                    double sin = Math.sin(radians);
                    for (int coil = 0; coil < values.length; coil++) {
                        values[coil][2 * used] = cos * scan.signal().re(coil, sample)
                                - sin * scan.signal().im(coil, sample);
                        values[coil][2 * used + 1] = sin * scan.signal().re(coil, sample)
                                + cos * scan.signal().im(coil, sample);
                    }
                    samples[used++] = sample;
                }
            }
        }
        for (int coil = 0; coil < values.length; coil++) {
            values[coil] = Arrays.copyOf(values[coil], 2 * used);
        }
        Fourier transform = transform(Arrays.copyOf(samples, used));
        if (settings.matrix.length == 0 && used < 0.8 * taken) {
            warnings.add(
                    "more than a fifth of the samples lie beyond the matrix that the data declares, and are left out");
        }
        if (settings.maps == null && Coverage.isUndersampled(scan.encoding(), readouts)) {
            warnings.add("lines are missing, so the image is folded or blurred; SENSE with coil maps can unfold it");
        }
        boolean iterates = settings.method == Method.AUTO
                ? !transform.isExact() && affordsIterations
                : settings.method == Method.ITERATIVE;
        if (settings.maps == null && !iterates) {
            methods.add(transform.isExact() ? "FFT" : "gridding");
            return Stream.of(values)
                    .map(coil -> transform.adjoint(coil, weights))
                    .toArray(double[][]::new);
        }
        methods.add("conjugate gradients");
        LeastSquares fit = new LeastSquares(transform, weights, maps);
        int iterations = settings.iterations > 0 ? settings.iterations : settings.maps == null ? 10 : 40;
        return (settings.maps == null
                        ? Stream.of(values).map(coil -> new double[][] {coil})
                        : Stream.<double[][]>of(values))
                .map(coils -> fit.solve(coils, iterations, Frames::poll))
                .toArray(double[][]::new);
    }

    private Fourier transform(int[] samples) {
        double[][] k = new double[3][];
        Arrays.setAll(
                k,
                axis -> IntStream.of(samples)
                        .mapToDouble(sample -> stack.k(axis, sample))
                        .toArray());
        Fourier transform = fourier;
        if (transform == null
                || k[0].length != lastK[0].length
                || !IntStream.range(0, 3 * samples.length)
                        .allMatch(i -> Math.abs(k[i % 3][i / 3] - lastK[i % 3][i / 3]) < 1e-9)) {
            transform =
                    new Fourier(k, stack.solved, settings.method == Method.GRIDDING ? new double[3] : stack.lattice());
            if (settings.method == Method.FFT && !transform.isExact()) {
                throw new IllegalArgumentException(
                        "the samples do not lie on a lattice that fits the pixels, so an FFT cannot reconstruct them; use gridding");
            }
            fourier = transform;
            lastK = k;
            weights = transform.densityWeights();
        }
        return transform;
    }

    /** Coils have phases of their own, so the phase is that against the first frame. */
    private static double[] rootSumOfSquares(double[][] coils, double[][] first) {
        double[] image = new double[coils[0].length];
        double[] power = new double[image.length / 2];
        for (int coil = 0; coil < coils.length; coil++) {
            double[] relative = LeastSquares.product(first[coil], -1, coils[coil]);
            for (int i = 0; i < image.length; i++) {
                image[i] += relative[i];
                power[i / 2] += coils[coil][i] * coils[coil][i];
            }
        }
        for (int v = 0; v < power.length; v++) {
            double phase = Math.atan2(image[2 * v + 1], image[2 * v]);
            image[2 * v] = Math.sqrt(power[v]) * Math.cos(phase);
            image[2 * v + 1] = Math.sqrt(power[v]) * Math.sin(phase);
        }
        return image;
    }

    private static void poll() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("the reconstruction was cancelled");
        }
    }
}

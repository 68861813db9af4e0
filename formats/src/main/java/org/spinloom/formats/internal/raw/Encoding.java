package org.spinloom.formats.internal.raw;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How a scan's readouts sample k-space, and the image that they are meant for. Everything is in SI units and along the
 * axes of readout, phase and slice. It is filled in while its scan is read or analysed, and not changed afterwards.
 */
public final class Encoding {
    public static final String SEVERAL_ORIENTATIONS =
            "the slices have different orientations, but are described as one stack";

    public final List<Acquisition> acquisitions = new ArrayList<>();

    /** The three axes as unit vectors. */
    public final double[][] axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

    /** For each axis, k of every sample in cycles per metre. */
    public final double[][] k;

    /** The grid of k-space: its steps are 1/fov. */
    public final int[] encodedMatrix = {1, 1, 1};

    public final double[] encodedFov = {1e-3, 1e-3, 1e-3};

    /** The image. In a 2D scan the third size is the slice's thickness. */
    public final int[] matrix = {1, 1, 1};

    public final double[] fov = {1e-3, 1e-3, 1e-3};

    /** The line and the partition at k = 0. */
    public final int[] centres = new int[2];

    /** The labels that the acquisitions' user ints hold. */
    public final List<String> userLabels = new ArrayList<>();

    /** The point that the samples' phases are centred on, or null if that is each readout's position, as on a scanner. */
    public double @Nullable [] phaseCentre;

    public final List<String> warnings = new ArrayList<>();

    /** ISMRMRD's name: cartesian, epi, radial, spiral or other. */
    public String trajectory = "other";

    /** Why the data holds no image, or "". */
    public String noImage = "";

    /** Whether directions and positions are DICOM's, with x to the left and y to the back. */
    public boolean patientCoordinates;

    /** The echo time of each contrast, the repetition time and the excitations' flip angles, where they are known. */
    public record Times(List<Double> teSeconds, OptionalDouble trSeconds, List<Double> flipsRadians) {}

    /** What ISMRMRD's description {@code ConventionalEPI} says of an echo-planar train, by name. It is empty for any other scan. */
    public final Map<String, Double> echoPlanar = new LinkedHashMap<>();

    /** Whether a line's samples are evenly spaced in k. */
    public boolean evenReadouts = true;

    /** A sequence's times take a walk through all its samples, so they are found only for a header that states them. */
    public Supplier<Times> times = () -> new Times(List.of(), OptionalDouble.empty(), List.of());

    public Encoding(int samples) {
        k = new double[3][samples];
    }

    /** Returns this encoding with an array of k of its own, for a caller to correct. */
    public Encoding withOwnK() {
        Encoding copy = new Encoding(k[0].length);
        copy.acquisitions.addAll(acquisitions);
        for (int axis = 0; axis < 3; axis++) {
            copy.axes[axis] = axes[axis];
            copy.k[axis] = k[axis].clone();
            copy.encodedMatrix[axis] = encodedMatrix[axis];
            copy.encodedFov[axis] = encodedFov[axis];
            copy.matrix[axis] = matrix[axis];
            copy.fov[axis] = fov[axis];
        }
        System.arraycopy(centres, 0, copy.centres, 0, centres.length);
        copy.userLabels.addAll(userLabels);
        copy.phaseCentre = phaseCentre;
        copy.warnings.addAll(warnings);
        copy.trajectory = trajectory;
        copy.noImage = noImage;
        copy.patientCoordinates = patientCoordinates;
        copy.echoPlanar.putAll(echoPlanar);
        copy.evenReadouts = evenReadouts;
        copy.times = times;
        return copy;
    }

    public List<Acquisition> imaging() {
        return acquisitions.stream().filter(Acquisition::isImaging).toList();
    }

    double[] at(int sample) {
        return new double[] {k[0][sample], k[1][sample], k[2][sample]};
    }
}

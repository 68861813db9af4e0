package org.spinloom.plots.internal.chart;

import org.spinloom.formats.MrImage;

/** What is shown of a complex voxel. */
public enum ImagePart {
    MAGNITUDE("Magnitude", "a.u."),
    PHASE("Phase", "rad"),
    REAL("Real part", "a.u."),
    IMAGINARY("Imaginary part", "a.u.");

    private final String word;
    final String unit;

    ImagePart(String word, String unit) {
        this.word = word;
        this.unit = unit;
    }

    String label() {
        return word + " (" + unit + ")";
    }

    MrImage.Values of(MrImage image, int frame) {
        return switch (this) {
            case MAGNITUDE -> (i, j, k) -> image.magnitude(i, j, k, frame);
            case PHASE -> (i, j, k) -> image.phaseRadians(i, j, k, frame);
            case REAL -> (i, j, k) -> image.re(i, j, k, frame);
            case IMAGINARY -> (i, j, k) -> image.im(i, j, k, frame);
        };
    }

    @Override
    public String toString() {
        return word;
    }
}

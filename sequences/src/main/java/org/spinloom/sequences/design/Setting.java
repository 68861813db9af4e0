package org.spinloom.sequences.design;

import org.spinloom.common.internal.numbers.Decimals;

/** A number that a {@link Protocol} takes. The constant's name gives its unit in code; {@link #unit} gives the one that people type. */
public enum Setting {
    /** The field of view along x and y. */
    FOV_METRES("fov", "m", 1e-3, 10),
    /** The number of pixels along x and y. */
    MATRIX("matrix", "", 2, 4096),
    /** The echo time, from the centre of the excitation to the sample at k = 0. */
    TE_SECONDS("TE", "s", 0, 100),
    /** The repetition time. */
    TR_SECONDS("TR", "s", 0, 1000),
    /** The inversion time, between the centres of the inversion and the excitation. */
    TI_SECONDS("TI", "s", 0, 100),
    /** The flip angle of the excitation. */
    FLIP_RADIANS("flip", "degrees", 1e-3, 360),
    /** The flip angle of the refocusing pulses. */
    REFOCUSING_RADIANS("refocusing", "degrees", 1, 360),
    /** The thickness of the slice or slab. */
    THICKNESS_METRES("thickness", "m", 1e-5, 10),
    /** The time between two samples. */
    DWELL_SECONDS("dwell", "s", 1e-7, 1),
    /** The repetitions that are played unread before the scan, to approach the steady state. */
    DUMMIES("dummies", "", 0, 100_000),
    /** The number of voxels along z. */
    PARTITIONS("partitions", "", 1, 4096),
    /** The number of echoes after each excitation. */
    ECHO_TRAIN("etl", "", 1, 4096),
    /** The number of radial spokes or spiral arms. */
    SHOTS("shots", "", 1, 1_000_000),
    /** Only one line in this many is read. */
    ACCELERATION("acceleration", "", 1, 64),
    /** The number of samples in a readout. */
    SAMPLES("samples", "", 1, 10_000_000),
    /** The number of images, frames or readouts. */
    REPETITIONS("repetitions", "", 1, 1_000_000),
    /** The velocity that gives a phase difference of π. */
    VENC_METRES_PER_SECOND("venc", "m/s", 1e-4, 100),
    /** The diffusion weighting of the two lobes. */
    B_SECONDS_PER_SQUARE_METRE("b", "s/mm2", 0, 100_000),
    /** The direction of the velocity or diffusion encoding: 0 for x, 1 for y, 2 for z. */
    AXIS("axis", "", 0, 2),
    /** The number of parallel slices, which are centred on the isocentre. */
    SLICES("slices", "", 1, 1024),
    /** The distance between the edges of neighbouring slices. */
    GAP_METRES("gap", "m", 0, 1),
    /** The number of gradient echoes after each excitation, each of which gives an image. */
    ECHOES("echoes", "", 1, 1024),
    /** The time from one gradient echo to the next. */
    ECHO_SPACING_SECONDS("spacing", "s", 0, 100),
    /** 1 to saturate fat before each excitation, or 0. */
    FAT_SATURATION("fat-saturation", "", 0, 1),
    /** 1 reads three lines without phase encoding after each excitation, by which a reconstruction can correct the Nyquist ghost. */
    NAVIGATORS("navigators", "", 0, 1),
    /** The frames of a cine in each heart beat. */
    PHASES("phases", "", 1, 1024),
    /** The lines that each frame of a cine reads in one heart beat. */
    LINES_PER_BEAT("lines", "", 1, 4096);

    private final String key;
    private final String unit;
    private final double least;
    private final double most;

    Setting(String key, String unit, double least, double most) {
        this.key = key;
        this.unit = unit;
        this.least = least;
        this.most = most;
    }

    /** Returns the name that people type, such as {@code TE}. */
    public String key() {
        return key;
    }

    /** Returns the unit that people type, such as {@code degrees}, or "" for a whole number. */
    public String unit() {
        return unit;
    }

    /** Returns the value in code of one {@link #unit}. */
    public double perUnit() {
        return switch (unit) {
            case "degrees" -> Math.PI / 180;
            case "s/mm2" -> 1e6;
            default -> 1;
        };
    }

    String format(double value) {
        return Decimals.plain(value / perUnit()) + (unit.isEmpty() ? "" : " " + unit);
    }

    void check(double value) {
        if (!(value >= least * perUnit() && value <= most * perUnit())
                || (unit.isEmpty() && value != Math.rint(value))) {
            throw new IllegalArgumentException(key + " must be " + (unit.isEmpty() ? "a whole number " : "") + "from "
                    + Decimals.plain(least) + " to " + format(most * perUnit()) + ", but is " + format(value));
        }
    }
}

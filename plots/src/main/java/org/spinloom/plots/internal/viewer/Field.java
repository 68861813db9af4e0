package org.spinloom.plots.internal.viewer;

import java.util.List;
import java.util.stream.Stream;
import org.spinloom.core.internal.catalogue.Nuclei;
import org.spinloom.formats.ScannerFile;

/** What the form asks, besides the sequence's own settings and the motions. A session stores each under its name, so none may be renamed. */
enum Field {
    VOXEL(Page.BODY, "Voxel (mm)", Kind.NUMBER, "", "The grid on which a built-in phantom is drawn"),
    MODEL(
            Page.BODY,
            "Model",
            "Point spins, or filled boxes. auto takes voxels where points would mislead",
            "auto",
            "spins",
            "voxels"),
    SPINS_PER_VOXEL(Page.BODY, "Spins a voxel", Kind.NUMBER, "auto", "Empty for as many as the spoilers need"),
    T2_STAR(Page.BODY, "T2*", Kind.TICK, "", "Adds the reversible decay"),
    DIFFUSION(Page.BODY, "Diffusion", Kind.TICK, "", "Lets gradients attenuate by diffusion"),
    SUSCEPTIBILITY(Page.BODY, "Susceptibility", Kind.TICK, "", "Adds the field of the built-in head's air and bone"),
    RELAXES_WITH_FIELD(Page.BODY, "T1 follows B0", Kind.TICK, "", "For the built-in tissues"),
    SIX_PEAK_FAT(Page.BODY, "Six-peak fat", Kind.TICK, "", "For the built-in fat"),
    POOLS(
            Page.BODY,
            "Pools",
            Kind.FILE,
            "none",
            "A YAML file of pulseq-cest, or 'brain' for the built-in brain's own MT and amide"),
    TENSORS(Page.BODY, "Tensors", Kind.FILE, "none", "A NIfTI map of diffusion tensors. They act with Diffusion"),
    TENSOR_LAYOUT(Page.BODY, "Tensors from", "The program that wrote the map", "not chosen", "fsl", "dipy", "mrtrix"),
    CHANGE(Page.BODY, "Change in time", Kind.FILE, "none", "A table with t and any of dR1, dR2, dR2*, ddensity and df"),
    CHANGE_REGION(Page.BODY, "Change within", Kind.FILE, "all", "A NIfTI map that weights the change"),
    HEART(
            Page.MOTION,
            "Heart (/min)",
            Kind.FILE,
            "none",
            "A rate, or a table of times. Triggers wait for the beats, and the built-in heart and vessel follow"),
    BREATH(
            Page.MOTION,
            "Breath (/min)",
            Kind.FILE,
            "none",
            "A rate, or a table of times. Triggers wait for breaths on channel 2, or on any without a heart"),
    VARIABILITY(
            Page.MOTION,
            "Variability (%)",
            Kind.NUMBER,
            "0",
            "The deviation of the intervals of a rate, drawn from the seed"),
    SCANNER(
            Page.SCANNER,
            "Scanner",
            Kind.FILE,
            "ideal",
            "A scanner's JSON file, or one of " + String.join(", ", ScannerFile.PRESETS)),
    B0(Page.SCANNER, "B0 (T)", Kind.NUMBER, "", "Replaces the scanner's field"),
    NUCLEUS(
            Page.SCANNER,
            "Nucleus",
            "It scales ppm offsets and the limits",
            Stream.concat(Stream.of("the scanner's"), Nuclei.NAMES.stream()).toArray(String[]::new)),
    COILS(
            Page.SCANNER,
            "Receive coils",
            Kind.FILE,
            "uniform",
            "A number of loops, or a NIfTI file with a volume for each coil"),
    B1(Page.SCANNER, "B1", Kind.FILE, "1", "A scale, or a NIfTI file with a volume for each channel"),
    B0_MAP(Page.SCANNER, "B0 map", Kind.FILE, "none", "A NIfTI file in Hz"),
    MAPS_FIXED_TO(Page.SCANNER, "Maps fixed to", "What the maps move with", "scanner", "tissue"),
    NOISE(Page.SCANNER, "Noise σ", Kind.NUMBER, "0", "The deviation of each part of each sample"),
    SEED(Page.SCANNER, "Seed", Kind.NUMBER, "0", "For noise, diffusion and variability"),
    BACKEND(
            Page.SCANNER,
            "Back end",
            "The Devices tab adds each device",
            "auto",
            "cpu",
            "reference",
            "opencl",
            "aparapi",
            "tornado");

    /** A tab of the form. */
    enum Page {
        BODY,
        MOTION,
        SCANNER
    }

    enum Kind {
        NUMBER,
        /** A file, or a word or a number in its place. */
        FILE,
        TICK,
        CHOICE
    }

    final Page page;
    final String label;
    final Kind kind;
    final String hint;
    final String tip;

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    final List<String> choices;

    Field(Page page, String label, Kind kind, String hint, String tip, String... choices) {
        this.page = page;
        this.label = label;
        this.kind = kind;
        this.hint = hint;
        this.tip = tip;
        this.choices = List.of(choices);
    }

    /** The first choice is the default. */
    Field(Page page, String label, String tip, String... choices) {
        this(page, label, Kind.CHOICE, "", tip, choices);
    }
}

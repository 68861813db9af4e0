package org.spinloom.sequences.pulseq;

/** Small Pulseq files, written for the tests. */
public final class Samples {
    /** Uses every table of version 1.5.1. */
    public static final String EVERYTHING = """
            # A comment
            [VERSION]
            major 1
            minor 5
            revision 1

            [DEFINITIONS]
            AdcRasterTime 1e-07
            BlockDurationRaster 1e-05
            GradientRasterTime 1e-05
            RadiofrequencyRasterTime 1e-06
            Name échantillon
            RequiredExtensions ROTATIONS

            [BLOCKS]
            1 12 1 0 0 0 0 1
            2 100 0 0 0 0 0 4
            3 60 0 1 0 0 1 2
            4 3 0 0 2 0 0 0
            5 60 0 1 0 0 1 5

            [RF]
            1 2500 1 2 0 50 20 -3.4 0.01 100 0.5 e

            [GRADIENTS]
            2 1000 0 500 3 0 0

            [TRAP]
            1 10000 100 400 100 0

            [ADC]
            1 4 100000 100 1 0 20 0.25 4

            [EXTENSIONS]
            1 7 1 0
            2 2 1 3
            3 1 1 0
            4 3 1 0
            5 4 1 6
            6 2 1 0

            extension LABELSET 1
            1 10 LIN
            extension LABELINC 2
            1 -1 LIN
            extension DELAYS 3
            1 0 -500 2 TE
            extension ROTATIONS 4
            1 1 0 0 1
            extension TRIGGERS 7
            1 1 2 10 100

            [SHAPES]
            shape_id 1
            num_samples 100
            1
            0
            0
            97
            shape_id 2
            num_samples 100
            0
            0
            98
            shape_id 3
            num_samples 3
            0.5
            1
            0.75
            shape_id 4
            num_samples 4
            0
            0.1
            0.1
            1
            """;

    private Samples() {}
}

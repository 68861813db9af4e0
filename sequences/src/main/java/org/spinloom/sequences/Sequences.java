package org.spinloom.sequences;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Ready-made sequences. */
public final class Sequences {
    private Sequences() {}

    /** Returns a single-shot echo-planar scan: a hard 90° pulse, then 96 × 96 samples over 240 mm in 57 ms. */
    public static Sequence epi() {
        int matrix = 96;
        double deltaK = 1 / 0.24;
        double dwell = 2.5e-6;
        double ramp = 140e-6;
        double blipRamp = 30e-6;
        Trapezoid read = Trapezoid.of(deltaK / dwell, ramp, matrix * dwell);
        List<Block> blocks = new ArrayList<>();
        blocks.add(Block.builder()
                .rf(RfPulse.block(Math.PI / 2, 500e-6).withUse(RfUse.EXCITATION))
                .build());
        // Sample matrix/2 of a forward line, and line matrix/2, lie at k = 0.
        double prephase = 200e-6 + 400e-6;
        blocks.add(Block.builder()
                .gradient(Axis.X, Trapezoid.of(-(read.areaPerMetre() + deltaK) / 2 / prephase, 200e-6, 400e-6))
                .gradient(Axis.Y, Trapezoid.of(-deltaK * matrix / 2 / prephase, 200e-6, 400e-6))
                .build());
        for (int line = 0; line < matrix; line++) {
            boolean reversed = line % 2 == 1;
            if (line > 0) {
                blocks.add(Block.builder()
                        .gradient(Axis.Y, Trapezoid.of(deltaK / blipRamp, blipRamp, 0))
                        .build());
            }
            blocks.add(Block.builder()
                    .gradient(Axis.X, reversed ? Trapezoid.of(-read.amplitudeHzPerMetre(), ramp, matrix * dwell) : read)
                    .adc(Adc.of(matrix, dwell).withDelaySeconds(ramp))
                    .extensions(List.of(
                            new Extension.LabelSet("LIN", line), new Extension.LabelSet("REV", reversed ? 1 : 0)))
                    .build());
        }
        return Sequence.of(blocks).withDefinitions(Map.of("FOV", "0.24 0.24 0.005"));
    }
}

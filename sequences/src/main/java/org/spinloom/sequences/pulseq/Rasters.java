package org.spinloom.sequences.pulseq;

import java.util.stream.DoubleStream;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.ShapedGradient;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.internal.Raster;

/** The four rasters that a file declares. Each is the sequence's own, or a finer one where its times need that. */
record Rasters(double gradient, double rf, double adc, double block) {
    static final double FINEST = 1e-9;

    static Rasters of(Sequence sequence) {
        double gradient = Raster.declared(sequence, "GradientRasterTime", 1e-5);
        double rf = Raster.declared(sequence, "RadiofrequencyRasterTime", 1e-6);
        double adc = Raster.declared(sequence, "AdcRasterTime", 1e-7);
        double block = Raster.declared(sequence, "BlockDurationRaster", 1e-5);
        // A shape counts in its own raster, so the finest of those comes before any other choice.
        double gradientShapes = Double.POSITIVE_INFINITY;
        double rfShapes = Double.POSITIVE_INFINITY;
        for (Block each : sequence.blocks()) {
            block = holding(block, each.durationSeconds());
            adc = holding(adc, each.adc().map(Adc::dwellSeconds).orElse(0.0));
            rfShapes = Math.min(
                    rfShapes,
                    each.rf().map(pulse -> pulse.shape().rasterSeconds()).orElse(rfShapes));
            for (Axis axis : Axis.values()) {
                switch (each.gradient(axis).orElse(null)) {
                    case ShapedGradient shaped -> gradientShapes = Math.min(gradientShapes, rasterOf(shaped));
                    case Trapezoid trapezoid -> {
                        for (double corner : trapezoid.cornersSeconds()) {
                            gradient = holding(gradient, corner);
                        }
                    }
                    case null -> {}
                }
            }
        }
        return new Rasters(
                Double.isFinite(gradientShapes) ? gradientShapes : gradient,
                Double.isFinite(rfShapes) ? rfShapes : rf,
                adc,
                block);
    }

    static double rasterOf(ShapedGradient gradient) {
        return switch (gradient.timing()) {
            case ShapedGradient.Centred centred -> centred.rasterSeconds();
            case ShapedGradient.Oversampled oversampled -> oversampled.rasterSeconds();
            case ShapedGradient.Corners corners -> corners.rasterSeconds();
        };
    }

    /** Returns the raster, or the largest power of ten that divides both it and the time, down to the finest. */
    private static double holding(double raster, double seconds) {
        if (Raster.holds(seconds, raster)) {
            return raster;
        }
        return DoubleStream.of(1e-5, 1e-6, 1e-7, 1e-8)
                .filter(finer -> Raster.holds(seconds, finer) && Raster.holds(raster, finer))
                .findFirst()
                .orElse(FINEST);
    }
}

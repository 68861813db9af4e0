package org.spinloom.sequences.design;

import static org.spinloom.sequences.design.Setting.FOV_METRES;
import static org.spinloom.sequences.design.Setting.MATRIX;

import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.internal.Raster;

/** A readout under a constant gradient, whose sample matrix/2 lies at k = 0 and on the gradient raster. */
final class Line {
    final Trapezoid gradient;
    final double durationSeconds;

    /** The time of the centre sample, from the start of the block. */
    final double centreSeconds;

    /** The gradient's area up to the centre sample, and after it. */
    final double areaBefore;

    final double areaAfter;

    private final Adc adc;
    private final Adc mirrored;

    Line(Scan scan) {
        Hardware hardware = scan.hardware;
        double raster = hardware.gradientRasterSeconds();
        int samples = scan.count(MATRIX);
        int centre = samples / 2;
        double dwell = scan.dwell(1 / (scan.get(FOV_METRES) * hardware.gradientHzPerMetre()));
        double lead = (centre + 0.5) * dwell;
        double flat = Raster.up(lead, raster) + Raster.up(samples * dwell - lead, raster);
        Trapezoid plain = Gradients.byAmplitude(1 / (scan.get(FOV_METRES) * dwell), flat, hardware);
        double margin = Math.max(
                plain.riseSeconds(), Raster.up(hardware.adcDeadSeconds() + hardware.rfRasterSeconds(), raster));
        gradient = plain.withDelaySeconds(Raster.nearest(margin - plain.riseSeconds(), raster));
        durationSeconds = Raster.up(2 * margin + flat, hardware.blockRasterSeconds());
        adc = Adc.of(samples, dwell)
                .withDelaySeconds(Raster.nearest(margin + Raster.up(lead, raster) - lead, hardware.rfRasterSeconds()));
        mirrored =
                adc.withDelaySeconds(Raster.nearest(2 * margin + flat - adc.endSeconds(), hardware.rfRasterSeconds()));
        centreSeconds = adc.sampleSeconds(centre);
        areaBefore = gradient.amplitudeHzPerMetre() * (centreSeconds - margin + gradient.riseSeconds() / 2);
        areaAfter = gradient.areaPerMetre() - areaBefore;
    }

    /** Returns the gradient alone, along a direction in the plane. */
    Block.Builder unread(double x, double y) {
        Block.Builder block = Block.builder().durationSeconds(durationSeconds);
        if (x != 0) {
            block.gradient(Axis.X, x == 1 ? gradient : gradient.scaled(x));
        }
        return y == 0 ? block : block.gradient(Axis.Y, gradient.scaled(y));
    }

    Adc adc(double phaseRadians) {
        return adc.withOffsets(Offsets.of(0, phaseRadians));
    }

    /** Returns the line that passes the same points backwards. */
    Block.Builder reversed() {
        return unread(-1, 0).adc(mirrored);
    }

    double afterCentreSeconds() {
        return durationSeconds - centreSeconds;
    }
}

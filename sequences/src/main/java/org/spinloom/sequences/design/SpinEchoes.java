package org.spinloom.sequences.design;

import static org.spinloom.sequences.design.Setting.AXIS;
import static org.spinloom.sequences.design.Setting.B_SECONDS_PER_SQUARE_METRE;
import static org.spinloom.sequences.design.Setting.DUMMIES;
import static org.spinloom.sequences.design.Setting.ECHO_TRAIN;
import static org.spinloom.sequences.design.Setting.FOV_METRES;
import static org.spinloom.sequences.design.Setting.MATRIX;
import static org.spinloom.sequences.design.Setting.REFOCUSING_RADIANS;
import static org.spinloom.sequences.design.Setting.TE_SECONDS;
import static org.spinloom.sequences.design.Setting.THICKNESS_METRES;
import static org.spinloom.sequences.design.Setting.TI_SECONDS;
import static org.spinloom.sequences.design.Setting.TR_SECONDS;

import java.util.List;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.internal.Raster;

/** Lays out spin echoes: one or a train, perhaps after an inversion, perhaps with diffusion lobes. */
final class SpinEchoes {
    private static final double USUAL_SPACING_SECONDS = 0.01;

    /** The refocused slice is this much thicker, so that its edges miss the excited one. */
    private static final double WIDER = 1.5;

    private final Scan scan;
    private final Line line;
    private final Slice excitation;
    private final Slice refocusing;
    private final double crusherX;
    private final double crusherZ;
    private final Block prephaser;
    private final double encodeSeconds;
    private final Block diffusion;

    private SpinEchoes(Scan scan) {
        this.scan = scan;
        line = new Line(scan);
        excitation = scan.slice(scan.excitation(2e-3));
        double thickness = WIDER * scan.get(THICKNESS_METRES);
        refocusing = scan.sinc(scan.get(REFOCUSING_RADIANS), 3e-3, thickness)
                .withUse(RfUse.REFOCUSING)
                .slice(thickness, scan.hardware)
                .plusPhase(Math.PI / 2);
        // The crushers keep what a refocusing pulse excites outside the part of k-space that is read.
        crusherX = scan.kWidth();
        crusherZ = scan.spoiling()[2] / 2;
        double[] before = {line.areaBefore + crusherX, 0, excitation.rephasingAreaPerMetre() + crusherZ};
        prephaser = scan.lobes(scan.longest(before), before);
        encodeSeconds = scan.longest(crusherX + Math.abs(line.areaBefore - line.areaAfter), crusherZ);
        diffusion = scan.has(B_SECONDS_PER_SQUARE_METRE) && scan.get(B_SECONDS_PER_SQUARE_METRE) > 0
                ? diffusionLobe()
                : Block.delay(0);
    }

    static void plain(Scan scan) {
        new SpinEchoes(scan).play();
    }

    /** For two trapezoids, b = (2π·G)²·(δ²·(Δ − δ/3) + ε³/30 − δ·ε²/6), with the ramp ε and δ = flat + ε. */
    private Block diffusionLobe() {
        Hardware hardware = scan.hardware;
        double gap = prephaser.durationSeconds() + refocusing.block().durationSeconds() + encodeSeconds;
        double ramp = Gradients.byAmplitude(hardware.gradientHzPerMetre(), 0, hardware)
                .riseSeconds();
        for (long steps = 0; ; steps++) {
            double flat = (double) steps * hardware.gradientRasterSeconds();
            double delta = flat + ramp;
            double separation = Raster.up(delta + ramp, hardware.blockRasterSeconds()) + gap;
            double shape = delta * delta * (separation - delta / 3) + ramp * ramp * (ramp / 30 - delta / 6);
            double amplitude = Math.sqrt(scan.get(B_SECONDS_PER_SQUARE_METRE) / shape) / (2 * Math.PI);
            if (amplitude <= hardware.gradientHzPerMetre()) {
                return hardware.fit(
                        Block.builder().gradient(Axis.of(scan.count(AXIS)), Trapezoid.of(amplitude, ramp, flat)));
            }
        }
    }

    private void play() {
        int matrix = scan.count(MATRIX);
        int train = Math.min(scan.countOr(ECHO_TRAIN, 1), matrix);
        int shots = Math.ceilDiv(matrix, train);
        double raster = scan.hardware.blockRasterSeconds();
        Block excite = excitation.block();
        Block refocus = refocusing.block();
        // The least times from the excitation to a refocusing pulse, from that to its echo, and on to the next pulse.
        double first = Scan.afterCentre(excite)
                + diffusion.durationSeconds()
                + prephaser.durationSeconds()
                + refocusing.centreSeconds();
        double toEcho = Scan.afterCentre(refocus) + encodeSeconds + diffusion.durationSeconds() + line.centreSeconds;
        double fromEcho = line.afterCentreSeconds() + encodeSeconds + refocusing.centreSeconds();
        double leastHalf = Raster.up(Math.max(Math.max(first, toEcho), train > 1 ? fromEcho : 0) - 1e-6, raster);
        int centreEcho = (int) Math.clamp(
                Math.floor(scan.get(TE_SECONDS) / Math.max(2 * leastHalf, USUAL_SPACING_SECONDS) + 1e-9), 1, train);
        double half = leastHalf
                + scan.padding(TE_SECONDS, 2 * centreEcho * leastHalf, 2 * centreEcho * raster) / (2 * centreEcho);

        List<Block> inversion = scan.has(TI_SECONDS) ? scan.inversion(excitation.centreSeconds()) : List.of();
        double[] spoiling = scan.spoiling();
        double spoilSeconds = scan.longest(spoiling);
        double busy = inversion.stream().mapToDouble(Block::durationSeconds).sum()
                + excitation.centreSeconds()
                + 2 * train * half
                + line.afterCentreSeconds()
                + spoilSeconds;
        double trDelay = scan.padding(TR_SECONDS, Raster.nearest(busy, raster));
        scan.requireRoom((double) (shots + scan.count(DUMMIES)) * train, 8);
        for (int shot = -scan.count(DUMMIES); shot < shots; shot++) {
            inversion.forEach(scan::add);
            scan.add(excite);
            fill(half - first);
            scan.add(diffusion);
            scan.add(prephaser);
            for (int echo = 0; echo < train; echo++) {
                // Each echo reads one band of k-space, and the bands are rotated to put the middle one at TE.
                int row = Math.floorMod(matrix / 2 / shots + echo + 1 - centreEcho, train) * shots + Math.max(shot, 0);
                double ky = row < matrix ? (row - (matrix >> 1)) / scan.get(FOV_METRES) : 0;
                scan.add(refocus);
                scan.add(scan.lobes(encodeSeconds, crusherX, ky, crusherZ));
                scan.add(diffusion);
                fill(half - toEcho);
                Block.Builder read = line.unread(1, 0);
                scan.add((shot >= 0 && row < matrix ? read.adc(line.adc(0)).label("LIN", row) : read).build());
                if (echo + 1 < train) {
                    fill(half - fromEcho);
                    scan.add(scan.lobes(encodeSeconds, crusherX + line.areaBefore - line.areaAfter, -ky, crusherZ));
                } else {
                    scan.add(scan.lobes(spoilSeconds, spoiling[0], -ky, spoiling[2]));
                }
            }
            scan.delay(trDelay);
        }
    }

    private void fill(double seconds) {
        scan.delay(Math.max(0, Raster.nearest(seconds, scan.hardware.blockRasterSeconds())));
    }
}

package org.spinloom.sequences.design;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Gradient;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Shape;
import org.spinloom.sequences.ShapedGradient;
import org.spinloom.sequences.design.Violation.Kind;
import org.spinloom.sequences.internal.GradientPeaks;
import org.spinloom.sequences.internal.Raster;

/** One walk through a sequence that compares each block with a scanner's limits. */
final class HardwareCheck {
    /** Files store amplitudes with about six digits. */
    private static final double MARGIN = 1 + 1e-5;

    private static final List<String> GRADIENTS = List.of("the x gradient", "the y gradient", "the z gradient");
    private static final List<String> SLEW_RATES =
            GRADIENTS.stream().map(name -> name + "'s slew rate").toList();

    private final Hardware hardware;
    private final List<Violation> found = new ArrayList<>();
    private final Map<Shape, Double> peaks = new HashMap<>();
    private int index;

    HardwareCheck(Hardware hardware) {
        this.hardware = hardware;
    }

    List<Violation> run(Sequence sequence) {
        GradientPeaks gradients = new GradientPeaks(sequence, hardware.gradientRasterSeconds());
        for (; index < sequence.blocks().size(); index++) {
            Block block = sequence.blocks().get(index);
            gradients.visit(index);
            onRaster("the block's duration", block.durationSeconds(), hardware.blockRasterSeconds());
            for (Axis axis : Axis.values()) {
                String name = GRADIENTS.get(axis.index());
                atMost(Kind.AMPLITUDE, name, gradients.amplitude(axis), hardware.gradientHzPerMetre(), 1e3, "mT/m");
                atMost(
                        Kind.SLEW,
                        SLEW_RATES.get(axis.index()),
                        gradients.slew(axis),
                        hardware.slewHzPerMetreSecond(),
                        1,
                        "T/m/s");
                block.gradient(axis).ifPresent(gradient -> check(name, gradient));
            }
            block.rf().ifPresent(rf -> check(rf, block));
            block.adc().ifPresent(adc -> check(adc, block));
        }
        return List.copyOf(found);
    }

    private void check(String name, Gradient gradient) {
        double[] times =
                gradient instanceof ShapedGradient shaped && !(shaped.timing() instanceof ShapedGradient.Corners)
                        ? new double[] {gradient.delaySeconds(), gradient.endSeconds()}
                        : gradient.cornersSeconds();
        for (double t : times) {
            if (!Raster.holds(t, hardware.gradientRasterSeconds())) {
                onRaster("a corner of " + name, t, hardware.gradientRasterSeconds());
                return;
            }
        }
    }

    private void check(RfPulse rf, Block block) {
        double peak = peaks.computeIfAbsent(
                rf.shape().magnitude(),
                shape -> DoubleStream.of(shape.toArray()).map(Math::abs).max().orElse(0));
        atMost(Kind.AMPLITUDE, "the pulse", peak * Math.abs(rf.amplitudeHz()), hardware.b1Hz(), 1e6, "uT");
        onRaster("the pulse's delay", rf.delaySeconds(), hardware.rfRasterSeconds());
        onRaster("the pulse's duration", rf.shape().durationSeconds(), hardware.rfRasterSeconds());
        atLeast("before the pulse", rf.delaySeconds(), hardware.rfDeadSeconds());
        atLeast("after the pulse", block.durationSeconds() - rf.endSeconds(), hardware.rfRingdownSeconds());
    }

    private void check(Adc adc, Block block) {
        onRaster("the ADC's dwell", adc.dwellSeconds(), hardware.adcRasterSeconds());
        onRaster("the ADC's delay", adc.delaySeconds(), hardware.rfRasterSeconds());
        atLeast("before the ADC", adc.delaySeconds(), hardware.adcDeadSeconds());
        atLeast("after the ADC", block.durationSeconds() - adc.endSeconds(), hardware.adcDeadSeconds());
    }

    private void atMost(Kind kind, String what, double hz, double limitHz, double perTesla, String unit) {
        if (hz > limitHz * MARGIN) {
            report(
                    kind,
                    what + " reaches " + Decimals.rounded(perTesla * hz / hardware.gammaHzPerTesla(), 5) + " " + unit
                            + ", above the limit of "
                            + Decimals.rounded(perTesla * limitHz / hardware.gammaHzPerTesla(), 5));
        }
    }

    private void onRaster(String what, double seconds, double raster) {
        if (!Raster.holds(seconds, raster)) {
            report(Kind.RASTER, what + ", " + micros(seconds) + ", is off the raster of " + micros(raster));
        }
    }

    private void atLeast(String where, double seconds, double needed) {
        if (seconds < needed - 1e-9) {
            report(
                    Kind.DEAD_TIME,
                    micros(seconds) + " are left " + where + ", where the dead time is " + micros(needed));
        }
    }

    private static String micros(double seconds) {
        return Decimals.plain(Math.rint(seconds * 1e12) / 1e6) + " us";
    }

    private void report(Kind kind, String description) {
        found.add(new Violation(index, kind, description));
    }
}

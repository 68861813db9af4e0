package org.spinloom.sequences.design;

import static org.spinloom.sequences.design.Setting.FLIP_RADIANS;
import static org.spinloom.sequences.design.Setting.REPETITIONS;
import static org.spinloom.sequences.design.Setting.SAMPLES;
import static org.spinloom.sequences.design.Setting.TE_SECONDS;
import static org.spinloom.sequences.design.Setting.TR_SECONDS;

import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.internal.Raster;

/** Lays out a free induction decay. TE is the time of the first sample. */
final class FreeInduction {
    private FreeInduction() {}

    static void fid(Scan scan) {
        Hardware hardware = scan.hardware;
        Block pulse = scan.withinB1(300e-6, seconds -> Pulse.block(scan.get(FLIP_RADIANS), seconds))
                .alone(hardware);
        Adc adc = startingOnRaster(Adc.of(scan.count(SAMPLES), scan.dwell(0)), hardware);
        Block read = hardware.fit(Block.builder().adc(adc));
        double teDelay = scan.padding(TE_SECONDS, Scan.afterCentre(pulse) + adc.sampleSeconds(0));
        double trDelay = scan.padding(TR_SECONDS, pulse.durationSeconds() + teDelay + read.durationSeconds());
        scan.requireRoom(scan.count(REPETITIONS), 4);
        for (int repetition = 0; repetition < scan.count(REPETITIONS); repetition++) {
            scan.add(pulse);
            scan.delay(teDelay);
            scan.add(read.toBuilder().label("REP", repetition).build());
            scan.delay(trDelay);
        }
    }

    /** Delays an ADC past the dead time, so that its first sample lies on the gradient raster. */
    static Adc startingOnRaster(Adc adc, Hardware hardware) {
        double first = Raster.up(hardware.adcDeadSeconds() + adc.dwellSeconds() / 2, hardware.gradientRasterSeconds());
        return adc.withDelaySeconds(Raster.up(first - adc.dwellSeconds() / 2, hardware.rfRasterSeconds()));
    }
}

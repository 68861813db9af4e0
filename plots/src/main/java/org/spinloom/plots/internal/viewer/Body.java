package org.spinloom.plots.internal.viewer;

import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Rhythm;
import org.spinloom.formats.SusceptibilityMap;
import org.spinloom.sequences.Sequence;

/** What makes a study's phantom more like a real body. A {@code heartRate} of 0 is no rhythm; any other is in beats a minute. */
record Body(boolean sixPeakFat, boolean relaxesWithField, boolean susceptibility, double heartRate) {

    Sequence gate(Sequence sequence) {
        return heartRate == 0 ? sequence : Rhythm.perMinute(heartRate).gate(sequence);
    }

    Phantom applyTo(Phantom plain, Source source, MrScanner scanner, Sequence gated) {
        if (susceptibility && !(source instanceof Source.Drawn && source.label().startsWith("brain"))) {
            throw new IllegalArgumentException("Only brain2d and brain3d have a susceptibility of their own");
        }
        Phantom phantom = sixPeakFat ? Phantoms.withSixPeakFat(plain) : plain;
        phantom = relaxesWithField ? Phantoms.relaxingAt(phantom, scanner) : phantom;
        phantom = susceptibility ? Head.MAP.applyTo(phantom, scanner) : phantom;
        return heartRate == 0
                ? phantom
                : Rhythm.perMinute(heartRate)
                        .pulsing(Rhythm.perMinute(heartRate).beating(phantom), gated.durationSeconds());
    }

    /** Its field takes seconds to work out, so it is kept from the first use on. */
    private static final class Head {
        static final SusceptibilityMap MAP = SusceptibilityMap.ofBuiltInHead();

        private Head() {}
    }

    /** Returns what {@link #gate} does to a Java expression. */
    String sequenceJava(String sequence) {
        return heartRate == 0 ? sequence : rhythmJava() + ".gate(" + sequence + ")";
    }

    /** Returns what {@link #applyTo} does to a Java expression, given the variables {@code scanner} and {@code sequence}. */
    String phantomJava(String plain) {
        String phantom = sixPeakFat ? "Phantoms.withSixPeakFat(" + plain + ")" : plain;
        phantom = relaxesWithField ? "Phantoms.relaxingAt(" + phantom + ", scanner)" : phantom;
        phantom = susceptibility ? "SusceptibilityMap.ofBuiltInHead().applyTo(" + phantom + ", scanner)" : phantom;
        return heartRate == 0
                ? phantom
                : rhythmJava() + ".pulsing(" + rhythmJava() + ".beating(" + phantom + "), sequence.durationSeconds())";
    }

    private String rhythmJava() {
        return "Rhythm.perMinute(" + heartRate + ")";
    }

    /** Returns what a run's name ends in. */
    String label() {
        return (sixPeakFat ? ", six-peak fat" : "")
                + (relaxesWithField ? ", T1 by field" : "")
                + (susceptibility ? ", susceptibility" : "")
                + (heartRate == 0 ? "" : ", " + Decimals.plain(heartRate) + " beats a minute");
    }
}

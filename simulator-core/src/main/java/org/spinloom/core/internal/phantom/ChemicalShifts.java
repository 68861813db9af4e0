package org.spinloom.core.internal.phantom;

import org.spinloom.core.MrScanner;
import org.spinloom.sequences.design.Hardware;

/** Scales the shifts of tissues that are given for protons. */
public final class ChemicalShifts {
    private ChemicalShifts() {}

    /** Returns the field at which protons have a scanner's Larmor frequency. */
    public static double protonTesla(MrScanner scanner) {
        return scanner.b0Tesla() * (scanner.gammaHzPerTesla() / Hardware.HZ_PER_TESLA);
    }
}

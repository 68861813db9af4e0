package org.spinloom.sequences.pulseq;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Gradient;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.ShapedGradient;

/** Checks what version 1.4 leaves its readers to infer: a gradient's ends, and a pulse's use and centre. */
final class Inferred {
    private Inferred() {}

    /** Returns a warning if only the marks on pulses are lost, and throws if the loss would change a result. */
    static List<String> compare(Sequence given, Sequence read, double larmorHz) {
        String lost = "";
        Set<RfPulse> seen = new HashSet<>();
        for (int b = 0; b < given.blocks().size(); b++) {
            Block before = given.blocks().get(b);
            Block after = read.blocks().get(b);
            for (Axis axis : Axis.values()) {
                if (before.gradient(axis).orElse(null) instanceof ShapedGradient shaped
                        && !sameEnds(shaped, after.gradient(axis).orElseThrow())) {
                    throw new IllegalArgumentException(
                            "block " + (b + 1)
                                    + ": Pulseq 1.4 cannot hold the first and last values of a shaped gradient, and those that it implies are others");
                }
            }
            RfPulse rf = before.rf().orElse(null);
            if (rf != null && lost.isEmpty() && seen.add(rf)) {
                RfPulse guessed = after.rf().orElseThrow();
                if (rf.effectiveUse(larmorHz) != guessed.effectiveUse(larmorHz)
                        || Math.abs(rf.centreSeconds() - guessed.centreSeconds()) > 1e-9) {
                    lost = "block " + (b + 1)
                            + ": Pulseq 1.4 cannot hold a pulse's use and centre, and readers guess others";
                }
            }
        }
        if (!lost.isEmpty() && !sameKSpace(KSpace.of(given, larmorHz), KSpace.of(read, larmorHz))) {
            throw new IllegalArgumentException(lost + ", which changes k-space");
        }
        return lost.isEmpty() ? List.of() : List.of(lost + "; the signal and k-space stay the same");
    }

    private static boolean sameEnds(ShapedGradient given, Gradient read) {
        double[] a = given.cornersHzPerMetre();
        double[] b = read.cornersHzPerMetre();
        double slack = 1e-9 * Math.abs(given.amplitudeHzPerMetre());
        return Math.abs(a[0] - b[0]) <= slack && Math.abs(a[a.length - 1] - b[b.length - 1]) <= slack;
    }

    private static boolean sameKSpace(KSpace a, KSpace b) {
        return Stream.of(Axis.values())
                .allMatch(axis -> IntStream.range(0, a.samples())
                        .allMatch(i -> Math.abs(a.perMetre(axis, i) - b.perMetre(axis, i)) <= 1e-6));
    }
}

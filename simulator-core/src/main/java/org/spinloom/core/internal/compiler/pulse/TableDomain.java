package org.spinloom.core.internal.compiler.pulse;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import org.spinloom.core.internal.program.PropagatorTable;
import org.spinloom.core.internal.spins.CohortBounds;

/** The ranges that a {@link PropagatorTable} must cover, by the indices of its variables. G·D1 and G·D2 are in Hz. */
final class TableDomain {
    private final PulseWindow window;
    private final Travel.Along frequencies;
    private final double[] centres = new double[PropagatorTable.VARIABLES];
    private final double[] halfWidths = new double[PropagatorTable.VARIABLES];

    private TableDomain(PulseWindow window, Travel.Along frequencies) {
        this.window = window;
        this.frequencies = frequencies;
    }

    /** The pulses must have one waveform, and known frequencies. */
    static TableDomain of(List<DistinctPulse> pulses, CohortBounds cohort) {
        TableDomain domain = new TableDomain(
                pulses.getFirst().window(),
                pulses.stream()
                        .map(pulse -> Objects.requireNonNull(pulse.frequencies()))
                        .reduce(Travel.Along::or)
                        .orElseThrow());
        DoubleSummaryStatistics amplitudes =
                pulses.stream().mapToDouble(DistinctPulse::amplitudeHz).summaryStatistics();
        domain.span(PropagatorTable.R1, cohort.minR1, cohort.maxR1);
        domain.span(PropagatorTable.R2, cohort.minR2, cohort.maxR2);
        domain.span(PropagatorTable.SPEED, -domain.frequencies.speed(), domain.frequencies.speed());
        domain.span(PropagatorTable.BEND, -domain.frequencies.bend(), domain.frequencies.bend());
        domain.span(PropagatorTable.AMPLITUDE, amplitudes.getMin(), amplitudes.getMax());
        return domain;
    }

    private void span(int variable, double low, double high) {
        centres[variable] = (low + high) / 2;
        halfWidths[variable] = (high - low) / 2;
    }

    PulseWindow window() {
        return window;
    }

    Travel.Along frequencies() {
        return frequencies;
    }

    double largestAmplitudeHz() {
        return Math.abs(centres[PropagatorTable.AMPLITUDE]) + halfWidths[PropagatorTable.AMPLITUDE];
    }

    /** Returns the quantity at which a variable has a value from −1 to 1. */
    double quantity(int variable, double value) {
        return centres[variable] + value * halfWidths[variable];
    }

    /** Returns a variable's change for each unit of its quantity. A range too small to matter counts as none. */
    double scale(int variable) {
        return radians(variable) < 1e-12 ? 0 : 1 / halfWidths[variable];
    }

    double variable(int variable, double quantity) {
        return (quantity - centres[variable]) * scale(variable);
    }

    /**
     * Returns the time integral of the norm of what a unit of a variable adds to Bloch's equation. By Dyson's series, a derivative of
     * the propagator is at most the product of these, to the powers of its orders.
     */
    double radians(int variable) {
        double seconds = window.length();
        return halfWidths[variable]
                * switch (variable) {
                    case PropagatorTable.R1 -> 2 * seconds;
                    case PropagatorTable.R2 -> seconds;
                    case PropagatorTable.SPEED -> Math.PI * seconds;
                    case PropagatorTable.BEND -> 2 * Math.PI * seconds / 3;
                    case PropagatorTable.AMPLITUDE -> window.mostRadians(1, new PulseBounds());
                    default -> 0;
                };
    }

    /** Returns the largest flip, up to 1. The signal, and every derivative but those by the amplitude, is that much smaller. */
    double flip() {
        return Math.min(1, window.mostRadians(largestAmplitudeHz(), new PulseBounds()));
    }
}

package org.spinloom.core.internal.compiler.pulse;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.compiler.pools.Box;
import org.spinloom.core.internal.compiler.pools.Detunings;
import org.spinloom.core.internal.compiler.pools.Envelope;
import org.spinloom.core.internal.compiler.pools.PoolTables;
import org.spinloom.core.internal.compiler.pools.PulseCells;
import org.spinloom.core.internal.compiler.writer.NumbersKey;
import org.spinloom.core.internal.compiler.writer.ProgramTables;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.CohortBounds;
import org.spinloom.motion.Point;
import org.spinloom.motion.internal.Pose;

/** Plays a pulse on pools by one look-up. Each spin must keep its frequency throughout, and see one waveform times a number of its own. */
final class WholePoolPulse {
    /** Sixteen orders follow spins that part by about so many turns. */
    private static final double TURNS_OF_A_CELL = 1.2;

    private final ProgramTables tables;
    private final StepRows rows;
    private final Job job;
    private final Cohort cohort;
    private final PoolSystem pools;
    private final Travel still;
    private final Map<Envelope, Optional<Envelope.Factored>> factored = new HashMap<>();
    private final Map<NumbersKey, double[]> frequencies = new HashMap<>();
    private final Map<List<Double>, DoubleSummaryStatistics> gains = new HashMap<>();

    WholePoolPulse(ProgramTables tables, StepRows rows, Job job, Cohort cohort, PoolSystem pools) {
        this.tables = tables;
        this.rows = rows;
        this.job = job;
        this.cohort = cohort;
        this.pools = pools;
        still = Travel.ofStill(cohort.bounds());
    }

    /** Returns the spins' detunings, if they are known and the gradient is constant. */
    Optional<Travel.Along> detunings(PulseWindow window, PulseBounds bounds) {
        CohortBounds all = cohort.bounds();
        return window.hasGradient()
                ? Objects.requireNonNullElse(bounds.travel, still).frequencies(window, all, bounds)
                : Optional.of(new Travel.Along(
                        all.centre(CohortBounds.OFF_RESONANCE) - window.frequencyHz(),
                        all.halfWidth(CohortBounds.OFF_RESONANCE) + bounds.shiftHz,
                        0,
                        0));
    }

    /** Returns the look-up, if one can serve within the allowed error. */
    Optional<PoolLookUp> of(PulseWindow window, Envelope envelope, PulseBounds bounds, double allowed) {
        return detunings(window, bounds)
                .filter(hz -> 2 * Math.PI * (hz.speed() + hz.bend()) * window.length() <= allowed)
                .flatMap(hz -> factored.computeIfAbsent(envelope, Envelope::factored)
                        .map(field -> lookUp(window, field, hz, bounds, allowed)));
    }

    private PoolLookUp lookUp(
            PulseWindow window, Envelope.Factored envelope, Travel.Along hz, PulseBounds bounds, double allowed) {
        double amplitudeHz = window.pulse().amplitudeHz();
        double[] field = envelope.weights().stream()
                .mapToDouble(weight -> weight * amplitudeHz)
                .toArray();
        double delay = window.pulse().delaySeconds();
        Box range = amplitudes(
                envelope.weights(),
                field,
                Math.abs(amplitudeHz),
                bounds,
                new Box(hz.centre() - hz.halfWidth(), hz.centre() + hz.halfWidth(), 0, 0));
        PoolTables.Request table = new PoolTables.Request(
                PulseCells.of(pools, envelope.common(), window.from() - delay, window.to() - delay, allowed),
                range,
                occupied(window, bounds),
                TURNS_OF_A_CELL,
                hz.centre());
        // Counting from the middle of the spins keeps their frequencies exact in float32, however far away the pulse
        // is.
        PulseWindow centred = new PulseWindow(
                window.pulse(),
                window.channels(),
                window.frequencyHz() + hz.centre(),
                window.gradients(),
                window.from(),
                window.to());
        double probeSeconds = rows.probeSeconds(window, hz.halfWidth());
        double[] ofInputs = new double[tables.layout.stepInputs()];
        ofInputs[0] = 1 / probeSeconds;
        return PoolLookUp.of(tables, rows.frequencyRow(centred, probeSeconds), table, ofInputs, field);
    }

    private Detunings occupied(PulseWindow window, PulseBounds bounds) {
        if (bounds.travel != null || job.spins().weakestGainOfCorners().isPresent()) {
            return Detunings.ANY;
        }
        double[] gradient =
                IntStream.range(0, 3).mapToDouble(window::middleGradient).toArray();
        double[] sorted = frequencies.computeIfAbsent(new NumbersKey(gradient), _ -> sortedFrequencies(gradient));
        return new Detunings(
                sorted,
                bounds.shiftHz
                        + bounds.scatterMetres
                                * DoubleStream.of(gradient).map(Math::abs).sum(),
                window.frequencyHz());
    }

    private double[] sortedFrequencies(double[] gradient) {
        Spins spins = job.spins();
        double[] all = IntStream.range(0, cohort.size())
                .map(cohort::spin)
                .mapToDouble(spin -> spins.offResonanceHz(spin)
                        + gradient[0] * spins.rest(0, spin)
                        + gradient[1] * spins.rest(1, spin)
                        + gradient[2] * spins.rest(2, spin))
                .sorted()
                .toArray();
        return IntStream.range(0, all.length)
                .filter(i -> i == 0 || all[i] > all[i - 1])
                .mapToDouble(i -> all[i])
                .toArray();
    }

    private Box amplitudes(List<Double> weights, double[] field, double amplitudeHz, PulseBounds bounds, Box box) {
        if (tables.layout.channels() == 0) {
            return box.withAmplitudes(amplitudeHz, amplitudeHz);
        }
        double weakestShare = job.spins().weakestGainOfCorners().orElse(1);
        if (weakestShare == 0
                || (!cohort.movers().isEmpty() && ScannerMaps.varies(job.maps().transmit()))) {
            return box.withAmplitudes(0, PulseBounds.roundedUp(PoolLookUp.strongestHz(field, bounds), 0.25));
        }
        DoubleSummaryStatistics seen = gains.computeIfAbsent(weights, this::gains);
        double low = amplitudeHz * seen.getMin() * weakestShare;
        double high = amplitudeHz * seen.getMax();
        double grain = Math.scalb(1.0 / 16, Math.getExponent(high));
        return low == high
                ? box.withAmplitudes(low, high)
                : box.withAmplitudes(Math.floor(low / grain) * grain, Math.ceil(high / grain) * grain);
    }

    /** Returns the magnitudes of the channels' weighted sum at the spins. */
    private DoubleSummaryStatistics gains(List<Double> weights) {
        double[] maps = new double[weights.size()];
        DoubleSummaryStatistics seen = new DoubleSummaryStatistics();
        for (int member = 0; member < cohort.size(); member++) {
            Point rest = job.spins().mapPosition(new Pose[0], cohort.spin(member));
            job.maps().gains(rest, rest, maps, 0);
            double re = 0;
            double im = 0;
            for (int i = 0; i < maps.length; i += 2) {
                re += maps[i] * weights.get(i) - maps[i + 1] * weights.get(i + 1);
                im += maps[i] * weights.get(i + 1) + maps[i + 1] * weights.get(i);
            }
            seen.accept(Math.sqrt(re * re + im * im));
        }
        return seen;
    }
}

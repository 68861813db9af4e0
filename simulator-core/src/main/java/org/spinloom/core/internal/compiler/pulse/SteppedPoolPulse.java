package org.spinloom.core.internal.compiler.pulse;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.compiler.pools.Box;
import org.spinloom.core.internal.compiler.pools.Detunings;
import org.spinloom.core.internal.compiler.pools.Envelope;
import org.spinloom.core.internal.compiler.pools.PoolTables;
import org.spinloom.core.internal.compiler.pools.PulseCells;
import org.spinloom.core.internal.compiler.pools.SpanPlan;
import org.spinloom.core.internal.compiler.writer.ProgramTables;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.spins.CohortBounds;
import org.spinloom.sequences.internal.BlockGradients;

/**
 * Plays any pulse on pools, as the steps of a {@link SpanPlan}. Each is a look-up in the table of a constant field. The plan is
 * refined until it agrees with the one before, for spins at the cohort's edges, within it and on resonance.
 */
final class SteppedPoolPulse {
    /** Where the probes lie between the cohort's edges. */
    private static final double[] PROBES = {-1, -0.37, 0.41, 1};

    /** Each spin looks up every step, so cells are narrow and have few orders. */
    private static final double TURNS_OF_A_CELL = 0.1;

    private static final double FINEST_ERROR = 1e-10;
    private static final int MOST_STEPS = 200_000;

    /** A step with the weights of the spin's inputs, and with the complex field of each channel. */
    private static final class Weights {
        private final double seconds;
        private final double[] ofInputs;
        private final double[] field;

        Weights(double seconds, double[] ofInputs, double[] field) {
            this.seconds = seconds;
            this.ofInputs = ofInputs;
            this.field = field;
        }
    }

    private final ProgramTables tables;
    private final StepRows rows;
    private final CohortBounds cohort;
    private final PoolSystem pools;
    private final Monitor monitor;
    private final PulseWindow window;
    private final Envelope envelope;
    private final PulseBounds bounds;
    private final double delay;

    /** What all pulses of a cohort have in common. */
    record Setting(ProgramTables tables, StepRows rows, CohortBounds cohort, PoolSystem pools, Monitor monitor) {}

    SteppedPoolPulse(Setting setting, PulseWindow window, Envelope envelope, PulseBounds bounds) {
        tables = setting.tables;
        rows = setting.rows;
        cohort = setting.cohort;
        pools = setting.pools;
        monitor = setting.monitor;
        this.window = window;
        this.envelope = envelope;
        this.bounds = bounds;
        delay = window.pulse().delaySeconds();
    }

    List<PoolLookUp> lookUps(double allowed) {
        double[] cuts = cuts();
        double farthestHz = PulseBounds.roundedUp(1.1 * farthestHz(cuts), 0.5);
        List<Weights> steps = converged(SpanPlan.of(envelope, cuts, this::isSteady), farthestHz, allowed);
        double strongestHz = steps.stream()
                .mapToDouble(step -> PoolLookUp.strongestHz(step.field, bounds))
                .max()
                .orElseThrow();
        Box range = new Box(-farthestHz, farthestHz, 0, PulseBounds.roundedUp(strongestHz, 1));
        double probeSeconds = rows.probeSeconds(window, farthestHz);
        int phase = rows.frequencyRow(window, probeSeconds);
        List<PoolLookUp> lookUps = new ArrayList<>();
        for (Weights step : steps) {
            double seconds = Math.rint(step.seconds * 0x1p50) * 0x1p-50;
            PulseCells cells = PulseCells.of(
                    pools, Envelope.flat(seconds), 0, seconds, Math.max(FINEST_ERROR, allowed / steps.size()));
            step.ofInputs[0] = 1 / probeSeconds;
            lookUps.add(PoolLookUp.of(
                    tables,
                    phase,
                    new PoolTables.Request(cells, range, Detunings.ANY, TURNS_OF_A_CELL, 0),
                    step.ofInputs,
                    step.field));
        }
        return lookUps;
    }

    /** Returns the window's ends and the corners of the gradients, on the envelope's clock. */
    private double[] cuts() {
        BlockGradients gradients = window.gradients();
        DoubleStream.Builder cuts = DoubleStream.builder().add(window.from());
        for (int piece = gradients.pieceAt(window.from());
                gradients.end(piece) < window.to() - PulseWindow.SAME_TIME;
                piece++) {
            cuts.add(gradients.end(piece));
        }
        return cuts.add(window.to()).build().map(t -> t - delay).toArray();
    }

    private boolean isSteady(double from, double to) {
        BlockGradients gradients = window.gradients();
        int piece = gradients.pieceAt(from + delay);
        boolean stays = bounds.travel == null && (bounds.fields.isEmpty() || !tables.layout.moves());
        return to + delay <= gradients.end(piece) + PulseWindow.SAME_TIME
                && (gradients.isZero(piece) || (stays && gradients.isConstant(piece)));
    }

    private double farthestHz(double[] cuts) {
        PulsePlanner planner = rows.planner(window, 0, bounds);
        double farthest = 1;
        for (int i = 1; i < cuts.length; i++) {
            double from = cuts[i - 1] + delay;
            double to = cuts[i] + delay;
            int piece = window.gradients().pieceAt(from);
            farthest = Math.max(
                    farthest,
                    Math.max(planner.frequencyBound(piece, from), planner.frequencyBound(piece, to))
                            + bounds.shaped(piece, from, to).peak());
        }
        return farthest;
    }

    private List<Weights> converged(SpanPlan first, double farthestHz, double allowed) {
        SpanPlan plan = first;
        while (!SpanPlan.resolves(
                plan.longestSeconds(),
                farthestHz + pools.farthestHz(0) + Math.abs(window.pulse().amplitudeHz()))) {
            plan = plan.finer();
        }
        List<double[]> probes = probes();
        List<Weights> steps = weights(plan);
        List<Matrix> found = plan.longestSeconds() == 0 ? List.of() : propagators(steps, probes);
        for (boolean settled = false; !settled && plan.longestSeconds() > 0; ) {
            plan = plan.finer();
            steps = weights(plan);
            List<Matrix> coarser = found;
            List<Matrix> finer = propagators(steps, probes);
            settled = IntStream.range(0, probes.size())
                    .allMatch(i -> SpanPlan.agree(coarser.get(i), finer.get(i), allowed));
            found = finer;
        }
        return steps;
    }

    private List<Weights> weights(SpanPlan plan) {
        List<SpanPlan.Step> steps = plan.steps();
        if (steps.size() > MOST_STEPS) {
            throw new IllegalArgumentException("a pulse on pools needs more than " + MOST_STEPS
                    + " steps; its amplitude, its frequency or the gradient under it is too large to simulate");
        }
        return steps.stream().map(this::weights).toList();
    }

    /** Gauss's two points give the mean and the first moment of each input's coefficient. */
    private Weights weights(SpanPlan.Step step) {
        double middle = delay + (step.from() + step.to()) / 2;
        double[] ofInputs = new double[tables.layout.stepInputs()];
        for (double tau : new double[] {-BlockGradients.GAUSS_OFFSET, BlockGradients.GAUSS_OFFSET}) {
            rows.addCoefficients(
                    window,
                    bounds,
                    window.gradients().pieceAt(middle),
                    middle + tau * (step.to() - step.from()),
                    (input, hz) -> ofInputs[input] += step.of(hz, hz * tau) / 2);
        }
        ofInputs[0] = 1;
        double[] field = new double[2 * envelope.channels()];
        for (int channel = 0; channel < envelope.channels(); channel++) {
            Envelope.Moments moments = envelope.moments(channel, step.from(), step.to());
            field[2 * channel] = window.pulse().amplitudeHz() * step.of(moments.re(), moments.firstRe());
            field[2 * channel + 1] = window.pulse().amplitudeHz() * step.of(moments.im(), moments.firstIm());
        }
        return new Weights(step.seconds(), ofInputs, field);
    }

    /** Returns the step inputs of each probe, with its frequency in Hz. */
    private List<double[]> probes() {
        List<double[]> probes =
                DoubleStream.of(PROBES).mapToObj(this::probe).collect(Collectors.toCollection(ArrayList::new));
        double low = probes.getFirst()[0];
        double high = probes.getLast()[0];
        probes.add(probe(high > low ? Math.clamp((low + high) / (low - high), -1, 1) : 0));
        return probes;
    }

    private double[] probe(double share) {
        double[] inputs = new double[tables.layout.stepInputs()];
        inputs[0] = cohort.centre(CohortBounds.OFF_RESONANCE)
                + share * (cohort.halfWidth(CohortBounds.OFF_RESONANCE) + bounds.shiftHz)
                - window.frequencyHz();
        for (int axis = 0; axis < 3; axis++) {
            double moved = bounds.movedMetres[axis];
            Travel.Along along = Objects.requireNonNullElse(bounds.travel, Travel.UNKNOWN)
                    .along(axis)
                    .orElse(new Travel.Along(cohort.centre(axis), cohort.halfWidth(axis) + moved, moved, moved));
            double gradient = window.middleGradient(axis);
            inputs[1 + axis] = along.centre() + share * Math.copySign(along.halfWidth(), gradient);
            inputs[0] += gradient * inputs[1 + axis];
            if (tables.layout.moves()) {
                inputs[4 + axis] = Math.copySign(along.speed(), gradient);
                inputs[7 + axis] = Math.copySign(along.bend(), gradient);
            }
        }
        return inputs;
    }

    private List<Matrix> propagators(List<Weights> steps, List<double[]> probes) {
        return probes.stream().map(inputs -> propagator(steps, inputs)).toList();
    }

    /** The line shape is held, since a probe that crosses one of its jumps would never settle. */
    private Matrix propagator(List<Weights> steps, double[] inputs) {
        double absorption = pools.absorption(inputs[0]);
        Matrix product = Matrix.identity(pools.width() + 1);
        for (Weights step : steps) {
            monitor.poll();
            double hz = IntStream.range(0, inputs.length)
                    .mapToDouble(input -> step.ofInputs[input] * inputs[input])
                    .sum();
            double[] seen = new double[2];
            for (int i = 0; i < step.field.length; i++) {
                seen[i % 2] += step.field[i] * (bounds.gains.length == 0 ? 1 : bounds.gains[i / 2]);
            }
            product = pools.pulsed(pools.free(hz), absorption, seen[0], seen[1])
                    .exp(step.seconds)
                    .times(product);
        }
        return product;
    }
}

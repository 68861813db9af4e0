package org.spinloom.core.internal.compiler.effect;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.compiler.pulse.PulseBounds;
import org.spinloom.core.internal.compiler.pulse.PulseWindow;
import org.spinloom.core.internal.compiler.pulse.ShapedField;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.GradientWaveform;

/**
 * An effect that the gradients cause, and whose frequency is Σ coefficient(G)·basis(r) at a spin's current position. A
 * subclass gives those two functions, and the coefficients must be at most quadratic in G.
 *
 * <p>A still spin has one phase term for each basis function. A moving spin has three: the function's values at the three
 * points of a {@link Stretch}, whose parabola it follows.
 */
abstract class GradientField implements Effect {

    private final Column column;

    private final BasisTrack track;
    private final double[] coefficients;

    /** For each fit point, the number of its variables in the layout. */
    private final int[] targets;

    private int firstTerm;
    private int updates;

    /** The stretch that the variables stand for, or null before the first. */
    private @Nullable Stretch loaded;

    GradientField(Column column, Job job, Cohort cohort, ErrorBudget budget, Monitor monitor) {
        this.column = column;

        coefficients = new double[column.width()];
        targets = new int[cohort.movers().isEmpty() ? 1 : 3];
        track = new BasisTrack(job, cohort, column.width(), this::basis, () -> allowedErrors(budget), monitor);
    }

    /** Writes the coefficients, in Hz for each unit of the basis functions, of a gradient in Hz/m. */
    abstract void coefficients(double gx, double gy, double gz, double[] out);

    /** Writes the basis functions at a position. Any thread may call it. */
    abstract void basis(double x, double y, double z, double[] out);

    private double[] coefficientsAt(BlockGradients gradients, int piece, double t) {
        coefficients(
                gradients.value(piece, 0, t), gradients.value(piece, 1, t), gradients.value(piece, 2, t), coefficients);
        return coefficients;
    }

    /** Returns the error in each basis function that would cost its share of the tolerance, if it lasted as long as spins remember. */
    private double[] allowedErrors(ErrorBudget budget) {
        GradientWaveform.Strength strength = budget.gradientStrength();
        double peak = strength.peakHzPerMetre();
        double seconds = strength.travelPerMetre() / peak;
        double[] atPeak = new double[column.width()];
        coefficients(peak, peak, peak, atPeak);
        return IntStream.range(0, atPeak.length)
                .mapToDouble(j -> budget.tolerance() / (2 * Math.PI * Math.abs(atPeak[j]) * seconds * atPeak.length))
                .toArray();
    }

    @Override
    public final void declare(Declarations declarations) {
        Column samples = Column.floats(column.name() + "Samples", column.width());
        declarations.series(samples, track::samples, track::load);
        for (int point = 0; point < targets.length; point++) {
            Column variable = point == 0 ? column : Column.floats(column.name() + point, column.width());
            int term = declarations.terms(variable, column.width(), PhaseTerm.Kind.SHAPED);
            firstTerm = point == 0 ? term : firstTerm;
            targets[point] = declarations.sampled(samples, List.of(variable));
        }
    }

    /** Makes the variables stand for a stretch that lies within the track's current one. */
    private void load(Playhead at, Stretch wanted) {
        if (wanted.equals(loaded)) {
            return;
        }
        loaded = wanted;
        updates++;
        int stride = targets.length == 1 ? 0 : 1;
        for (int point = 0; point < targets.length; point++) {
            int target = targets[point];
            double s = stride == 0 ? 0 : track.current().placeOf(wanted.fitTime(point));
            at.writer()
                    .update(
                            new double[] {Stretch.weight(0, s), Stretch.weight(2, s)},
                            (phase, weightsAt) -> new Op.Interpolate(
                                    phase, target, weightsAt, track.samples() - targets.length, stride));
            for (int j = 0; j < column.width(); j++) {
                at.writer().bound(firstTerm + point * column.width() + j, track.largest(j));
            }
        }
    }

    /** Gives each term's coefficient at a place s in the loaded stretch, times a factor, to {@code sink}. */
    private void spread(double[] atTime, double s, double factor, ShapedField.TermSink sink) {
        for (int point = 0; point < targets.length; point++) {
            double share = factor * (targets.length == 1 ? 1 : Stretch.weight(point, s));
            for (int j = 0; j < atTime.length; j++) {
                sink.add(point * atTime.length + j, share * atTime[j]);
            }
        }
    }

    @Override
    public final void addGradient(Playhead at, int piece, double from, double to) {
        ShapedField.TermSink sink = (term, weight) -> at.writer().pending().addWeight(firstTerm + term, weight);
        for (double t = from; t < to; ) {
            Stretch stretch = track.covering(at.start() + t);
            load(at, stretch);
            double end = at.earlierOf(stretch.end(), to);
            // Gauss's three points are exact here: the integrand is of the fourth degree.
            Stretch part = new Stretch(t, end);
            for (int point = 0; point < 3; point++) {
                double time = part.fitTime(point);
                spread(
                        coefficientsAt(at.gradients(), piece, time),
                        stretch.placeOf(at.start() + time),
                        part.length() * (point == 1 ? 8 : 5) / 18,
                        sink);
            }
            t = end;
        }
    }

    /** A still spin's variables never change once they are loaded. */
    @Override
    public final double smoothUntil(Playhead at, int piece, double t) {
        return targets.length == 1 && loaded != null ? Double.POSITIVE_INFINITY : t;
    }

    @Override
    public final PulseWindow limitPulse(Playhead at, PulseWindow window) {
        return window.hasGradient()
                ? at.cut(window, track.covering(at.start() + window.from()).end())
                : window;
    }

    /** A moving spin's parabola is given anew over the window alone, so that equal pulses can share their steps. */
    @Override
    public final void enterPulse(Playhead at, PulseWindow window, PulseBounds bounds) {
        if (window.hasGradient()) {
            load(
                    at,
                    targets.length == 1
                            ? track.current()
                            : new Stretch(at.start() + window.from(), at.start() + window.to()));
        }
        bounds.dependsOn(window.hasGradient() ? updates : 0);
        bounds.addField(new UnderPulse(window));
    }

    private final class UnderPulse implements ShapedField {
        private final PulseWindow window;

        UnderPulse(PulseWindow window) {
            this.window = window;
        }

        @Override
        public int terms() {
            return targets.length * column.width();
        }

        @Override
        public void addCoefficients(int piece, double t, TermSink sink) {
            spread(coefficientsAt(window.gradients(), piece, t), window.placeOf(t), 1, sink);
        }

        @Override
        public Bound bound(int piece, double from, double to) {
            double[] first = coefficientsAt(window.gradients(), piece, from).clone();
            double[] middle =
                    coefficientsAt(window.gradients(), piece, (from + to) / 2).clone();
            double[] last = coefficientsAt(window.gradients(), piece, to);
            Bound sum = Bound.NONE;
            for (int j = 0; j < first.length; j++) {
                double bend = 4 * Math.abs(first[j] - 2 * middle[j] + last[j]);
                double peak = Math.max(Math.abs(first[j]), Math.abs(last[j])) + bend / 8;
                double change = Math.abs(last[j] - first[j]) + bend / 2;
                double moved = track.fastest(j) * (to - from);
                sum = sum.plus(new Bound(
                        peak * track.largest(j),
                        change * track.largest(j) + peak * moved,
                        bend * track.largest(j) + 2 * change * moved));
            }
            return sum;
        }

        @Override
        public void describe(DoubleStream.Builder numbers) {
            for (int j = 0; window.hasGradient() && j < column.width(); j++) {
                numbers.add(track.largest(j)).add(track.fastest(j));
            }
        }
    }
}

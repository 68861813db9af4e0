package org.spinloom.core.internal.compiler.pools;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.spinloom.core.internal.pools.Matrix;

/**
 * A pulse cut into spans, each of which is played as constant fields. Where nothing changes, that is exact. Any other span is two
 * halves that have its mean and its first moment, which is the commutator-free Magnus method of the fourth order (Blanes and Moan 2006,
 * doi:10.1016/j.apnum.2005.11.004). Each half is an exponential of the true equations, so no stiffness can make it unstable.
 */
public final class SpanPlan {
    /** A first span is at most this share of the pulse, and its field strays from a straight line by at most this share of the peak. */
    private static final double LONGEST_SHARE = 1.0 / 8;

    private static final double ROUGHEST = 0.02;

    /** No spin turns further than this in a span, or two plans could miss the same ripple that it resonates with. */
    private static final double MOST_RADIANS = 3;

    /** The difference from the plan before overstates a plan's error by 3 for stiff pools, and by 15 otherwise. */
    private static final double OVERSTATED = 3;

    private static final int MOST_SPANS = 4_000_000;

    /** Says whether a spin's frequency is constant between two times. */
    public interface Steadiness {
        boolean holds(double from, double to);
    }

    /**
     * A constant field.
     *
     * @param side −1 or 1 for the first or second half of the span, or 0 for all of it
     */
    public record Step(double from, double to, int side) {
        public double seconds() {
            return side == 0 ? to - from : (to - from) / 2;
        }

        /** Returns the step's value of a quantity that has a mean and a first moment over the span. */
        public double of(double mean, double firstMoment) {
            return mean + 4 * side * firstMoment;
        }
    }

    private record Span(double from, double to, boolean exact) {}

    private final Envelope envelope;
    private final Steadiness steadiness;
    private final List<Span> spans = new ArrayList<>();

    private SpanPlan(Envelope envelope, Steadiness steadiness) {
        this.envelope = envelope;
        this.steadiness = steadiness;
    }

    /** Returns the coarsest plan. The cuts rise from the pulse's start to its end. */
    public static SpanPlan of(Envelope envelope, double[] cuts, Steadiness steadiness) {
        SpanPlan plan = new SpanPlan(envelope, steadiness);
        double longest = LONGEST_SHARE * (cuts[cuts.length - 1] - cuts[0]);
        double roughest = ROUGHEST * envelope.peak();
        for (int i = 1; i < cuts.length; i++) {
            plan.add(cuts[i - 1], cuts[i], longest, roughest);
        }
        return plan;
    }

    private void add(double from, double to, double longest, double roughest) {
        if (isExact(from, to)) {
            boolean continues = !spans.isEmpty() && spans.getLast().exact && isExact(spans.getLast().from, to);
            spans.add(new Span(continues ? spans.removeLast().from : from, to, true));
        } else if (to - from > longest
                || isRough(from, to, roughest)
                || (envelope.hasFewCells(from, to) && steadiness.holds(from, to))) {
            double cut = envelope.cut(from, to);
            add(from, cut, longest, roughest);
            add(cut, to, longest, roughest);
        } else {
            spans.add(new Span(from, to, false));
        }
        if (spans.size() > MOST_SPANS) {
            throw new IllegalArgumentException("a pulse on pools needs more than " + MOST_SPANS
                    + " steps; its amplitude, its frequency or the gradient under it is too large to simulate");
        }
    }

    private boolean isExact(double from, double to) {
        return envelope.isConstant(from, to) && steadiness.holds(from, to);
    }

    private boolean isRough(double from, double to, double roughest) {
        return Double.isFinite(roughest)
                && IntStream.range(0, envelope.channels())
                        .anyMatch(
                                channel -> envelope.moments(channel, from, to).squaredResidual() > roughest * roughest);
    }

    /** Returns this plan with each span that is not exact cut about in half. */
    public SpanPlan finer() {
        SpanPlan plan = new SpanPlan(envelope, steadiness);
        spans.forEach(span -> plan.add(span.from, span.to, 0.75 * (span.to - span.from), Double.POSITIVE_INFINITY));
        return plan;
    }

    /** Returns the length of the longest span that is not exact, or 0 if all are. */
    public double longestSeconds() {
        return spans.stream()
                .filter(span -> !span.exact)
                .mapToDouble(span -> span.to - span.from)
                .max()
                .orElse(0);
    }

    /** Returns whether spans of a length can follow a spin that is so far from resonance. */
    public static boolean resolves(double longestSeconds, double farthestHz) {
        return 2 * Math.PI * farthestHz * longestSeconds <= MOST_RADIANS;
    }

    /** Returns whether a plan is within an error, given its propagator and that of the plan before it. */
    public static boolean agree(Matrix coarser, Matrix finer, double allowed) {
        return coarser.distanceTo(finer) <= OVERSTATED * allowed;
    }

    public List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        for (Span span : spans) {
            steps.add(new Step(span.from, span.to, span.exact ? 0 : -1));
            if (!span.exact) {
                steps.add(new Step(span.from, span.to, 1));
            }
        }
        return steps;
    }
}

package org.spinloom.core.internal.graph;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.backend.SignalFrame;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.pools.PoolSystem;

/**
 * Computes the signal of filled boxes by a phase graph. Between pulses, a box's magnetisation is a sum of states, each with a
 * dephasing {@link Order} and an amplitude that varies slowly across the box. Thread-safe.
 *
 * <p>Its work comes in units that can be run and added in any order: readouts, if the boxes share anchors, and otherwise boxes.
 */
public final class PhaseGraph implements Serializable {

    /** A trial may take this share of the budget. */
    private static final double TRIAL_SHARE = 1.0 / 30;

    /** With pools it may take more, since a saturated scan has new pulses throughout, and so is tried whole. */
    private static final double POOLS_TRIAL_SHARE = 1.0 / 6;

    /** With less work than this, or as few echoes in a segment, no other way of treating off-resonance is tried. */
    private static final double CHEAP = 3e10;

    private static final double FEW_ECHOES = 24;

    private static final double TABLE_BYTES = 4e8;

    /** A run is cut into parts of about this many instructions, which is what a checkpoint may lose. */
    private static final double PART_WORK = 1e12;

    private static final int MOST_OWN_ANCHORS = 2048;

    private final Boxes boxes;
    private final PulseSolver.Factory solvers;
    private final double tolerance;
    private final GraphPlan plan;
    private transient @Nullable GraphModel model;

    private PhaseGraph(GraphModel model, PulseSolver.Factory solvers, double tolerance, GraphPlan plan) {
        this.model = model;
        this.solvers = solvers;
        this.tolerance = tolerance;
        this.plan = plan;
        boxes = model.boxes;
    }

    /** Says why a graph cannot serve some boxes, if it cannot. */
    public static Optional<String> obstacle(Boxes boxes) {
        return GraphModel.obstacle(boxes);
    }

    /** Plans for a tolerance. Returns nothing if the states do not merge, so that even the trials would be too much for the budget. */
    public static Optional<PhaseGraph> plan(
            Boxes boxes, double tolerance, double budget, PulseSolver.Factory solvers, Monitor monitor) {
        GraphModel model = new GraphModel(boxes, tolerance, solvers, monitor);
        if (model.timeline.segments.isEmpty()) {
            return Optional.of(new PhaseGraph(
                    model,
                    solvers,
                    tolerance,
                    new GraphPlan(
                            new Resolution(false, 1, 1, List.of(1, 1, 1)), null, boxes.size(), 0, 0, 0, 0, 0, 0)));
        }
        // T2* needs each state's τ. Otherwise τ only serves to keep the amplitudes smooth in the off-resonance.
        boolean needsTime = model.fastestRephasing > 0;
        boolean gainsByTime = boxes.size() > 64 && !model.patches.isExact(Coordinates.OFF_RESONANCE, 2);
        double trialLimit = (boxes.pools() == null ? TRIAL_SHARE : POOLS_TRIAL_SHARE) * budget;
        Optional<GraphPlan> first = GraphPlanner.plan(model, needsTime || gainsByTime, tolerance, trialLimit, monitor);
        boolean settled = needsTime
                || !gainsByTime
                || first.filter(plan ->
                                plan.work() < CHEAP || plan.echoes() < FEW_ECHOES * model.timeline.segments.size())
                        .isPresent();
        Optional<GraphPlan> second =
                settled ? Optional.empty() : GraphPlanner.plan(model, false, tolerance, trialLimit, monitor);
        return Stream.concat(first.stream(), second.stream())
                .min(Comparator.comparingDouble(GraphPlan::work))
                .map(plan -> new PhaseGraph(model, solvers, tolerance, plan));
    }

    private synchronized GraphModel model(Monitor monitor) {
        if (model == null) {
            model = new GraphModel(boxes, tolerance, solvers, monitor);
        }
        return model;
    }

    /** Returns roughly how many instructions the run will take. */
    public double work() {
        return plan.work();
    }

    /** Returns an estimate of the relative error of a box's samples. */
    public double error() {
        return plan.error();
    }

    /** Returns the sum of the squares of all boxes' samples, each box by itself and with a sensitivity of 1. */
    public double energy() {
        return plan.energy() * Math.pow(boxes.range(boxes::density).getMax(), 2);
    }

    /** Returns whether the units of work are boxes, and not readouts. */
    public boolean goesByBoxes() {
        return plan.anchorCounts() == null;
    }

    public int units() {
        return goesByBoxes()
                ? boxes.size()
                : (int) boxes.job.sequence().blocks().stream()
                        .filter(block -> block.adc().isPresent())
                        .count();
    }

    /** Returns the number of units that are worked out together. Cutting the run at its multiples changes no bit. */
    public int grain() {
        double tables = 8 * plan.anchors() * plan.echoes() / TABLE_BYTES;
        // Each part of the readouts takes the states from the start and goes over all boxes again, so that must stay a
        // small share.
        double wanted = goesByBoxes()
                ? Math.max(plan.work() / PART_WORK, (double) boxes.size() / MOST_OWN_ANCHORS)
                : Math.min(plan.work() / PART_WORK, plan.readWork() / (4 * (plan.graphWork() + plan.boxWork())));
        return Math.ceilDiv(units(), (int) Math.clamp(Math.max(Math.ceil(tables), Math.floor(wanted)), 1, units()));
    }

    /** Returns what the sums stand for. */
    public SignalFrame frame(Monitor monitor) {
        GraphModel known = model(monitor);
        Job job = boxes.job;
        // An echo that is cut at its spin echo may be read where it has grown beyond its density.
        PoolSystem pools = boxes.pools();
        double seconds = job.sequence().durationSeconds();
        double bound = 4.0
                * boxes.size()
                * job.receiveBound()
                * (pools == null
                        ? Math.sqrt(1 + seconds * boxes.range(boxes::r1).getMax())
                        : job.spins().boundOfPools(pools, boxes.spin(0), seconds) / boxes.density(0));
        return new SignalFrame(
                new SignalSum.Form(job.coils() * job.sequence().adcSamples(), bound, false),
                known.densityUnit,
                known.timeline.sampleTurns);
    }

    /** Adds the units from {@code from} up to {@code to} to a sum. The monitor's progress goes from 0 to 1. */
    public void solve(int from, int to, SignalSum sum, int threads, Monitor monitor) {
        GraphModel known = model(monitor);
        List<Integer> counts = plan.anchorCounts();
        Anchors shared = counts == null ? null : new AnchorGrid(known.patches, counts);
        for (int first = from, grain = grain(); first < to && plan.work() > 0; first += grain) {
            int end = (int) Math.min(to, (long) first + grain);
            Monitor part = monitor.part((double) (end - first) / (to - from));
            if (shared == null) {
                solve(
                        known,
                        Anchors.own(known.coordinates, first, end),
                        first,
                        end,
                        known.timeline.segments,
                        sum,
                        threads,
                        part);
            } else {
                solve(known, shared, 0, boxes.size(), known.timeline.segmentsOf(first, end), sum, threads, part);
            }
        }
    }

    private void solve(
            GraphModel known,
            Anchors anchors,
            int from,
            int to,
            List<Timeline.Segment> segments,
            SignalSum sum,
            int threads,
            Monitor monitor) {
        double graphShare = plan.graphWork() / plan.work();
        EchoTable table = GraphRun.of(
                        known,
                        anchors.points(),
                        plan.resolution(),
                        segments,
                        Double.POSITIVE_INFINITY,
                        threads,
                        monitor.part(graphShare))
                .orElseThrow()
                .table;
        Reception reception =
                new Reception(known, plan.resolution().integral(boxes.edges), anchors, from, to, sum, threads, monitor);
        new EchoReader(known, table.sorted(), from, to, anchors.mostWeights())
                .read(reception, GraphPlanner.PATTERNS * tolerance, threads, monitor.part(1 - graphShare));
    }

    /** Says how the boxes are worked out. */
    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "a phase graph on %,d %s of %,d node%s",
                (long) plan.anchors(),
                goesByBoxes() ? "boxes" : "anchors",
                plan.resolution().nodesInABox(),
                plan.resolution().nodesInABox() == 1 ? "" : "s");
    }

    /** Returns a text that is the same for graphs that give the same bits from the same inputs. */
    public String settings() {
        return plan.resolution() + " " + plan.anchorCounts() + " " + tolerance + " " + grain();
    }
}

package org.spinloom.core.internal.voxels;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.SignalFrame;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.SignalError;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.spins.Cohort;

/**
 * Boxes of one shape that are integrated by spins. The nodes start from what the sequence's pulses and readouts wind across a box.
 * Then, on a few boxes, each axis is refined for as long as that changes their signal and the budget lasts.
 */
final class BySpins implements Method {

    private static final int PROBES = 8;
    private static final int PROBED_COHORTS = 3;
    private static final int MOST_NODES = 20_000;

    /** The share of the tolerance for the nodes. The steps of the spins have the rest. */
    private static final double NODES = 0.7;

    /** The trials together may take this share of the budget. */
    private static final double TRIAL_SHARE = 0.5;

    /** T2*'s line is cut off, which leaves out this share of it. */
    private static final double CUT_LINE = 2.5e-3;

    /** With a larger error than this, and so many boxes that most have neighbours, evenly spaced spins do better. */
    private static final double UNRESOLVED = 0.1;

    private static final int MANY_BOXES = 200;

    private final List<Boxes> sets;
    private final double[] costs;
    private final List<Boxes> probes;
    private final Backend trialBackend;
    private final Monitor monitor;
    private final Job job;
    private final Map<NodeCounts, double[][]> trials = new LinkedHashMap<>();
    private final double[] errors = new double[NodeCounts.AXES];

    /** With fewer nodes than these, two trials may both miss a slice, and so agree. */
    private final NodeCounts least;

    private NodeCounts nodes;

    BySpins(List<Boxes> sets, double tolerance, double budget, Backend trialBackend, Monitor monitor) {
        this.sets = sets;
        this.trialBackend = trialBackend;
        this.monitor = monitor;
        job = sets.getFirst().job;
        costs = sets.stream().mapToDouble(this::costOfASpin).toArray();
        probes = probes(sets);
        least = leastNodes();
        nodes = affordable(least, budget / costOfANode());
        refine(NODES * tolerance, budget);
        if (error() > Math.max(UNRESOLVED, tolerance) && boxes(sets) >= MANY_BOXES) {
            EvenFilling.of(sets, budget / costOfANode() / nodes.copies()).ifPresent(even -> {
                nodes = even.with(3, nodes.copies());
                IntStream.range(0, 3).filter(axis -> errors[axis] > 0).forEach(this::measure);
            });
        }
    }

    private double costOfASpin(Boxes boxes) {
        Job one = boxes.range(boxes::diffusion).getMax() > 0
                ? job.withDiffusion(new double[] {boxes.range(boxes::diffusion).getMax()}, 0, null)
                : job;
        return 100.0
                + (double) Compiler.compile(
                                one,
                                Cohort.of(
                                        job.spins(),
                                        IntStream.range(0, boxes.size())
                                                .map(boxes::spin)
                                                .toArray()),
                                monitor.quiet())
                        .program()
                        .cost();
    }

    /** Returns the instructions that one more spin in every box takes. */
    private double costOfANode() {
        return IntStream.range(0, sets.size())
                .mapToDouble(i -> costs[i] * sets.get(i).size())
                .sum();
    }

    private int boxes(List<Boxes> among) {
        return among.stream().mapToInt(Boxes::size).sum();
    }

    /** Takes boxes from a few cohorts, since each needs a program of its own. Larger cohorts are likelier. */
    private List<Boxes> probes(List<Boxes> all) {
        List<Boxes> chosen = IntStream.of(CounterRandom.scattered(boxes(all), PROBED_COHORTS, 0))
                .mapToObj(index -> IntStream.rangeClosed(1, all.size())
                        .filter(end -> boxes(all.subList(0, end)) > index)
                        .mapToObj(end -> all.get(end - 1))
                        .findFirst()
                        .orElseThrow())
                .distinct()
                .toList();
        return chosen.stream()
                .map(boxes -> boxes.only(IntStream.concat(
                                IntStream.of(SliceReach.strongest(boxes, Math.ceilDiv(PROBES, chosen.size()))),
                                steepest(boxes))
                        .distinct()
                        .sorted()))
                .toList();
    }

    /** Returns the box across which the field changes most, since few boxes lie beside air. */
    private static IntStream steepest(Boxes boxes) {
        return IntStream.range(0, boxes.hasFieldGradients() ? boxes.size() : 0)
                .boxed()
                .max(Comparator.comparingDouble(box -> Stream.of(boxes.edges)
                        .mapToDouble(edge -> Math.abs(IntStream.range(0, 3)
                                .mapToDouble(axis -> edge[axis] * boxes.fieldGradient(axis, box))
                                .sum()))
                        .sum()))
                .stream()
                .mapToInt(box -> box);
    }

    private NodeCounts leastNodes() {
        double[][] edges = sets.getFirst().edges;
        double[] cycles = SliceReach.woundCycles(job, edges);
        return new NodeCounts(
                IntStream.range(0, NodeCounts.AXES)
                        .mapToObj(axis -> axis == 3 || cycles[axis] < 0.02
                                ? 1
                                : (int) Math.min(MOST_NODES, 2 + 1.5 * cycles[axis]))
                        .toList(),
                false);
    }

    private static NodeCounts affordable(NodeCounts wanted, double most) {
        NodeCounts guess = wanted;
        while (guess.product() > Math.max(1, most)) {
            int axis = guess.perAxis().indexOf(Collections.max(guess.perAxis()));
            guess = guess.with(axis, guess.perAxis().get(axis) * 4 / 5);
        }
        return guess;
    }

    private double[][] signal(NodeCounts with) {
        return trials.computeIfAbsent(with, _ -> {
            double[][] signal = new double[job.coils()][2 * job.sequence().adcSamples()];
            List<double[]> states = new ArrayList<>();
            for (Boxes some : probes) {
                NodeGroup group = new NodeGroup(some, with, 0);
                SignalFrame frame = group.frame();
                SignalSum sum = frame.form.empty();
                group.tryOut(trialBackend, new Batch(0, some.size(), job.threads(), 1), sum, monitor.quiet());
                frame.addTo(signal, sum);
                for (int instant = 0; instant < job.history().size(); instant++) {
                    Stream.of(job.history().values(instant))
                            .forEach(row -> states.add(IntStream.range(0, some.size())
                                    .mapToDouble(box -> row[some.spin(box)])
                                    .toArray()));
                }
            }
            // A run without samples is judged by the states that it records.
            return job.sequence().adcSamples() > 0
                    ? signal
                    : new double[][] {
                        states.stream().flatMapToDouble(DoubleStream::of).toArray()
                    };
        });
    }

    private double floor() {
        return job.signalFloor()
                / job.spins().totalDensity()
                * Math.sqrt(probes.stream()
                        .mapToDouble(some -> some.range(box -> some.density(box) * some.density(box))
                                .getSum())
                        .sum());
    }

    private void refine(double allowed, double budget) {
        Boxes first = sets.getFirst();
        boolean random = sets.stream()
                .anyMatch(boxes -> boxes.dephaseReversibly()
                        || boxes.range(boxes::diffusion).getMax() > 0);
        int[] axes = IntStream.range(0, NodeCounts.AXES)
                .filter(axis -> axis == 3 ? random : Vectors.length(first.edges[axis]) > 0)
                .toArray();
        double mostNodes = Math.min(
                budget / costOfANode(),
                TRIAL_SHARE
                        * budget
                        / (costOfANode() / boxes(sets) * boxes(probes))
                        / (4.0 * Math.max(1, axes.length)));
        double share = allowed / Math.sqrt(Math.max(1, axes.length));

        for (boolean changed = true; changed; ) {
            changed = false;
            IntStream.of(axes).forEach(this::measure);
            for (int axis : IntStream.of(axes)
                    .boxed()
                    .sorted(Comparator.comparingDouble(axis -> -errors[axis]))
                    .toList()) {
                if (errors[axis] > share
                        && nodes.refined(axis).product() <= mostNodes
                        && nodes.perAxis().get(axis) < MOST_NODES) {
                    nodes = nodes.refined(axis);
                    changed = true;
                }
            }
        }
    }

    private void measure(int axis) {
        NodeCounts finer = nodes.refined(axis);
        finer = finer.with(
                axis, Math.max(finer.perAxis().get(axis), least.perAxis().get(axis)));
        errors[axis] = SignalError.relative(signal(nodes), signal(finer), floor());
    }

    @Override
    public double work() {
        return costOfANode() * nodes.product();
    }

    @Override
    public double error() {
        boolean cutsLine = sets.stream().anyMatch(Boxes::dephaseReversibly);
        return Math.sqrt(
                DoubleStream.concat(DoubleStream.of(errors), DoubleStream.of(job.tolerance(), cutsLine ? CUT_LINE : 0))
                        .map(error -> error * error)
                        .sum());
    }

    @Override
    public double energy() {
        // The trials with the most nodes are the least likely to have missed the signal.
        NodeCounts finest = trials.keySet().stream()
                .max(Comparator.comparingDouble(NodeCounts::product))
                .orElse(nodes);
        double ofProbes = Stream.of(signal(finest))
                .flatMapToDouble(DoubleStream::of)
                .map(value -> value * value)
                .sum();
        return Math.max(
                        ofProbes,
                        floor() * floor() * job.coils() * job.sequence().adcSamples())
                * boxes(sets)
                / boxes(probes);
    }

    @Override
    public List<VoxelGroup> groups() {
        return IntStream.range(0, sets.size())
                .<VoxelGroup>mapToObj(i -> new NodeGroup(sets.get(i), nodes, costs[i]))
                .toList();
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%,d by %s spins each", boxes(sets), nodes);
    }
}

package org.spinloom.core.internal.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.pools.PoolSystem;

/** A few boxes on which the graph's resolution is tried. */
final class ProbeBoxes {

    private static final int CANDIDATES = 512;
    private static final int MOST_PULSE_TYPES = 24;

    /** A box that no pulse seems to reach is this share as likely to be picked as the mean one. */
    private static final double UNREACHED = 0.1;

    /** Each probe's coordinates. */
    final List<double[]> places = new ArrayList<>();

    final List<Integer> boxes = new ArrayList<>();

    /** For each probe, the squared density of all the boxes that it stands for. */
    private final List<Double> weights = new ArrayList<>();

    private final GraphModel model;

    /** Takes about {@code wanted} boxes: the extremes of the tissue, and others by how much the pulses reach them. */
    ProbeBoxes(GraphModel model, int wanted) {
        this.model = model;
        Boxes all = model.boxes;
        if (all.size() <= wanted) {
            IntStream.range(0, all.size()).forEach(box -> add(box, 1));
            return;
        }
        int[] candidates = CounterRandom.scattered(all.size(), CANDIDATES, 0);
        double[] odds = reach(candidates);
        double mean = DoubleStream.of(odds).average().orElseThrow() + Double.MIN_NORMAL;
        Arrays.setAll(odds, i -> (odds[i] / mean + UNREACHED) * square(all.density(candidates[i]) / model.densityUnit));
        double total = DoubleStream.of(odds).sum();
        int drawn = (2 * wanted + 2) / 3;
        double passed = 0;
        for (int i = 0; i < candidates.length; i++) {
            double hits =
                    Math.floor((passed + odds[i]) * drawn / total + 0.5) - Math.floor(passed * drawn / total + 0.5);
            passed += odds[i];
            if (hits > 0) {
                add(candidates[i], hits * total / odds[i] / drawn * all.size() / candidates.length);
            }
        }
        double typical = DoubleStream.of(odds).max().orElseThrow() / 10;
        for (int[] extreme : new int[][] {
            {Coordinates.R2, -1},
            {Coordinates.OFF_RESONANCE, -1},
            {Coordinates.R1, 1},
            {Coordinates.GAINS, 1},
            {Coordinates.R2, 1},
            {Coordinates.OFF_RESONANCE, 1},
            {Coordinates.DIFFUSION, 1}
        }) {
            IntStream.range(0, candidates.length)
                    .filter(i -> odds[i] >= typical
                            && extreme[0] < model.coordinates.count()
                            && model.patches.most(extreme[0]) > model.patches.least(extreme[0]))
                    .boxed()
                    .max(Comparator.comparingDouble(i -> extreme[1] * model.coordinates.of(extreme[0], candidates[i])))
                    .filter(i -> boxes.size() < wanted && !boxes.contains(candidates[i]))
                    .ifPresent(i -> add(candidates[i], total / odds[i] / drawn * all.size() / candidates.length / 3));
        }
    }

    private static double square(double value) {
        return value * value;
    }

    private void add(int box, double standsFor) {
        boxes.add(box);
        places.add(model.coordinates.of(box));
        weights.add(standsFor * square(model.boxes.density(box) / model.densityUnit));
    }

    /** Returns for each box how far the selective pulses turn it, at most. It is the same for all if that cannot tell them apart. */
    private double[] reach(int[] candidates) {
        double[] reach = new double[candidates.length];
        List<PulseType> selective = model.timeline.types.stream()
                .filter(type -> Vectors.length(type.sweep) > 1e-3)
                .toList();
        if (selective.isEmpty()
                || IntStream.range(0, 3)
                        .allMatch(axis -> Math.abs(selective.getFirst().sweep[axis]) * model.extents[axis] < 1)) {
            Arrays.fill(reach, 1);
            return reach;
        }
        double[] diagonal =
                Vectors.plus(Vectors.plus(model.boxes.edges[0], 1, model.boxes.edges[1]), 1, model.boxes.edges[2]);
        double[][] offsets = {Vectors.scaled(diagonal, -0.25), Vectors.scaled(diagonal, 0.25)};
        SpinLanes lanes = new SpinLanes(
                IntStream.of(candidates)
                        .mapToObj(model.coordinates::of)
                        .map(model.coordinates::toPoint)
                        .toList(),
                offsets,
                StateKernels.padded(2 * candidates.length));
        PoolSystem pools = model.boxes.pools();
        // Where the Mx stands that a pulse makes of the water's Mz.
        int tipped = pools == null ? 6 : pools.longitudinalRow(0) * pools.width();
        for (int type : CounterRandom.scattered(selective.size(), MOST_PULSE_TYPES, 0)) {
            float[][] propagator = model.solver.propagators(selective.get(type), lanes);
            for (int lane = 0; lane < 2 * candidates.length; lane++) {
                reach[lane / 2] = Math.max(
                        reach[lane / 2], square(propagator[tipped][lane]) + square(propagator[tipped + 1][lane]));
            }
        }
        return reach;
    }

    List<TissuePoint> points() {
        return places.stream().map(model.coordinates::toPoint).toList();
    }

    double weight(int probe) {
        return weights.get(probe);
    }
}

package org.spinloom.core.internal.graph;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.motion.Point;

/** What the graph works out once for some boxes under a sequence, whatever its resolution. Thread-safe. */
final class GraphModel {

    /** The shares of the tolerance for diffusion within a segment, and for the body's way through the receive maps. */
    static final double HOLD_SHARE = 0.15;

    private static final double PULSE_SHARE = 0.01;
    private static final int MAP_PROBES = 256;
    private static final double MAP_STEP_METRES = 5e-4;

    final Boxes boxes;
    final Timeline timeline;
    final TransmitGains gains;
    final Coordinates coordinates;
    final Patches patches;
    final PulseSolver solver;
    final double slowestRephasing;
    final double fastestRephasing;
    final double densityUnit;

    /** How far the boxes differ in x, y, z, Δf, and the rate at which a readout decays. */
    final double[] extents;

    /** Whether the boxes move through receive maps that are fixed to the scanner. */
    final boolean movesThroughCoils;

    private final Map<List<Object>, ReadoutModes> modes = new ConcurrentHashMap<>();

    GraphModel(Boxes boxes, double tolerance, PulseSolver.Factory solvers, Monitor monitor) {
        this.boxes = boxes;
        RigidMotion motion = RigidMotion.of(boxes).orElseThrow();
        movesThroughCoils =
                !motion.isStill() && ScannerMaps.varies(boxes.job.maps().receive());
        double allowedMetres =
                movesThroughCoils ? 2 * HOLD_SHARE * tolerance / receiveSlope() : Double.POSITIVE_INFINITY;
        timeline = new TimelineBuilder(boxes, motion, 2 * HOLD_SHARE * tolerance, allowedMetres).build(monitor);
        gains = new TransmitGains(boxes);
        coordinates = new Coordinates(boxes, gains, timeline);
        patches = new Patches(boxes, coordinates);
        solver = solvers.of(boxes, motion, extremes(), gains.perChannel, PULSE_SHARE * tolerance);
        if (boxes.pools() != null) {
            // The tables of pools take long to make, and tiles would all wait for the same one.
            Parallel.run(
                    timeline.types.size(),
                    boxes.job.threads(),
                    monitor.quiet(),
                    () -> type -> solver.cost(timeline.types.get(type)));
        }
        DoubleSummaryStatistics rephasing = boxes.range(boxes::reversibleRate);
        slowestRephasing = rephasing.getMin();
        fastestRephasing = rephasing.getMax();
        densityUnit = boxes.range(boxes::density).getMax();
        extents = Stream.<IntToDoubleFunction>of(
                        box -> boxes.centre(0, box),
                        box -> boxes.centre(1, box),
                        box -> boxes.centre(2, box),
                        boxes::offResonanceHz,
                        boxes::r2)
                .map(boxes::range)
                .mapToDouble(range -> range.getMax() - range.getMin())
                .toArray();
        extents[4] += fastestRephasing - slowestRephasing;
    }

    /** Returns the time from the end of the last pulse to a segment's first sample. Times that are meant to be equal are rounded to be so. */
    double delaySeconds(Timeline.Segment segment) {
        return Math.rint(1e12
                        * Math.max(
                                0,
                                segment.first().seconds
                                        - timeline.pulses.get(segment.pulse()).type().after.seconds))
                / 1e12;
    }

    /** Returns how the pools show in a segment, if the boxes have any. */
    @Nullable
    ReadoutModes modes(Timeline.Segment segment) {
        PoolSystem pools = boxes.pools();
        Trace trace = segment.trace();
        return pools == null
                ? null
                : modes.computeIfAbsent(
                        List.of(delaySeconds(segment), trace.samples, trace.dwellSeconds),
                        _ -> new ReadoutModes(pools, delaySeconds(segment), trace));
    }

    /** Says why a graph cannot serve some boxes, if it cannot. */
    static Optional<String> obstacle(Boxes boxes) {
        Job job = boxes.job;

        if (boxes.hasTensors() || boxes.hasFieldGradients()) {
            return Optional.of(
                    boxes.hasTensors() ? "they have diffusion tensors" : "the field changes across each of them");
        }
        if (!boxes.changing().isEmpty()) {
            return Optional.of("their properties change in time");
        }
        boolean moves = !boxes.movers().isEmpty();
        return Optional.ofNullable(
                RigidMotion.of(boxes).isEmpty()
                        ? "their motion is not that of a rigid body about a fixed point"
                        : moves
                                        && (ScannerMaps.varies(job.maps().transmit())
                                                || ScannerMaps.varies(job.maps().b0()))
                                ? "they move through a B0 or B1 map that is not fixed to the tissue (--fixed-to-tissue)"
                                : job.scanner().gradients().isCurved()
                                        ? job.scanner().gradients().concomitant()
                                                ? "the concomitant field is not linear across a box"
                                                : "gradients that are not linear give each box another shape"
                                        : job.history().size() > 0
                                                        || !job.spins().startAtEquilibrium()
                                                ? "the run starts from a state or records one"
                                                : TimelineBuilder.samplesDuringAPulse(job.sequence())
                                                        ? "samples are taken during a pulse"
                                                        : null);
    }

    /** Returns the error of letting a pulse act at an instant as far as diffusion goes, although its gradient dephases the spins meanwhile. */
    double pulseDiffusionError() {
        return boxes.range(boxes::diffusion).getMax()
                * timeline.types.stream()
                        .mapToDouble(
                                type -> Math.pow(Math.PI * Vectors.length(type.sweep), 2) * type.durationSeconds / 6)
                        .max()
                        .orElse(0);
    }

    /** Returns the share by which the receive maps change in a metre, as a root mean square over some of the boxes. */
    private double receiveSlope() {
        ScannerMaps maps = boxes.job.maps();
        double[] here = new double[2 * maps.coils()];
        double[] there = new double[here.length];
        double power = Double.MIN_NORMAL;
        double change = Double.MIN_NORMAL;
        for (int box : CounterRandom.scattered(boxes.size(), MAP_PROBES, 0)) {
            for (double t : new double[] {boxes.job.startSeconds(0), boxes.job.horizonSeconds()}) {
                Point place = boxes.job
                        .spins()
                        .position(boxes.job.spins().kinematics().posesAt(t), boxes.spin(box));
                maps.sensitivities(place, place, here, 0);
                power += DoubleStream.of(here).map(value -> value * value).sum();
                for (int axis = 0; axis < 3; axis++) {
                    double[] moved = Vectors.of(place);
                    moved[axis] += MAP_STEP_METRES;
                    maps.sensitivities(place, Vectors.toPoint(moved), there, 0);
                    change += IntStream.range(0, here.length)
                            .mapToDouble(i -> (there[i] - here[i]) * (there[i] - here[i]))
                            .sum();
                }
            }
        }
        return Math.max(1, Math.sqrt(change / power) / MAP_STEP_METRES);
    }

    /** Returns lanes at the corners of all that anchors can reach, for which the steps of the pulses are planned. */
    private SpinLanes extremes() {
        List<TissuePoint> corners = new ArrayList<>();
        for (int corner = 0; corner < 16; corner++) {
            double[] values = new double[coordinates.count()];
            for (int i = 0; i < values.length; i++) {
                double margin = Coordinates.isUnbounded(i) ? Nodes.MOST_MARGIN * patches.widest(i) : 0;
                values[i] = (corner >> (i % 4)) % 2 == 0 ? patches.least(i) - margin : patches.most(i) + margin;
            }
            corners.add(coordinates.toPoint(values));
        }
        double[][] offsets = new double[8][3];
        for (int i = 0; i < 24; i++) {
            offsets[i / 3] = Vectors.plus(offsets[i / 3], ((i / 3) >> (i % 3)) % 2 - 0.5, boxes.edges[i % 3]);
        }
        return new SpinLanes(corners, offsets, corners.size() * offsets.length);
    }
}

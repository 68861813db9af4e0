package org.spinloom.core.internal.graph;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.DoubleAdder;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.model.Monitor;

/** Takes tissue points through the graph, tile by tile. The tiles do not depend on the threads, so the echoes do not either. */
final class GraphRun {

    private static final int LEAST_LANES = 64;
    private static final int MOST_LANES = 128;
    private static final int WANTED_TILES = 4;

    final EchoTable table;

    /** Roughly how many instructions it would have taken as a part of a large run. */
    final double workInFullTiles;

    private GraphRun(EchoTable table, double workInFullTiles) {
        this.table = table;
        this.workInFullTiles = workInFullTiles;
    }

    /** Returns the echoes in some segments, or nothing if they take more work than the limit. */
    static Optional<GraphRun> of(
            GraphModel model,
            List<TissuePoint> points,
            Resolution resolution,
            List<Timeline.Segment> segments,
            double limit,
            int threads,
            Monitor monitor) {
        int lanes = Math.clamp((long) points.size() * resolution.nodesInABox() / WANTED_TILES, LEAST_LANES, MOST_LANES);
        return inTiles(
                model,
                points,
                Math.max(1, lanes / resolution.nodesInABox()),
                resolution,
                segments,
                limit,
                threads,
                monitor);
    }

    /** Returns the same with a tile for each point. */
    static Optional<GraphRun> apart(
            GraphModel model,
            List<TissuePoint> points,
            Resolution resolution,
            List<Timeline.Segment> segments,
            double limit,
            Monitor monitor) {
        return inTiles(model, points, 1, resolution, segments, limit, model.boxes.job.threads(), monitor);
    }

    private static Optional<GraphRun> inTiles(
            GraphModel model,
            List<TissuePoint> points,
            int each,
            Resolution resolution,
            List<Timeline.Segment> segments,
            double limit,
            int threads,
            Monitor monitor) {
        BoxIntegral box = resolution.integral(model.boxes.edges);
        double[][] offsets = box.offsets();
        double[] work = new double[Math.ceilDiv(points.size(), each)];
        EchoTable table = new EchoTable(points.size(), segments);
        DoubleAdder spent = new DoubleAdder();
        Parallel.run(work.length, threads, monitor, () -> tile -> {
            List<TissuePoint> own = points.subList(tile * each, Math.min(points.size(), (tile + 1) * each));
            SpinLanes spins = new SpinLanes(own, offsets, StateKernels.padded(own.size() * box.count()));
            Pathways pathways = new Pathways(model, spins, resolution.tracksTime(), resolution.pruneBelow());
            EchoCollector collector = new EchoCollector(model, box, table, own, tile * each, resolution.emitAbove());
            for (int pulse = 0, next = 0; next < segments.size() && spent.sum() <= limit; pulse++) {
                monitor.poll();
                pathways.play(pulse);
                for (; next < segments.size() && segments.get(next).pulse() == pulse; next++) {
                    collector.collect(segments.get(next), pathways.transverse());
                }
                // Whole numbers add up exactly, in any order.
                double now = Math.rint(pathways.work() + collector.work());
                spent.add(now - work[tile]);
                work[tile] = now;
            }
            monitor.advance(1.0 / work.length);
        });
        int lanes = Math.min(each, points.size()) * box.count();
        double used = lanes
                * (1 + (double) Pathways.OVERHEAD_LANES / MOST_LANES)
                / (StateKernels.padded(lanes) + Pathways.OVERHEAD_LANES);
        return spent.sum() > limit
                ? Optional.empty()
                : Optional.of(new GraphRun(table, Math.min(1, used) * spent.sum()));
    }
}

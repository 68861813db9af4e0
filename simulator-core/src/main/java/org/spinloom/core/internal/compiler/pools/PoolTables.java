package org.spinloom.core.internal.compiler.pools;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.compiler.writer.ProgramTables;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.PoolTable;

/** Covers the spins under each pulse with {@link PulseCells cells}, and writes them as {@link PoolTable}s. */
public final class PoolTables {
    private static final int MOST_FLOATS = 1 << 26;
    private static final int MOST_CELLS = 1 << 17;

    /**
     * A table that is wanted.
     *
     * @param range bounds the spins' detunings and amplitudes
     * @param turnsEach the most that the spins of one cell may part by. A wide cell saves anchors, and a narrow one saves each spin work
     * @param originHz the detuning from which the engine counts
     */
    public record Request(PulseCells cells, Box range, Detunings detunings, double turnsEach, double originHz) {
        public Request with(Box other) {
            return new Request(cells, other, detunings, turnsEach, originHz);
        }
    }

    private record Task(PulseCells cells, Box box) {}

    private record Open(Request request, Box box) {}

    private final ProgramTables tables;
    private final Monitor monitor;
    private final IdentityHashMap<PulseCells.Cell, Integer> places = new IdentityHashMap<>();

    private PoolTables(ProgramTables tables, Monitor monitor) {
        this.tables = tables;
        this.monitor = monitor;
    }

    /** Returns the place of each table among the parameters. */
    public static Map<Request, Integer> write(
            List<Request> requests, ProgramTables tables, int threads, Monitor monitor) {
        PoolTables writer = new PoolTables(tables, monitor);
        writer.fitAll(requests, threads);
        Map<Request, Integer> places = new HashMap<>();
        requests.forEach(request -> places.computeIfAbsent(request, writer::table));
        return places;
    }

    private static IllegalArgumentException tooLarge() {
        return new IllegalArgumentException("the pulses need tables of more than " + (MOST_FLOATS >> 18)
                + " MB for these pools; raise the tolerance, or narrow the spins' frequencies or the B1 map");
    }

    /** Fits round by round, so that threads can share the boxes of all pulses. */
    private void fitAll(List<Request> requests, int threads) {
        List<Open> open = requests.stream()
                .distinct()
                .flatMap(request -> firstBoxes(request).stream().map(box -> new Open(request, box)))
                .toList();
        for (long floats = 0; !open.isEmpty(); ) {
            List<Task> tasks = open.stream()
                    .map(each -> new Task(each.request.cells, each.box))
                    .distinct()
                    .toList();
            AtomicLong used = new AtomicLong(floats);
            Parallel.run(tasks.size(), threads, monitor, () -> task -> {
                PulseCells.Fit fit = tasks.get(task).cells.fit(tasks.get(task).box, monitor);
                if (tasks.size() > MOST_CELLS
                        || (fit instanceof PulseCells.Cell cell
                                && used.addAndGet(cell.coefficients().length) > MOST_FLOATS)) {
                    throw tooLarge();
                }
            });
            floats = used.get();
            open = open.stream()
                    .flatMap(each -> parts(each.request, each.box).stream().map(box -> new Open(each.request, box)))
                    .toList();
        }
    }

    /** Returns the halves that have spins, if a box is too wide. */
    private List<Box> parts(Request request, Box box) {
        return request.cells.fit(box, monitor) instanceof PulseCells.TooWide(int axis)
                ? box.halves(axis).stream().filter(request.detunings::occurIn).toList()
                : List.of();
    }

    /** Returns boxes in rising order. None reaches across a jump of the line shape. */
    private static List<Box> firstBoxes(Request request) {
        Box range = request.range;
        double[] few = range.halfWidth(0) == 0 ? new double[] {range.lowHz()} : request.detunings.few();
        if (few.length > 0) {
            return DoubleStream.of(few).mapToObj(hz -> range.between(hz, hz)).toList();
        }
        double width = Math.scalb(
                1.0,
                Math.getExponent(Math.min(
                        request.turnsEach / request.cells.memorySeconds(), Math.max(1, 4 * range.halfWidth(0)))));
        if (2 * range.halfWidth(0) / width > 1e8) {
            throw tooLarge();
        }
        double[] jumps = request.cells.pulse.pools.jumpsHz();
        List<Box> boxes = new ArrayList<>();
        for (double next = Math.floor(range.lowHz() / width) * width; next <= range.highHz(); next += width) {
            double start = next;
            double[] cuts = DoubleStream.concat(
                            DoubleStream.of(start, start + width),
                            DoubleStream.of(jumps).filter(hz -> hz > start && hz < start + width))
                    .sorted()
                    .toArray();
            IntStream.range(1, cuts.length)
                    .mapToObj(i -> range.between(cuts[i - 1], cuts[i]))
                    .filter(box -> box.highHz() >= range.lowHz()
                            && box.lowHz() <= range.highHz()
                            && request.detunings.occurIn(box))
                    .forEach(boxes::add);
        }
        return boxes;
    }

    private int table(Request request) {
        List<double[]> nodes = new ArrayList<>();
        int depth = addTree(request, firstBoxes(request), 0, nodes);
        return tables.parameters(
                DoubleStream.concat(DoubleStream.of(depth), nodes.stream().flatMapToDouble(DoubleStream::of))
                        .toArray());
    }

    /** Adds the nodes of boxes that rise along an axis, and returns how many cuts lead to the deepest cell. */
    private int addTree(Request request, List<Box> boxes, int axis, List<double[]> nodes) {
        if (boxes.size() == 1
                && request.cells.fit(boxes.getFirst(), monitor) instanceof PulseCells.TooWide(int cutAxis)) {
            return addTree(request, parts(request, boxes.getFirst()), cutAxis, nodes);
        }
        double[] node = new double[PoolTable.NODE_FLOATS];
        node[PoolTable.BELOW] = nextPlace(nodes);
        node[PoolTable.ABOVE] = nextPlace(nodes);
        nodes.add(node);
        if (boxes.size() == 1) {
            describe((PulseCells.Cell) request.cells.fit(boxes.getFirst(), monitor), request.originHz, node);
            return 0;
        }
        int half = boxes.size() / 2;
        node[PoolTable.AXIS] = axis;
        node[PoolTable.CUT] = axis == 0
                ? (boxes.get(half - 1).highHz() + boxes.get(half).lowHz()) / 2 - request.originHz
                : boxes.get(half).weakestHz();
        node[PoolTable.BELOW] = nextPlace(nodes);
        int below = addTree(request, boxes.subList(0, half), axis, nodes);
        node[PoolTable.ABOVE] = nextPlace(nodes);
        return 1 + Math.max(below, addTree(request, boxes.subList(half, boxes.size()), axis, nodes));
    }

    private static int nextPlace(List<double[]> nodes) {
        return 1 + nodes.size() * PoolTable.NODE_FLOATS;
    }

    private void describe(PulseCells.Cell cell, double originHz, double[] node) {
        for (int axis = 0; axis < 2; axis++) {
            double halfWidth = cell.box().halfWidth(axis);
            node[PoolTable.CENTRES + axis] = cell.box().centre(axis) - (axis == 0 ? originHz : 0);
            node[PoolTable.SCALES + axis] = halfWidth == 0 ? 0 : 1 / halfWidth;
        }
        node[PoolTable.ORDERS] = cell.frequencyOrders();
        node[PoolTable.ORDERS + 1] = cell.amplitudeOrders();
        int place =
                places.computeIfAbsent(cell, _ -> tables.alignedParameters(PoolTable.ALIGNMENT, cell.coefficients()));
        if (place > 2 * MOST_FLOATS) {
            throw tooLarge();
        }
        node[PoolTable.COEFFICIENTS] = (double) place / PoolTable.ALIGNMENT;
    }
}

package org.spinloom.core.internal.voxels;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.graph.PhaseGraph;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.phantom.VoxelShapes;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.motion.Point;

/**
 * Plans and runs a job whose spins are the centres of filled boxes. Each set of boxes goes by the phase graph if that can serve it
 * within the budget, and otherwise by whichever of the graph and spins comes closer.
 */
public final class VoxelSolver {

    /** A run may take this many instructions, which is about half a minute of two cores, and besides so many times what one spin in each voxel would. */
    private static final double BASE_BUDGET = 1e12;

    private static final double POINT_RUNS = 8;

    /** Over the budget, the tolerance of the graph is raised by this factor at a time. */
    private static final double LOOSER = 4;

    private static final double LOOSEST = 0.3;

    /**
     * What is asked of a voxel run.
     *
     * @param budget how many times the usual work it may take
     * @param mayUseGraph whether the back end is the processor's vector units
     */
    public record Settings(double tolerance, double budget, boolean mayUseGraph) {}

    private final Job job;
    private final Boxes.Tissue tissue;
    private final Settings settings;
    private final List<Boxes> sets = new ArrayList<>();
    private final List<Method> methods = new ArrayList<>();
    private final double budget;

    /** The work that the tolerance needs, as far as that is known. */
    private double wantedWork;

    /** Makes the plan. {@code trialBackend} runs the trials of boxes that go by spins. */
    public VoxelSolver(
            Job points,
            VoxelShapes shapes,
            Boxes.Tissue tissue,
            Settings settings,
            Backend trialBackend,
            Monitor monitor) {
        this.tissue = tissue;
        this.settings = settings;
        VoxelSets sorted = new VoxelSets(points, shapes, monitor);
        job = sorted.job();
        sets.addAll(sorted.boxes(tissue));
        double boxes = sets.stream().mapToDouble(Boxes::size).sum();
        budget = settings.budget
                * (BASE_BUDGET
                        + POINT_RUNS * 5 * boxes * job.coils() * job.sequence().adcSamples());
        Map<List<Point>, List<Boxes>> bySpins = new LinkedHashMap<>();
        for (Boxes set : sets) {
            Optional<String> obstacle = settings.mayUseGraph ? PhaseGraph.obstacle(set) : Optional.of("");
            obstacle.filter(why -> !why.isEmpty())
                    .ifPresent(why -> monitor.note("some voxels are integrated by spins, since " + why));
            if (obstacle.isEmpty()) {
                methods.add(best(set, budget * Math.max(set.size() / boxes, 0.5 / sets.size()), trialBackend, monitor));
            } else {
                bySpins.computeIfAbsent(
                                Stream.of(set.edges).map(Vectors::toPoint).toList(), _ -> new ArrayList<>())
                        .add(set);
            }
        }
        double left = Math.max(
                budget / 2, budget - methods.stream().mapToDouble(Method::work).sum());
        for (List<Boxes> same : bySpins.values()) {
            methods.add(priced(new BySpins(same, settings.tolerance, left / bySpins.size(), trialBackend, monitor)));
        }
    }

    /** The error of spins falls at least as the root of their number. */
    private Method priced(Method method) {
        wantedWork += method.work() * Math.pow(Math.max(1, method.error() / settings.tolerance), 2);
        return method;
    }

    private Method best(Boxes set, double allowed, Backend trialBackend, Monitor monitor) {
        Optional<PhaseGraph> asked = PhaseGraph.plan(set, settings.tolerance, allowed, CompiledPulses::new, monitor);
        Optional<PhaseGraph> graph = asked.filter(plan -> plan.work() <= allowed);
        if (graph.isPresent() && graph.get().error() <= settings.tolerance) {
            return priced(new ByGraph(set, graph.get()));
        }
        Method spins = new BySpins(List.of(set), settings.tolerance, allowed, trialBackend, monitor);
        for (double looser = LOOSER * settings.tolerance;
                graph.isEmpty() && looser <= Math.min(LOOSEST, 2 * spins.error());
                looser *= LOOSER) {
            graph = PhaseGraph.plan(set, looser, allowed, CompiledPulses::new, monitor)
                    .filter(plan -> plan.work() <= allowed);
        }
        Method chosen =
                graph.isPresent() && graph.get().error() < spins.error() ? new ByGraph(set, graph.get()) : spins;
        if (asked.isPresent()
                && chosen.error() > settings.tolerance
                && asked.get().error() <= settings.tolerance) {
            wantedWork += asked.get().work();
            return chosen;
        }
        return priced(chosen);
    }

    /** Returns the job of the boxes' centres, whose densities are those that are simulated. */
    public Job job() {
        return job;
    }

    public boolean hasEdgeOfZero() {
        return sets.stream().flatMap(set -> Stream.of(set.edges)).anyMatch(edge -> Vectors.length(edge) == 0);
    }

    public Runner.Outcome run(Runner runner, Monitor monitor) {
        List<VoxelGroup> groups =
                methods.stream().flatMap(method -> method.groups().stream()).toList();
        List<double[]> inputs = new ArrayList<>();
        inputs.add(new double[] {settings.tolerance, settings.budget});
        groups.forEach(group -> inputs.add(DoubleStream.concat(
                        DoubleStream.of(group.unit().hashCode(), group.spin(0)),
                        Stream.of(group.boxes.edges).flatMapToDouble(DoubleStream::of))
                .toArray()));
        Stream.of(tissue.reversibleRates(), tissue.diffusion())
                .forEach(values -> inputs.add(values == null ? new double[0] : values));
        Stream.of(tissue.walkShapes(), tissue.fieldGradients())
                .filter(Objects::nonNull)
                .flatMap(Stream::of)
                .forEach(inputs::add);
        boolean random = tissue.reversibleRates() != null || tissue.diffusion() != null;
        inputs.add(
                random && groups.stream().anyMatch(NodeGroup.class::isInstance)
                        ? new double[] {(int) tissue.seed(), (int) (tissue.seed() >> 32)}
                        : new double[0]);
        return runner.run(job, List.copyOf(groups), inputs, monitor);
    }

    /** Returns the estimated error of a signal, in the measure of the tolerance, and says how it came about. */
    public double report(double[][] signal, Monitor monitor) {
        double energy = methods.stream().mapToDouble(Method::energy).sum();
        double wrong = methods.stream()
                .mapToDouble(method -> method.energy() * method.error() * method.error())
                .sum();
        double seen = Stream.of(signal)
                .flatMapToDouble(DoubleStream::of)
                .map(value -> value * value)
                .sum();
        double floor = job.signalFloor()
                * job.signalFloor()
                * job.coils()
                * job.sequence().adcSamples();
        // Where the boxes' signals cancel, their errors need not. A signal of half the expected size is only chance.
        double error =
                wrong == 0 ? 0 : Math.sqrt(wrong / (floor == 0 ? energy : Math.min(energy, Math.max(2 * seen, floor))));
        monitor.note("voxels: " + methods.stream().map(Method::toString).collect(Collectors.joining("; ")));
        if (error > settings.tolerance) {
            double price = wantedWork / budget * settings.budget;
            monitor.warn(
                    String.format(
                                    Locale.ROOT,
                                    "the estimated error of the voxels is %.1e, above their tolerance of %.1e",
                                    error,
                                    settings.tolerance)
                            + (price > settings.budget
                                    ? ", since that would cost more than the budget of work; it would need up to "
                                            + Decimals.rounded(1.3 * price, 2)
                                            + " times the usual budget (--voxel-budget)"
                                    : ", since the signals of the voxels cancel, or a model has an error of its own; a lower --voxel-tolerance may mend that"));
        }
        return error;
    }
}

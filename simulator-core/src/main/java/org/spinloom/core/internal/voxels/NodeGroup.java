package org.spinloom.core.internal.voxels;

import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.SignalFrame;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.History;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.phantom.ReversibleDecay;
import org.spinloom.core.internal.reference.ReferenceBackend;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.motion.internal.Kinematics;

/**
 * Boxes that are integrated by point spins at their nodes, on any back end. The spins are made a tile at a time, so memory does
 * not grow with their number.
 */
final class NodeGroup extends VoxelGroup {

    private static final int TILE_SPINS = 1 << 18;
    private static final int PURPOSE = 1000;

    private final NodeCounts nodes;
    private final double costOfASpin;

    /** The motions, with the boxes' corners counted in a heart beat's radius. */
    private final Kinematics kinematics;

    NodeGroup(Boxes boxes, NodeCounts nodes, double costOfASpin) {
        super(boxes);
        this.nodes = nodes;
        this.costOfASpin = costOfASpin;
        kinematics = boxes.job.spins().kinematics().ofBoxes(boxes.edges);
    }

    @Override
    String unit() {
        return "boxes";
    }

    @Override
    String settings() {
        return nodes + " " + TILE_SPINS;
    }

    @Override
    public int size() {
        return boxes.size();
    }

    @Override
    public SignalFrame frame() {
        Job job = boxes.job;
        return new SignalFrame(
                ReferenceBackend.sumForm(job), 1, new float[job.sequence().adcSamples()]);
    }

    @Override
    public double cost() {
        return costOfASpin * nodes.product();
    }

    @Override
    public int grain(Backend backend) {
        int recorded = 1 + boxes.job.history().size() / 8;
        return (int) Math.max(1, TILE_SPINS / (recorded * nodes.product()));
    }

    @Override
    public List<Provenance> execute(Backend backend, Batch batch, SignalSum sum, Monitor monitor) {
        return execute(backend, batch, sum, monitor, Runner.on(backend)::run);
    }

    /** As {@link #execute}, for a comparison of numbers of nodes. An audit would take longer than such a trial. */
    void tryOut(Backend backend, Batch batch, SignalSum sum, Monitor monitor) {
        Runner runner = Runner.on(backend);
        execute(backend, batch, sum, monitor, backend instanceof Engine ? runner::runRoughly : runner::run);
    }

    private List<Provenance> execute(
            Backend backend,
            Batch batch,
            SignalSum sum,
            Monitor monitor,
            BiFunction<Job, Monitor, Runner.Outcome> solver) {
        List<Provenance> provenance = List.of(backend.provenance());
        long each = (long) nodes.product();
        int grain = grain(backend);
        for (int first = batch.from(); first < batch.to(); first += grain) {
            long start = first * each;
            long end = Math.min(batch.to(), (long) first + grain) * each;
            for (long from = start, step = TILE_SPINS / (1 + boxes.job.history().size() / 8);
                    from < end;
                    from += step) {
                int count = (int) Math.min(step, end - from);
                Job tile = tile(from, count, batch.threads());
                Runner.Outcome outcome = solver.apply(tile, monitor.part(batch.sharePerSpin() * count / (double) each));
                provenance = outcome.provenance().size() > provenance.size() ? outcome.provenance() : provenance;
                double[][] signal = outcome.magnetisation();
                for (int coil = 0; coil < signal.length; coil++) {
                    for (int i = 0; i < signal[coil].length; i++) {
                        sum.add(coil * signal[coil].length + i, signal[coil][i]);
                    }
                }
                addStates(tile.history(), from, count);
            }
        }
        return provenance;
    }

    /** Returns the job of {@code count} spins. They are numbered through all boxes, from {@code first} on. */
    private Job tile(long first, int count, int threads) {
        Job job = boxes.job;
        long each = (long) nodes.product();
        int[] owners = new int[count];
        double[][] rest = new double[3][count];
        double[] shares = new double[count];
        double[] detuning = new double[count];
        double[] diffusion = new double[count];
        long seed = boxes.seed() + ((long) CounterRandom.key(first, PURPOSE, boxes.spin(0)) << 32);
        for (int spin = 0; spin < count; spin++) {
            int box = (int) ((first + spin) / each);
            long node = (first + spin) % each / nodes.copies();
            owners[spin] = boxes.spin(box);
            shares[spin] = 1.0 / nodes.copies();
            for (int axis = 0; axis < 3; axis++) {
                rest[axis][spin] = boxes.centre(axis, box);
            }
            for (int edge = 0; edge < 3; node /= nodes.perAxis().get(edge++)) {
                int index = (int) (node % nodes.perAxis().get(edge));
                shares[spin] *= nodes.weight(edge, index);
                double place = nodes.place(edge, index);
                for (int axis = 0; axis < 3; axis++) {
                    rest[axis][spin] += place * boxes.edges[edge][axis];
                }
            }
            detuning[spin] = boxes.reversibleRate(box) == 0
                    ? 0
                    : ReversibleDecay.radiansPerSecond(boxes.reversibleRate(box), spin, seed);
            for (int axis = 0; axis < 3 && boxes.hasFieldGradients(); axis++) {
                detuning[spin] +=
                        2 * Math.PI * boxes.fieldGradient(axis, box) * (rest[axis][spin] - boxes.centre(axis, box));
            }
            diffusion[spin] = boxes.diffusion(box);
        }
        Job tile = job.withThreads(threads)
                .withSpins(job.spins()
                        .subdivided(kinematics, owners, rest, shares)
                        .drawn(spin -> detuning[spin], spin -> ReversibleDecay.radiansPerSecond(1, spin, seed)))
                .withHistory(job.history().forOther(count));
        return DoubleStream.of(diffusion).anyMatch(value -> value > 0)
                ? tile.withDiffusion(diffusion, boxes.walkShapes(owners), seed, null)
                : tile;
    }

    /** A box's state is the sum of its spins'. */
    private void addStates(History recorded, long first, int count) {
        long each = (long) nodes.product();
        for (int instant = 0; instant < recorded.size(); instant++) {
            for (int row = 0; row < recorded.values(instant).length; row++) {
                double[] ofBoxes = boxes.job.history().values(instant)[row];
                for (int spin = 0; spin < count; spin++) {
                    int owner = boxes.spin((int) ((first + spin) / each));
                    ofBoxes[owner] =
                            ((first + spin) % each == 0 ? 0 : ofBoxes[owner]) + recorded.values(instant)[row][spin];
                }
            }
        }
    }
}

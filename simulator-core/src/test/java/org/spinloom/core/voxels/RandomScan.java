package org.spinloom.core.voxels;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pools;
import org.spinloom.core.Scenes;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.TissueModel;
import org.spinloom.core.Voxel;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Pulse;
import org.spinloom.sequences.design.Slice;

/** A seeded sequence, tissue, motion and scanner, with gradients weak enough for {@link FilledBoxes} to give the answer. */
final class RandomScan {
    private static final Hardware HARDWARE = Hardware.standard();
    private static final double[] METRES = {0.003, 0.002, 0.005};

    private final SplittableRandom random;

    /** For each axis, at least how many cycles any pathway has across a box. */
    private final double[] wound = new double[3];

    private final List<Block> blocks = new ArrayList<>();
    private final Sequence sequence;
    private Phantom centres;
    private final Motion[] motions;
    private MrScanner scanner;

    /** The boxes lie on a grid of so many along x, y and z. */
    RandomScan(int seed, int... grid) {
        random = new SplittableRandom(seed);
        boolean few = grid[0] * grid[1] * grid[2] < 100;
        sequence = train(few ? 6 + random.nextInt(14) : 16, few ? 1 : 0.12, seed % 3, few && random.nextInt(3) == 0);
        centres = tissue(grid);
        motions = seed % 4 == 1 ? motions() : new Motion[0];
        scanner = seed % 4 == 2 ? withMaps(grid) : MrScanner.standard();
    }

    /** Gives a third of the boxes one set of pools, and a third another. */
    RandomScan withPools(int seed) {
        Scenes scenes = new Scenes(seed);
        List<Optional<Pools>> kinds =
                List.of(Optional.of(scenes.pools()), Optional.of(scenes.pools()), Optional.empty());
        centres = centres.withPools(box -> kinds.get(box % 3));
        return this;
    }

    RandomScan withGradientFaults(int seed) {
        scanner = new Scenes(seed).withGradientFaults(scanner);
        return this;
    }

    private double between(double least, double most) {
        return random.nextDouble(least, most);
    }

    /** Kind 0 is a train of gradient echoes, 1 one of spin echoes, and 2 one in which each pulse and spoiler is drawn anew. */
    private Sequence train(int pulses, double strength, int kind, boolean jitters) {
        if (random.nextBoolean()) {
            blocks.add((random.nextBoolean()
                            ? Pulse.hyperbolicSecant(700, 6e-3, 1500)
                            : Pulse.gaussian(1.9, 4e-3, 1.5).withOffsets(Offsets.of(-217, 0.3)))
                    .alone(HARDWARE));
            lobes(spoiler(2 * strength));
        }
        double flip = kind == 1 ? between(1.5, 3.1) : between(0.1, 1.2);
        double thickness = random.nextInt(3) == 0 ? 0 : between(0.004, 0.012) / strength;
        double phaseStep = List.of(0.0, Math.PI, Math.toRadians(117)).get(random.nextInt(3));
        double[] spoiler = spoiler(random.nextInt(4) == 0 ? 0 : strength);
        double pause = between(1e-3, 8e-3);
        for (int i = 0; i < pulses; i++) {
            double[] own = kind == 2 && i % 3 == 0 ? spoiler(strength) : spoiler;
            double phase = kind == 1 ? Math.min(i, 1) * Math.PI / 2 : phaseStep * i * (i + 1) / 2;
            pulse(kind == 2 ? between(0.1, 2.5) : kind == 1 && i == 0 ? Math.PI / 2 : flip, thickness, phase);
            double share = kind == 1 ? 0.5 : 1;
            if (kind != 1 || i > 0) {
                lobes(kind == 1 ? DoubleStream.of(own).map(cycles -> cycles / 2).toArray() : new double[3]);
                readout((double) i / pulses - 0.5, phase);
            }
            lobes(DoubleStream.of(own).map(cycles -> cycles * share).toArray());
            blocks.add(Block.delay(pause + (jitters ? between(0, 5e-4) : 0)));
        }
        return Sequence.of(blocks);
    }

    private double[] spoiler(double strength) {
        return new double[] {
            random.nextBoolean() ? 0 : strength * between(-0.7, 0.7),
            random.nextInt(4) > 0 ? 0 : strength * between(-0.3, 0.3),
            strength * between(0.3, 1.5)
        };
    }

    private void pulse(double flip, double thickness, double phase) {
        if (thickness == 0) {
            blocks.add(Pulse.block(flip, 5e-4).withOffsets(Offsets.of(0, phase)).alone(HARDWARE));
        } else {
            Slice slice = Pulse.sinc(flip, 2e-3, 2)
                    .slice(thickness, HARDWARE)
                    .shifted(0.001)
                    .plusPhase(phase);
            blocks.addAll(List.of(slice.rephasingBlock(), slice.block(), slice.rephasingBlock()));
            wound[2] += METRES[2] / thickness;
        }
    }

    private void lobes(double... cycles) {
        Block.Builder block = Block.builder().durationSeconds(1e-3);
        for (Axis axis : Axis.values()) {
            block.gradient(axis, Trapezoid.of(cycles[axis.index()] / METRES[axis.index()] / 9e-4, 1e-4, 8e-4));
            wound[axis.index()] += Math.abs(cycles[axis.index()]);
        }
        blocks.add(block.build());
    }

    /** Adds a line of k-space and its rewinders, which wind nothing in all. */
    private void readout(double line, double phase) {
        double[] before = wound.clone();
        lobes(-0.3, 0.3 * line, 0);
        blocks.add(Block.builder()
                .gradient(Axis.X, Trapezoid.of(0.6 / METRES[0] / 1.7e-3, 1e-4, 1.6e-3))
                .adc(Adc.of(16, 1e-4).withDelaySeconds(1e-4).withOffsets(Offsets.of(0, phase)))
                .build());
        lobes(-0.3, -0.3 * line, 0);
        System.arraycopy(before, 0, wound, 0, 3);
    }

    private Phantom tissue(int[] grid) {
        int count = grid[0] * grid[1] * grid[2];
        int[] strides = {1, grid[0], grid[0] * grid[1]};
        double hz = List.of(0.0, 15.0, 120.0).get(random.nextInt(3));
        Phantom.Builder builder = Phantom.builder(count)
                .set(SpinProperty.DENSITY, _ -> between(0.5, 1))
                .set(SpinProperty.T1_SECONDS, _ -> between(0.3, 2))
                .set(SpinProperty.T2_SECONDS, _ -> between(0.04, 0.25))
                .set(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, _ -> 2 * Math.PI * hz * between(-1, 1));
        for (Axis axis : Axis.values()) {
            int i = axis.index();
            builder.set(
                    SpinProperty.position(axis), box -> METRES[i] * (box / strides[i] % grid[i] - (grid[i] - 1) / 2.0));
        }
        return builder.build();
    }

    private Motion[] motions() {
        TimeCurve curve = TimeCurve.range(between(0, 0.02), between(0.05, 0.3));
        Motion shift = Motion.translate(between(-1e-3, 1e-3), between(-1e-3, 1e-3), between(-1e-3, 1e-3))
                .during(curve);
        Action turn = new Action.Rotate(
                between(-0.04, 0.04), between(-0.04, 0.04), between(-0.04, 0.04), new Point(0, 0.002, 0));
        return random.nextBoolean() ? new Motion[] {shift} : new Motion[] {shift, turn.during(curve)};
    }

    /** A box has the values of its centre, so these maps are constant in each. */
    private MrScanner withMaps(int[] grid) {
        double left = -grid[0] * METRES[0] / 2;
        DoubleUnaryOperator across = x -> Math.floor((x - left) / METRES[0]) / grid[0];
        return MrScanner.standard()
                .withB0Map(p -> 20 * across.applyAsDouble(p.x()))
                .withTransmitCoils(CoilMaps.of(p ->
                        new CoilMaps.Value(0.8 + 0.3 * across.applyAsDouble(p.x()), 0.2 * across.applyAsDouble(p.x()))))
                .withReceiveCoils(CoilMaps.of(
                        p -> new CoilMaps.Value(1, across.applyAsDouble(p.x())),
                        p -> new CoilMaps.Value(across.applyAsDouble(p.x()), -0.5)));
    }

    Simulation voxels() {
        return Simulation.of(
                        sequence,
                        centres.withVoxel(Voxel.of(METRES[0], METRES[1], METRES[2]))
                                .with(motions))
                .withScanner(scanner)
                .withModel(TissueModel.VOXELS);
    }

    Signal answer() {
        double turned = motions.length > 1 ? 0.04 * DoubleStream.of(wound).sum() : 0;
        int[] nodes = DoubleStream.of(wound)
                .mapToInt(cycles -> (int) (4 + 1.8 * (cycles + turned)))
                .toArray();
        return Simulation.of(sequence, FilledBoxes.of(centres, METRES, nodes).with(motions))
                .withScanner(scanner)
                .on("cpu")
                .withTolerance(1e-5)
                .run()
                .signal();
    }
}

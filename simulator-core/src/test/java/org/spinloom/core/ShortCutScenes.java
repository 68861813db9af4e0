package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.SignalError;
import org.spinloom.core.internal.reference.ReferenceBackend;
import org.spinloom.core.internal.run.Backends;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Gradient;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Shape;
import org.spinloom.sequences.ShapedGradient;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** Random scans of the kinds that the compiler has short cuts for: slice pulses, varying flips, straight and recurring readouts. */
public final class ShortCutScenes {
    private final Random random;
    private final Scenes scenes;

    public ShortCutScenes(long seed) {
        random = new Random(new Random(seed).nextLong());
        scenes = new Scenes(random.nextLong());
    }

    private double around(double size) {
        return random.nextDouble(-size, size);
    }

    private Block pulse(RfPulse shape, double scale, double[] gradient, int slice) {
        Block.Builder block = Block.builder()
                .rf(RfPulse.of(scale * shape.amplitudeHz(), shape.shape())
                        .withDelaySeconds(5e-5)
                        .withOffsets(Offsets.of(700.0 * slice, around(4))));
        for (int axis = 0; axis < 3; axis++) {
            block.gradient(List.of(Axis.values()).get(axis), Trapezoid.of(gradient[axis], 5e-5, 1.1e-3));
        }
        return block.build();
    }

    private Block readout(boolean curved, int samples, int arm) {
        double[] wave = IntStream.range(0, 40)
                .mapToDouble(i -> Math.sin(0.3 * i + arm) * i / 40)
                .toArray();
        Gradient along = curved
                ? new ShapedGradient(3e5, Shape.of(wave), new ShapedGradient.Centred(1e-5, 0, 0), 0)
                : Trapezoid.of(arm == 0 ? 2e5 : -2e5, 1e-4, 4e-4);
        return Block.builder()
                .gradient(Axis.X, along)
                .gradient(Axis.Y, Trapezoid.of(2e4 * arm, 1e-4, 4e-4))
                .adc(Adc.of(samples, Math.rint(5800.0 / samples) * 1e-7))
                .build();
    }

    public Sequence sequence() {
        RfPulse sinc = Scenes.sinc(random.nextDouble(0.1, 3), random.nextInt(50, 250), 4e-6);
        RfPulse shape = random.nextInt(3) > 0
                ? sinc
                : RfPulse.of(
                        around(900),
                        RfShape.onRaster(
                                Shape.of(random.doubles(20).toArray()),
                                Shape.of(random.doubles(20, -0.3, 0.3).toArray()),
                                2e-5));
        double tilt = random.nextBoolean() ? 0 : 3e4;
        double[] gradient = {tilt * around(1), tilt * around(1), around(6e5)};
        boolean varies = random.nextBoolean();
        boolean curved = random.nextInt(3) == 0;
        int slices = random.nextInt(1, 3);
        int samples = random.nextInt(4) == 0 ? random.nextInt(200, 600) : random.nextInt(20, 130);
        List<Block> blocks = new ArrayList<>();
        for (int repeat = random.nextInt(3, 13); repeat > 0; repeat--) {
            blocks.add(pulse(shape, varies ? around(1) : 1, gradient, repeat % slices));
            blocks.add(Block.builder()
                    .gradient(Axis.Z, Trapezoid.of(-gradient[2], 5e-5, 5e-4))
                    .gradient(Axis.Y, Trapezoid.of(around(1e5), 5e-5, 2e-4))
                    .build());
            blocks.add(readout(curved, samples, repeat % 2));
        }
        return Sequence.of(blocks);
    }

    /** Returns a scan of spins that are still, or have one or two motions of any kind, perhaps with coils, maps or diffusion. */
    public Simulation simulation(int spins) {
        Sequence sequence = sequence();
        Phantom phantom = scenes.phantom(spins).with(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, _ -> 1e-8);
        for (int motions = random.nextInt(3); motions > 0; motions--) {
            phantom = phantom.with(
                    scenes.action(random.nextInt(5), spins).during(scenes.curve(sequence.durationSeconds())));
        }
        MrScanner scanner = MrScanner.standard();
        scanner = random.nextInt(3) > 0 ? scanner : scanner.withReceiveCoils(CoilMaps.loops(3, 0.4, 0.2));
        scanner = random.nextInt(6) > 0
                ? scanner
                : scanner.withTransmitCoils(CoilMaps.loops(2, 0.4, 0.2), FixedTo.TISSUE);
        scanner = random.nextInt(8) > 0 ? scanner : scanner.withB0Map(p -> 300 * p.x());
        Simulation simulation = Simulation.of(sequence, phantom).withScanner(scanner);
        return random.nextInt(6) > 0 ? simulation : simulation.withDiffusion();
    }

    /** Returns the signal with every short cut that is possible, and with no audit that could mend it. */
    public static double[][] withAllShortCuts(Simulation simulation, String backend) {
        Job job = simulation.job();
        return Runner.on(Backends.parse(backend, false, null), job, Jobs.silent())
                .compilingWith(CompilerSettings.CURRENT.with(CompilerSettings.ShortCuts.WHERE_POSSIBLE))
                .runRoughly(job, Jobs.silent())
                .magnetisation();
    }

    /** Returns the error of that signal against {@code reference}. */
    public static double errorOfAllShortCuts(Simulation simulation, String backend) {
        Job job = simulation.job();
        double[][] exact = Runner.on(new ReferenceBackend())
                .run(job.withTolerance(job.tolerance() / 20), Jobs.silent())
                .magnetisation();
        return SignalError.relative(withAllShortCuts(simulation, backend), exact, job.signalFloor());
    }

    /** Returns how a signal changes if its patches are run in two batches that meet inside one, as after a change of the compiler. */
    public static double errorOfAnOddCut(String backend) {
        Job job = Simulation.of(Protocol.epi().build(), Phantoms.brain2d(3e-3)).job();
        CompiledCohort compiled = Compiler.compile(
                job, Compiler.cohorts(job, CompilerSettings.CURRENT).getFirst(), Jobs.silent());
        assertThat(compiled.program().patchSpins()).isPositive();
        Engine engine =
                (Engine) Backends.selectOnExecutor(Backends.parse(backend, false, null), List.of(), Jobs.silent());
        double[][][] signals = new double[2][1][2 * job.sequence().adcSamples()];
        for (int i = 0; i < 2; i++) {
            int cut = i == 0 ? compiled.program().patchSpins() : 333;
            SignalSum sum = compiled.frame().form.empty();
            engine.execute(compiled.input(), new Batch(0, cut, 2, 0), sum, Jobs.silent());
            engine.execute(compiled.input(), new Batch(cut, compiled.cohort().size(), 2, 0), sum, Jobs.silent());
            compiled.frame().addTo(signals[i], sum);
        }
        return SignalError.relative(signals[1], signals[0], 0);
    }

    /** Returns a gradient echo of a head whose rates and density change. */
    public static Simulation changingHead() {
        Phantom head = Phantoms.brain2d(0.012);
        for (ChangingProperty property : List.of(
                ChangingProperty.R1_PER_SECOND, ChangingProperty.R2_PER_SECOND, ChangingProperty.RELATIVE_DENSITY)) {
            head = head.withChange(
                    property,
                    TimeCurve.range(0.02, 0.1),
                    spin -> (property == ChangingProperty.RELATIVE_DENSITY ? 1e-3 : 1) * (1 + spin % 3));
        }
        return Simulation.of(Protocol.gre().with(Setting.MATRIX, 16).build(), head);
    }
}

package org.spinloom.gpu.internal.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.DiffusionTensor;
import org.spinloom.core.FieldMap;
import org.spinloom.core.FixedTo;
import org.spinloom.core.GradientNonlinearity;
import org.spinloom.core.LineShape;
import org.spinloom.core.Magnetisation;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pool;
import org.spinloom.core.Pools;
import org.spinloom.core.Simulation;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.GradientModel;
import org.spinloom.core.internal.model.History;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

/** Short simulations, one for each action, that between them run every line of the production kernel. */
public enum Scene {
    STILL,
    TRANSLATE,
    ROTATE,
    HEARTBEAT,
    PATH,
    FLOWPATH,
    /** Still spins that start from a state, and whose history is recorded. */
    STATES,
    /** Still spins that diffuse, with two receive coils and two transmit channels. */
    COILS,
    /** The same on paths, through a B0 map as well. */
    MOVING_COILS,
    /** Spins that turn, in the concomitant field of a weak magnet. */
    CONCOMITANT,
    /** Still spins under varying flips, with two receive coils and a history. It and the next take the compiler's short cuts. */
    TRAIN,
    /** Flow through two receive coils. */
    FLOW_IN_COILS,
    /** Still spins that diffuse by tensors, under delays, eddy currents and gradients that are not linear. */
    TENSORS,
    /** Still spins whose relaxation, density and off-resonance change in time. */
    CHANGING,
    /** Still spins with three pools, one of them semi-solid, and a history. */
    POOLS,
    /** The same pools flowing through two receive coils. */
    FLOWING_POOLS;

    private static final Pools EXCHANGING = Pools.water(0.3, 0.02)
            .with(Pool.of("solute", 0.3, 0.2, 0.005).withShiftHz(400).withExchangeRate(900))
            .with(Pool.of("bound", 0.2, 0.5, 1e-5).withExchangeRate(600).semiSolid(LineShape.GAUSSIAN));

    private static final GradientModel FAULTY = new GradientModel(
            GradientResponse.ideal()
                    .withDelaysSeconds(2e-6, -1e-6, 3e-6)
                    .withEddyCurrent(Axis.X, Axis.Y, 0.02, 3e-4)
                    .withB0EddyCurrent(Axis.Z, 1e-3, 1e-3),
            GradientNonlinearity.ofRadius(0.1).with(Axis.X, 3, 1, -0.07, 0),
            false);

    /** The shape of a walk's steps, whose squares add up to 3. */
    private static final double[] LOWER = {1.2, 0.6, 0.8, -0.4, 0.2, 0.6};

    private static final double WEAK_TESLA = 0.02;

    private static final CoilMaps MAPS =
            CoilMaps.of(p -> new CoilMaps.Value(0.6 + p.x(), p.y()), p -> new CoilMaps.Value(0.3 + p.z(), 0.2 - p.x()));
    private static final FieldMap B0 = p -> 3000 * p.x() - 2e4 * p.y() * p.y();

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private boolean hasMaps() {
        return this == COILS || this == MOVING_COILS;
    }

    /** Returns how the scene is compiled, so that its kernel is the same for any number of spins. */
    public CompilerSettings settings() {
        return CompilerSettings.CURRENT.with(
                takesShortCuts() ? CompilerSettings.ShortCuts.WHERE_POSSIBLE : CompilerSettings.ShortCuts.NONE);
    }

    private boolean takesShortCuts() {
        return this == TRAIN || this == FLOW_IN_COILS;
    }

    private boolean onlyReceives() {
        return takesShortCuts() || this == FLOWING_POOLS;
    }

    private Sequence ownSequence() {
        return this == TRAIN ? sequence(repeat -> 0.7 - 0.1 * repeat) : sequence();
    }

    /** Returns the scene as a user would run it. */
    public Simulation simulation(int spins) {
        Simulation simulation = Simulation.of(ownSequence(), phantom(spins));
        if (onlyReceives()) {
            return simulation.withScanner(MrScanner.standard().withReceiveCoils(MAPS));
        }
        if (this == TENSORS) {
            return simulation
                    .withDiffusion()
                    .withScanner(MrScanner.standard()
                            .withGradientResponse(FAULTY.response())
                            .withNonlinearity(Objects.requireNonNull(FAULTY.nonlinearity())));
        }
        double[] tipped = new Random(1).doubles(spins, -0.3, 0.3).toArray();
        if (this == CONCOMITANT) {
            return simulation.withScanner(MrScanner.ofTesla(WEAK_TESLA).withConcomitantFields());
        }
        return this == STATES
                ? simulation.startingFrom(Magnetisation.of(tipped, tipped, tipped))
                : hasMaps()
                        ? simulation
                                .withDiffusion()
                                .withScanner(MrScanner.standard()
                                        .withReceiveCoils(MAPS)
                                        .withTransmitCoils(MAPS)
                                        .withB0Map(B0))
                        : simulation;
    }

    /** Returns four repeats of a slice pulse and a readout on ramps and a plateau, then a pulse that is sampled. */
    public static Sequence sequence() {
        return sequence(_ -> 0.7);
    }

    private static Sequence sequence(IntToDoubleFunction flipRadians) {
        List<Block> blocks = new ArrayList<>();
        for (int repeat = 0; repeat < 4; repeat++) {
            RfPulse pulse = RfPulse.block(flipRadians.applyAsDouble(repeat), 1e-4)
                    .withDelaySeconds(2e-5)
                    .withOffsets(Offsets.of(300, 2.0 * repeat));
            blocks.add(Block.builder()
                    .rf(pulse)
                    .gradient(Axis.Z, Trapezoid.of(2e5, 2e-5, 1e-4))
                    .build());
            blocks.add(Block.builder()
                    .gradient(Axis.X, Trapezoid.of(repeat % 2 == 0 ? 4e4 : -4e4, 5e-5, 2e-4))
                    .gradient(Axis.Y, Trapezoid.of(1e4, 5e-5, 2e-4))
                    .adc(Adc.of(29, 1e-5))
                    .build());
        }
        blocks.add(Block.builder()
                .rf(RfPulse.block(1.2, 1e-4))
                .gradient(Axis.Z, Trapezoid.of(1e5, 5e-5, 0))
                .adc(Adc.of(3, 4e-5))
                .build());
        return Sequence.of(blocks);
    }

    public Job job(int spins) {
        if (this == TENSORS) {
            return Production.job(sequence(), phantom(spins), new ScannerModel(64e6, ScannerMaps.UNIFORM, FAULTY), 5e-5)
                    .withDiffusion(
                            phantom(spins).values(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND),
                            DoubleStream.of(LOWER)
                                    .mapToObj(entry -> DoubleStream.generate(() -> entry)
                                            .limit(spins)
                                            .toArray())
                                    .toArray(double[][]::new),
                            spins,
                            null);
        }
        if (hasMaps()) {
            ScannerMaps.Placed<CoilMaps> coils = new ScannerMaps.Placed<>(MAPS, FixedTo.SCANNER);
            ScannerMaps maps = new ScannerMaps(coils, coils, new ScannerMaps.Placed<>(B0, FixedTo.SCANNER));
            return Production.job(sequence(), phantom(spins), new ScannerModel(64e6, maps, GradientModel.IDEAL), 5e-5)
                    .withDiffusion(phantom(spins).values(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND), spins, null);
        }
        ScannerModel scanner = this == CONCOMITANT
                ? new ScannerModel(
                        MrScanner.ofTesla(WEAK_TESLA).larmorHz(),
                        ScannerMaps.UNIFORM,
                        GradientModel.IDEAL.withConcomitantField())
                : onlyReceives()
                        ? new ScannerModel(
                                64e6,
                                new ScannerMaps(new ScannerMaps.Placed<>(MAPS, FixedTo.SCANNER), null, null),
                                GradientModel.IDEAL)
                        : ScannerModel.ideal(64e6);
        Job plain = Production.job(
                ownSequence(),
                phantom(spins),
                scanner,
                this == FLOW_IN_COILS || this == FLOWING_POOLS || this == CHANGING ? 5e-5 : 1e-5);
        List<History.Instant> instants = List.of(new History.Instant(1, 1.2e-4), new History.Instant(8, 1.2e-4));
        if (this == POOLS) {
            return plain.withHistory(
                    new History(instants, spins, EXCHANGING.list().size()));
        }
        if (this != STATES && this != TRAIN) {
            return plain;
        }
        Random random = new Random(spins);
        double[][] state = new double[3][];
        Arrays.setAll(state, _ -> random.doubles(spins, -0.3, 0.3).toArray());
        History history = new History(instants, spins);
        return plain.withSpins(plain.spins().startingFrom(state, 0)).withHistory(history);
    }

    public Phantom phantom(int spins) {
        Random random = new Random(spins);
        Phantom still = Phantom.builder(spins)
                .set(SpinProperty.X_METRES, random.doubles(spins, -0.05, 0.05).toArray())
                .set(SpinProperty.Y_METRES, random.doubles(spins, -0.05, 0.05).toArray())
                .set(SpinProperty.Z_METRES, random.doubles(spins, -0.005, 0.005).toArray())
                .set(SpinProperty.DENSITY, random.doubles(spins, 0.5, 1).toArray())
                .set(SpinProperty.T1_SECONDS, random.doubles(spins, 0.05, 1).toArray())
                .set(SpinProperty.T2_SECONDS, random.doubles(spins, 0.005, 0.05).toArray())
                .set(
                        SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                        random.doubles(spins, -900, 900).toArray())
                // As fast as a gas, so that the walk shows in so short a sequence.
                .set(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, 1e-4)
                .build();
        double[][][] nodes = new double[3][4][];
        boolean[][] flags = new boolean[4][spins];
        for (int node = 0; node < 4; node++) {
            for (double[][] axis : nodes) {
                axis[node] = random.doubles(spins, -0.01, 0.01).toArray();
            }
            for (int spin = 0; spin < spins; spin++) {
                flags[node][spin] = node == 2 && spin % 3 == 0;
            }
        }
        // The curve starts late and ends early, so both ends of the clamp matter.
        TimeCurve curve = TimeCurve.range(2.6e-4, 1.1e-3);
        return switch (this) {
            case STILL, STATES, COILS, TRAIN -> still;
            case TENSORS ->
                still.withDiffusionTensors(_ -> Optional.of(DiffusionTensor.ofFibres(new Point(1, 2, -1), 2e-4, 3e-5)));
            case CHANGING -> changing(still, curve);
            case POOLS -> still.withPools(EXCHANGING);
            case FLOWING_POOLS ->
                still.withPools(EXCHANGING)
                        .with(Motion.flowPath(nodes[0], nodes[1], nodes[2], flags)
                                .during(curve));
            case TRANSLATE -> still.with(Motion.translate(0.01, -0.02, 0.002).during(curve));
            case ROTATE, CONCOMITANT ->
                still.with(Motion.rotate(0.02, -0.03, 0.1).during(curve));
            case HEARTBEAT -> still.with(Motion.heartBeat(-0.15, 0.05, 0.1).during(curve));
            case PATH, MOVING_COILS ->
                still.with(Motion.path(nodes[0], nodes[1], nodes[2]).during(curve));
            case FLOWPATH, FLOW_IN_COILS ->
                still.with(Motion.flowPath(nodes[0], nodes[1], nodes[2], flags).during(curve));
        };
    }

    /** T2 follows three curves, since the kernel adds up more than two in another way. */
    private static Phantom changing(Phantom still, TimeCurve curve) {
        return still.withChange(ChangingProperty.R1_PER_SECOND, curve, spin -> 20 + spin % 7)
                .withChange(ChangingProperty.R2_PER_SECOND, curve, spin -> 10 + spin % 5)
                .withChange(ChangingProperty.R2_PER_SECOND, TimeCurve.range(3e-4, 3e-4), _ -> 90)
                .withChange(ChangingProperty.R2_PER_SECOND, TimeCurve.range(7e-4, 7e-4), spin -> 50 + spin % 3)
                .withChange(
                        ChangingProperty.RELATIVE_DENSITY,
                        TimeCurve.range(6.3e-4, 6.3e-4),
                        spin -> 0.2 + 0.1 * (spin % 4))
                .withChange(ChangingProperty.OFF_RESONANCE_RADIANS_PER_SECOND, curve, spin -> 40 + spin % 11);
    }
}

package org.spinloom.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Gradient;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Shape;
import org.spinloom.sequences.ShapedGradient;
import org.spinloom.sequences.Trapezoid;

/** Random sequences and phantoms that reach every corner of the compiler. */
public final class Scenes {
    private final Random random;

    public Scenes(long seed) {
        random = new Random(seed);
    }

    private double around(double size) {
        return random.nextDouble(-size, size);
    }

    private boolean oneIn(int n) {
        return random.nextInt(n) == 0;
    }

    private static double[] several(int count, DoubleSupplier value) {
        return DoubleStream.generate(value).limit(count).toArray();
    }

    /** Returns an apodised sinc pulse with a time-bandwidth product of 4. */
    public static RfPulse sinc(double flipRadians, int samples, double rasterSeconds) {
        double[] magnitude = new double[samples];
        double[] phase = new double[samples];
        double area = 0;
        for (int i = 0; i < samples; i++) {
            double x = Math.PI * (4 * (i + 0.5) / samples - 2);
            double value = (x == 0 ? 1 : Math.sin(x) / x) * (0.54 + 0.46 * Math.cos(x / 2));
            magnitude[i] = Math.abs(value);
            phase[i] = value < 0 ? 0.5 : 0;
            area += value * rasterSeconds;
        }
        RfShape shape = RfShape.onRaster(Shape.of(magnitude), Shape.of(phase), rasterSeconds);
        return RfPulse.of(flipRadians / (2 * Math.PI * area), shape);
    }

    private RfPulse pulse() {
        double flip = random.nextDouble(0.1, 3.2);
        int n = random.nextInt(3, 30);
        Shape magnitude = Shape.of(several(n, () -> oneIn(4) ? 0 : random.nextDouble()));
        Shape phase = Shape.of(several(n, () -> around(0.3)));
        double[] times = several(n, () -> random.nextInt(600));
        times[0] = 0;
        Arrays.sort(times);
        RfPulse pulse = switch (random.nextInt(4)) {
            case 0 -> RfPulse.block(flip, random.nextInt(20, 600) * 1e-6);
            case 1 -> sinc(flip, random.nextInt(100, 500), 2e-6);
            case 2 -> RfPulse.of(200 * flip, RfShape.onRaster(magnitude, phase, 2e-5));
            default -> RfPulse.of(400 * flip, RfShape.atTimes(magnitude, phase, Shape.of(times), 1e-6));
        };
        return pulse.withDelaySeconds(random.nextInt(100) * 1e-6).withOffsets(offsets());
    }

    private Offsets offsets() {
        return new Offsets(oneIn(2) ? 0 : around(1500), around(4), oneIn(4) ? around(4) : 0, 0);
    }

    private Gradient gradient(double size) {
        if (oneIn(3)) {
            double turns = around(3);
            double[] samples = new double[random.nextInt(5, 90)];
            Arrays.setAll(samples, i -> Math.sin(2 * Math.PI * turns * i / samples.length));
            return new ShapedGradient(
                    around(size), Shape.of(samples), new ShapedGradient.Centred(1e-5, 0, around(size)), 0);
        }
        double ramp = random.nextInt(10) * 1e-5;
        return new Trapezoid(around(size), ramp, random.nextInt(150) * 1e-5, ramp, random.nextInt(3) * 1e-5);
    }

    private Block block(boolean rf, boolean adc) {
        Block.Builder block = Block.builder();
        if (rf) {
            block.rf(pulse());
        }
        for (Axis axis : Axis.values()) {
            if (oneIn(2)) {
                block.gradient(axis, gradient(rf && axis != Axis.Z ? 2e4 : 4e5));
            }
        }
        if (adc) {
            int samples = oneIn(6) ? random.nextInt(120, 300) : random.nextInt(1, 60);
            block.adc(Adc.of(samples, random.nextInt(10, 200) * 1e-7)
                    .withDelaySeconds(random.nextInt(100) * 1e-6)
                    .withOffsets(offsets()));
        }
        if (oneIn(6)) {
            block.extensions(List.of(new Extension.Rotation(1, around(0.05), around(0.05), around(1))));
        }
        return block.build();
    }

    /** Returns a few blocks, repeated with changing RF phase so that pulses recur. */
    public Sequence sequence() {
        List<Block> period = new ArrayList<>();
        period.add(block(true, oneIn(4)));
        for (int more = random.nextInt(3); more > 0; more--) {
            period.add(oneIn(4) ? Block.delay(random.nextDouble(0.003)) : block(oneIn(3), oneIn(2)));
        }
        period.add(block(false, true));
        List<Block> blocks = new ArrayList<>();
        for (int repeats = random.nextInt(1, 6); repeats > 0; repeats--) {
            for (Block block : period) {
                blocks.add(block.rf()
                        .map(rf -> rf.withOffsets(new Offsets(
                                rf.offsets().frequencyHz(),
                                around(4),
                                rf.offsets().frequencyPpm(),
                                0)))
                        .map(rf -> block.toBuilder().rf(rf).build())
                        .orElse(block));
            }
        }
        return Sequence.of(blocks);
    }

    public Phantom phantom(int spins) {
        double[] x = several(spins, () -> around(0.1));
        double[] y = several(spins, () -> around(0.1));
        if (oneIn(3)) {
            x[0] = 0;
            y[0] = 0;
        }
        return Phantom.builder(spins)
                .set(SpinProperty.X_METRES, x)
                .set(SpinProperty.Y_METRES, y)
                .set(SpinProperty.Z_METRES, several(spins, () -> around(0.004)))
                .set(SpinProperty.DENSITY, several(spins, () -> spins > 2 && oneIn(20) ? 0 : random.nextDouble(0.2, 2)))
                .set(SpinProperty.T1_SECONDS, several(spins, () -> relaxation(0.02, 3)))
                .set(SpinProperty.T2_SECONDS, several(spins, () -> relaxation(0.003, 0.3)))
                .set(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, several(spins, () -> around(2000)))
                .build();
    }

    private double relaxation(double least, double most) {
        return oneIn(20) ? Double.POSITIVE_INFINITY : least * Math.pow(most / least, random.nextDouble());
    }

    /** Returns a phantom with one to four motions that fall within a given time. */
    public Phantom movingPhantom(int spins, double seconds) {
        Phantom phantom = phantom(spins);
        for (int motions = random.nextInt(1, 5); motions > 0; motions--) {
            int from = random.nextInt(spins);
            SpinSpan span = oneIn(3)
                    ? SpinSpan.range(from, random.nextInt(from, spins) + 1, random.nextInt(1, 4))
                    : SpinSpan.all();
            phantom = phantom.with(
                    new Motion(action(random.nextInt(5), span.within(spins).count()), curve(seconds), span));
        }
        return phantom;
    }

    /** Returns a scanner with a random choice of delays, taps and eddy currents. */
    public MrScanner withGradientFaults(MrScanner scanner) {
        GradientResponse response = oneIn(3)
                ? GradientResponse.ideal()
                : GradientResponse.ideal().withDelaysSeconds(around(2e-5), around(2e-5), around(2e-5));
        response = oneIn(3)
                ? response.withImpulseResponse(List.of(
                        new GradientResponse.Tap(-1e-5, 0.2, 0.1, 0),
                        new GradientResponse.Tap(0, 0.5, 0.9, 0.8),
                        new GradientResponse.Tap(3e-5, 0.3, 0, 0.21)))
                : response;
        for (int current = random.nextInt(5); current > 0; current--) {
            double tau = Math.pow(10, random.nextDouble(-5, -1));
            Axis from = Axis.of(random.nextInt(3));
            response = oneIn(3)
                    ? response.withB0EddyCurrent(from, around(1e-3), tau)
                    : response.withEddyCurrent(from, Axis.of(random.nextInt(3)), around(0.02), tau);
        }
        return scanner.withGradientResponse(response);
    }

    /** Returns two to five pools, from slow to stiff. One may be semi-solid, and one may start away from its size. */
    public Pools pools() {
        Pools pools = Pools.water(random.nextDouble(0.2, 2), random.nextDouble(0.02, 0.2));
        for (int pool = random.nextInt(1, 4); pool > 0; pool--) {
            Pool solute = Pool.of(
                            "solute " + pool,
                            Math.pow(10, random.nextDouble(-3, 0)),
                            random.nextDouble(0.2, 2),
                            Math.pow(10, random.nextDouble(-4.5, -1)))
                    .withShiftHz(around(500))
                    .withExchangeRate(oneIn(4) ? 0 : Math.pow(10, random.nextDouble(0, 4)));
            pools = pools.with(oneIn(4) ? solute.startingAt(around(0.5)) : solute);
        }
        return oneIn(2)
                ? pools
                : pools.with(Pool.of("bound", random.nextDouble(0.05, 0.3), 1, 1e-5)
                        .withShiftPpm(around(2))
                        .withExchangeRate(random.nextDouble(20, 200))
                        .semiSolid(List.of(LineShape.values()).get(random.nextInt(4))));
    }

    /** As {@link #onRealScanner}, where two in three spins have pools. */
    public Simulation withPoolsOnRealScanner(int spins) {
        List<Optional<Pools>> kinds = List.of(Optional.of(pools()), Optional.empty(), Optional.of(pools()));
        return onRealScanner(spins, phantom -> phantom.withPools(spin -> kinds.get(spin % 3)));
    }

    /** Returns a random scene with a random choice of maps, each fixed to either frame, and perhaps diffusion and T2*. */
    public Simulation onRealScanner(int spins) {
        return onRealScanner(spins, UnaryOperator.identity());
    }

    /** As {@link #onRealScanner}, with up to six changes of tissue that each leave out some spins. With pools, T1 and T2 stay. */
    public Simulation changingOnRealScanner(int spins, boolean pooled) {
        return onRealScanner(spins, steady -> {
            Phantom phantom = pooled ? steady.withPools(pools()) : steady;
            for (int changes = random.nextInt(1, 7); changes > 0; changes--) {
                ChangingProperty property = List.of(ChangingProperty.values()).get(random.nextInt(pooled ? 2 : 0, 5));
                TimeCurve curve = curve(0.01);
                double size = switch (property) {
                    case R1_PER_SECOND, R2_PER_SECOND -> 60;
                    case R2_STAR_PER_SECOND -> 10;
                    case RELATIVE_DENSITY -> 0.5;
                    case OFF_RESONANCE_RADIANS_PER_SECOND -> around(300);
                };
                TimeCurve positive = TimeCurve.of(
                                curve.knotsSeconds(),
                                DoubleStream.of(curve.unitTimes())
                                        .map(Math::abs)
                                        .toArray())
                        .withPeriods(curve.periods());
                double[] amounts = several(spins, () -> oneIn(8) ? 0 : random.nextDouble() * size);
                phantom = phantom.withChange(
                        property, curve.isPeriodic() ? positive.repeating() : positive, spin -> amounts[spin]);
            }
            return phantom;
        });
    }

    /** Returns the error of a back end against a finer run of {@code reference}. */
    public static double errorAgainstReference(Simulation simulation, String backend) {
        return simulation
                .on(backend)
                .run()
                .errorAgainst(
                        simulation.on("reference").withTolerance(1e-5).run().signal());
    }

    private Simulation onRealScanner(int spins, UnaryOperator<Phantom> change) {
        Sequence sequence = sequence();
        Phantom phantom = (oneIn(4) ? phantom(spins) : movingPhantom(spins, sequence.durationSeconds()))
                .with(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, spin -> 1e-8 * (spin % 3))
                .with(SpinProperty.T2_STAR_SECONDS, _ -> 0.03);
        Supplier<FixedTo> frame = () -> oneIn(4) ? FixedTo.TISSUE : FixedTo.SCANNER;
        MrScanner scanner = oneIn(3)
                ? MrScanner.standard()
                : MrScanner.standard().withReceiveCoils(CoilMaps.loops(3, 0.4, 0.2), frame.get());
        scanner = oneIn(2) ? scanner : scanner.withTransmitCoils(CoilMaps.loops(2, 0.4, 0.2), frame.get());
        scanner = oneIn(2)
                ? scanner
                : scanner.withB0Map(p -> 100 * Math.sin(20 * p.x()) + 3e3 * p.y() * p.z(), frame.get());
        Simulation simulation = Simulation.of(sequence, change.apply(phantom))
                .withScanner(scanner)
                .withSeed(spins);
        simulation = oneIn(2) ? simulation : simulation.withDiffusion();
        return oneIn(2) ? simulation : simulation.withT2Star();
    }

    /** Returns a translation, rotation, heart beat, path or flow path, for kinds 0 to 4. */
    public Action action(int kind, int spins) {
        int nodes = random.nextInt(2, 9);
        double[][][] d = new double[3][nodes][];
        boolean[][] flags = new boolean[nodes][spins];
        for (int node = 0; node < nodes; node++) {
            for (double[][] axis : d) {
                axis[node] = several(spins, () -> around(0.002));
            }
            for (int spin = 0; spin < spins; spin++) {
                flags[node][spin] = oneIn(5);
            }
        }
        Action.Rotate rotate = Motion.rotate(around(0.03), around(0.03), around(0.3));
        return switch (kind) {
            case 0 -> Motion.translate(around(0.02), around(0.02), around(0.002));
            case 1 -> oneIn(2) ? rotate : rotate.about(new Point(around(0.05), around(0.05), 0));
            case 2 -> Motion.heartBeat(around(0.2), around(0.2), around(0.2));
            case 3 -> Motion.path(d[0], d[1], d[2]);
            default -> Motion.flowPath(d[0], d[1], d[2], flags);
        };
    }

    public TimeCurve curve(double seconds) {
        double[] knots = several(random.nextInt(2, 6), () -> random.nextDouble(-0.1, 1.1) * seconds);
        Arrays.sort(knots);
        TimeCurve general = TimeCurve.of(knots, several(knots.length, () -> random.nextDouble(-0.3, 1.3)));
        return switch (random.nextInt(6)) {
            case 0 -> TimeCurve.range(knots[1], knots[1]);
            case 1 ->
                TimeCurve.periodic(
                        seconds * random.nextDouble(0.3, 2), oneIn(3) ? random.nextInt(2) : random.nextDouble());
            case 2 -> general;
            case 3 ->
                TimeCurve.range(knots[0], knots[0] + 0.3 * seconds)
                        .withPeriods(0.5, 1.2)
                        .repeating();
            default -> TimeCurve.range(knots[0], knots[knots.length - 1]);
        };
    }
}

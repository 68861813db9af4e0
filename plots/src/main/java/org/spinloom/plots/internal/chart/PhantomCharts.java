package org.spinloom.plots.internal.chart;

import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.internal.raw.Vectors;
import org.spinloom.motion.Action;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Pose;
import org.spinloom.motion.internal.Ramps;
import org.spinloom.sequences.Axis;

/** Maps of one phantom and its motion. Making one is slow, and it serves many charts. */
public final class PhantomCharts {
    /** A solid phantom is cut into at most this many slices. */
    private static final int MOST_SLICES = 100;
    /** Off an upright grid, boxes this much larger lie beneath the spins' own, and fill the holes between them. */
    private static final double UNDERLAY = 1.8;

    private static final int STRIPES = 8;
    private static final int SPEED_SAMPLES = 200;

    private final Phantom phantom;
    private final SpinLattice lattice;
    private final Kinematics kinematics;
    /** The sums of some spins' speeds along each axis, and then the largest speed, in m/s. */
    private final double[] speeds = new double[4];

    public PhantomCharts(Phantom phantom) {
        this.phantom = phantom;
        lattice = new SpinLattice(phantom);
        kinematics = new Kinematics(lattice.rest, phantom.motions());
        Random random = new Random(1);
        for (int round = 0; round < 20 && !phantom.motions().isEmpty(); round++) {
            double[] knots = phantom.motions()
                    .get(round % phantom.motions().size())
                    .curve()
                    .knotsSeconds();
            addSpeeds(knots[0] + random.nextDouble() * (knots[knots.length - 1] - knots[0]), random);
        }
    }

    private void addSpeeds(double seconds, Random random) {
        double step = 1e-6;
        Pose[] before = kinematics.posesAt(seconds);
        Pose[] after = kinematics.posesAt(seconds + step);
        IntPredicate held = held(seconds);
        double[] from = new double[3];
        double[] to = new double[3];
        random.ints(SPEED_SAMPLES, 0, phantom.spins()).filter(held.negate()).forEach(spin -> {
            kinematics.position(before, spin, from);
            kinematics.position(after, spin, to);
            double[] velocity = Vectors.times(1 / step, Vectors.plus(to, -1, from));
            IntStream.range(0, 3).forEach(axis -> speeds[axis] += Math.abs(velocity[axis]));
            speeds[3] = Math.max(speeds[3], Vectors.length(velocity));
        });
    }

    /** Tells the spins that have flowed out, and are on their way back to the inlet. */
    private IntPredicate held(double seconds) {
        IntPredicate any = _ -> false;
        for (Mover mover : kinematics.movers()) {
            int node = mover.holdingNode(seconds + Ramps.slack(seconds));
            if (node >= 0 && mover.action() instanceof Action.FlowPath flow) {
                any = any.or(spin -> mover.indexOf(spin) >= 0 && flow.resets().isSet(node, mover.indexOf(spin)));
            }
        }
        return any;
    }

    /** Returns whether spins move along paths of their own, which only stripes can show within one tissue. */
    public boolean flows() {
        return phantom.motions().stream().anyMatch(motion -> motion.action() instanceof Action.Arbitrary);
    }

    /** Returns the axis along which the phantom is best seen: z, unless it is flat another way or flows along z. */
    public Axis bestNormal() {
        return Stream.of(Axis.Z, Axis.Y, Axis.X)
                .filter(axis -> lattice.gap(axis.index()) == 0)
                .findFirst()
                .orElse(flows() && speeds[2] > Math.max(speeds[0], speeds[1]) ? Axis.Y : Axis.Z);
    }

    /** Returns the longest step in time that the eye can follow. */
    public double longestStepSeconds() {
        return IntStream.range(0, 3).mapToDouble(lattice::length).max().orElseThrow()
                / (8 * STRIPES)
                / Math.max(1e-9, speeds[3]);
    }

    /** Returns the number of slices along an axis. A sheet that is only as thick as a voxel has one. */
    public int slices(Axis normal) {
        int n = normal.index();
        double across = Math.max(lattice.length((n + 1) % 3), lattice.length((n + 2) % 3));
        return lattice.gap(n) == 0 || lattice.length(n) < across / 50
                ? 1
                : (int) Math.min(MOST_SLICES, Math.round(lattice.length(n) / lattice.gap(n)) + 1);
    }

    public static String label(SpinProperty property) {
        return switch (property) {
            case X_METRES -> "x (mm)";
            case Y_METRES -> "y (mm)";
            case Z_METRES -> "z (mm)";
            case DENSITY -> "Density (a.u.)";
            case T1_SECONDS -> "T1 (ms)";
            case T2_SECONDS -> "T2 (ms)";
            case T2_STAR_SECONDS -> "T2* (ms)";
            case OFF_RESONANCE_RADIANS_PER_SECOND -> "Off-resonance (Hz)";
            case DIFFUSION_SQUARE_METRES_PER_SECOND -> "Diffusion (µm²/ms)";
        };
    }

    /** Returns what turns a property into the unit of its {@link #label}. */
    static double unit(SpinProperty property) {
        return switch (property) {
            case DENSITY -> 1;
            case OFF_RESONANCE_RADIANS_PER_SECOND -> 1 / (2 * Math.PI);
            case DIFFUSION_SQUARE_METRES_PER_SECOND -> 1e9;
            default -> 1e3;
        };
    }

    private Shades shades(SpinProperty property) {
        DoubleSummaryStatistics range = IntStream.range(0, phantom.spins())
                .filter(spin -> phantom.get(SpinProperty.DENSITY, spin) > 0)
                .mapToDouble(spin -> unit(property) * phantom.get(property, spin))
                .filter(Double::isFinite)
                .summaryStatistics();
        return new Shades(
                label(property),
                Shades.VIRIDIS,
                Math.min(0, range.getMin()),
                range.getCount() == 0 ? 1 : range.getMax());
    }

    /** Shows the spins that are within a slice at a time. If it is {@code striped}, bands that were straight at rest are darker. */
    public Pictures map(SpinProperty property, Axis normal, int slice, double seconds, boolean striped) {
        int n = normal.index();
        int a = n == 0 ? 1 : 0;
        int b = n == 2 ? 1 : 2;
        int slices = slices(normal);
        if (slice < 0 || slice >= slices) {
            throw new IllegalArgumentException("there is no slice " + slice + "; the last is " + (slices - 1));
        }
        double thickness = slices == 1 ? Double.POSITIVE_INFINITY : lattice.length(n) / (slices - 1);
        double centre = slices == 1 ? 0 : lattice.lowest(n) + slice * thickness;
        int along = speeds[a] > speeds[b] ? a : b;
        Pose[] poses = kinematics.posesAt(seconds);
        IntPredicate held = held(seconds);
        Dots dots = new Dots();
        double[] r = new double[3];
        for (int spin = 0; spin < phantom.spins(); spin++) {
            kinematics.position(poses, spin, r);
            if (phantom.get(SpinProperty.DENSITY, spin) > 0
                    && Math.abs(r[n] - centre) <= thickness / 2
                    && (seconds == 0 || !held.test(spin))) {
                double place = (lattice.rest[along][spin] - lattice.lowest(along))
                        / (lattice.length(along) + lattice.gap(along));
                dots.add(
                        1e3 * r[a],
                        1e3 * r[b],
                        unit(property) * phantom.get(property, spin),
                        striped && (int) (STRIPES * place + 1e-6) % 2 == 1);
            }
        }
        double least = 0.7 * Math.sqrt(lattice.length(a) * lattice.length(b) * slices / phantom.spins());
        double wide = 1e3 * Math.max(least, lattice.gap(a) == 0 ? lattice.gap(b) : lattice.gap(a));
        double high = 1e3 * Math.max(least, lattice.gap(b) == 0 ? lattice.gap(a) : lattice.gap(b));
        double margin = 1 + 80 * Math.max(lattice.length(a), lattice.length(b));
        boolean mayHaveHoles = !lattice.isUpright() || !phantom.motions().isEmpty();
        return new Picture(
                        "",
                        "xyz".charAt(a) + " (mm)",
                        "xyz".charAt(b) + " (mm)",
                        new Rectangle2D.Double(
                                1e3 * lattice.lowest(a) - margin,
                                1e3 * lattice.lowest(b) - margin,
                                1e3 * lattice.length(a) + 2 * margin,
                                1e3 * lattice.length(b) + 2 * margin),
                        List.of(shades(property)),
                        (canvas, shades) -> {
                            if (mayHaveHoles) {
                                dots.paint(canvas, shades, UNDERLAY * wide, UNDERLAY * high);
                            }
                            dots.paint(canvas, shades, wide, high);
                        },
                        Curves.Decoration.NONE,
                        (x, y) -> dots.valueNear(x, y, Math.max(wide + high, margin / 4) / 2).stream()
                                .mapToObj(value -> Titles.labelled(label(property), Decimals.rounded(value, 4)))
                                .findFirst()
                                .orElse(""))
                .titled(Titles.safe(phantom.name())
                        + (slices > 1
                                ? ", " + "xyz".charAt(n) + " = " + Decimals.rounded(Math.rint(1e5 * centre) / 100, 4)
                                        + " mm"
                                : "")
                        + (phantom.motions().isEmpty() ? "" : ", at " + TickAxis.time(Math.rint(1e4 * seconds) / 10))
                        + (phantom.changes().isEmpty() ? "" : ", without its changes in time")
                        + (striped ? ", with dark stripes that move along" : ""));
    }

    public Drawing motion(double seconds) {
        return MotionCharts.of(phantom, kinematics, seconds);
    }
}

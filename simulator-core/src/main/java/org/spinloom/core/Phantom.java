package org.spinloom.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.core.internal.model.Changes;
import org.spinloom.core.internal.model.Memo;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.core.internal.phantom.GridFinder;
import org.spinloom.core.internal.phantom.Lattice;
import org.spinloom.core.internal.phantom.PhantomGrids;
import org.spinloom.core.internal.phantom.PhantomMemory;
import org.spinloom.core.internal.phantom.Selection;
import org.spinloom.core.internal.phantom.VoxelShapes;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.TimeCurve;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Pose;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Sequence;

/**
 * A list of spins and their motions. Immutable.
 *
 * {@snippet :
 * Phantom pair = Phantom.builder(2)
 *         .set(SpinProperty.X_METRES, new double[] {-0.01, 0.01})
 *         .set(SpinProperty.T1_SECONDS, 1.0)
 *         .set(SpinProperty.T2_SECONDS, 0.1)
 *         .build();
 * }
 */
public final class Phantom {
    private final String name;
    private final Map<SpinProperty, double[]> columns;
    private final List<Motion> motions;
    private final List<String> warnings;
    private final VoxelShapes voxels;

    private final SpinExtras extras;

    private final Memo memo;

    private record AsSpins() {}

    static {
        PhantomGrids.openWith(Phantom::lattice);
    }

    /** Finding a grid sorts the positions, so it is done on first use, and shared by phantoms with the same positions. */
    private final AtomicReference<@Nullable Optional<Lattice>> lattice;

    private Phantom(
            String name,
            Map<SpinProperty, double[]> columns,
            List<Motion> motions,
            List<String> warnings,
            SpinExtras extras,
            VoxelShapes voxels,
            AtomicReference<@Nullable Optional<Lattice>> lattice) {
        this(name, columns, motions, warnings, extras, voxels, lattice, new Memo());
    }

    /** Phantoms with the same spins and motions may share a memo. */
    private Phantom(
            String name,
            Map<SpinProperty, double[]> columns,
            List<Motion> motions,
            List<String> warnings,
            SpinExtras extras,
            VoxelShapes voxels,
            AtomicReference<@Nullable Optional<Lattice>> lattice,
            Memo memo) {
        this.memo = memo;
        this.extras = extras;
        this.voxels = voxels;
        this.lattice = lattice;
        this.name = name;
        this.columns = columns;
        this.motions = List.copyOf(motions);
        this.warnings = List.copyOf(warnings);
    }

    /** Returns a builder for at least one spin. */
    public static Builder builder(int spins) {
        return new Builder(spins);
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    /** Returns the number of spins. */
    public int spins() {
        return column(SpinProperty.DENSITY).length;
    }

    /** Returns a property of one spin. */
    public double get(SpinProperty property, int spin) {
        return column(property)[spin];
    }

    /** Returns where a spin is before any motion, in metres. */
    public Point restPosition(int spin) {
        return new Point(
                get(SpinProperty.X_METRES, spin), get(SpinProperty.Y_METRES, spin), get(SpinProperty.Z_METRES, spin));
    }

    /** Returns a copy of a property of all spins. */
    public double[] values(SpinProperty property) {
        return column(property).clone();
    }

    /** Returns the motions in the order given. */
    public List<Motion> motions() {
        return motions;
    }

    /** Returns what a user should know about how this phantom was read. */
    public List<String> warnings() {
        return warnings;
    }

    /**
     * Returns this phantom with more motions.
     *
     * @throws IllegalArgumentException if a motion's span or path does not fit the spins
     */
    public Phantom with(Motion... more) {
        List<Motion> all = new ArrayList<>(motions);
        for (Motion motion : more) {
            Mover.requireFit(motion, spins());
            all.add(motion);
        }
        return new Phantom(name, columns, all, warnings, extras, voxels, lattice);
    }

    /** Returns this phantom at rest. */
    public Phantom withoutMotions() {
        return motions.isEmpty() ? this : new Phantom(name, columns, List.of(), warnings, extras, voxels, lattice);
    }

    /** Returns this phantom with each motion replaced by what a function makes of it. */
    Phantom withMotions(UnaryOperator<Motion> change) {
        return withoutMotions().with(motions.stream().map(change).toArray(Motion[]::new));
    }

    /** Returns where the motions have taken all spins at a time: x, y and z in metres, spin after spin. */
    public double[] positionsAt(double seconds) {
        Checks.finite("a time", seconds);
        Kinematics kinematics = toSpins().kinematics();
        Pose[] poses = kinematics.posesAt(seconds);
        double[] all = new double[Math.multiplyExact(3, spins())];
        double[] position = new double[3];
        for (int spin = 0; spin < spins(); spin++) {
            kinematics.position(poses, spin, position);
            System.arraycopy(position, 0, all, 3 * spin, 3);
        }
        return all;
    }

    /** Returns the number of a spin's tissue, if the phantom has labels. Built-in phantoms and label maps do. */
    public OptionalInt label(int spin) {
        int[] labels = extras.labels().values();
        return labels.length == 0 ? OptionalInt.empty() : OptionalInt.of(labels[spin]);
    }

    /** Returns the names of those labels that have one. */
    public Map<Integer, String> labelNames() {
        return extras.labels().names();
    }

    /** Returns this phantom with a label for each spin, which only a ground truth reads. */
    public Phantom withLabels(IntUnaryOperator ofSpin, Map<Integer, String> names) {
        return with(extras.withLabels(
                new SpinLabels(IntStream.range(0, spins()).map(ofSpin).toArray(), Map.copyOf(names))));
    }

    /** Returns the properties that change in time, in the order given. */
    public List<TissueChange> changes() {
        return extras.changes();
    }

    /**
     * Returns this phantom with a property that changes in time: each spin gains its amount times the curve's u(t). Several changes add up.
     *
     * {@snippet :
     * // Gadolinium adds 4 /s to 1/T1 for each mM, and the curve is its concentration.
     * TimeCurve millimolar = TimeCurve.of(new double[] {0, 10, 60}, new double[] {0, 1, 0.4});
     * Phantom enhancing = phantom.withChange(ChangingProperty.R1_PER_SECOND, millimolar, spin -> 4);
     * }
     */
    public Phantom withChange(ChangingProperty property, TimeCurve curve, IntToDoubleFunction amountOfSpin) {
        return with(extras.withChanges(
                Stream.concat(changes().stream(), Stream.of(new TissueChange(property, curve, spins(), amountOfSpin)))
                        .toList()));
    }

    /** Returns the pools of a spin, if it has any. Their water relaxes with the spin's T1 and T2, even if those were changed since. */
    public Optional<Pools> pools(int spin) {
        return SpinExtras.get(extras.pools(), Objects.checkIndex(spin, spins()));
    }

    /** Returns whether any spin has pools. */
    public boolean hasPools() {
        return !extras.pools().isEmpty();
    }

    /** Returns this phantom with the same pools in every spin. T1 and T2 become those of their water, and the density stands for the water. */
    public Phantom withPools(Pools all) {
        Optional<Pools> each = Optional.of(all);
        return withPools(_ -> each);
    }

    /** Returns this phantom with pools, or none, for each spin. A spin that gets pools takes T1 and T2 from their water. */
    public Phantom withPools(IntFunction<Optional<Pools>> ofSpin) {
        List<Optional<Pools>> all = SpinExtras.of(spins(), ofSpin);
        if (all.isEmpty()) {
            return withoutPools();
        }
        IntFunction<Optional<Pool>> water =
                spin -> all.get(spin).map(own -> own.list().getFirst());
        return with(extras.withPools(all))
                .with(
                        SpinProperty.T1_SECONDS,
                        spin -> water.apply(spin).map(Pool::t1Seconds).orElse(get(SpinProperty.T1_SECONDS, spin)))
                .with(
                        SpinProperty.T2_SECONDS,
                        spin -> water.apply(spin).map(Pool::t2Seconds).orElse(get(SpinProperty.T2_SECONDS, spin)));
    }

    /** Returns this phantom with only the water of each spin. */
    public Phantom withoutPools() {
        return hasPools() ? with(extras.withPools(List.of())) : this;
    }

    Phantom with(SpinExtras other) {
        return new Phantom(name, columns, motions, warnings, other, voxels, lattice);
    }

    SpinExtras extras() {
        return extras;
    }

    /** Returns a spin's diffusion tensor, if it has one. Its mean is the spin's diffusion coefficient, even if that was changed since. */
    public Optional<DiffusionTensor> diffusionTensor(int spin) {
        return SpinExtras.get(extras.tensors(), Objects.checkIndex(spin, spins()))
                .map(tensor -> tensor.withMean(get(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, spin)));
    }

    /** Returns this phantom with a diffusion tensor, or none, for each spin. A tensor's mean becomes the spin's diffusion coefficient. */
    public Phantom withDiffusionTensors(IntFunction<Optional<DiffusionTensor>> ofSpin) {
        List<Optional<DiffusionTensor>> all = SpinExtras.of(spins(), ofSpin);
        SpinProperty mean = SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND;
        return all.isEmpty()
                ? with(extras.withTensors(all))
                : with(extras.withTensors(all))
                        .with(
                                mean,
                                spin -> all.get(spin).map(DiffusionTensor::mean).orElse(get(mean, spin)));
    }

    /** Returns how a spin's off-resonance changes across its voxel, in Hz/m, if that is known. */
    public Optional<Point> fieldGradientHzPerMetre(int spin) {
        return SpinExtras.get(extras.fieldGradients(), Objects.checkIndex(spin, spins()));
    }

    /** Returns this phantom with a {@link #fieldGradientHzPerMetre}, or none, for each spin. It dephases voxels, and the spins that {@link #withSpinsPerVoxel} fills them with. */
    public Phantom withFieldGradientsHzPerMetre(IntFunction<Optional<Point>> hzPerMetre) {
        return with(extras.withFieldGradients(SpinExtras.of(spins(), hzPerMetre)));
    }

    /** Returns the voxel of a spin, if the phantom knows it: from its source, or from {@link #withVoxel}. */
    public Optional<Voxel> voxel(int spin) {
        return voxels.get(Objects.checkIndex(spin, spins()));
    }

    /** Returns this phantom with the same voxel for every spin. It is kept by all methods but those that set positions or add spins to a voxel. */
    public Phantom withVoxel(Voxel voxel) {
        return with(VoxelShapes.of(voxel));
    }

    /** Returns this phantom with a voxel, or none, for each spin. */
    public Phantom withVoxels(IntFunction<Optional<Voxel>> ofSpin) {
        return with(VoxelShapes.of(spins(), ofSpin));
    }

    Phantom with(VoxelShapes shapes) {
        return new Phantom(name, columns, motions, warnings, extras, shapes, lattice);
    }

    VoxelShapes knownVoxels() {
        return voxels;
    }

    /** Returns the voxels that the phantom knows, and for other spins that of its grid. It is empty if that is needed and there is none, or it is filled with spins already. */
    Optional<VoxelShapes> voxelShapes() {
        return voxels.isComplete()
                ? Optional.of(voxels)
                : lattice().filter(grid -> grid.count == 1).map(grid -> voxels.orElse(grid.voxel()));
    }

    /** Returns this phantom with other warnings, which every result of it repeats. */
    public Phantom withWarnings(List<String> newWarnings) {
        return new Phantom(name, columns, motions, newWarnings, extras, voxels, lattice, memo);
    }

    /** Returns this phantom with another name. */
    public Phantom named(String newName) {
        return new Phantom(newName, columns, motions, warnings, extras, voxels, lattice, memo);
    }

    /** Returns this phantom with a property replaced, by a function of the spin's index. */
    public Phantom with(SpinProperty property, IntToDoubleFunction ofSpin) {
        Map<SpinProperty, double[]> changed = new EnumMap<>(columns);
        changed.putAll(builder(spins()).set(property, ofSpin).columns);
        return new Phantom(
                name,
                changed,
                motions,
                warnings,
                extras,
                property.isPosition() ? VoxelShapes.UNKNOWN : voxels,
                property.isPosition() ? new AtomicReference<>() : lattice);
    }

    /** Returns this phantom with its off-resonance multiplied, as by 2 to take it from 1.5 T to 3 T. */
    public Phantom withOffResonanceTimes(double factor) {
        double[] old = column(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND);
        return with(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, spin -> factor * old[spin])
                .withFieldGradientsHzPerMetre(spin -> fieldGradientHzPerMetre(spin)
                        .map(gradient -> Vectors.toPoint(Vectors.scaled(Vectors.of(gradient), factor))));
    }

    /**
     * Returns the spins whose index passes a test. They move as before: a spin that counts towards a motion's mean position
     * or radius stays, with no density.
     */
    public Phantom where(IntPredicate test) {
        return Selection.where(this, test).on(Objects.requireNonNullElse(lattice.get(), Optional.empty()));
    }

    /** Returns this phantom with a grid that is known already, if one is. */
    Phantom on(Optional<Lattice> grid) {
        return grid.isEmpty()
                ? this
                : new Phantom(name, columns, motions, warnings, extras, voxels, new AtomicReference<>(grid));
    }

    /** Returns the spins that are in a slice at the time 0, its lower face included; see {@link #where}. */
    public Phantom slice(Axis normal, double centreMetres, double thicknessMetres) {
        double[] positions = positionsAt(0);
        double lower = centreMetres - thicknessMetres / 2 - 1e-12;
        return where(spin -> positions[3 * spin + normal.index()] >= lower
                && positions[3 * spin + normal.index()] < lower + thicknessMetres);
    }

    /** Returns this phantom's spins followed by another's. Each part keeps its own motions and voxels. */
    public Phantom plus(Phantom other) {
        Phantom both = Selection.joined(this, other);
        if (voxels.isUnknown() && other.voxels.isUnknown()) {
            return both;
        }
        VoxelShapes first = voxelShapes().orElse(voxels);
        VoxelShapes second = other.voxelShapes().orElse(other.voxels);
        return both.withVoxels(spin -> spin < spins() ? first.get(spin) : second.get(spin - spins()));
    }

    /** Returns this phantom at another place. If it moves, the shift is one more translation, so it moves as before. */
    public Phantom shifted(double dxMetres, double dyMetres, double dzMetres) {
        if (!motions.isEmpty()) {
            return with(Motion.translate(dxMetres, dyMetres, dzMetres)
                    .during(TimeCurve.of(new double[] {0, 1}, new double[] {1, 1})));
        }
        return with(SpinProperty.X_METRES, spin -> get(SpinProperty.X_METRES, spin) + dxMetres)
                .with(SpinProperty.Y_METRES, spin -> get(SpinProperty.Y_METRES, spin) + dyMetres)
                .with(SpinProperty.Z_METRES, spin -> get(SpinProperty.Z_METRES, spin) + dzMetres)
                .with(voxels)
                .on(Objects.requireNonNullElse(lattice.get(), Optional.empty()));
    }

    /** Returns this still phantom turned, right-handed, about an axis through the isocentre. */
    public Phantom rotated(Axis axis, double radians) {
        return new Turning(axis, radians).applyTo(this);
    }

    /**
     * Returns this phantom with each spin's density shared among several that fill its voxel. A voxel's size is the spacing
     * of the grid; a flat phantom becomes as thick as that, with a warning if its {@link #voxel} has another thickness.
     *
     * @throws IllegalArgumentException if the spins do not lie on a grid
     */
    public Phantom withSpinsPerVoxel(int count) {
        return count == 1 ? this : new VoxelFilling(this, count).onItsGrid();
    }

    /**
     * As {@link #withSpinsPerVoxel(int)}, but if a sequence spoils only across a flat phantom, the phantom becomes as thick as
     * a whole number of the spoiler's turns.
     */
    public Phantom withSpinsPerVoxel(int count, Sequence spoiledBy) {
        return count == 1 ? this : new VoxelFilling(this, count).spoiledBy(spoiledBy);
    }

    /** As {@link #withSpinsPerVoxel(int)}, for voxels of a given size. */
    public Phantom withSpinsPerVoxel(int count, double dxMetres, double dyMetres, double dzMetres) {
        return new VoxelFilling(this, count).on(Lattice.of(this, new double[] {dxMetres, dyMetres, dzMetres}));
    }

    Optional<Lattice> lattice() {
        return Objects.requireNonNull(
                lattice.updateAndGet(known -> Objects.requireNonNullElseGet(known, () -> GridFinder.of(this))));
    }

    private double[] column(SpinProperty property) {
        return Objects.requireNonNull(columns.get(property));
    }

    /** The view is kept, and with it what runs have worked out from it. */
    Spins toSpins() {
        return memo.get(
                new AsSpins(),
                () -> new Spins(
                                new double[][] {
                                    column(SpinProperty.X_METRES),
                                    column(SpinProperty.Y_METRES),
                                    column(SpinProperty.Z_METRES)
                                },
                                column(SpinProperty.DENSITY),
                                column(SpinProperty.T1_SECONDS),
                                column(SpinProperty.T2_SECONDS),
                                column(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND),
                                motions)
                        .withChanges(Changes.of(changes(), spins())));
    }

    @Override
    public String toString() {
        return "Phantom[" + name + ", " + spins() + " spins, " + motions.size() + " motions]";
    }

    /** Collects the properties of the spins, and checks each as it is set. */
    public static final class Builder {
        private final int spins;
        private final Map<SpinProperty, double[]> columns = new EnumMap<>(SpinProperty.class);
        private final Map<Double, double[]> constants = new HashMap<>();
        private String name = "phantom";

        private Builder(int spins) {
            if (spins < 1) {
                throw new IllegalArgumentException("a phantom needs at least one spin");
            }
            PhantomMemory.require(spins);
            this.spins = spins;
        }

        /** Sets the name. */
        public Builder name(String newName) {
            name = newName;
            return this;
        }

        /** Copies one value for each spin. */
        public Builder set(SpinProperty property, double[] values) {
            if (values.length != spins) {
                throw new IllegalArgumentException(
                        "there are " + values.length + " values of " + property + " for " + spins + " spins");
            }
            return set(property, spin -> values[spin]);
        }

        /** Gives each spin the value of a function of its index. */
        public Builder set(SpinProperty property, IntToDoubleFunction ofSpin) {
            double[] values = new double[spins];
            for (int spin = 0; spin < spins; spin++) {
                values[spin] = ofSpin.applyAsDouble(spin);
                property.check(spin, values[spin]);
            }
            columns.put(property, values);
            return this;
        }

        /** Gives all spins one value. */
        public Builder set(SpinProperty property, double value) {
            property.check(-1, value);
            columns.put(property, filled(value));
            return this;
        }

        /** Columns are never changed, so those of one value share their array. */
        private double[] filled(double value) {
            return constants.computeIfAbsent(value, _ -> {
                double[] values = new double[spins];
                Arrays.fill(values, value);
                return values;
            });
        }

        @Override
        public String toString() {
            return "Phantom.Builder[" + name + ", " + spins + " spins, with " + columns.keySet() + "]";
        }

        /** Returns the phantom, at rest. */
        public Phantom build() {
            Map<SpinProperty, double[]> all = new EnumMap<>(columns);

            for (SpinProperty property : SpinProperty.values()) {
                all.computeIfAbsent(property, unset -> filled(unset.initial()));
            }
            return new Phantom(
                    name, all, List.of(), List.of(), SpinExtras.NONE, VoxelShapes.UNKNOWN, new AtomicReference<>());
        }
    }
}

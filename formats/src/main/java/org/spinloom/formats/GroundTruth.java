package org.spinloom.formats;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SortedMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FieldMap;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Simulation;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.TissueChange;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.phantom.ReversibleDecay;
import org.spinloom.formats.internal.raw.Encoding;
import org.spinloom.formats.internal.raw.SequenceEncoding;
import org.spinloom.formats.internal.raw.Volume;
import org.spinloom.motion.Action;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Pose;
import org.spinloom.sequences.Axis;

/**
 * What a simulation's image is a picture of, on that image's grid. Each map is an {@link MrImage} whose real part holds the values. A spin counts
 * in each voxel by the share of its own box that lies there, and a slice is as thick as the sequence makes it. Immutable.
 *
 * {@snippet :
 * MrImage image = Reconstruction.of(simulation.run()).run();
 * GroundTruth truth = GroundTruth.of(simulation, image);
 * MrImage t2 = truth.map(SpinProperty.T2_SECONDS);
 * }
 */
public final class GroundTruth {
    private final Phantom phantom;
    private final MrScanner scanner;
    private final Grid grid;
    private final SpinCells.Slices slices;

    /** It is empty for the phantom at rest. */
    private final OptionalDouble seconds;

    private final TissueLabels tissues;

    private GroundTruth(
            Phantom phantom,
            MrScanner scanner,
            Grid grid,
            SpinCells.Slices slices,
            OptionalDouble seconds,
            TissueLabels tissues) {
        this.phantom = phantom;
        this.scanner = scanner;
        this.grid = grid;
        this.slices = slices;
        this.seconds = seconds;
        this.tissues = tissues;
    }

    /** Returns the truth of the phantom at rest, before any motion or change. A flat phantom lies in every slice if the model is voxels. */
    public static GroundTruth of(Simulation simulation, MrImage image) {
        Phantom phantom = simulation.phantom();
        return new GroundTruth(
                phantom,
                simulation.scanner(),
                new Grid(image.volume().sizes, image.affine()),
                new SpinCells.Slices(simulation.chosenModel() == TissueModel.VOXELS, filling(simulation, image)),
                OptionalDouble.empty(),
                new TissueLabels(phantom));
    }

    /** Returns a slice's thickness as a share of the image's spacing. */
    private static double filling(Simulation simulation, MrImage image) {
        if (image.depth() == 1) {
            return 1;
        }
        Encoding encoding =
                SequenceEncoding.of(simulation.sequence(), simulation.scanner().larmorHz());
        double share = encoding.fov[2] / image.spacingMetres(2);
        return encoding.encodedMatrix[2] == 1 && share > 0 && share < 0.999 ? share : 1;
    }

    /**
     * Returns the maps of a phantom on its own grid, for an ideal scanner.
     *
     * @throws IllegalArgumentException unless its spins lie one to a voxel on a grid
     */
    public static GroundTruth of(Phantom phantom) {
        return new GroundTruth(
                phantom,
                MrScanner.standard(),
                SpinCells.ownGrid(phantom),
                new SpinCells.Slices(false, 1),
                OptionalDouble.empty(),
                new TissueLabels(phantom));
    }

    /** Returns the truth with the tissue as it has moved and changed by a time. The scanner's maps and the displacement stay those of the phantom at rest. */
    public GroundTruth at(double time) {
        Checks.finite("a time", time);
        return new GroundTruth(phantom, scanner, grid, slices, OptionalDouble.of(time), tissues);
    }

    /** Returns the phantom, whose {@link Phantom#positionsAt} are the spins' true paths. */
    public Phantom phantom() {
        return phantom;
    }

    private SpinCells cells() {
        return new SpinCells(
                phantom,
                seconds.isPresent() ? phantom.positionsAt(seconds.getAsDouble()) : restPositions(),
                grid,
                slices);
    }

    private double[] restPositions() {
        return phantom.withoutMotions().positionsAt(0);
    }

    /** Returns what a property of each spin has gained by this truth's time. */
    private IntToDoubleFunction gain(ChangingProperty property) {
        List<TissueChange> changes = phantom.changes().stream()
                .filter(change -> seconds.isPresent() && change.property() == property)
                .toList();
        double[] unitTimes = changes.stream()
                .mapToDouble(change -> change.curve().unitTime(seconds.orElseThrow()))
                .toArray();
        return changes.isEmpty()
                ? _ -> 0
                : spin -> IntStream.range(0, unitTimes.length)
                        .mapToDouble(i -> unitTimes[i] * changes.get(i).amount(spin))
                        .sum();
    }

    /** Returns a property of each spin at this truth's time. A relaxation time is given as its rate. */
    private IntToDoubleFunction ofSpins(SpinProperty property) {
        IntToDoubleFunction own = spin -> phantom.get(property, spin);
        return switch (property) {
            case DENSITY -> {
                IntToDoubleFunction growth = gain(ChangingProperty.RELATIVE_DENSITY);
                yield spin -> own.applyAsDouble(spin) * (1 + growth.applyAsDouble(spin));
            }
            case T1_SECONDS -> sum(spin -> 1 / own.applyAsDouble(spin), gain(ChangingProperty.R1_PER_SECOND));
            case T2_SECONDS -> sum(spin -> 1 / own.applyAsDouble(spin), gain(ChangingProperty.R2_PER_SECOND));
            case T2_STAR_SECONDS ->
                sum(
                        sum(ofSpins(SpinProperty.T2_SECONDS), spin -> ReversibleDecay.rate(phantom, spin)),
                        gain(ChangingProperty.R2_STAR_PER_SECOND));
            case OFF_RESONANCE_RADIANS_PER_SECOND -> sum(own, gain(ChangingProperty.OFF_RESONANCE_RADIANS_PER_SECOND));
            case X_METRES, Y_METRES, Z_METRES, DIFFUSION_SQUARE_METRES_PER_SECOND -> own;
        };
    }

    private static IntToDoubleFunction sum(IntToDoubleFunction a, IntToDoubleFunction b) {
        return spin -> a.applyAsDouble(spin) + b.applyAsDouble(spin);
    }

    /** Returns each voxel's Σρ·value. */
    private double[] weighted(SpinCells cells, IntStream spins, IntToDoubleFunction value) {
        IntToDoubleFunction density = ofSpins(SpinProperty.DENSITY);
        double[] sums = new double[grid.voxels()];
        spins.forEach(spin -> {
            double amount = density.applyAsDouble(spin) * value.applyAsDouble(spin);
            cells.overlaps(spin, (voxel, ofSpin, _) -> sums[voxel] += ofSpin * amount);
        });
        return sums;
    }

    private IntStream allSpins() {
        return IntStream.range(0, phantom.spins());
    }

    /**
     * Returns a map of a property. The density is the sum in each voxel, which is the unit of an image's values. The others are means by
     * density, those of relaxation times by their rates, and are 0 where there is no tissue. Positions are those at rest.
     */
    public MrImage map(SpinProperty property) {
        SpinCells cells = cells();
        double[] density = weighted(cells, allSpins(), _ -> 1);
        if (property == SpinProperty.DENSITY) {
            return image(property.name(), voxel -> density[voxel]);
        }
        double[] sums = weighted(cells, allSpins(), ofSpins(property));
        boolean isTime = List.of(SpinProperty.T1_SECONDS, SpinProperty.T2_SECONDS, SpinProperty.T2_STAR_SECONDS)
                .contains(property);
        return image(
                property.name(),
                voxel ->
                        density[voxel] == 0 ? 0 : isTime ? density[voxel] / sums[voxel] : sums[voxel] / density[voxel]);
    }

    /**
     * Returns the label of each tissue with its name, which may be "". A phantom without {@link Phantom#label labels} has one for each pair
     * of T1 and T2, from 1 on and in their order, or none if there are more than 32.
     */
    public SortedMap<Integer, String> tissues() {
        return Collections.unmodifiableSortedMap(tissues.names);
    }

    private double[] filled(SpinCells cells, IntStream spins) {
        double[] volumes = new double[grid.voxels()];
        spins.filter(spin -> phantom.get(SpinProperty.DENSITY, spin) > 0)
                .forEach(spin -> cells.overlaps(spin, (voxel, _, ofVoxel) -> volumes[voxel] += ofVoxel));
        return volumes;
    }

    /** Returns a function that gives a label's share of each voxel. */
    private IntFunction<double[]> fractions() {
        SpinCells cells = cells();
        double[] all = filled(cells, allSpins());
        double[] density = weighted(cells, allSpins(), _ -> 1);
        return label -> {
            int[] spins = tissues.spinsOf(label);
            double[] volumes = filled(cells, IntStream.of(spins));
            double[] own = weighted(cells, IntStream.of(spins), _ -> 1);
            Arrays.setAll(
                    volumes,
                    voxel -> all[voxel] >= 1.5 && density[voxel] > 0
                            ? own[voxel] / density[voxel]
                            : volumes[voxel] / Math.max(1, all[voxel]));
            return volumes;
        };
    }

    /**
     * Returns the share of each voxel's volume that a tissue fills. Where boxes lie on top of each other, as the mixed tissues of some files do,
     * it is the tissue's share of the density.
     */
    public MrImage fraction(int label) {
        double[] shares = fractions().apply(label);
        return image("fraction of " + label, voxel -> shares[voxel]);
    }

    /** Returns the label of the tissue that fills most of each voxel, or 0 where tissue fills less than half. */
    public MrImage labels() {
        IntFunction<double[]> fractions = fractions();
        double[] total = new double[grid.voxels()];
        double[] most = new double[total.length];
        int[] labels = new int[total.length];
        for (int label : tissues.names.keySet()) {
            double[] shares = fractions.apply(label);
            for (int voxel = 0; voxel < total.length; voxel++) {
                total[voxel] += shares[voxel];
                labels[voxel] = shares[voxel] > most[voxel] ? label : labels[voxel];
                most[voxel] = Math.max(most[voxel], shares[voxel]);
            }
        }
        return image("labels", voxel -> total[voxel] > 0.5 - 1e-9 ? labels[voxel] : 0);
    }

    /** Returns the complex sensitivity of each receive coil as a frame, at the voxels' centres. */
    public MrImage receiveMaps() {
        return coilMaps("receive", scanner.receiveCoils());
    }

    /** Returns the complex B1 of each transmit channel as a frame, at the voxels' centres. */
    public MrImage transmitMaps() {
        return coilMaps("transmit", scanner.transmitCoils());
    }

    private MrImage coilMaps(String name, Optional<CoilMaps> given) {
        CoilMaps maps = given.orElse(CoilMaps.uniform(1));
        List<float[]> frames = IntStream.range(0, maps.coils())
                .mapToObj(coil -> {
                    float[] frame = new float[2 * grid.voxels()];
                    for (int voxel = 0; voxel < grid.voxels(); voxel++) {
                        CoilMaps.Value value = maps.at(coil, grid.centre(voxel));
                        frame[2 * voxel] = (float) value.re();
                        frame[2 * voxel + 1] = (float) value.im();
                    }
                    return frame;
                })
                .toList();
        return image(
                name,
                frames,
                IntStream.range(0, maps.coils())
                        .mapToObj(coil -> "coil " + coil)
                        .toList());
    }

    /** Returns the scanner's B0 map in Hz, at the voxels' centres. Chemical shift and susceptibility are in the tissue's off-resonance. */
    public MrImage b0MapHz() {
        FieldMap map = scanner.b0Map().orElse(_ -> 0);
        return image("B0", voxel -> map.hzAt(grid.centre(voxel)));
    }

    /**
     * Returns how far the tissue that rests in each voxel has moved at a time, as the frames x, y and z in metres. So the still image at r
     * is the moved one at r + displacement(r). If all spins share their motions and none is a path, it holds at every voxel's centre.
     * Otherwise it is the mean over a voxel's spins, and 0 where there are none.
     */
    public MrImage displacement(double time) {
        Checks.finite("a time", time);
        boolean asOne = phantom.motions().stream()
                .allMatch(motion -> !(motion.action() instanceof Action.Arbitrary)
                        && motion.span().within(phantom.spins()).count() == phantom.spins());
        List<double[]> parts = asOne ? displacementOfCentres(time) : displacementOfSpins(phantom.positionsAt(time));
        return image(
                "displacement",
                parts.stream().map(part -> frame(voxel -> part[voxel])).toList(),
                List.of("x", "y", "z"));
    }

    private List<double[]> displacementOfCentres(double time) {
        double[][] rest = Stream.of(Axis.values())
                .map(axis -> phantom.values(SpinProperty.position(axis)))
                .toArray(double[][]::new);
        Pose[] poses = new Kinematics(rest, phantom.motions()).posesAt(time);
        double[][] parts = new double[3][grid.voxels()];
        for (int voxel = 0; voxel < grid.voxels(); voxel++) {
            double[] r = {grid.metres(0, voxel), grid.metres(1, voxel), grid.metres(2, voxel)};
            for (Pose pose : poses) {
                pose.move(r, 0);
            }
            for (int axis = 0; axis < 3; axis++) {
                parts[axis][voxel] = r[axis] - grid.metres(axis, voxel);
            }
        }
        return List.of(parts);
    }

    private List<double[]> displacementOfSpins(double[] moved) {
        double[] rest = restPositions();
        SpinCells cells = new SpinCells(phantom, rest, grid, slices);
        double[] density = weighted(cells, allSpins(), _ -> 1);
        return IntStream.range(0, 3)
                .mapToObj(axis -> {
                    double[] sums = weighted(cells, allSpins(), spin -> moved[3 * spin + axis] - rest[3 * spin + axis]);
                    Arrays.setAll(sums, voxel -> density[voxel] == 0 ? 0 : sums[voxel] / density[voxel]);
                    return sums;
                })
                .toList();
    }

    private float[] frame(IntToDoubleFunction ofVoxel) {
        float[] frame = new float[2 * grid.voxels()];
        for (int voxel = 0; voxel < grid.voxels(); voxel++) {
            frame[2 * voxel] = (float) ofVoxel.applyAsDouble(voxel);
        }
        return frame;
    }

    private MrImage image(String name, IntToDoubleFunction ofVoxel) {
        return image(name, List.of(frame(ofVoxel)), List.of(""));
    }

    private MrImage image(String name, List<float[]> frames, List<String> names) {
        return new MrImage(new Volume(grid.sizes(), grid.affine(), frames, names, name, List.of()));
    }

    MrScanner scanner() {
        return scanner;
    }

    @Override
    public String toString() {
        return "GroundTruth[" + phantom.name() + " on " + Arrays.toString(grid.sizes())
                + (seconds.isPresent() ? " at " + seconds.getAsDouble() + " s]" : " at rest]");
    }
}

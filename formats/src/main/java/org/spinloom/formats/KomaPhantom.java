package org.spinloom.formats;

import io.jhdf.api.WritableGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.DiffusionTensor;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;

/** The layout of a {@code .phantom} file, apart from the inside of each motion and of the voxels. */
final class KomaPhantom {
    /** The version of KomaMRI whose layout is written. */
    private static final String VERSION = "0.11.5";

    private record Column(String group, String name, SpinProperty property, double whenMissing) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("position", "x", SpinProperty.X_METRES, 0),
            new Column("position", "y", SpinProperty.Y_METRES, 0),
            new Column("position", "z", SpinProperty.Z_METRES, 0),
            new Column("contrast", "ρ", SpinProperty.DENSITY, 1),
            new Column("contrast", "T1", SpinProperty.T1_SECONDS, 1e6),
            new Column("contrast", "T2", SpinProperty.T2_SECONDS, 1e6),
            new Column("contrast", "T2s", SpinProperty.T2_STAR_SECONDS, 1e6),
            new Column("contrast", "Δw", SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, 0));
    private static final List<String> DIFFUSION = List.of("Dλ1", "Dλ2", "Dθ");

    private KomaPhantom() {}

    static Phantom read(HdfGroup root) throws FormatException {
        if (!root.has("position")) {
            throw root.error(
                    "position", "this group is missing, so the file is no phantom of KomaMRI, JEMRIS or MRiLab");
        }
        List<String> warnings = new ArrayList<>();
        if (root.has("Version") && !root.text("Version").startsWith("0.")) {
            warnings.add(root.place("Version") + ": the major version is not 0; the file is read as " + VERSION);
        }
        for (String child : root.children()) {
            if (!Set.of("position", "contrast", "motion", StoredVoxels.GROUP).contains(child)) {
                warnings.add(root.place(child) + ": is unknown, and is skipped");
            }
        }
        int spins = root.group("position").length("x");
        if (root.has("Ns") && root.number("Ns") != spins) {
            throw root.error("Ns", "says " + (long) root.number("Ns") + " spins, but /position/x has " + spins);
        }
        if (spins > HdfGroup.MAX_VALUES) {
            throw root.error("position/x", "has " + spins + " spins; the limit is " + HdfGroup.MAX_VALUES);
        }
        root.requireMemory("position/x", 8.0 * (COLUMNS.size() + 2) * spins);
        Phantom.Builder builder = root.make("position/x", () -> Phantom.builder(spins));
        builder.name(root.has("Name") ? root.text("Name") : "phantom");
        for (Column column : COLUMNS) {
            readColumn(root, column, spins, builder);
        }
        checkOtherFields(root);
        if (!root.has("contrast") || !root.group("contrast").has("T2")) {
            warnings.add(root.place("contrast/T2") + ": is missing, so the spins never decay");
        }
        Phantom phantom = builder.build();
        if (root.has("contrast")
                && (root.group("contrast").has("Dλ1") || root.group("contrast").has("Dλ2"))) {
            phantom = withDiffusion(phantom, root.group("contrast"), warnings);
        }
        if (root.has(StoredVoxels.GROUP)) {
            phantom = StoredVoxels.read(root.group(StoredVoxels.GROUP), phantom, warnings);
        }
        if (root.has("motion")) {
            HdfGroup motions = root.group("motion");
            // By number, so that motion_10 follows motion_9.
            Comparator<String> order = Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
            for (String name : motions.children().stream().sorted(order).toList()) {
                Motion motion = KomaMotion.read(motions.group(name), warnings);
                Phantom before = phantom;
                phantom = motions.make(name, () -> before.with(motion));
            }
        }
        return phantom.withWarnings(warnings);
    }

    private static void readColumn(HdfGroup root, Column column, int spins, Phantom.Builder builder)
            throws FormatException {
        if (!root.has(column.group) || !root.group(column.group).has(column.name)) {
            builder.set(column.property, column.whenMissing);
            return;
        }
        HdfGroup group = root.group(column.group);
        if (group.length(column.name) != spins) {
            throw group.error(
                    column.name, "has " + group.length(column.name) + " values, but /position/x has " + spins);
        }
        double[] values = group.numbers(column.name);
        group.make(column.name, () -> builder.set(column.property, values));
    }

    private static void checkOtherFields(HdfGroup root) throws FormatException {
        root.group("position").allowOnly(Set.of("x", "y", "z"));
        if (root.has("contrast")) {
            HdfGroup contrast = root.group("contrast");
            Set<String> known = new HashSet<>(DIFFUSION);
            COLUMNS.stream()
                    .filter(column -> column.group.equals("contrast"))
                    .forEach(column -> known.add(column.name));
            contrast.allowOnly(known);
        }
    }

    /** Dλ1 holds in the xy plane at the angle Dθ from x, and Dλ2 across that direction. */
    private static Phantom withDiffusion(Phantom phantom, HdfGroup contrast, List<String> warnings)
            throws FormatException {
        int spins = phantom.spins();
        double[][] values = new double[2][];
        for (int i = 0; i < 2; i++) {
            String name = DIFFUSION.get(contrast.has(DIFFUSION.get(i)) ? i : 1 - i);
            if (contrast.length(name) != spins) {
                throw contrast.error(name, "has " + contrast.length(name) + " values, but /position/x has " + spins);
            }
            values[i] = contrast.numbers(name);
        }
        if (contrast.has("Dθ") && contrast.length("Dθ") != spins) {
            throw contrast.error("Dθ", "has " + contrast.length("Dθ") + " values, but /position/x has " + spins);
        }
        double[] angles = contrast.has("Dθ") ? contrast.numbers("Dθ") : new double[spins];
        try {
            return phantom.with(
                            SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND,
                            spin -> values[0][spin] + 2 * (values[1][spin] - values[0][spin]) / 3)
                    .withDiffusionTensors(spin -> values[0][spin] == values[1][spin]
                            ? Optional.empty()
                            : Optional.of(DiffusionTensor.ofFibres(
                                    new Point(StrictMath.cos(angles[spin]), StrictMath.sin(angles[spin]), 0),
                                    values[0][spin],
                                    values[1][spin])));
        } catch (IllegalArgumentException e) {
            warnings.add(contrast.place("Dλ1") + ": is skipped, since " + e.getMessage());
            return phantom;
        }
    }

    static void write(Phantom phantom, WritableGroup root) {
        WritableGroup position = root.putGroup("position");
        WritableGroup contrast = root.putGroup("contrast");
        long dimensions = 0;
        for (Column column : COLUMNS) {
            double[] values = phantom.values(column.property);
            boolean isPosition = column.group.equals("position");
            (isPosition ? position : contrast).putDataset(column.name, values);
            dimensions += isPosition && DoubleStream.of(values).anyMatch(value -> value != 0) ? 1 : 0;
        }
        double[] diffusion = phantom.values(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND);
        if (DoubleStream.of(diffusion).anyMatch(value -> value != 0)) {
            double[][] fibres = IntStream.range(0, phantom.spins())
                    .mapToObj(spin -> phantom.diffusionTensor(spin)
                            .map(KomaPhantom::asFibres)
                            .orElse(new double[] {diffusion[spin], diffusion[spin], 0}))
                    .toArray(double[][]::new);
            for (int i = 0; i < (Stream.of(fibres).anyMatch(each -> each[2] != 0) ? 3 : 2); i++) {
                int field = i;
                contrast.putDataset(
                        DIFFUSION.get(i),
                        Stream.of(fibres).mapToDouble(each -> each[field]).toArray());
            }
        }
        root.putAttribute("Version", VERSION);
        root.putAttribute("Name", phantom.name());
        root.putAttribute("Ns", (long) phantom.spins());
        root.putAttribute("Dims", Math.max(1, dimensions));
        StoredVoxels.write(phantom, root);
        if (!phantom.motions().isEmpty()) {
            WritableGroup motions = root.putGroup("motion");
            for (int i = 0; i < phantom.motions().size(); i++) {
                KomaMotion.write(phantom.motions().get(i), motions.putGroup("motion_" + (i + 1)));
            }
        }
    }

    /** Returns Dλ1, Dλ2 and Dθ, or refuses a tensor that they cannot describe. */
    private static double[] asFibres(DiffusionTensor tensor) {
        double more = tensor.xx() + tensor.yy() - 2 * tensor.zz();
        double angle =
                StrictMath.atan2(2 * tensor.xy() * Math.signum(more), (tensor.xx() - tensor.yy()) * Math.signum(more))
                        / 2;
        double misfit = Math.abs(tensor.xz())
                + Math.abs(tensor.yz())
                + Math.abs(Math.hypot(2 * tensor.xy(), tensor.xx() - tensor.yy()) - Math.abs(more));
        if (misfit > 1e-6 * tensor.mean()) {
            throw new IllegalArgumentException(
                    "a .phantom file can hold only the diffusion tensors of fibres in the xy plane");
        }
        return new double[] {tensor.zz() + more, tensor.zz(), angle};
    }
}

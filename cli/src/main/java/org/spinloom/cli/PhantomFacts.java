package org.spinloom.cli;

import static org.spinloom.cli.Terminal.brief;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pool;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Voxel;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;

/** What {@code info} says of a phantom. */
final class PhantomFacts {
    private PhantomFacts() {}

    static Facts of(Phantom phantom) {
        Facts facts = new Facts();
        facts.add("kind", "phantom", "", "");
        facts.add("name", phantom.name(), "Name", phantom.name());
        facts.addCount("spins", phantom.spins(), "Spins");
        addVoxels(facts, phantom);
        addRange(facts, phantom, SpinProperty.X_METRES, "x_m", "x", " m");
        addRange(facts, phantom, SpinProperty.Y_METRES, "y_m", "y", " m");
        addRange(facts, phantom, SpinProperty.Z_METRES, "z_m", "z", " m");
        addRange(facts, phantom, SpinProperty.DENSITY, "density", "Density", "");
        addRange(facts, phantom, SpinProperty.T1_SECONDS, "t1_s", "T1", " s");
        addRange(facts, phantom, SpinProperty.T2_SECONDS, "t2_s", "T2", " s");
        addRange(facts, phantom, SpinProperty.T2_STAR_SECONDS, "t2_star_s", "T2*", " s");
        addRange(
                facts,
                phantom,
                SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                "off_resonance_rad_per_s",
                "Off-resonance",
                " rad/s");
        addRange(
                facts,
                phantom,
                SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND,
                "diffusion_m2_per_s",
                "Diffusion",
                " m^2/s");
        addPools(facts, phantom);
        List<String> motions = phantom.motions().stream()
                .map(motion -> describe(motion, phantom.spins()))
                .toList();
        facts.add("motions", motions, "Motions", motions.isEmpty() ? List.of("none") : motions);
        return facts;
    }

    /** Lists each set of pools by their names, with the number of spins that have it. */
    private static void addPools(Facts facts, Phantom phantom) {
        Map<List<String>, Integer> counts = new LinkedHashMap<>();
        for (int spin = 0; spin < phantom.spins(); spin++) {
            phantom.pools(spin)
                    .ifPresent(pools ->
                            counts.merge(pools.list().stream().map(Pool::name).toList(), 1, Integer::sum));
        }
        facts.add(
                "pools",
                counts.entrySet().stream()
                        .map(set -> new PoolSet(set.getKey(), set.getValue()))
                        .toList(),
                "Pools",
                counts.entrySet().stream()
                        .map(set -> String.join(", ", set.getKey()) + "; " + Terminal.count(set.getValue(), "spin"))
                        .toList());
    }

    private record PoolSet(List<String> names, int spins) {}

    /** Lists each shape of voxel that the phantom knows, with the number of spins that have it. */
    private static void addVoxels(Facts facts, Phantom phantom) {
        Map<Voxel, Integer> counts = new LinkedHashMap<>();
        for (int spin = 0; spin < phantom.spins(); spin++) {
            phantom.voxel(spin).ifPresent(voxel -> counts.merge(voxel, 1, Integer::sum));
        }
        List<Map<String, Object>> shapes = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        counts.forEach((voxel, spins) -> {
            Map<String, Object> shape = new LinkedHashMap<>();
            shape.put(
                    "size_m",
                    voxel.edges().stream()
                            .map(e -> Math.hypot(Math.hypot(e.x(), e.y()), e.z()))
                            .toList());
            shape.put(
                    "edges_m",
                    voxel.edges().stream()
                            .map(e -> List.of(e.x(), e.y(), e.z()))
                            .toList());
            shape.put("flat", !voxel.hasThickness());
            shape.put("spins", spins);
            shapes.add(shape);
            lines.add(voxel
                    + (voxel.hasThickness() ? "" : ", flat")
                    + (spins == phantom.spins() ? "" : "; " + Terminal.count(spins, "spin")));
        });
        facts.add("voxels", shapes, "Voxel size", lines.isEmpty() ? List.of("not stated") : lines);
    }

    /** JSON has no infinity, so an infinite value is null there. */
    private record Range(
            @Nullable Double min,
            @Nullable Double max,
            @Nullable Double mean) {}

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }

    private static void addRange(
            Facts facts, Phantom phantom, SpinProperty property, String key, String label, String unit) {
        DoubleSummaryStatistics all = Arrays.stream(phantom.values(property)).summaryStatistics();
        String text = all.getMin() == all.getMax()
                ? brief(all.getMin()) + unit
                : brief(all.getMin()) + " to " + brief(all.getMax()) + unit + ", mean " + brief(all.getAverage());
        facts.add(key, new Range(finite(all.getMin()), finite(all.getMax()), finite(all.getAverage())), label, text);
    }

    private static String describe(Motion motion, int spins) {
        String action = switch (motion.action()) {
            case Action.Translate(double dx, double dy, double dz) -> "translate by " + triple(dx, dy, dz) + " m";
            case Action.Rotate r ->
                "rotate by "
                        + triple(
                                Math.toDegrees(r.pitchRadians()),
                                Math.toDegrees(r.rollRadians()),
                                Math.toDegrees(r.yawRadians()))
                        + " degrees";
            case Action.HeartBeat(double c, double r, double l) -> "heart beat with strains " + triple(c, r, l);
            case Action.Path path -> "path of " + path.displacements().nodes() + " nodes";
            case Action.FlowPath flow -> "flow path of " + flow.displacements().nodes() + " nodes";
        };
        return action + "; " + Terminal.count(motion.span().within(spins).count(), "spin") + "; " + motion.curve();
    }

    private static String triple(double a, double b, double c) {
        return "(" + brief(a) + ", " + brief(b) + ", " + brief(c) + ")";
    }
}

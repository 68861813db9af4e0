package org.spinloom.cli;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Signal;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Voxel;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** What {@code bench} times: a case folder, or a built-in scene. {@code spins} counts those with density. */
record Workload(
        String name,
        Sequence sequence,
        Phantom phantom,
        MrScanner scanner,
        int spins,
        @Nullable Signal signal) {
    static final List<String> BUILT_IN = List.of(
            "epi",
            "spiral",
            "gre",
            "epi_translate",
            "epi_rotate",
            "epi_path",
            "epi_coils",
            "fingerprinting",
            "gre_rotate",
            "tse",
            "flow",
            "cine");

    /** A built-in that is too slow for the usual list. */
    static final String BY_NAME_ONLY = "epi_path_coils";

    private static final int USUAL_SPINS = 10_000;
    private static final int PATH_NODES = 10;

    static Workload of(CaseFolder folder, @Nullable Integer spins) {
        return spins == null
                ? new Workload(
                        folder.name(),
                        folder.sequence(),
                        folder.phantom(),
                        folder.scanner(),
                        folder.phantom().spins(),
                        folder.signal())
                : new Workload(
                        folder.name(),
                        folder.sequence(),
                        resized(folder.phantom(), spins),
                        folder.scanner(),
                        spins,
                        null);
    }

    static Workload builtIn(String name, @Nullable Integer wanted) {
        int spins = wanted == null ? USUAL_SPINS : wanted;
        Sequence sequence = protocol(name).build();
        Phantom still = resized(body(name), spins);
        TimeCurve throughout = TimeCurve.range(0, sequence.durationSeconds());
        Phantom phantom = name.endsWith("translate")
                ? still.with(Motion.translate(0.005, 0.01, 0).during(throughout))
                : name.endsWith("rotate")
                        ? still.with(Motion.rotate(0.02, -0.02, 0.5).during(throughout))
                        : name.contains("path") ? still.with(paths(spins).during(throughout)) : still;
        return new Workload(name, sequence, phantom, MrScanner.standard(), spins, null);
    }

    private static Protocol protocol(String name) {
        return switch (name.split("_", -1)[0]) {
            case "epi" -> Protocol.epi().with(Setting.MATRIX, 101);
            case "gre" -> Protocol.gre().with(Setting.DUMMIES, 0);
            case "spiral" ->
                Protocol.spiral()
                        .with(Setting.MATRIX, 64)
                        .with(Setting.SHOTS, 8)
                        .with(Setting.DUMMIES, 0);
            case "tse" -> Protocol.tse().with(Setting.MATRIX, 64);
            case "flow" -> Protocol.phaseContrast().with(Setting.MATRIX, 48).with(Setting.DUMMIES, 20);
            case "cine" -> Protocol.bssfp().with(Setting.MATRIX, 64).with(Setting.DUMMIES, 340);
            default -> Protocol.fingerprinting().with(Setting.MATRIX, 64).with(Setting.REPETITIONS, 128);
        };
    }

    private static Phantom body(String name) {
        return switch (name) {
            case "flow" -> Phantoms.vessel(1e-3, 0.5);
            case "cine" -> Phantoms.heart(2e-3);
            case "tse" -> Phantoms.brain3d(4e-3);
            default -> Phantoms.brain2d();
        };
    }

    /** Returns the number of receive loops, or 0 for a uniform coil. */
    int coils() {
        return name.equals("epi_coils") || name.equals(BY_NAME_ONLY) ? 8 : 0;
    }

    Workload withVoxel(Voxel voxel) {
        return new Workload(name, sequence, phantom.withVoxel(voxel), scanner, spins, signal);
    }

    /** Returns up to so many of the spins that have density, spread over the phantom, and the same ones for the same seed. */
    BitSet sample(int wanted, int seed) {
        int[] filled = IntStream.range(0, phantom.spins())
                .filter(spin -> phantom.get(SpinProperty.DENSITY, spin) > 0)
                .toArray();
        BitSet some = new BitSet();
        IntStream.of(CounterRandom.scattered(filled.length, wanted, seed)).forEach(i -> some.set(filled[i]));
        return some;
    }

    Workload withoutAnswer() {
        return new Workload(name, sequence, phantom, scanner, spins, null);
    }

    private static Action paths(int spins) {
        Random random = new Random(1);
        double[][][] nodes = new double[3][PATH_NODES][];
        for (double[][] axis : nodes) {
            Arrays.setAll(axis, _ -> random.doubles(spins, -1e-3, 1e-3).toArray());
        }
        return Motion.path(nodes[0], nodes[1], nodes[2]);
    }

    /** Repeats the spins, or thins them out evenly. */
    static Phantom resized(Phantom phantom, int spins) {
        int copies = Math.ceilDiv(spins, phantom.spins());
        Phantom enough = copies == 1
                ? phantom
                : phantom.withSpinsPerVoxel(copies, 0, 0, 0).withVoxels(spin -> phantom.voxel(spin / copies));
        long all = enough.spins();
        return all == spins ? enough : enough.where(spin -> (spin + 1L) * spins / all > (long) spin * spins / all);
    }
}

package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Voxel;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.core.internal.model.Memo;
import org.spinloom.formats.LabelScheme;
import org.spinloom.formats.MappedPhantom;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that reads a phantom. */
final class PhantomOptions {
    static final String DESCRIPTION =
            "A file of KomaMRI (.phantom, .mat), JEMRIS (.h5), MRiLab (.mat) or MRzero (.json, .mat, .npz), a label map (NIfTI, .mgz, .rawb), a table of spins (.csv), or a built-in: "
                    + Inputs.PHANTOMS + ".";

    /** A program that runs many commands keeps its built-in phantom, and with it what runs have worked out for its spins. */
    private static final Memo DRAWN = new Memo();

    private record Drawing(BuiltInPhantom phantom, double voxelMetres, double larmorHz) {}

    private static final String SCHEMES = "freesurfer, synthseg, brainweb or brainweb20";

    @Option(
            names = "--voxel",
            paramLabel = "METRES",
            description = "The grid of a built-in phantom. Default: 0.001, or 0.0025 for brain3d.")
    private @Nullable Double voxel;

    @Option(
            names = "--spins-per-voxel",
            paramLabel = "N",
            description =
                    "Spreads each spin's density over N spins that fill its voxel. Default: 1, or for a built-in phantom as many as the spoilers need.")
    private @Nullable Integer spinsPerVoxel;

    @Option(
            names = "--tissues",
            paramLabel = "TABLE",
            description =
                    "The tissues of a label map: a table with the columns label, density, T1 and T2, or the built-in one for "
                            + SCHEMES + ".")
    private @Nullable Path tissues;

    @Mixin
    MotionOptions motions = new MotionOptions();

    void requireUnused(String sequence) {
        if (voxel != null || spinsPerVoxel != null || tissues != null || motions.areGiven()) {
            throw new IllegalArgumentException(sequence + ": is not a phantom, so it takes no options for phantoms");
        }
    }

    boolean setsSpinsPerVoxel() {
        return spinsPerVoxel != null;
    }

    /** Returns whether --model auto may take a phantom's entries for voxels. Those of a .phantom file or a table are spins unless the user says otherwise. */
    boolean mayBecomeVoxels(String name) {
        return spinsPerVoxel == null
                && Caller.given(name, Caller.GivenPhantom.class)
                        .map(Caller.GivenPhantom::mayBeVoxels)
                        .orElse(true)
                && !(Inputs.isFile(name) && FileExtensions.isAny(Path.of(name), List.of(".phantom", ".csv", ".tsv")));
    }

    Phantom load(String name, MrScanner scanner, @Nullable Sequence sequence) throws IOException {
        return motions.applyTo(
                filled(name, still(name, scanner), scanner, sequence, true, Optional.empty()),
                new MotionOption.Context(
                        sequence == null ? OptionalDouble.empty() : OptionalDouble.of(sequence.durationSeconds()),
                        new RhythmOptions().curves(0),
                        0),
                Variation.NONE);
    }

    Optional<Path> tissues() {
        return Optional.ofNullable(tissues);
    }

    /**
     * Gives a phantom its voxels and its spins in each.
     *
     * @param fillsForSpoilers whether a built-in phantom gets as many spins a voxel as the sequence's spoilers need
     * @param box replaces the phantom's own voxels, and has its edges along x, y and z
     */
    Phantom filled(
            String name,
            Phantom still,
            MrScanner scanner,
            @Nullable Sequence sequence,
            boolean fillsForSpoilers,
            Optional<Voxel> box) {
        Phantom phantom = box.map(still::withVoxel).orElse(still);

        int count = spinsPerVoxel != null
                ? spinsPerVoxel
                : sequence == null || Inputs.isOwn(name) || !fillsForSpoilers
                        ? 1
                        : BuiltInPhantom.spinsPerVoxel(sequence, phantom, scanner);
        if (box.isPresent() && count != 1) {
            List<Point> edges = box.get().edges();
            phantom = phantom.withSpinsPerVoxel(
                    count, edges.get(0).x(), edges.get(1).y(), edges.get(2).z());
        } else {
            phantom = sequence == null ? phantom.withSpinsPerVoxel(count) : phantom.withSpinsPerVoxel(count, sequence);
        }
        if (spinsPerVoxel == null && count > 1) {
            phantom = phantom.withWarnings(Stream.concat(
                            phantom.warnings().stream(),
                            Stream.of(
                                    "with one spin a voxel the spoilers would give false echoes, so " + name + " has "
                                            + count
                                            + "; --spins-per-voxel sets another number, and --model voxels fills each voxel with tissue"))
                    .toList());
        }
        return phantom;
    }

    /** Returns the phantom of a file that may have B1 maps, or nothing for any other. */
    Optional<MappedPhantom> withMaps(String name, MrScanner scanner) throws IOException {
        return Inputs.isFile(name) && voxel == null && tissues == null && !isNifti(name)
                ? Optional.of(PhantomFiles.readWithMaps(Path.of(name), scanner))
                : Optional.empty();
    }

    private static boolean isNifti(String name) {
        return FileExtensions.isAny(Path.of(name), List.of(".nii", ".nii.gz"));
    }

    private static Phantom labelled(Path labels, Path table, MrScanner scanner) throws IOException {
        if (Files.exists(table)) {
            return PhantomFiles.readLabels(labels, table, scanner);
        }
        String name = table.toString().toUpperCase(Locale.ROOT).replace("SYNTHSEG", "FREESURFER");
        LabelScheme scheme = Stream.of(LabelScheme.values())
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Inputs.notFound(table.toString(), "table of tissues", SCHEMES));
        return PhantomFiles.readLabels(labels, scheme, scanner);
    }

    /** Draws a built-in brain with its own pools. */
    Phantom stillWithPools(String name, MrScanner scanner) {
        return BuiltInPhantom.named(name)
                .filter(_ -> !Inputs.isFile(name) && tissues == null)
                .flatMap(builtIn -> builtIn.drawWithPools(voxel == null ? builtIn.usualVoxelMetres() : voxel, scanner))
                .orElseThrow(() -> new IllegalArgumentException(
                        name + ": --pools brain applies to brain2d and brain3d; other phantoms take a file of pools"));
    }

    private Phantom given(String name, Caller.GivenPhantom given, MrScanner scanner) {
        if (voxel != null || tissues != null) {
            throw new IllegalArgumentException(
                    name + " has its spins already, so it takes neither --voxel nor --tissues");
        }
        if (Math.abs(given.larmorHz() / scanner.larmorHz() - 1) > 1e-4) {
            throw new IllegalArgumentException(name + " was read for " + Terminal.brief(given.larmorHz() / 1e6)
                    + " MHz, which scales its chemical shifts, but the scanner has "
                    + Terminal.brief(scanner.larmorHz() / 1e6) + " MHz; read it with the same b0, scanner and nucleus");
        }
        return given.phantom();
    }

    Phantom still(String name, MrScanner scanner) throws IOException {
        Optional<Caller.GivenPhantom> given = Caller.given(name, Caller.GivenPhantom.class);
        if (given.isPresent()) {
            return given(name, given.get(), scanner);
        }
        if (Inputs.isFile(name)) {
            if (voxel != null) {
                throw new IllegalArgumentException(name + ": --voxel applies to built-in phantoms, and this is a file");
            }
            if (tissues == null && isNifti(name)) {
                throw new IllegalArgumentException(
                        name + ": a label map needs its tissues: --tissues TABLE, or --tissues with " + SCHEMES);
            }
            return tissues == null
                    ? PhantomFiles.read(Path.of(name), scanner)
                    : labelled(Path.of(name), tissues, scanner);
        }
        BuiltInPhantom builtIn =
                BuiltInPhantom.named(name).orElseThrow(() -> Inputs.notFound(name, "phantom", Inputs.PHANTOMS));
        if (tissues != null) {
            throw new IllegalArgumentException(name + ": --tissues applies to NIfTI label maps");
        }
        double metres = voxel == null ? builtIn.usualVoxelMetres() : voxel;
        return DRAWN.get(new Drawing(builtIn, metres, scanner.larmorHz()), () -> builtIn.draw(metres, scanner));
    }
}

package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Simulation;
import org.spinloom.core.TissueModel;
import org.spinloom.formats.MappedPhantom;
import org.spinloom.formats.PoolsFile;
import org.spinloom.motion.Motion;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a sequence and a phantom. */
final class SceneOptions {
    @Option(names = "--sequence", paramLabel = "SEQUENCE", description = SequenceOptions.DESCRIPTION + " Default: epi.")
    String sequenceName = "epi";

    @Mixin
    private SequenceOptions sequenceOptions = new SequenceOptions();

    @Option(
            names = "--phantom",
            paramLabel = "PHANTOM",
            description = PhantomOptions.DESCRIPTION + " Default: brain2d.")
    String phantomName = "brain2d";

    @Mixin
    private PhantomOptions phantomOptions = new PhantomOptions();

    @Option(
            names = "--pools",
            paramLabel = "YAML|brain",
            description =
                    "Gives every spin the exchanging pools of a file of pulseq-cest, whose water, field and gamma then hold. Or 'brain', for the built-in brain's own MT and amide pools.")
    private @Nullable String pools;

    @Mixin
    private BodyOptions body = new BodyOptions();

    @Mixin
    private RhythmOptions rhythms = new RhythmOptions();

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Mixin
    private VoxelOptions voxels = new VoxelOptions();

    /** Returns the model to run. It is {@code AUTO} only if the simulation itself is still to choose. */
    TissueModel model(boolean mayChooseVoxels) {
        return voxels.model(
                mayChooseVoxels && phantomOptions.mayBecomeVoxels(phantomName), phantomOptions.setsSpinsPerVoxel());
    }

    /** A phantom, and the scanner with any maps of the phantom's file. */
    private record Subject(Phantom phantom, MrScanner scanner) {}

    /** The settings of a sweep mostly share their sequence and their body, which can take seconds to make. */
    private final Latest<Sequence> lastSequence = new Latest<>();

    private final Latest<Subject> lastSubject = new Latest<>();

    Sequence sequence(SweepOption.Choice choice) throws IOException {
        Sequence loaded = lastSequence.get(
                choice.ofSequence(),
                () -> sequenceOptions.load(sequenceName, choice.ofSequence()).sequence());
        return rhythms.gate(loaded, choice.variation().seed(models.seed()));
    }

    /** Returns the simulation of one setting. Without {@code mapped}, the maps of the phantom's file are left out, with a warning. */
    Simulation simulation(SweepOption.Choice choice, TissueModel model, boolean mapped) throws IOException {
        Sequence sequence = sequence(choice);
        Variation variation = choice.variation();
        if (variation.values().containsKey("b0") && poolsFile().isPresent()) {
            throw new IllegalArgumentException("the field of " + pools + " holds, so b0 cannot vary");
        }
        MrScanner plain = variation.withField(scanner());
        Subject subject = lastSubject.get(List.of(plain.b0Tesla(), mapped), () -> subject(plain, mapped));
        Phantom beating = rhythms.applyTo(subject.phantom, sequence, variation.seed(models.seed()));
        if (rhythms.areGiven()) {
            beating = beating.withWarnings(Stream.concat(
                            beating.warnings().stream(),
                            rhythms.unused(sequence, beating, subject.phantom, phantomOptions.motions.texts()).stream())
                    .toList());
        }
        Phantom filled = phantomOptions.filled(
                phantomName, beating, subject.scanner, sequence, model == TissueModel.SPINS, voxels.voxel());
        Phantom phantom =
                choice.applyTo(phantomOptions.motions.applyTo(filled, context(sequence, variation), variation));
        return voxels.apply(models.apply(Simulation.of(sequence, phantom), phantom, subject.scanner, variation), model);
    }

    private MotionOption.Context context(Sequence sequence, Variation variation) throws IOException {
        long seed = variation.seed(models.seed());
        return new MotionOption.Context(
                OptionalDouble.of(sequence.durationSeconds()),
                phantomOptions.motions.areGiven() ? rhythms.curves(seed) : Map.of(),
                seed);
    }

    /** Returns the motions that are drawn for a setting. */
    List<Motion> drawnMotions(SweepOption.Choice choice) throws IOException {
        return phantomOptions.motions.drawn(context(sequence(choice), choice.variation()), choice.variation());
    }

    long seed() {
        return models.seed();
    }

    private Subject subject(MrScanner plain, boolean mapped) throws IOException {
        Optional<PoolsFile> exchange = poolsFile();
        boolean scannerHasB1 = sequenceOptions.scanner().transmitCoils().isPresent();
        boolean hasOwnPools = pools != null && exchange.isEmpty();
        Optional<MappedPhantom> file =
                mapped && !hasOwnPools ? phantomOptions.withMaps(phantomName, plain) : Optional.empty();
        MrScanner scanner = file.map(found -> found.addMapsTo(plain)).orElse(plain);
        Phantom read = file.isPresent()
                ? file.get().phantom()
                : hasOwnPools
                        ? phantomOptions.stillWithPools(phantomName, plain)
                        : phantomOptions.still(phantomName, plain);
        Phantom real = body.applyTo(read, phantomName, phantomOptions.tissues(), plain);
        Phantom still = exchange.map(given -> given.applyTo(real)).orElse(real);
        List<String> warnings = new ArrayList<>(still.warnings());
        file.ifPresent(found -> models.replacing(found.addMapsTo(MrScanner.standard()))
                .forEach(option -> warnings.add(option + " replaces the maps that " + phantomName + " has")));
        if (file.filter(found ->
                        (found.receiveMaps().isPresent() && plain.receiveCoils().isPresent())
                                || (found.transmitMaps().isPresent() && scannerHasB1))
                .isPresent()) {
            warnings.add("the maps that " + phantomName + " has replace those of the scanner");
        }
        if (exchange.isPresent() && sequenceOptions.contradicts(plain.b0Tesla())) {
            warnings.add("the field of " + pools + ", " + Terminal.brief(plain.b0Tesla())
                    + " T, holds, so that of --scanner or --b0 has no effect");
        }
        if (exchange.flatMap(given -> given.scanner().transmitCoils()).isPresent()
                && (models.replacing(plain).contains("--b1")
                        || scannerHasB1
                        || file.flatMap(MappedPhantom::transmitMaps).isPresent())) {
            warnings.add("the B1 maps replace the rel_b1 of " + pools);
        }
        return new Subject(still.withWarnings(warnings), scanner);
    }

    private MrScanner scanner() throws IOException {
        MrScanner named = sequenceOptions.scanner();
        return poolsFile().map(file -> file.applyTo(named)).orElse(named);
    }

    private Optional<PoolsFile> poolsFile() throws IOException {
        return pools == null || (pools.equals("brain") && !Inputs.isFile(pools))
                ? Optional.empty()
                : Optional.of(PoolsFile.read(Path.of(pools)));
    }
}

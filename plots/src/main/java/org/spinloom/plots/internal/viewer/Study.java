package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.motion.Motion;
import org.spinloom.plots.internal.chart.SequenceGuide;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/**
 * All that the user has chosen for a simulation.
 *
 * @param values the settings or soft delays that were changed, by their keys and in the units of the command line
 * @param model what was asked for; see {@link #modelToRun}
 * @param spinsPerVoxel 0 for as many as the spoilers need
 */
record Study(
        Source sequence,
        Map<String, Double> values,
        Source phantom,
        double voxelMetres,
        TissueModel model,
        int spinsPerVoxel,
        List<SimpleMotion> motions,
        String backend,
        ChosenScanner machine,
        Models models,
        Body body,
        Rhythms rhythms) {
    /** A study's inputs, built. {@code still} has one spin a voxel, and lacks the {@code added} motions that {@code shown} has. */
    record Scene(
            Study study,
            SequenceGuide guide,
            Phantom still,
            List<Motion> added,
            Phantom shown,
            int spinsPerVoxel,
            MrScanner scanner) {
        Sequence sequence() {
            return guide.sequence;
        }

        Simulation simulation() {
            return study.models
                    .apply(Simulation.of(
                            sequence(),
                            still.withSpinsPerVoxel(spinsPerVoxel, sequence()).with(added.toArray(Motion[]::new))))
                    .withScanner(scanner())
                    .withModel(study.modelToRun())
                    .on(study.backend);
        }

        /** Returns one sentence on what a run of this scene did. */
        String summary(Result result) {
            boolean voxels = result.model() == TissueModel.VOXELS;
            return String.format(
                    Locale.ROOT,
                    "%,d %s%s and %,d samples in %s s on %s%s.",
                    (long) spinsPerVoxel * still.spins(),
                    result.model(),
                    spinsPerVoxel > 1 ? " (" + spinsPerVoxel + " a voxel)" : "",
                    result.signal().samples(),
                    Decimals.rounded(result.elapsedSeconds(), 2),
                    result.provenance().getFirst().backend(),
                    voxels
                            ? String.format(
                                    Locale.ROOT,
                                    ", with an estimated error of %.1e",
                                    result.voxelError().orElseThrow())
                            : "");
        }
    }

    /** Returns the model that was asked for, or spins in place of an {@code AUTO} that has no choice. */
    TissueModel modelToRun() {
        boolean mayChoose = spinsPerVoxel == 0
                && List.of("auto", "cpu").contains(backend)
                && !(phantom instanceof Source.PhantomFile file
                        && FileExtensions.isAny(file.file(), List.of(".phantom")));
        return model == TissueModel.AUTO && !mayChoose ? TissueModel.SPINS : model;
    }

    Scene build() throws IOException {
        if (model == TissueModel.VOXELS && spinsPerVoxel > 0) {
            throw new IllegalArgumentException(
                    "The model voxels fills each voxel by itself, so leave Spins a voxel empty");
        }
        MrScanner plain = body.applyTo(machine.scanner());
        if (body.hasPoolsFile()
                && plain.b0Tesla() != machine.scanner().b0Tesla()
                && !(machine.name().isEmpty() && Double.isNaN(machine.b0Tesla()))) {
            throw new IllegalArgumentException(
                    "The file of pools is for " + Decimals.plain(plain.b0Tesla()) + " T, so set B0 to that");
        }
        MrScanner scanner = models.addedTo(
                phantom instanceof Source.PhantomFile file ? file.mapped().addMapsTo(plain) : plain);
        Sequence built = rhythms.gate(sequenceInFormUnits());
        Phantom still = rhythms.applyTo(body.applyTo(read(scanner), phantom, scanner), built);
        List<Motion> added = new ArrayList<>();
        for (SimpleMotion motion : motions) {
            added.add(motion.motion(rhythms));
        }
        return new Scene(
                this,
                new SequenceGuide(built, scanner, machine.hardware()),
                still,
                added,
                still.with(added.toArray(Motion[]::new)),
                spinsPerVoxel > 0
                        ? spinsPerVoxel
                        : modelToRun() == TissueModel.SPINS ? BuiltInPhantom.spinsPerVoxel(built, still, scanner) : 1,
                scanner);
    }

    private Phantom read(MrScanner scanner) throws IOException {
        if (phantom instanceof Source.PhantomFile file) {
            return file.larmorHz() == scanner.larmorHz()
                    ? file.phantom()
                    : PhantomFiles.readWithMaps(file.file(), scanner).phantom();
        }
        BuiltInPhantom drawn = ((Source.Drawn) phantom).phantom();
        return (body.pools().equals(Body.OWN_POOLS)
                        ? drawn.drawWithPools(voxelMetres, scanner)
                        : Optional.<Phantom>empty())
                .orElseGet(() -> drawn.draw(voxelMetres, scanner));
    }

    /** What a built-in sequence says of its settings comes in the units of the form. */
    private Sequence sequenceInFormUnits() throws IOException {
        try {
            Sequence built = buildSequence();
            return sequence instanceof Source.SequenceFile
                    ? built
                    : built.withWarnings(built.warnings().stream()
                            .map(SequenceSetting::inFormUnits)
                            .toList());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(SequenceSetting.inFormUnits(String.valueOf(e.getMessage())), e);
        }
    }

    Map<Setting, Double> settings() {
        Map<Setting, Double> settings = new EnumMap<>(Setting.class);
        Stream.of(Setting.values())
                .filter(setting -> values.containsKey(setting.key()))
                .forEach(setting -> settings.put(setting, values.getOrDefault(setting.key(), 0.0) * setting.perUnit()));
        return settings;
    }

    private Sequence buildSequence() throws IOException {
        if (sequence instanceof Source.SequenceFile file) {
            Sequence changed = file.sequence();
            for (Map.Entry<String, Double> delay : values.entrySet()) {
                changed = changed.withSoftDelay(delay.getKey(), delay.getValue());
            }
            return changed;
        }
        Protocol protocol = ((Source.BuiltInSequence) sequence).protocol().on(machine.hardware());
        for (Map.Entry<Setting, Double> setting : settings().entrySet()) {
            protocol = protocol.with(setting.getKey(), setting.getValue());
        }
        return protocol.build();
    }
}

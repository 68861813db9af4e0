package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/**
 * All that the user has chosen for a simulation.
 *
 * @param values the settings or soft delays that were changed, by their keys and in the units that people type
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
        Body body) {
    /** A study's inputs, built. {@code still} has one spin a voxel and no added motion, and {@code shown} has the motion. */
    record Scene(Study study, Sequence sequence, Phantom still, Phantom shown, int spinsPerVoxel, MrScanner scanner) {

        Simulation simulation() {
            return study.models
                    .apply(Simulation.of(sequence, study.moved(still.withSpinsPerVoxel(spinsPerVoxel, sequence))))
                    .withScanner(scanner())
                    .withModel(study.modelToRun())
                    .on(study.backend);
        }

        /** Returns the name of a run of this scene. */
        String name(Result result) {
            return study.sequence.label() + ", " + study.phantom.label() + (study.motions.isEmpty() ? "" : ", moving")
                    + study.machine.label() + study.models.label() + study.body.label()
                    + (result.model() == TissueModel.VOXELS ? ", voxels" : "");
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

        /** Returns a script for {@code spinloom run} that gives the same signal. */
        String script() {
            StringBuilder text =
                    new StringBuilder("// Run with: spinloom run Study.java\nvoid main() throws IOException {\n");
            String plain = study.machine.java();
            if (study.phantom instanceof Source.PhantomFile file) {
                text.append("    var file = PhantomFiles.readWithMaps(Path.of("
                        + literal(file.file().toString()) + "), " + plain + ");\n");
            }
            text.append("    var scanner = ")
                    .append(study.phantom instanceof Source.PhantomFile ? "file.addMapsTo(" + plain + ")" : plain)
                    .append(study.models.maps().java(study.models.frame(), Study::literal))
                    .append(";\n    var sequence = ")
                    .append(study.body.sequenceJava(study.sequenceJava()))
                    .append(";\n    var phantom = ");
            text.append(study.body.phantomJava(
                    study.phantom instanceof Source.PhantomFile
                            ? "file.phantom()"
                            : ((Source.Drawn) study.phantom).phantom().java(study.voxelMetres, scanner())));
            text.append(spinsPerVoxel > 1 ? ".withSpinsPerVoxel(" + spinsPerVoxel + ", sequence)" : "");
            study.motions.forEach(motion ->
                    text.append("\n            .with(").append(motion.java()).append(')'));
            text.append(";\n    var result = Simulation.of(sequence, phantom).withScanner(scanner)")
                    .append(
                            study.modelToRun() == TissueModel.SPINS
                                    ? ""
                                    : ".withModel(TissueModel."
                                            + study.modelToRun().name() + ")")
                    .append(study.models.java())
                    .append(".on(")
                    .append(literal(study.backend))
                    .append(").run();\n");
            return text.append(
                            "    result.warnings().forEach(System.err::println);\n    ResultFiles.write(result, Path.of(\"signal.csv\"));\n    RawFiles.write(RawData.of(result), Path.of(\"raw.mrd\"));\n}\n")
                    .toString();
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
        MrScanner plain = machine.scanner();
        MrScanner scanner = models.addedTo(
                phantom instanceof Source.PhantomFile file ? file.mapped().addMapsTo(plain) : plain);
        Sequence built = body.gate(buildSequence());
        Phantom read = !(phantom instanceof Source.PhantomFile file)
                ? ((Source.Drawn) phantom).phantom().draw(voxelMetres, scanner)
                : file.b0Tesla() == plain.b0Tesla() && machine.name().isEmpty()
                        ? file.phantom()
                        : PhantomFiles.readWithMaps(file.file(), scanner).phantom();
        Phantom still = body.applyTo(read, phantom, scanner, built);
        return new Scene(
                this,
                built,
                still,
                moved(still),
                spinsPerVoxel > 0
                        ? spinsPerVoxel
                        : modelToRun() == TissueModel.SPINS ? BuiltInPhantom.spinsPerVoxel(built, still, scanner) : 1,
                scanner);
    }

    private Phantom moved(Phantom still) {
        return still.with(motions.stream().map(SimpleMotion::motion).toArray(Motion[]::new));
    }

    private Map<Setting, Double> settings() {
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

    private String sequenceJava() {
        StringBuilder text = new StringBuilder();
        if (sequence instanceof Source.SequenceFile file) {
            text.append("Pulseq.read(Path.of(")
                    .append(literal(file.file().toString()))
                    .append("))");
            values.forEach((hint, seconds) -> text.append(".withSoftDelay(")
                    .append(literal(hint))
                    .append(", ")
                    .append(seconds)
                    .append(')'));
            return text.toString();
        }
        text.append("Protocol.")
                .append(Pattern.compile("-(.)")
                        .matcher(sequence.label())
                        .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT)))
                .append("()")
                .append(machine.limitsJava());
        settings()
                .forEach((setting, value) -> text.append(".with(Setting.")
                        .append(setting.name())
                        .append(", ")
                        .append(value)
                        .append(')'));
        return text.append(".build()").toString();
    }

    /** Quotes text for Java source, in ASCII. Control characters are octal, since Java reads a Unicode escape as the character itself. */
    static String literal(String text) {
        return text.chars()
                .mapToObj(c -> c == '"' || c == '\\'
                        ? "\\" + (char) c
                        : c < ' '
                                ? String.format(Locale.ROOT, "\\%03o", c)
                                : c > '~' ? String.format(Locale.ROOT, "\\u%04x", c) : String.valueOf((char) c))
                .collect(Collectors.joining("", "\"", "\""));
    }
}

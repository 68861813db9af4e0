package org.spinloom.plots.internal.viewer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;

/** Writes a scene as a script for {@code spinloom run} that gives the same signal. */
final class StudyScript {
    private static final String FRAME = """
            // Run with: spinloom run Study.java
            void main() throws IOException {
                %s;
                result.warnings().forEach(System.err::println);
                ResultFiles.write(result, Path.of("signal.csv"));
                RawFiles.write(RawData.of(result), Path.of("raw.mrd"));
            }
            """;

    private StudyScript() {}

    static String of(Study.Scene scene) {
        Study study = scene.study();
        List<String> lines = new ArrayList<>();
        String scanner = study.body().poolsJava(study.machine().java());
        if (study.phantom() instanceof Source.PhantomFile file) {
            lines.add("var file = PhantomFiles.readWithMaps("
                    + JavaText.path(file.file().toString()) + ", " + scanner + ")");
            scanner = "file.addMapsTo(" + scanner + ")";
        }
        lines.add("var scanner = " + scanner
                + study.models().maps().java(study.models().frame(), JavaText::literal));
        lines.add("var sequence = " + study.rhythms().gateJava(sequence(study)));
        lines.add("var phantom = " + study.rhythms().applyJava(study.body().phantomJava(plainPhantom(scene)))
                + (scene.spinsPerVoxel() > 1 ? ".withSpinsPerVoxel(" + scene.spinsPerVoxel() + ", sequence)" : "")
                + study.motions().stream()
                        .map(motion -> "\n            .with(" + motion.java(study.rhythms()) + ")")
                        .collect(Collectors.joining()));
        lines.add("var result = Simulation.of(sequence, phantom).withScanner(scanner)"
                + (study.modelToRun() == TissueModel.SPINS
                        ? ""
                        : ".withModel(TissueModel." + study.modelToRun().name() + ")")
                + study.models().java() + ".on(" + JavaText.literal(study.backend()) + ").run()");
        return FRAME.replace("%s", String.join(";\n    ", lines));
    }

    private static String plainPhantom(Study.Scene scene) {
        Study study = scene.study();
        if (!(study.phantom() instanceof Source.Drawn(BuiltInPhantom drawn))) {
            return "file.phantom()";
        }
        return study.body().pools().equals(Body.OWN_POOLS)
                ? drawn.javaWithPools(study.voxelMetres(), scene.scanner())
                : drawn.java(study.voxelMetres(), scene.scanner());
    }

    private static String sequence(Study study) {
        if (study.sequence() instanceof Source.SequenceFile file) {
            return "Pulseq.read(" + JavaText.path(file.file().toString()) + ")"
                    + study.values().entrySet().stream()
                            .map(delay -> ".withSoftDelay(" + JavaText.literal(delay.getKey()) + ", " + delay.getValue()
                                    + ")")
                            .collect(Collectors.joining());
        }
        return "Protocol."
                + Pattern.compile("-(.)")
                        .matcher(study.sequence().label())
                        .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT))
                + "()"
                + study.machine().limitsJava()
                + study.settings().entrySet().stream()
                        .map(setting -> ".with(Setting." + setting.getKey().name() + ", " + setting.getValue() + ")")
                        .collect(Collectors.joining())
                + ".build()";
    }
}

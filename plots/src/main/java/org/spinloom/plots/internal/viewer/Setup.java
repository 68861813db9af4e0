package org.spinloom.plots.internal.viewer;

import java.io.File;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spinloom.core.FixedTo;
import org.spinloom.core.Result;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.catalogue.Nuclei;
import org.spinloom.formats.internal.maps.MapNames;
import org.spinloom.plots.internal.chart.Titles;

/**
 * The form as it was filled in. Empty fields are left out.
 *
 * @param sequence a {@link Source#id}, as is the phantom
 * @param settings what was typed for each {@link SequenceSetting}, by its key
 * @param saved when each file was saved, by its whole path
 */
record Setup(
        String sequence,
        String phantom,
        Map<String, String> settings,
        Map<Field, String> fields,
        List<SimpleMotion> motions,
        Map<String, String> saved) {
    Setup {
        Objects.requireNonNull(sequence);
        Objects.requireNonNull(phantom);
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
        fields = Collections.unmodifiableMap(new TreeMap<>(fields));
        motions = List.copyOf(motions);
        saved = Collections.unmodifiableMap(new TreeMap<>(saved));
    }

    private String text(Field field) {
        return fields.getOrDefault(field, "");
    }

    private String choice(Field field) {
        return fields.getOrDefault(field, field.choices.getFirst());
    }

    private boolean has(Field field) {
        return fields.containsKey(field);
    }

    private double number(Field field, int shift, double ifEmpty) {
        return has(field)
                ? Typed.number(field.label, text(field)).movePointLeft(shift).doubleValue()
                : ifEmpty;
    }

    private long whole(Field field, long least, long most) {
        double value = number(field, 0, 0);
        if (value != Math.rint(value) || value < least || value > most) {
            throw new IllegalArgumentException(
                    field.label + " must be a whole number from " + least + " to " + most + ", or empty");
        }
        return (long) value;
    }

    /** Returns what the texts mean, or throws if one means nothing. */
    Study study(Source ownSequence, Source ownPhantom) {
        Map<String, Double> values = new LinkedHashMap<>();
        for (SequenceSetting setting : SequenceSetting.allOf(ownSequence)) {
            Optional.ofNullable(settings.get(setting.key()))
                    .ifPresent(typed -> values.put(setting.key(), setting.value(typed)));
        }
        if (has(Field.TENSORS) && !has(Field.DIFFUSION)) {
            throw new IllegalArgumentException("Tensors act only with Diffusion, so tick that");
        }
        if (number(Field.NOISE, 0, 0) < 0) {
            throw new IllegalArgumentException(Field.NOISE.label + " cannot be negative");
        }
        long seed = whole(Field.SEED, -1_000_000_000_000_000L, 1_000_000_000_000_000L);
        return new Study(
                ownSequence,
                values,
                ownPhantom,
                ownPhantom instanceof Source.Drawn drawn
                        ? number(Field.VOXEL, 3, drawn.phantom().usualVoxelMetres())
                        : 0,
                TissueModel.valueOf(choice(Field.MODEL).toUpperCase(Locale.ROOT)),
                (int) whole(Field.SPINS_PER_VOXEL, 0, 1_000_000),
                motions,
                choice(Field.BACKEND),
                new ChosenScanner(
                        text(Field.SCANNER), number(Field.B0, 0, Double.NaN), Nuclei.hzPerTesla(text(Field.NUCLEUS))),
                new Models(
                        new MapNames(
                                text(Field.COILS),
                                Typed.isNumber(text(Field.B1))
                                        ? Double.toString(number(Field.B1, 0, 1))
                                        : text(Field.B1),
                                text(Field.B0_MAP)),
                        FixedTo.valueOf(choice(Field.MAPS_FIXED_TO).toUpperCase(Locale.ROOT)),
                        has(Field.T2_STAR),
                        has(Field.DIFFUSION),
                        number(Field.NOISE, 0, 0),
                        seed),
                new Body(
                        has(Field.SIX_PEAK_FAT),
                        has(Field.RELAXES_WITH_FIELD),
                        has(Field.SUSCEPTIBILITY),
                        text(Field.POOLS),
                        text(Field.TENSORS),
                        text(Field.TENSOR_LAYOUT),
                        text(Field.CHANGE),
                        text(Field.CHANGE_REGION)),
                new Rhythms(text(Field.HEART), text(Field.BREATH), number(Field.VARIABILITY, 2, 0), seed));
    }

    /** Returns this with another sequence or phantom in place of one. */
    Setup replacing(String id, String other) {
        return new Setup(
                sequence.equals(id) ? other : sequence,
                phantom.equals(id) ? other : phantom,
                settings,
                fields,
                motions,
                saved);
    }

    /** Returns the files that fields name. */
    static Stream<Path> filesIn(Map<Field, String> fields) {
        return fields.entrySet().stream()
                .filter(entry -> entry.getKey().kind == Field.Kind.FILE && new File(entry.getValue()).isFile())
                .map(entry -> Path.of(entry.getValue()).toAbsolutePath());
    }

    /** Returns this with whole paths, which hold wherever the viewer is started. */
    Setup anchored() {
        Map<Field, String> whole = new TreeMap<>(fields);
        whole.replaceAll(
                (field, text) -> field.kind == Field.Kind.FILE && !Typed.isNumber(text) && new File(text).isFile()
                        ? new File(text).getAbsolutePath()
                        : text);
        return new Setup(sequence, phantom, settings, whole, motions, saved);
    }

    /** Returns a few words on each thing that can differ between runs, or "" where it is at a default that needs none. */
    Map<String, String> describe(Study.Scene scene, Result result) {
        Map<String, String> words = new LinkedHashMap<>();
        for (SequenceSetting setting : SequenceSetting.allOf(scene.study().sequence())) {
            words.put(
                    sequence + " " + setting.key(),
                    Titles.labelled(setting.label(), settings.getOrDefault(setting.key(), setting.hint(scene.guide())))
                            .replace(" °", "°"));
        }
        saved.forEach((file, time) -> words.put(file, new File(file).getName() + " of " + time));
        for (Field field : Field.values()) {
            String shown = field.kind == Field.Kind.FILE ? new File(text(field)).getName() : text(field);
            words.put(
                    field.name(),
                    !has(field)
                            ? ""
                            : field.kind == Field.Kind.TICK ? field.label : Titles.labelled(field.label, shown));
        }
        if (!has(Field.TENSORS)) {
            words.put(Field.TENSOR_LAYOUT.name(), "");
        }
        words.put(Field.MODEL.name(), result.model().toString());
        words.put("motions", motions.stream().map(SimpleMotion::toString).collect(Collectors.joining(" + ")));
        return words;
    }
}

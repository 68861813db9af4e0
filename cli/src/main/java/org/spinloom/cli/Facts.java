package org.spinloom.cli;

import static org.spinloom.cli.Terminal.brief;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.pulseq.PulseqFile;

/** What {@code info} says of a sequence or a phantom, each fact with a JSON key and a line for people. */
final class Facts {
    private record Fact(String key, Object value, String label, List<String> lines) {}

    private final List<Fact> facts = new ArrayList<>();

    private void add(String key, Object value, String label, String text) {
        facts.add(new Fact(key, value, label, text.isEmpty() ? List.of() : List.of(text)));
    }

    private void addCount(String key, long count, String label) {
        add(key, count, label, String.format(Locale.ROOT, "%,d", count));
    }

    static Facts of(PulseqFile file, Sequence sequence, double larmorHz) {
        Facts facts = new Facts();
        facts.add("kind", "sequence", "", "");
        facts.add("version", file.version(), "Version", file.version());
        String signature = file.signature().name().toLowerCase(Locale.ROOT);
        facts.add("signature", signature, "Signature", signature);
        facts.addCount("blocks", sequence.blocks().size(), "Blocks");
        facts.add("duration_s", sequence.durationSeconds(), "Duration", brief(sequence.durationSeconds()) + " s");
        facts.addCount("rf_pulses", sequence.rfPulses(), "RF pulses");
        facts.addCount(
                "readouts",
                sequence.blocks().stream()
                        .filter(block -> block.adc().isPresent())
                        .count(),
                "Readouts");
        facts.addCount("adc_samples", sequence.adcSamples(), "ADC samples");
        facts.addLargestK(sequence, larmorHz);
        facts.addExtensions(sequence);
        Map<String, Double> delays = sequence.softDelaysSeconds();
        facts.facts.add(new Fact(
                "soft_delays_s",
                delays,
                "Soft delays",
                delays.entrySet().stream()
                        .map(e -> e.getKey() + " = " + brief(e.getValue()) + " s")
                        .toList()));
        facts.facts.add(new Fact(
                "definitions",
                sequence.definitions(),
                "Definitions",
                sequence.definitions().entrySet().stream()
                        .map(e -> e.getKey() + " " + shortened(e.getValue()))
                        .toList()));
        return facts;
    }

    private static String shortened(String text) {
        return text.length() > 60 ? text.substring(0, 60) + " ..." : text;
    }

    private void addLargestK(Sequence sequence, double larmorHz) {
        // The trajectory takes 32 bytes a sample, and a description should not fail for want of memory.
        if (sequence.adcSamples() == 0
                || 128L * sequence.adcSamples() > Runtime.getRuntime().maxMemory()) {
            return;
        }
        KSpace space = KSpace.of(sequence, larmorHz);
        List<Double> largest = new ArrayList<>();
        for (Axis axis : Axis.values()) {
            double k = 0;
            for (int sample = 0; sample < space.samples(); sample++) {
                k = Math.max(k, Math.abs(space.perMetre(axis, sample)));
            }
            largest.add(k);
        }
        String text = largest.stream().map(k -> brief(Math.rint(k * 1e3) / 1e3)).collect(Collectors.joining(", "));
        add("largest_k_per_m", largest, "Largest |k|", text + " /m (x, y, z)");
    }

    private void addExtensions(Sequence sequence) {
        TreeSet<String> labels = new TreeSet<>();
        TreeSet<String> features = new TreeSet<>();
        for (Block block : sequence.blocks()) {
            if (block.rf().isPresent() && block.rf().get().shape().channels() > 1) {
                features.add("parallel transmit");
            }
            for (Extension extension : block.extensions()) {
                switch (extension) {
                    case Extension.LabelSet set -> labels.add(set.name());
                    case Extension.LabelIncrement increment -> labels.add(increment.name());
                    case Extension.Trigger _ -> features.add("triggers");
                    case Extension.SoftDelay _ -> features.add("soft delays");
                    case Extension.Rotation _ -> features.add("rotations");
                    case Extension.RfShim _ -> features.add("RF shims");
                }
            }
        }
        add("labels", labels, "Labels", String.join(", ", labels));
        add("features", features, "Features", String.join(", ", features));
    }

    static Facts of(Phantom phantom) {
        Facts facts = new Facts();
        facts.add("kind", "phantom", "", "");
        facts.add("name", phantom.name(), "Name", phantom.name());
        facts.addCount("spins", phantom.spins(), "Spins");
        facts.addRange(phantom, SpinProperty.X_METRES, "x_m", "x", " m");
        facts.addRange(phantom, SpinProperty.Y_METRES, "y_m", "y", " m");
        facts.addRange(phantom, SpinProperty.Z_METRES, "z_m", "z", " m");
        facts.addRange(phantom, SpinProperty.DENSITY, "density", "Density", "");
        facts.addRange(phantom, SpinProperty.T1_SECONDS, "t1_s", "T1", " s");
        facts.addRange(phantom, SpinProperty.T2_SECONDS, "t2_s", "T2", " s");
        facts.addRange(phantom, SpinProperty.T2_STAR_SECONDS, "t2_star_s", "T2*", " s");
        facts.addRange(
                phantom,
                SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                "off_resonance_rad_per_s",
                "Off-resonance",
                " rad/s");
        List<String> motions = phantom.motions().stream()
                .map(motion -> describe(motion, phantom.spins()))
                .toList();
        facts.facts.add(new Fact("motions", motions, "Motions", motions.isEmpty() ? List.of("none") : motions));
        return facts;
    }

    /** JSON has no infinity, so an infinite value is null there. */
    private record Range(
            @Nullable Double min,
            @Nullable Double max,
            @Nullable Double mean) {}

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }

    private void addRange(Phantom phantom, SpinProperty property, String key, String label, String unit) {
        DoubleSummaryStatistics all = Arrays.stream(phantom.values(property)).summaryStatistics();
        String text = all.getMin() == all.getMax()
                ? brief(all.getMin()) + unit
                : brief(all.getMin()) + " to " + brief(all.getMax()) + unit + ", mean " + brief(all.getAverage());
        add(key, new Range(finite(all.getMin()), finite(all.getMax()), finite(all.getAverage())), label, text);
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

    JsonObject toJson(List<String> warnings) {
        Gson gson = new Gson().newBuilder().serializeNulls().create();
        JsonObject object = new JsonObject();
        facts.forEach(fact -> object.add(fact.key, gson.toJsonTree(fact.value)));
        object.add("warnings", gson.toJsonTree(warnings));
        return object;
    }

    void print(Terminal terminal) {
        for (Fact fact : facts) {
            for (int i = 0; i < fact.lines.size(); i++) {
                terminal.row(i == 0 ? fact.label : "", fact.lines.get(i));
            }
        }
    }
}

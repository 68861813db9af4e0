package org.spinloom.cli;

import static org.spinloom.cli.Terminal.brief;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Moments;
import org.spinloom.sequences.RfPower;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Summary;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Setting;
import org.spinloom.sequences.design.Violation;
import org.spinloom.sequences.pulseq.PulseqFile;

/** What {@code info} says of a sequence. */
final class SequenceFacts {
    private static final int SHOWN = 5;
    private static final int LISTED = 100;

    private SequenceFacts() {}

    static Facts of(PulseqFile file, Map<Setting, Double> settings, Hardware hardware, double larmorHz) {
        Sequence sequence = file.sequence();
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
        addSummary(facts, sequence, larmorHz, hardware.gammaHzPerTesla());
        addPower(facts, RfPower.of(sequence), hardware.gammaHzPerTesla());
        addLargestK(facts, sequence, larmorHz);
        addViolations(facts, hardware, hardware.withRastersOf(sequence).check(sequence));
        addSettings(facts, settings);
        addExtensions(facts, sequence);
        Map<String, Double> delays = sequence.softDelaysSeconds();
        facts.add(
                "soft_delays_s",
                delays,
                "Soft delays",
                delays.entrySet().stream()
                        .map(e -> e.getKey() + " = " + brief(e.getValue()) + " s")
                        .toList());
        facts.add(
                "definitions",
                sequence.definitions(),
                "Definitions",
                sequence.definitions().entrySet().stream()
                        .map(e -> e.getKey() + " " + shortened(e.getValue()))
                        .toList());
        return facts;
    }

    private static void addSummary(Facts facts, Sequence sequence, double larmorHz, double hzPerTesla) {
        Summary summary = Summary.of(sequence, larmorHz);
        addTime(facts, "te_s", "TE", summary.teSeconds());
        addTime(facts, "tr_s", "TR", summary.trSeconds());
        List<Double> flips = summary.flipsRadians().stream()
                .map(flip -> Math.rint(Math.toDegrees(flip) * 100) / 100)
                .distinct()
                .toList();
        String list = flips.size() > SHOWN
                ? flips.size() + " from " + brief(flips.getFirst()) + " to " + brief(flips.getLast())
                : flips.stream().map(Terminal::brief).collect(Collectors.joining(", "));
        facts.add("flip_angles_deg", flips, "Flip angles", flips.isEmpty() ? "" : list + " degrees");
        double gradient = 1e3 * summary.peakGradientHzPerMetre() / hzPerTesla;
        double slew = summary.peakSlewHzPerMetreSecond() / hzPerTesla;
        facts.add("peak_gradient_mt_per_m", gradient, "Peak gradient", brief(gradient) + " mT/m");
        facts.add("peak_slew_t_per_m_per_s", slew, "Peak slew", brief(slew) + " T/m/s");
        Double b = summary.echoSeconds().stream()
                .mapToObj(
                        echo -> Moments.at(sequence, larmorHz, echo).getFirst().bSecondsPerSquareMetre() / 1e6)
                .findFirst()
                .orElse(null);
        facts.add("b_s_per_mm2", b, "b at the echo", b == null || b < 1 ? "" : brief(b) + " s/mm2");
    }

    private static void addPower(Facts facts, RfPower power, double hzPerTesla) {
        double rms = 1e6 * power.rmsHz() / hzPerTesla;
        double worst = 1e6 * power.worstRmsHz(10) / hzPerTesla;
        facts.add(
                "b1_rms_microtesla",
                rms,
                "B1 rms",
                rms == 0 ? "" : brief(rms) + " microtesla, and " + brief(worst) + " in the worst 10 s");
        facts.add("b1_rms_worst_10_s_microtesla", worst, "", "");
    }

    private static void addTime(Facts facts, String key, String label, OptionalDouble seconds) {
        facts.add(
                key,
                seconds.isPresent() ? seconds.getAsDouble() : null,
                label,
                seconds.isPresent() ? Decimals.rounded(seconds.getAsDouble(), 6) + " s" : "");
    }

    private static void addViolations(Facts facts, Hardware hardware, List<Violation> violations) {
        facts.add(
                "violation_count",
                violations.size(),
                "Violations",
                (violations.isEmpty() ? "none" : String.format(Locale.ROOT, "%,d", violations.size()))
                        + " on a scanner of " + hardware);
        // The first of each kind come first, so that a thousand of one kind do not hide another.
        Set<Violation.Kind> seen = EnumSet.noneOf(Violation.Kind.class);
        Map<Boolean, List<Violation>> firsts =
                violations.stream().collect(Collectors.partitioningBy(violation -> seen.add(violation.kind())));
        List<String> lines = Stream.of(true, false)
                .flatMap(first -> firsts.getOrDefault(first, List.of()).stream())
                .limit(LISTED)
                .map(Violation::toString)
                .toList();
        facts.add("violations", lines, "", lines.subList(0, Math.min(SHOWN, lines.size())));
    }

    private static void addSettings(Facts facts, Map<Setting, Double> settings) {
        Map<String, Double> typed = new LinkedHashMap<>();
        List<String> lines = new ArrayList<>();
        settings.forEach((setting, value) -> {
            String text = Decimals.plain(value / setting.perUnit());
            typed.put(setting.key(), Double.parseDouble(text));
            lines.add(setting.key() + " = "
                    + (value == 0 && (setting.unit().equals("s") || setting == Setting.SHOTS)
                            ? "automatic"
                            : (text + " " + setting.unit()).strip()));
        });
        facts.add("settings", typed, "Settings", lines);
    }

    private static String shortened(String text) {
        return text.length() > 60 ? text.substring(0, 60) + " ..." : text;
    }

    private static void addLargestK(Facts facts, Sequence sequence, double larmorHz) {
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
        facts.add("largest_k_per_m", largest, "Largest |k|", text + " /m (x, y, z)");
    }

    private static void addExtensions(Facts facts, Sequence sequence) {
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
        facts.add("labels", labels, "Labels", String.join(", ", labels));
        facts.add("features", features, "Features", String.join(", ", features));
    }
}

package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;
import org.spinloom.sequences.pulseq.Pulseq;
import org.spinloom.sequences.pulseq.PulseqFile;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that reads a sequence. */
final class SequenceOptions {
    static final String DESCRIPTION = "A Pulseq file (1.2 to 1.5.1), or a built-in: " + Inputs.SEQUENCES + ".";

    @Option(
            names = "--set",
            paramLabel = "NAME=VALUE",
            description =
                    "Changes a setting of a built-in sequence, such as TE=0.005 or flip=20, or a soft delay of a file. May be repeated. 'info' lists them, with their units.")
    private Map<String, Double> values = new LinkedHashMap<>();

    @Option(
            names = "--rf-use",
            paramLabel = "ID=USE",
            description =
                    "Says what an RF event of a file is for, which sets k-space: excitation, refocusing, inversion, saturation or preparation. May be repeated.")
    private Map<Integer, RfUse> uses = new LinkedHashMap<>();

    @Mixin
    private ScannerOptions scannerOptions = new ScannerOptions();

    @Mixin
    private SaturationOptions saturation = new SaturationOptions();

    @Option(
            names = "--max-gradient",
            paramLabel = "MT_PER_M",
            description = "The scanner's largest gradient, for built-in sequences and for 'info'. Default: 40.")
    private @Nullable Double gradient;

    @Option(names = "--max-slew", paramLabel = "T_PER_M_PER_S", description = "Its largest slew rate. Default: 170.")
    private @Nullable Double slew;

    @Option(names = "--max-b1", paramLabel = "MICROTESLA", description = "Its largest RF field. Default: 25.")
    private @Nullable Double b1;

    @Option(
            names = "--dead-times",
            paramLabel = "US,US,US",
            description = "Its dead times before a pulse, after a pulse and around an ADC. Default: 100,30,10.")
    private @Nullable String deadTimes;

    void requireUnused(String phantom) {
        if (saturation.areGiven()) {
            throw new IllegalArgumentException(phantom + ": --saturate applies to sequences, and this is a phantom");
        }
        if (!values.isEmpty() || !uses.isEmpty()) {
            throw new IllegalArgumentException(phantom + ": " + (uses.isEmpty() ? "--set" : "--rf-use")
                    + " applies to sequences, and this is a phantom");
        }
    }

    MrScanner scanner() throws IOException {
        return scannerOptions.scanner();
    }

    /** Returns whether the options name a field, and it is not this one. */
    boolean contradicts(double tesla) throws IOException {
        return scannerOptions.areGiven() && scanner().b0Tesla() != tesla;
    }

    Hardware hardware() throws IOException {
        Hardware hardware = scannerOptions.hardware();
        hardware = gradient == null ? hardware : hardware.withGradientTeslaPerMetre(gradient / 1e3);
        hardware = slew == null ? hardware : hardware.withSlewTeslaPerMetreSecond(slew);
        hardware = b1 == null ? hardware : hardware.withB1Tesla(b1 / 1e6);
        if (deadTimes == null) {
            return hardware;
        }
        double[] dead = MotionOption.numbers("--dead-times", deadTimes, 3);
        return hardware.withDeadTimesSeconds(dead[0] / 1e6, dead[1] / 1e6, dead[2] / 1e6);
    }

    /** Returns the built-in that a name stands for, with its settings, unless the name is a file's. */
    Optional<Protocol> protocol(String name) throws IOException {
        return protocol(name, values);
    }

    private Optional<Protocol> protocol(String name, Map<String, Double> settings) throws IOException {
        if (Inputs.isOwn(name)) {
            return Optional.empty();
        }
        Protocol protocol = Protocol.all().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Inputs.notFound(name, "sequence", Inputs.SEQUENCES))
                .on(hardware());
        Set<Setting> known = protocol.settings().keySet();
        for (Map.Entry<String, Double> value : settings.entrySet()) {
            Setting setting = known.stream()
                    .filter(each -> each.key().equalsIgnoreCase(value.getKey()))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException(name + " has no setting \"" + value.getKey()
                            + "\"; it has " + known.stream().map(Setting::key).collect(Collectors.joining(", "))));
            protocol = protocol.with(setting, value.getValue() * setting.perUnit());
        }
        return Optional.of(protocol);
    }

    PulseqFile load(String name) throws IOException {
        return load(name, Map.of());
    }

    PulseqFile load(String name, Map<String, Double> swept) throws IOException {
        PulseqFile plain = loadPlain(name, swept);
        return new PulseqFile(saturation.applyTo(plain.sequence(), hardware()), plain.version(), plain.signature());
    }

    private PulseqFile loadPlain(String name, Map<String, Double> swept) throws IOException {
        Map<String, Double> settings = new LinkedHashMap<>(values);
        swept.forEach((key, value) -> {
            if (values.keySet().stream().anyMatch(key::equalsIgnoreCase)) {
                throw new IllegalArgumentException(key + " is given by both --set and --sweep");
            }
            settings.put(key, value);
        });
        Optional<Protocol> protocol = protocol(name, settings);
        try {
            if (protocol.isPresent()) {
                if (!uses.isEmpty()) {
                    throw new IllegalArgumentException("--rf-use applies to files");
                }
                return new PulseqFile(protocol.get().build(), "built-in", PulseqFile.Signature.ABSENT);
            }
            Optional<PulseqFile> given = Caller.given(name, PulseqFile.class);
            if (given.isPresent() && !uses.isEmpty()) {
                throw new IllegalArgumentException("--rf-use applies when a file is read");
            }
            PulseqFile file = given.isPresent() ? given.get() : Pulseq.readFile(Path.of(name), uses);
            Sequence changed = file.sequence();
            for (Map.Entry<String, Double> value : settings.entrySet()) {
                changed = changed.withSoftDelay(value.getKey(), value.getValue());
            }
            return new PulseqFile(changed, file.version(), file.signature());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + (protocol.isPresent() ? ": " : ": --set: ") + e.getMessage(), e);
        }
    }
}

package org.spinloom.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.spinloom.common.internal.files.FileKinds;
import org.spinloom.common.internal.files.TextFiles;
import org.spinloom.core.FixedTo;
import org.spinloom.core.GradientNonlinearity;
import org.spinloom.core.MrScanner;
import org.spinloom.formats.internal.maps.MapNames;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.design.Hardware;

/**
 * A scanner as one JSON file: its field, limits, coils, maps and the faults of its gradients. Immutable.
 *
 * {@snippet :
 * ScannerFile portable = ScannerFile.preset("portable-64mT");
 * Result result = Simulation.of(Protocol.tse().on(portable.hardware()).build(), phantom).withScanner(portable.scanner()).run();
 * }
 */
public final class ScannerFile {
    /** The names of the made-up scanners that come with Spinloom. */
    public static final List<String> PRESETS = List.of("portable-64mT", "low-0.55T", "clinical-3T");

    private static final String VERSION = "spinloom_scanner_version";
    private static final long LARGEST_BYTES = 1_000_000;
    private static final List<String> MAPS = List.of("coils", "b1", "b0_map");
    private static final List<String> KEYS = List.of(
            VERSION,
            "name",
            "comment",
            "b0_tesla",
            "gamma_hz_per_tesla",
            "max_gradient_mt_per_m",
            "max_slew_t_per_m_per_s",
            "max_b1_microtesla",
            "dead_times_us",
            "coils",
            "b1",
            "b0_map",
            "fixed_to_tissue",
            "concomitant",
            "gradient_delay_s",
            "eddy",
            "girf",
            "nonlinearity");

    private final Path file;
    private final JsonFields fields;

    private final Hardware hardware;
    private final MrScanner scanner;

    private ScannerFile(Path file, byte[] bytes) throws IOException {
        this.file = file;
        fields = JsonFields.parse(file, TextFiles.decode(bytes));
        if (fields.number(VERSION) != 1) {
            throw fields.error(VERSION, "is " + fields.text(VERSION) + ", but this Spinloom reads version 1");
        }
        fields.allowOnly(KEYS);
        Hardware limits = limits();
        MrScanner field = fields.make("b0_tesla", () -> MrScanner.ofTesla(fields.number("b0_tesla")));
        MrScanner tuned = fields.make(
                "gamma_hz_per_tesla",
                () -> field.withGammaHzPerTesla(fields.numberOr("gamma_hz_per_tesla", Hardware.HZ_PER_TESLA)));
        hardware = limits.withGammaHzPerTesla(fields.numberOr("gamma_hz_per_tesla", Hardware.HZ_PER_TESLA));
        MrScanner mapped = withMaps(fields.isTrue("concomitant") ? tuned.withConcomitantFields() : tuned)
                .withGradientResponse(response());
        scanner = fields.has("nonlinearity") ? mapped.withNonlinearity(nonlinearity()) : mapped;
    }

    /**
     * Reads a file. Those that it names are looked for from its folder.
     *
     * @throws FormatException if a key is missing or unknown, or has a value that cannot be
     */
    public static ScannerFile read(Path file) throws IOException {
        if (Files.isDirectory(file)
                || Files.size(file) > LARGEST_BYTES
                || FileKinds.ofContent(file).isPresent()) {
            throw new FormatException(file.toString(), "is not a scanner's JSON file");
        }
        return new ScannerFile(file, Files.readAllBytes(file));
    }

    /** Returns one of the {@link #PRESETS}. */
    public static ScannerFile preset(String name) {
        if (!PRESETS.contains(name)) {
            throw new IllegalArgumentException(
                    "there is no scanner \"" + name + "\" among " + String.join(", ", PRESETS));
        }
        try (InputStream in =
                Objects.requireNonNull(ScannerFile.class.getResourceAsStream("scanners/" + name + ".json"))) {
            return new ScannerFile(Path.of(name), in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Hardware limits() throws IOException {
        Hardware limits = Hardware.standard();
        limits = limited(limits, "max_gradient_mt_per_m", (old, value) -> old.withGradientTeslaPerMetre(value / 1e3));
        limits = limited(limits, "max_slew_t_per_m_per_s", Hardware::withSlewTeslaPerMetreSecond);
        Hardware all = limited(limits, "max_b1_microtesla", (old, value) -> old.withB1Tesla(value / 1e6));
        if (!fields.has("dead_times_us")) {
            return all;
        }
        double[] dead = fields.threeNumbers("dead_times_us");
        return fields.make(
                "dead_times_us", () -> all.withDeadTimesSeconds(dead[0] / 1e6, dead[1] / 1e6, dead[2] / 1e6));
    }

    private Hardware limited(Hardware old, String key, BiFunction<Hardware, Double, Hardware> setter)
            throws IOException {
        return fields.has(key) ? fields.make(key, () -> setter.apply(old, fields.number(key))) : old;
    }

    private Path named(String key) throws IOException {
        Path other = fields.make(key, () -> file.resolveSibling(fields.text(key).replace('\\', '/')));
        if (!Files.isRegularFile(other)) {
            throw fields.error(key, "there is no file " + other);
        }

        return other;
    }

    private MrScanner withMaps(MrScanner plain) throws IOException {
        List<String> withTissue = fields.texts("fixed_to_tissue");
        if (!withTissue.stream().allMatch(map -> MAPS.contains(map) && fields.has(map))) {
            throw fields.error("fixed_to_tissue", "may list those of " + String.join(", ", MAPS) + " that are given");
        }
        MrScanner mapped = plain;
        for (String map : MAPS.stream().filter(fields::has).toList()) {
            String name = !map.equals("b0_map") && TableNumbers.isNumber(fields.text(map))
                    ? fields.text(map)
                    : named(map).toAbsolutePath().toString();
            List<String> names =
                    MAPS.stream().map(each -> each.equals(map) ? name : "").toList();
            FixedTo frame = withTissue.contains(map) ? FixedTo.TISSUE : FixedTo.SCANNER;
            if (map.equals("coils") && TableNumbers.isNumber(name) && !name.matches("\\d+")) {
                throw fields.error(map, "must be a whole number or a file");
            }
            MrScanner before = mapped;
            mapped = fields.make(
                    map,
                    () -> new MapNames(names.get(0), names.get(1), names.get(2)).addedTo(before, frame, frame, frame));
        }
        return mapped;
    }

    private GradientResponse response() throws IOException {
        double[] delays = fields.has("gradient_delay_s") ? fields.threeNumbers("gradient_delay_s") : new double[3];
        GradientResponse response = fields.make(
                "gradient_delay_s", () -> GradientResponse.ideal().withDelaysSeconds(delays[0], delays[1], delays[2]));
        response = fields.has("girf") ? GradientFiles.readImpulseResponse(named("girf"), response) : response;
        if (fields.isText("eddy")) {
            return GradientFiles.readEddyCurrents(named("eddy"), response);
        }
        for (JsonFields current : fields.objects("eddy")) {
            current.allowOnly(List.of("from", "to", "amplitude", "tau_s"));
            GradientResponse before = response;
            response = current.make(
                    "",
                    () -> EddyTable.with(
                            before,
                            current.text("from"),
                            current.text("to"),
                            current.number("amplitude"),
                            current.number("tau_s")));
        }
        return response;
    }

    /** It is the name of a coefficient file, or a list of that file's lines. */
    private GradientNonlinearity nonlinearity() throws IOException {
        if (!fields.isList("nonlinearity")) {
            return GradientFiles.readNonlinearity(named("nonlinearity"));
        }
        return GradientFiles.ofLines(file + ": nonlinearity", fields.texts("nonlinearity"));
    }

    /** Returns the field, the coils, the maps and the gradients. */
    public MrScanner scanner() {
        return scanner;
    }

    /** Returns the limits, for which sequences can be designed and against which they can be checked. */
    public Hardware hardware() {
        return hardware;
    }

    @Override
    public String toString() {
        return "ScannerFile[" + file + "]";
    }
}

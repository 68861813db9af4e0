package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.Fault;
import org.spinloom.sequences.design.Protocol;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** A command line that worked with a release still works, and means the same. */
class ReleasedCommandsTest {
    /** They run in order. {@code ~/} stands for a folder that they share, and {@code SMALL} for a quick simulation. */
    private static final String COMMAND_LINES = """
            --help
            --version
            simulate --help
            -h
            -V
            convert gre ~/a.seq --set matrix=8 --set dummies=0
            convert gre ~/b.seq --set matrix=8 --set dummies=0 --pulseq 1.5.1
            convert gre ~/c.seq --set matrix=8 --set dummies=0 --pulseq 1.5
            convert gre ~/d.seq --set matrix=8 --set dummies=0 --pulseq 1.4.1
            convert gre ~/e.seq --set matrix=8 --set dummies=0 --pulseq 1.4
            convert tubes ~/a.phantom --voxel 0.03 --motion translate=0,0.01,0@0..1
            convert tubes ~/b.phantom --voxel 0.03 --motion rotate:0,0,5@0.02..0.06 --motion heartbeat=-0.2,-0.2,0@every=1
            kspace ~/a.seq --out ~/k.csv
            simulate --sequence ~/a.seq --phantom ~/a.phantom --backend cpu --out ~/files.csv
            simulate --sequence=~/a.seq --phantom=~/a.phantom --backend=auto
            simulate SMALL --set flip=20 --set te=0.02 --motion translate=0,0.01,0 --verify 1
            simulate SMALL --out ~/s.csv --out ~/s.npy --out ~/s.mat --out ~/s.mrd --out ~/s.h5 --out ~/s.png --out ~/s.nii --out ~/s.nii.gz
            simulate SMALL --coils 2 --b1 0.9 --b0-map ~/s.nii.gz --fixed-to-tissue coils,b1,b0-map
            simulate SMALL --t2star --diffusion --noise 0.5 --noise-bandwidth 1e5 --seed 5000000000
            simulate SMALL --sweep TE=0.02:0.04:3 --sweep flip=20,30 --out ~/sweep.csv
            simulate SMALL --sweep tissue.T1=1 --sweep tissue.T2=0.1 --sweep tissue.T2star=0.05 --out ~/sweep.csv
            simulate SMALL --sweep tissue.density=2 --sweep tissue.off-resonance=10 --sweep tissue.diffusion=1e-9 --out ~/sweep.csv
            simulate SMALL --sweep tissue.T1-factor=2 --sweep tissue.T2-factor=2 --sweep tissue.T2star-factor=2 --out ~/sweep.csv
            simulate SMALL --sweep tissue.density-factor=2 --sweep tissue.off-resonance-factor=2 --sweep tissue.diffusion-factor=2 --out ~/sweep.csv
            recon ~/s.mrd --out ~/r.png --out ~/r.npy --out ~/r.nii.gz --out ~/r.nii
            recon ~/s.mrd --method iterative --iterations 2 --matrix 16x12 --fov 0.2,0.15 --out ~/wide.png
            recon ~/s.mrd --method GRIDDING --matrix 4 --keep-coils --out ~/small.png
            plot sequence ~/a.seq --from 0 --to 0.01 --dark --out ~/sequence.png --out ~/sequence.svg
            plot kspace ~/a.seq --size 400x300 --out ~/kspace.png
            plot moments ~/a.seq --out ~/moments.svg
            plot slew ~/a.seq --out ~/slew.svg
            plot phantom ~/a.phantom --time 0.5 --out ~/phantom.png
            plot phantom ~/a.phantom --property density --out ~/density.svg
            plot phantom ~/a.phantom --property t1 --out ~/t1.svg
            plot phantom ~/a.phantom --property t2 --out ~/t2.svg
            plot phantom ~/a.phantom --property t2star --out ~/t2star.svg
            plot phantom ~/a.phantom --property offset --out ~/offset.svg
            plot phantom ~/a.phantom --property diffusion --out ~/diffusion.svg
            plot motion ~/a.phantom --out ~/motion.svg
            plot signal ~/s.csv --coil 0 --out ~/signal.svg
            plot spectrum ~/s.mrd --readout 1 --out ~/spectrum.svg
            plot image ~/s.mrd --slice 0 --frame 0 --phase --out ~/image.svg
            kernel --sequence ~/a.seq --phantom ~/a.phantom --backend opencl
            kernel --sequence ~/a.seq --phantom ~/a.phantom --backend aparapi
            kernel --sequence ~/a.seq --phantom ~/a.phantom --backend tornado
            run ~/Throws.java --an-argument
            no-such-command
            simulate --no-such-flag
            simulate --threads many
            simulate --sequence ~/missing.seq
            simulate --set no-such-setting=1
            simulate SMALL --out ~/s.unknown
            recon ~/s.mrd
            info ~/Throws.java
            simulate --sequence ~/a.seq --phantom ~/a.phantom --backend opencl:99
            """;

    private static final String SMALL =
            "--sequence epi --set matrix=8 --phantom tubes --voxel 0.03 --backend reference";

    @TempDir
    Path folder;

    @Test
    void commandsKeepTheirFlagsAndParameters() throws Exception {
        Map<String, String> facts = new LinkedHashMap<>();
        for (Class<?> type : Released.classes()) {
            if (type.isAnnotationPresent(Command.class) && type != Main.class) {
                describe(new CommandLine(type).getCommandSpec(), facts);
            }
        }
        Released.requireKept(
                "flags.txt", facts, (was, is) -> was.equals(is) || asValue(was).equals(asValue(is)));
    }

    /** A default that a scanner's file may replace is stated by the help alone, and must be the same numbers. */
    private static String asValue(String fact) {
        return fact.replace("by its help ", "").replace(" or ", ",").replaceFirst("\\.0$", "");
    }

    private static void describe(CommandSpec command, Map<String, String> facts) {
        String name = command.name();
        assertThat(Run.succeeded(name, "--help").out()).contains("spinloom " + name);
        // A new flag or parameter is harmless only if it may be left out.
        facts.put(
                name,
                "requires "
                        + command.positionalParameters().stream()
                                .filter(ArgSpec::required)
                                .count()
                        + " parameters and the flags "
                        + command.options().stream()
                                .filter(ArgSpec::required)
                                .map(OptionSpec::longestName)
                                .sorted()
                                .toList());
        for (PositionalParamSpec parameter : command.positionalParameters()) {
            describe(name + " parameter " + parameter.index(), parameter, facts);
        }
        for (OptionSpec option : command.options()) {
            for (String flag : option.names()) {
                describe(name + " " + flag, option, facts);
            }
        }
    }

    private static void describe(String key, ArgSpec argument, Map<String, String> facts) {
        Class<?>[] types = argument.auxiliaryTypes();
        facts.put(
                key,
                "arity " + argument.arity() + ", "
                        + Stream.of(types).map(ReleasedCommandsTest::kind).collect(Collectors.joining("="))
                        + (argument.isMultiValue() ? ", repeatable" : "")
                        + (argument.splitRegex().isEmpty() ? "" : ", split at " + argument.splitRegex())
                        + (argument.required() ? ", required" : defaultOf(argument)));
        if (types[0].isEnum()) {
            for (Object word : types[0].getEnumConstants()) {
                facts.put(key + " " + word.toString().toLowerCase(Locale.ROOT), "accepted");
            }
        }
    }

    /** Names a type as a user sees it, so that a field may change from int to long or from String to Path. */
    private static String kind(Class<?> type) {
        return switch (type.getSimpleName()) {
            case "boolean", "Boolean" -> "switch";
            case "int", "Integer", "long", "Long" -> "integer";
            case "double", "Double" -> "number";
            case "String", "Path" -> "text";
            default -> type.isEnum() ? "word" : type.getSimpleName();
        };
    }

    private static String defaultOf(ArgSpec argument) {
        Object value = argument.defaultValue() == null ? argument.initialValue() : argument.defaultValue();
        if (argument instanceof OptionSpec option
                && option.longestName().equals("--threads")
                && Integer.valueOf(Runtime.getRuntime().availableProcessors()).equals(value)) {
            return ", default all cores";
        }
        boolean unset = switch (value) {
            case null -> true;
            case Collection<?> values -> values.isEmpty();
            case Map<?, ?> values -> values.isEmpty();
            case int[] values -> values.length == 0;
            case double[] values -> values.length == 0;
            default -> value.toString().isEmpty();
        };
        if (!unset) {
            return ", default " + (value instanceof Enum<?> ? value.toString().toLowerCase(Locale.ROOT) : value);
        }
        // The command works such a default out later. Only its help states it, in words that are free to change.
        String stated = String.join(" ", argument.description()).replaceFirst("^.*?(Default:|$)", "");
        List<String> numbers = Pattern.compile("\\b\\d+([.x]\\d+)?\\b")
                .matcher(stated)
                .results()
                .map(MatchResult::group)
                .toList();
        return numbers.isEmpty() ? "" : ", default by its help " + String.join(" or ", numbers);
    }

    @Test
    void commandLinesKeepTheirExitStatusAndWriteTheSameFiles() throws IOException {
        Files.writeString(
                folder.resolve("Throws.java"), "void main(String[] args) { throw new IllegalStateException(); }");
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("(no arguments)", "status " + Run.of().status());
        for (String line : COMMAND_LINES.lines().toList()) {
            List<Path> before = files();
            Run run = Run.of(Stream.of(line.replace("SMALL", SMALL).split(" ", -1))
                    .map(word -> word.replace("~/", folder + "/"))
                    .toArray());
            List<String> outcome = new ArrayList<>(List.of("status " + run.status()));
            for (Path file : files()) {
                if (!before.contains(file)) {
                    outcome.add(describe(file));
                }
            }
            facts.put(line, String.join(", ", outcome));
        }
        Released.requireKept("command-lines.txt", facts);
        assertThat(facts.values()).contains("status 0", "status 1", "status 2", "status 3");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        }
    }

    private static String describe(Path file) throws IOException {
        String name = String.valueOf(file.getFileName());
        if (name.endsWith(".png")) {
            BufferedImage image = ImageIO.read(file.toFile());
            return name + " of " + image.getWidth() + "x" + image.getHeight();
        }
        if (name.endsWith(".seq")) {
            return name + " of version " + info(file).get("version").getAsString();
        }
        return name;
    }

    private static JsonObject info(Object... arguments) {
        return Run.succeeded(Stream.concat(Stream.of("info", "--json"), Stream.of(arguments))
                        .toArray())
                .json()
                .getAsJsonObject();
    }

    @Test
    void builtInsKeepTheirNamesAndDefaults() throws IOException {
        Map<String, String> facts = new LinkedHashMap<>();
        for (Protocol protocol : Protocol.all()) {
            String name = protocol.name();
            protocol.settings().forEach((setting, value) -> {
                float typed = (float) (value / setting.perUnit());
                // Settings are checked in order, so a complaint about the second shows that the first was taken.
                Run run = Run.of(
                        "info",
                        name,
                        "--set",
                        setting.key() + "=" + (typed == 0 ? 1 : typed),
                        "--set",
                        "no-such-setting=1");
                if (run.err().contains("no-such-setting")) {
                    facts.put(
                            "sequence " + name + " --set " + setting.key(),
                            ("default " + typed + " " + setting.unit()).strip());
                }
            });
        }
        for (String name : List.of("brain2d", "brain3d", "shepp-logan", "tubes", "heart", "vessel")) {
            JsonObject phantom = info(name);
            facts.put(
                    "phantom " + name,
                    phantom.get("spins") + " spins, "
                            + phantom.getAsJsonArray("motions").size() + " motions");
        }
        for (String name : List.of(
                "epi",
                "spiral",
                "gre",
                "epi_translate",
                "epi_rotate",
                "epi_path",
                "epi_coils",
                "fingerprinting",
                "gre_rotate")) {
            // Timing a workload takes seconds. All names are checked first, and the first unknown one is refused.
            if (Run.of("bench", name, "no-such-workload").err().contains("no-such-workload")) {
                facts.put("workload " + name, "accepted");
            }
        }
        for (Fault fault : Fault.values()) {
            if (Run.of("check", "--inject", fault, "--backend", "no-such-backend")
                    .err()
                    .contains("no-such-backend")) {
                facts.put("fault " + fault, "accepted");
            }
        }
        Released.requireKept("names.txt", facts);
    }
}

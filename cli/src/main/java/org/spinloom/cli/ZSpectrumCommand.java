package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.Pool;
import org.spinloom.core.Provenance;
import org.spinloom.core.Spectrum;
import org.spinloom.core.ZSpectrum;
import org.spinloom.formats.PoolsFile;
import org.spinloom.formats.SpectrumFiles;
import org.spinloom.plots.Plots;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.pulseq.Pulseq;
import org.spinloom.sequences.pulseq.PulseqFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "zspectrum",
        description = {
            "Computes a CEST Z-spectrum of one spin, by the conventions of pulseq-cest.",
            "Each ADC records the water's Mz. For images, use simulate --pools."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  spinloom zspectrum --sequence apt.seq --pools tissue.yaml --out z.csv --out z.png",
            "  spinloom zspectrum --saturate=-6:6:49 --pools tissue.yaml --sweep rel_b1=0.5,1,2 --out z.png"
        })
final class ZSpectrumCommand extends Subcommand implements Callable<Integer> {
    private static final double AMIDE_PPM = 3.5;

    @Option(
            names = "--sequence",
            paramLabel = "FILE",
            description = "A Pulseq file with one ADC for each offset. Without one, --saturate makes the sequence.")
    private @Nullable Path file;

    @Option(
            names = "--pools",
            paramLabel = "YAML",
            required = true,
            description = "The pools and the field, as pulseq-cest has them.")
    private Path pools = Path.of("");

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description =
                    "Writes offset_ppm, raw mz, z and mtr_asym (.csv), or draws them (.png, .svg). May be repeated.")
    private List<Path> outputs = new ArrayList<>();

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description =
                    "Changes a number of the pools: b0, b0_inhom, rel_b1, scale, or a pool's, as in water.t1, amide.k or mt_pool.f. May be repeated.")
    private Map<String, Double> values = new LinkedHashMap<>();

    @Option(
            names = "--sweep",
            paramLabel = "KEY=VALUES",
            description =
                    "Runs once for each value: KEY=A,B,C or KEY=FIRST:LAST:COUNT, with a key as for --set. Several give every combination, all in one file.")
    private List<String> sweeps = new ArrayList<>();

    @Mixin
    private SaturationOptions saturation = new SaturationOptions();

    @Mixin
    private RunOptions runOptions = new RunOptions();

    @Override
    public Integer call() throws IOException {
        requireNoInputAmong(outputs);
        for (Path output : outputs) {
            FileExtensions.among(output, List.of(".csv", ".png", ".svg"));
            OutputFiles.requireWritable(output);
        }
        Sequence sequence = sequence();
        List<SweepOption.Choice> choices = SweepOption.parse(sweeps);
        PoolsFile base = PoolsFile.read(pools);
        List<PoolsFile> settings =
                choices.stream().map(choice -> changed(base, choice)).toList();
        terminal()
                .warn(settings.stream()
                        .flatMap(setting -> setting.warnings().stream())
                        .distinct()
                        .toList());
        List<Spectrum> spectra = settings.stream()
                .map(setting -> run(runOptions.apply(setting.zSpectrum(sequence))))
                .toList();
        terminal()
                .warn(spectra.stream()
                        .flatMap(spectrum -> spectrum.warnings().stream())
                        .distinct()
                        .toList());
        for (Path output : outputs) {
            write(choices, spectra, output);
        }
        summarise(settings.getFirst(), choices, spectra);
        Caller.current()
                .ifPresent(caller -> IntStream.range(0, spectra.size())
                        .forEach(i -> caller.results.add(new PythonBridge.SweptSpectrum(
                                spectra.get(i), choices.get(i).numbers()))));
        return 0;
    }

    private Sequence sequence() throws IOException {
        if ((file != null) == saturation.areGiven()) {
            throw new IllegalArgumentException("give either --sequence FILE or --saturate PPM");
        }
        if (file == null) {
            return saturation.module(Hardware.standard()).zSpectrum();
        }
        Optional<PulseqFile> given = Caller.given(file.toString(), PulseqFile.class);
        return given.isPresent() ? given.get().sequence() : Pulseq.read(file);
    }

    private PoolsFile changed(PoolsFile base, SweepOption.Choice choice) {
        Map<String, Double> all = new LinkedHashMap<>(values);
        choice.values().forEach((key, value) -> {
            if (all.put(key, value.doubleValue()) != null) {
                throw new IllegalArgumentException(key + " is given by both --set and --sweep");
            }
        });
        return base.with(all);
    }

    private Spectrum run(ZSpectrum experiment) {
        try {
            return experiment.run();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException((file == null ? "" : file + ": ") + e.getMessage(), e);
        }
    }

    private static void write(List<SweepOption.Choice> choices, List<Spectrum> spectra, Path output)
            throws IOException {
        if (FileExtensions.isAny(output, List.of(".csv"))) {
            Map<String, double[]> columns = new LinkedHashMap<>();
            choices.getFirst()
                    .values()
                    .keySet()
                    .forEach(key -> columns.put(
                            key,
                            choices.stream()
                                    .mapToDouble(choice -> Objects.requireNonNull(
                                                    choice.values().get(key))
                                            .doubleValue())
                                    .toArray()));
            SpectrumFiles.write(spectra, columns, output);
        } else {
            Map<String, Spectrum> named = new LinkedHashMap<>();
            IntStream.range(0, spectra.size())
                    .forEach(i -> named.put(choices.get(i).toString(), spectra.get(i)));
            System.setProperty("java.awt.headless", "true");
            Plots.zSpectra(named).save(output);
        }
    }

    private void summarise(PoolsFile first, List<SweepOption.Choice> choices, List<Spectrum> spectra) {
        Terminal terminal = terminal();
        Provenance source = spectra.getFirst().provenance();
        terminal.row(
                "Pools",
                first.pools().list().stream().map(Pool::name).collect(Collectors.joining(", ")) + " at "
                        + Terminal.brief(first.scanner().b0Tesla()) + " T");
        terminal.row("Back end", source.backend() + " on " + source.device());
        for (int i = 0; i < spectra.size(); i++) {
            double asymmetry = spectra.get(i).asymmetryAt(AMIDE_PPM);
            terminal.row(
                    "Spectrum",
                    (sweeps.isEmpty() ? "" : choices.get(i) + ": ")
                            + Terminal.count(spectra.get(i).size(), "value")
                            + (Double.isNaN(asymmetry)
                                    ? ""
                                    : ", MTR asymmetry " + Terminal.brief(100 * asymmetry) + "% at " + AMIDE_PPM
                                            + " ppm"));
        }
        terminal.row(
                "Time",
                Terminal.brief(spectra.stream()
                                .mapToDouble(Spectrum::elapsedSeconds)
                                .sum()) + " s");
        outputs.forEach(output -> terminal.row("Wrote", output.toString()));
        if (outputs.isEmpty()) {
            terminal.row("Wrote", "nothing; add --out z.png or --out z.csv");
        }
    }
}

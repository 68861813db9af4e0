package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.ImageFiles;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.formats.RawFiles;
import org.spinloom.plots.Plot;
import org.spinloom.plots.Plots;
import org.spinloom.plots.internal.chart.CoilImages;
import org.spinloom.plots.internal.chart.FigureFiles;
import org.spinloom.plots.internal.chart.ImageFrame;
import org.spinloom.plots.internal.chart.ImagePart;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "plot",
        description = "Draws a chart into a file. It needs no display.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  spinloom plot sequence gre.seq --to 0.02 --out diagram.svg",
            "  spinloom plot phantom heart --property t2 --time 0.35 --out map.png",
            "  spinloom plot image raw.mrd --size 85mm --out image.pdf"
        })
final class PlotCommand extends Subcommand implements Callable<Integer> {
    private enum Kind {
        SEQUENCE,
        KSPACE,
        MOMENTS,
        SLEW,
        PHANTOM,
        MOTION,
        SIGNAL,
        SPECTRUM,
        IMAGE
    }

    private static final Map<String, SpinProperty> PROPERTIES = Map.of(
            "density",
            SpinProperty.DENSITY,
            "t1",
            SpinProperty.T1_SECONDS,
            "t2",
            SpinProperty.T2_SECONDS,
            "t2star",
            SpinProperty.T2_STAR_SECONDS,
            "offset",
            SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
            "diffusion",
            SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND);

    private static final Map<String, Set<Kind>> APPLIES_TO = Map.of(
            "--property",
            Set.of(Kind.PHANTOM),
            "--time",
            Set.of(Kind.PHANTOM),
            "--coil",
            Set.of(Kind.SIGNAL, Kind.SPECTRUM, Kind.IMAGE),
            "--readout",
            Set.of(Kind.SPECTRUM),
            "--slice",
            Set.of(Kind.IMAGE),
            "--frame",
            Set.of(Kind.IMAGE),
            "--phase",
            Set.of(Kind.IMAGE),
            "--set",
            Set.of(Kind.SEQUENCE, Kind.KSPACE, Kind.MOMENTS, Kind.SLEW));

    @Parameters(
            index = "0",
            paramLabel = "KIND",
            description =
                    "sequence, kspace, moments or slew of a sequence; phantom or motion of a phantom; signal of a .csv or raw data; spectrum of raw data; image of raw data or of an image file.")
    private Kind kind = Kind.SEQUENCE;

    @Parameters(index = "1", paramLabel = "FILE", description = "A file, or a built-in sequence or phantom.")
    private String name = "";

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "A .png, .svg or .pdf. May be repeated.")
    private List<Path> outputs = new ArrayList<>();

    @Option(
            names = "--size",
            paramLabel = "WIDTHxHEIGHT",
            description = "In pixels, or on paper as 85x60mm or 85mm. Default: 1100x700, or 820x700 for a map.")
    private String size = "";

    @Option(names = "--dpi", paramLabel = "N", description = "The resolution of a size in mm. Default: 600.")
    private double dotsPerInch = 600;

    @Option(names = "--title", paramLabel = "TEXT", description = "Replaces the title. An empty one leaves it out.")
    private @Nullable String title;

    @Option(names = "--window", paramLabel = "LOW,HIGH", description = "The values at the ends of the colour bar.")
    private @Nullable String window;

    @Option(names = "--dark", description = "Draws on a dark ground.")
    private boolean dark;

    @Option(names = "--from", paramLabel = "SECONDS", description = "The start of a chart of time. Default: 0.")
    private @Nullable Double from;

    @Option(
            names = "--to",
            paramLabel = "SECONDS",
            description = "Its end. Default: that of the sequence, or 2 for a motion.")
    private @Nullable Double to;

    @Option(
            names = "--property",
            paramLabel = "NAME",
            description = "A phantom's density, t1 (the default), t2, t2star or offset.")
    private String property = "t1";

    @Option(names = "--time", paramLabel = "SECONDS", description = "When a moving phantom is shown. Default: 0.")
    private double time;

    @Option(names = "--coil", paramLabel = "N", description = "The coil of a signal, a spectrum or an image, from 0.")
    private int coil;

    @Option(names = "--readout", paramLabel = "N", description = "The readout of a spectrum, from 0.")
    private int readout;

    @Option(names = "--slice", paramLabel = "N", description = "The slice of an image, from 0. Default: the brightest.")
    private @Nullable Integer slice;

    @Option(
            names = "--frame",
            paramLabel = "N",
            description = "The echo, repetition or other frame of an image, from 0.")
    private int frame;

    @Option(names = "--phase", description = "Shows an image's phase.")
    private boolean phase;

    @Mixin
    private SequenceOptions sequenceOptions = new SequenceOptions();

    @Mixin
    private PhantomOptions phantomOptions = new PhantomOptions();

    @Mixin
    private ResponseOptions response = new ResponseOptions();

    private double endSeconds = 2;

    @Override
    public Integer call() throws IOException {
        System.setProperty("java.awt.headless", "true");
        APPLIES_TO.forEach((option, kinds) -> {
            if (isGiven(option) && !kinds.contains(kind)) {
                throw new IllegalArgumentException(option + " does not apply to a plot of this kind");
            }
        });
        if (kind != Kind.KSPACE && response.areGiven()) {
            throw new IllegalArgumentException("--gradient-delay, --eddy and --girf apply to a plot of kspace");
        }
        if (kind != Kind.PHANTOM && kind != Kind.MOTION) {
            phantomOptions.requireUnused(name);
        }
        requireNoInputAmong(outputs);
        for (Path output : outputs) {
            FileExtensions.among(output, FigureFiles.EXTENSIONS);
            OutputFiles.requireWritable(output);
        }
        boolean onPaper = size.endsWith("mm");
        if (isGiven("--dpi") && !onPaper) {
            throw new IllegalArgumentException("--dpi needs a size on paper, such as --size 85mm");
        }
        double[] sides = size.isEmpty()
                ? new double[0]
                : MotionOption.numbers(
                        "--size", size.replace("mm", "").replace('x', ','), onPaper && !size.contains("x") ? 1 : 2);
        Plot plot = plot();
        plot = from == null && to == null ? plot : plot.between(from == null ? 0 : from, to == null ? endSeconds : to);
        plot = dark ? plot.dark() : plot;
        plot = title == null ? plot : plot.titled(title);
        if (window != null) {
            double[] ends = MotionOption.numbers("--window", window, 2);
            plot = plot.windowed(ends[0], ends[1]);
        }
        for (Path output : outputs) {
            if (sides.length == 0) {
                plot.save(output);
            } else if (!onPaper) {
                plot.save(output, (int) sides[0], (int) sides[1]);
            } else if (sides.length == 1) {
                plot.saveForPrint(output, sides[0], dotsPerInch);
            } else {
                plot.saveForPrint(output, sides[0], sides[1], dotsPerInch);
            }
            terminal().line("Wrote " + output);
        }
        return 0;
    }

    private Plot plot() throws IOException {
        return switch (kind) {
            case SEQUENCE -> Plots.sequence(sequence(), sequenceOptions.scanner());
            case KSPACE -> Plots.kSpace(sequence(), response.applyTo(sequenceOptions.scanner()));
            case MOMENTS -> Plots.moments(sequence(), sequenceOptions.scanner());
            case SLEW -> Plots.slew(sequence(), sequenceOptions.scanner());
            case PHANTOM ->
                Plots.phantom(
                        phantom(),
                        Optional.ofNullable(PROPERTIES.get(property.toLowerCase(Locale.ROOT)))
                                .orElseThrow(() -> new IllegalArgumentException(
                                        "--property must be density, t1, t2, t2star or offset")),
                        time);
            case MOTION -> Plots.motion(phantom(), to == null ? endSeconds : to);
            case SIGNAL ->
                Plots.signal(
                                FileExtensions.isAny(Path.of(name), List.of(".csv"))
                                        ? CsvFiles.readSignal(
                                                Path.of(name),
                                                note -> terminal().warn(List.of(note)))
                                        : raw().signal(),
                                coil)
                        .titled("Signal: " + Path.of(name).getFileName() + (isGiven("--coil") ? ", coil " + coil : ""));
            case SPECTRUM -> Plots.spectrum(raw(), readout, coil);
            case IMAGE -> {
                ImageFrame image = image();
                int shown = slice == null ? image.brightestSlice() : slice;
                yield phase
                        ? Plots.imagePhase(image.image(), shown, image.frame())
                        : Plots.image(image.image(), shown, image.frame());
            }
        };
    }

    private ImageFrame image() throws IOException {
        Path file = Path.of(name);
        if (ImageFiles.recognises(file)) {
            if (isGiven("--coil")) {
                throw new IllegalArgumentException("--coil needs raw data; an image file has only frames");
            }
            MrImage stored = ImageFiles.read(file);
            terminal().warn(stored.warnings());
            return new ImageFrame("", stored, frame);
        }
        RawData raw = RawFiles.read(file);
        MrImage combined = Reconstruction.of(raw).run();
        terminal().warn(combined.warnings());
        CoilImages coils = new CoilImages(raw, combined);
        return isGiven("--coil")
                ? coils.ofCoil("", coil, frame)
                : coils.ofAll("", frame, phase ? ImagePart.PHASE : ImagePart.MAGNITUDE);
    }

    private Sequence sequence() throws IOException {
        Sequence sequence = sequenceOptions.load(name).sequence();
        terminal().warn(sequence.warnings());
        endSeconds = sequence.durationSeconds();
        return sequence;
    }

    private Phantom phantom() throws IOException {
        Phantom phantom = phantomOptions.load(name, sequenceOptions.scanner(), null);
        terminal().warn(phantom.warnings());
        return phantom;
    }

    private RawData raw() throws IOException {
        RawData raw = RawFiles.read(Path.of(name));
        terminal().warn(raw.warnings());
        return raw;
    }
}

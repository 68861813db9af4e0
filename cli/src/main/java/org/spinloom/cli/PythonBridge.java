package org.spinloom.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Result;
import org.spinloom.core.SignalDictionary;
import org.spinloom.core.Simulation;
import org.spinloom.core.Spectrum;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.internal.cpu.KernelWarmUp;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.internal.checks.RelaxationTimes;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;
import org.spinloom.sequences.pulseq.PulseqFile;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;

/**
 * What the Python package calls besides the Java API, of which this is no part. Python runs the very commands that a terminal does, so they have
 * the same options, defaults and messages.
 */
public final class PythonBridge {
    /** One run of {@code simulate}, and the values that a sweep gave it. */
    public record Run(Simulation simulation, Result result, Map<String, Double> setting) {}

    /** One Z-spectrum, and the values that a sweep gave it. */
    public record SweptSpectrum(Spectrum spectrum, Map<String, Double> setting) {}

    /** Setting up a command takes a millisecond, so that of the next call is made while Python takes the result. */
    private static final AtomicReference<@Nullable CompletableFuture<CommandLine>> NEXT_SIMULATE =
            new AtomicReference<>();

    private PythonBridge() {}

    /** Is called once, when Java has started. */
    public static void warmUp() {
        Locale.setDefault(Locale.ROOT);
        KernelWarmUp.start();
    }

    /** Starts a command. An argument may name one of the inputs where it could name a file. */
    public static PythonTask command(String[] args, Map<String, Object> inputs) {
        return PythonTask.start(inputs, (_, out) -> {
            boolean simulates = args[0].equals("simulate");
            CompletableFuture<CommandLine> ready = simulates ? NEXT_SIMULATE.getAndSet(null) : null;
            CommandLine line = (ready == null ? Main.commandLine(args) : ready.join())
                    .setOut(out)
                    .setErr(new PrintWriter(Writer.nullWriter()));
            ((Callable<?>) line.parseArgs(args).subcommand().commandSpec().userObject()).call();
            if (simulates) {
                NEXT_SIMULATE.set(
                        CompletableFuture.supplyAsync(() -> Main.commandLine("simulate"), PythonTask.THREADS));
            }
        });
    }

    /** Starts reading a sequence with the options for sequences. The results are the {@link PulseqFile}, the scanner, and what gives its facts as JSON. */
    public static PythonTask readSequence(String name, String[] args, Map<String, Object> inputs) {
        return PythonTask.start(inputs, (caller, _) -> {
            SequenceOptions options = parsed(new SequenceOptions(), args);
            PulseqFile file = options.load(name);
            Map<Setting, Double> settings =
                    options.protocol(name).map(Protocol::settings).orElse(Map.of());
            Hardware hardware = options.hardware();
            MrScanner scanner = options.scanner();
            Supplier<String> facts = () -> SequenceFacts.of(file, settings, hardware, scanner.larmorHz())
                    .toJson(file.sequence().warnings())
                    .toString();
            caller.warnings.addAll(file.sequence().warnings());
            caller.results.addAll(List.of(file, scanner, facts));
        });
    }

    /** The options that say how a phantom is read. */
    private static final class PhantomReading {
        @Mixin
        PhantomOptions phantom = new PhantomOptions();

        @Mixin
        ScannerOptions scanner = new ScannerOptions();
    }

    /** Starts reading a phantom. The results are the {@link Phantom} and the input that stands for it. */
    public static PythonTask readPhantom(String name, String[] args, Map<String, Object> inputs) {
        return PythonTask.start(inputs, (caller, _) -> {
            PhantomReading options = parsed(new PhantomReading(), args);
            MrScanner scanner = options.scanner.scanner();
            Phantom phantom = options.phantom.load(name, scanner, null);
            boolean followsField = Caller.given(name, Caller.GivenPhantom.class)
                            .map(given -> !Double.isNaN(given.larmorHz()))
                            .orElseGet(() -> !FileExtensions.isAny(Path.of(name), List.of(".phantom", ".h5")))
                    && IntStream.range(0, phantom.spins())
                            .anyMatch(spin -> phantom.get(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, spin) != 0);
            caller.warnings.addAll(phantom.warnings());
            caller.results.addAll(List.of(
                    phantom,
                    new Caller.GivenPhantom(
                            phantom,
                            options.phantom.mayBecomeVoxels(name),
                            followsField ? scanner.larmorHz() : Double.NaN)));
        });
    }

    private static <T> T parsed(T options, String[] args) {
        new CommandLine(options)
                .setCommandName("spinloom")
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .parseArgs(args);
        return options;
    }

    /** Returns a phantom that the caller made, with a warning if its times look like milliseconds. */
    public static Phantom checked(Phantom phantom) {
        return RelaxationTimes.checked(phantom, "the given phantom");
    }

    /** Returns the input for a phantom that the caller made. It may be run as voxels if it knows them. */
    public static Object input(Phantom phantom) {
        return new Caller.GivenPhantom(phantom, phantom.voxel(0).isPresent(), Double.NaN);
    }

    /** Returns the input for another phantom that was made from that of an input. */
    public static Object input(Phantom phantom, Object earlier) {
        Caller.GivenPhantom given = (Caller.GivenPhantom) earlier;
        return new Caller.GivenPhantom(phantom, given.mayBeVoxels(), given.larmorHz());
    }

    /** Returns the input for some motions. */
    public static Object motions(Collection<Motion> motions) {
        return new Caller.GivenMotions(List.copyOf(motions));
    }

    /** Sets a property of all spins from every so many numbers of the caller's own memory. */
    public static void set(
            Phantom.Builder builder, SpinProperty property, ByteBuffer values, int first, int stride, double factor) {
        DoubleBuffer numbers = values.order(ByteOrder.nativeOrder()).asDoubleBuffer();
        builder.set(property, spin -> factor * numbers.get(first + stride * spin));
    }

    /** As {@link Phantom#withChange}, with an amount for each spin. */
    public static Phantom withChange(Phantom phantom, ChangingProperty property, TimeCurve curve, double[] amounts) {
        return phantom.withChange(property, curve, spin -> amounts[spin]);
    }

    /** Starts a reconstruction. The result is an {@link MrImage}. */
    public static PythonTask run(Reconstruction reconstruction, Run run) {
        return PythonTask.start(Map.of(), (caller, _) -> {
            MrImage image = reconstruction.run();
            caller.warnings.addAll(image.warnings());
            new FieldOfViewCheck(run.simulation.phantom()).warning(image).ifPresent(caller.warnings::add);
            caller.results.add(image);
        });
    }

    /** Starts a dictionary. The result is its entries. */
    public static PythonTask run(SignalDictionary dictionary) {
        return PythonTask.start(Map.of(), (caller, _) -> {
            SignalDictionary.Entries entries = dictionary.run(share -> caller.share = share);
            caller.warnings.addAll(entries.warnings());
            caller.results.add(entries);
        });
    }

    /** Starts writing a result as {@code --out} does. */
    public static PythonTask save(Run run, String file) {
        return PythonTask.start(Map.of(), (caller, _) -> {
            Outputs outputs = new Outputs(List.of(Path.of(file)), List.of());
            outputs.write(run.result, new Terminal(CommandSpec.create()))
                    .flatMap(new FieldOfViewCheck(run.simulation.phantom())::warning)
                    .ifPresent(caller.warnings::add);
        });
    }

    /** Returns the kind of a failure, which is one of "file", "input", "verification" and "backend", and its message. */
    public static List<String> describe(Throwable thrown) {
        Failure failure = Failure.of(thrown);
        return List.of(
                failure.ofAFile()
                        ? "file"
                        : failure.status() == Main.BAD_INPUT
                                ? "input"
                                : failure.status() == Main.FAULT ? "verification" : "backend",
                failure.message());
    }
}

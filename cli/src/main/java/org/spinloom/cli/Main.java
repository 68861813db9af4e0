package org.spinloom.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.spinloom.core.internal.cpu.KernelWarmUp;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point, which turns every failure into one message and an exit status. */
@Command(
        name = "spinloom",
        description = "Simulates MRI pulse sequences on still and moving phantoms.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        sortSynopsis = false,
        usageHelpWidth = 100,
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:done",
            "1:a check found a fault, or a script failed",
            "2:bad input or usage",
            "3:a back end is missing or failed"
        })
public final class Main {
    static final int FAULT = 1;
    static final int BAD_INPUT = 2;
    static final int FAILED = 3;

    private static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            SimulateCommand.class,
            PairsCommand.class,
            ZSpectrumCommand.class,
            InfoCommand.class,
            ReconCommand.class,
            PlotCommand.class,
            ViewCommand.class,
            KspaceCommand.class,
            ConvertCommand.class,
            RunCommand.class,
            ShellCommand.class,
            BenchCommand.class,
            DevicesCommand.class,
            KernelCommand.class,
            CheckCommand.class,
            DoctorCommand.class);

    private Main() {}

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        if (args.length > 0
                && List.of("simulate", "pairs").contains(args[0])
                && Runtime.getRuntime().availableProcessors() > 1) {
            KernelWarmUp.start();
        }
        PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
        PrintWriter err = new PrintWriter(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        System.exit(run(out, err, args));
    }

    static int run(PrintWriter out, PrintWriter err, String... args) {
        CommandLine line = commandLine(args)
                .setOut(out)
                .setErr(err)
                .setParameterExceptionHandler((e, _) -> report(err, e))
                .setExecutionExceptionHandler((e, _, _) -> report(err, e));
        // What follows the script belongs to it.
        Optional.ofNullable(line.getSubcommands().get("run")).ifPresent(run -> run.setStopAtPositional(true));
        if (args.length == 0) {
            line.usage(err);
            return BAD_INPUT;
        }
        int status;
        try {
            status = line.execute(args);
        } catch (OutOfMemoryError | NoClassDefFoundError e) {
            status = report(err, e);
        }
        return out.checkError() && status == 0
                ? report(err, new IOException("standard output cannot be written"))
                : status;
    }

    static CommandLine commandLine(String... args) {
        CommandLine line = new CommandLine(new Main());
        commandsFor(args).forEach(line::addSubcommand);
        return line.setExpandAtFiles(false).setCaseInsensitiveEnumValuesAllowed(true);
    }

    /** Setting up a command takes a noticeable time, so one that is named is set up alone. */
    private static List<Class<? extends Subcommand>> commandsFor(String[] args) {
        for (Class<? extends Subcommand> command : COMMANDS) {
            if (args.length > 0
                    && Objects.requireNonNull(command.getAnnotation(Command.class))
                            .name()
                            .equals(args[0])) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private static int report(PrintWriter err, Throwable failure) {
        Failure found = Failure.of(failure);
        err.println("spinloom: " + Terminal.printable(found.message()));
        if (System.getenv("SPINLOOM_DEBUG") != null) {
            failure.printStackTrace(err);
        }
        err.flush();
        return found.status();
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {
                "Spinloom " + (version == null ? "(unpackaged)" : version) + " on Java " + Runtime.version()
            };
        }
    }
}

package org.spinloom.cli;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Runs a Java source file, with the whole library on its class path and imported.",
        footerHeading = "%nExample:%n",
        footer = "  spinloom run Study.java 0.005 out.csv")
final class RunCommand extends Subcommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "SCRIPT",
            description = "A .java file with a method main. It needs no class and no imports.")
    private Path script = Path.of("");

    @Parameters(index = "1..*", paramLabel = "ARG", description = "Passed to main as they are.")
    private List<String> arguments = new ArrayList<>();

    /** The launcher acts on this. */
    @Option(
            names = "--spark",
            description = "Puts Apache Spark on the class path, for Cluster.spark. It goes before SCRIPT.")
    boolean spark;

    /** What a script threw, with the lines of the script that led to it. */
    static final class Failure extends Exception {
        Failure(String places, Throwable cause) {
            super(places, cause);
        }
    }

    @Override
    public Integer call() throws IOException, Failure, ReflectiveOperationException, InterruptedException {
        Class<?> type = ScriptCompiler.compile(script);
        Method main = Stream.of(type.getDeclaredMethods())
                .filter(method -> method.getName().equals("main")
                        && (method.getParameterCount() == 0
                                || Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class})))
                .max(Comparator.comparingInt(Method::getParameterCount))
                .orElseThrow(() -> new IOException(script + ": has no main method; write void main() { ... }"));
        if (main.getParameterCount() == 0 && !arguments.isEmpty()) {
            throw new IllegalArgumentException(
                    script + ": takes no arguments; to read them, write void main(String[] args)");
        }
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try {
            main.setAccessible(true);
            main.invoke(
                    Modifier.isStatic(main.getModifiers()) ? null : instance(type),
                    main.getParameterCount() == 0 ? new Object[0] : new Object[] {arguments.toArray(String[]::new)});
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new Failure(
                    Stream.of(cause.getStackTrace())
                            .filter(frame -> type.getClassLoader() instanceof ScriptCompiler loader
                                    && loader.compiled(frame.getClassName()))
                            .limit(10)
                            .map(frame -> "\n    at " + frame.getFileName() + ":" + frame.getLineNumber())
                            .collect(Collectors.joining()),
                    cause);
        } finally {
            System.out.flush();
        }
        // A window that the script has opened keeps it running, as it would under java.
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!thread.isDaemon() && !before.contains(thread)) {
                thread.join();
            }
        }
        return 0;
    }

    private Object instance(Class<?> type) throws IOException, ReflectiveOperationException {
        Constructor<?> constructor = Stream.of(type.getDeclaredConstructors())
                .filter(each -> each.getParameterCount() == 0)
                .findFirst()
                .orElseThrow(() -> new IOException(
                        script + ": its class needs a static main, or a constructor without parameters"));
        constructor.setAccessible(true);
        return constructor.newInstance();
    }
}

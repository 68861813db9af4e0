package org.spinloom.gpu.internal.worker;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.spi.ToolProvider;

/** Compiles Java into a folder on the worker's class path, since TornadoVM reads kernels through the system loader. */
public final class JavaSources {
    private static final String TORNADO_DRIVER = "org.spinloom.gpu.internal.worker.TornadoDriver";

    private final Path folder;

    JavaSources(Path folder) {
        this.folder = folder;
    }

    /** Returns the class of a fully qualified name, compiled now unless it is there already. */
    public Class<?> load(String name, String source) throws IOException, ClassNotFoundException {
        if (ClassLoader.getSystemResource(name.replace('.', '/') + ".class") == null) {
            ToolProvider javac = ToolProvider.findFirst("javac")
                    .orElseThrow(
                            () -> new IllegalStateException("this back end needs a JDK with the module jdk.compiler"));
            Path file = Files.writeString(folder.resolve(name.substring(name.lastIndexOf('.') + 1) + ".java"), source);
            // The libraries need the table of local variables.
            List<String> arguments = new ArrayList<>(
                    List.of("-g", "-proc:none", "-nowarn", "-encoding", "UTF-8", "-d", folder.toString()));
            arguments.addAll(List.of("-cp", System.getProperty("spinloom.compile.path"), file.toString()));
            StringWriter log = new StringWriter();
            PrintWriter out = new PrintWriter(log);
            if (javac.run(out, out, arguments.toArray(String[]::new)) != 0) {
                throw new IllegalStateException("javac refused " + name + ":\n" + log);
            }
        }
        return Class.forName(name);
    }

    /** The adapter ships as source, so that the ordinary build needs none of TornadoVM's artifacts. */
    Driver tornadoDriver() throws IOException, ReflectiveOperationException {
        try (InputStream in = Objects.requireNonNull(JavaSources.class.getResourceAsStream("TornadoDriver.java"))) {
            return load(TORNADO_DRIVER, new String(in.readAllBytes(), StandardCharsets.UTF_8))
                    .asSubclass(Driver.class)
                    .getDeclaredConstructor(JavaSources.class)
                    .newInstance(this);
        }
    }
}

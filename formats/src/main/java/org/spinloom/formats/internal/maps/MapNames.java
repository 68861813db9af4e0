package org.spinloom.formats.internal.maps;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FixedTo;
import org.spinloom.core.MrScanner;
import org.spinloom.formats.ImageFiles;

/**
 * A scanner's maps as people type them. Each is "" if there is none.
 *
 * @param coils a number of loops, or a NIfTI file
 * @param b1 a uniform scale, or a NIfTI file
 * @param b0 a NIfTI file
 */
public record MapNames(String coils, String b1, String b0) {
    private static final Pattern COUNT = Pattern.compile("[+-]?\\d{1,9}");
    private static final Pattern SCALE = Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");

    public static CoilMaps receive(String name) throws IOException {
        return COUNT.matcher(name).matches()
                ? CoilMaps.loops(Integer.parseInt(name))
                : ImageFiles.readCoilMaps(file(name, "a number of coils"));
    }

    private static Path file(String name, String otherwise) throws IOException {
        if (!Files.isRegularFile(Path.of(name))) {
            throw new IOException(name + ": is no NIfTI file" + (otherwise.isEmpty() ? "" : ", and not " + otherwise));
        }
        return Path.of(name);
    }

    public MrScanner addedTo(MrScanner plain, FixedTo coilFrame, FixedTo b1Frame, FixedTo b0Frame) throws IOException {
        MrScanner scanner = coils.isEmpty() ? plain : plain.withReceiveCoils(receive(coils), coilFrame);
        if (SCALE.matcher(b1).matches()) {
            scanner = scanner.withTransmitCoils(CoilMaps.uniform(Double.parseDouble(b1)), b1Frame);
        } else if (!b1.isEmpty()) {
            scanner = scanner.withTransmitCoils(ImageFiles.readCoilMaps(file(b1, "a scale such as 0.8")), b1Frame);
        }
        return b0.isEmpty() ? scanner : scanner.withB0Map(ImageFiles.readB0Map(file(b0, "")), b0Frame);
    }

    /** Returns the Java calls on a scanner that do the same; {@code literal} quotes a text. */
    public String java(FixedTo frame, UnaryOperator<String> literal) {
        UnaryOperator<String> path = name ->
                "(Path.of(" + literal.apply(Path.of(name).toAbsolutePath().toString()) + "))";
        String end = ", FixedTo." + frame + ")";
        return (coils.isEmpty()
                        ? ""
                        : ".withReceiveCoils("
                                + (COUNT.matcher(coils).matches()
                                        ? "CoilMaps.loops(" + Integer.parseInt(coils) + ")"
                                        : "ImageFiles.readCoilMaps" + path.apply(coils))
                                + end)
                + (b1.isEmpty()
                        ? ""
                        : ".withTransmitCoils("
                                + (SCALE.matcher(b1).matches()
                                        ? "CoilMaps.uniform(" + Double.parseDouble(b1) + ")"
                                        : "ImageFiles.readCoilMaps" + path.apply(b1))
                                + end)
                + (b0.isEmpty() ? "" : ".withB0Map(ImageFiles.readB0Map" + path.apply(b0) + end);
    }
}

package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.Signal;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.KSpace;

/** Comma-separated tables with one ADC sample a row. Numbers are written so that they read back to the same bits. */
public final class CsvFiles {
    private static final String EXPECTED = "expected the header re,im (or re_0,im_0,re_1,...)";
    private static final int MOST_COILS = 1024;

    /** The real and the imaginary part of each coil in turn. */
    private static final List<Quantity> PARTS = IntStream.range(0, 2 * MOST_COILS)
            .mapToObj(part -> {
                List<String> names = part % 2 == 0 ? List.of("re", "real") : List.of("im", "imag");
                Stream<String> numbered = names.stream().map(name -> name + part / 2);
                return new Quantity((part < 2 ? Stream.concat(names.stream(), numbered) : numbered).toList(), Map.of());
            })
            .toList();

    private CsvFiles() {}

    private static String header(int coils) {
        return coils == 1
                ? "re,im"
                : IntStream.range(0, coils)
                        .mapToObj(coil -> "re_" + coil + ",im_" + coil)
                        .collect(Collectors.joining(","));
    }

    /** Writes the columns {@code re,im} or, with more coils, {@code re_0,im_0,re_1,…}, whole or not at all. */
    public static void write(Signal signal, Path file) throws IOException {
        OutputFiles.writeText(file, out -> {
            out.write(header(signal.coils()) + "\n");
            for (int sample = 0; sample < signal.samples(); sample++) {
                for (int coil = 0; coil < signal.coils(); coil++) {
                    out.write(signal.re(coil, sample) + "," + signal.im(coil, sample));
                    out.write(coil + 1 < signal.coils() ? ',' : '\n');
                }
            }
        });
    }

    /** Writes the columns {@code t,kx,ky,kz}, in seconds and cycles per metre, whole or not at all. */
    public static void write(KSpace space, Path file) throws IOException {
        write("t,kx,ky,kz", List.of(space), file);
    }

    /** Writes the columns {@code t,kx,ky,kz} of the nominal trajectory, and then {@code played_kx,played_ky,played_kz}. */
    public static void write(KSpace nominal, KSpace played, Path file) throws IOException {
        if (nominal.samples() != played.samples()) {
            throw new IllegalArgumentException(
                    "the trajectories have " + nominal.samples() + " and " + played.samples() + " samples");
        }
        write("t,kx,ky,kz,played_kx,played_ky,played_kz", List.of(nominal, played), file);
    }

    private static void write(String header, List<KSpace> spaces, Path file) throws IOException {
        OutputFiles.writeText(file, out -> {
            out.write(header + "\n");
            for (int i = 0; i < spaces.getFirst().samples(); i++) {
                out.write(String.valueOf(spaces.getFirst().seconds(i)));
                for (KSpace space : spaces) {
                    out.write("," + space.perMetre(Axis.X, i) + "," + space.perMetre(Axis.Y, i) + ","
                            + space.perMetre(Axis.Z, i));
                }
                out.write('\n');
            }
        });
    }

    /**
     * Reads a signal with the columns that {@link #write(Signal, Path)} gives it. Other columns are skipped.
     *
     * @throws FormatException if the file lacks those columns, or has a field in them that is no number
     */
    public static Signal readSignal(Path file) throws IOException {
        return readSignal(file, _ -> {});
    }

    /** Reads a signal as {@link #readSignal(Path)} does, and tells {@code notes} of any columns that it skips. */
    public static Signal readSignal(Path file, Consumer<String> notes) throws IOException {
        TextTable table = new TextTable(file, PARTS, 2);
        TableText.Row header = table.header;
        if (header == null) {
            throw table.error(table.rows().getFirst(), EXPECTED);
        }
        TableColumns found = table.columns(header, notes);
        int[] columns = PARTS.stream()
                .map(found::of)
                .takeWhile(Optional::isPresent)
                .mapToInt(column -> column.orElseThrow().index())
                .toArray();
        if (columns.length == 0
                || columns.length % 2 == 1
                || PARTS.stream()
                        .skip(columns.length)
                        .anyMatch(part -> found.of(part).isPresent())) {
            throw table.error(header, EXPECTED);
        }
        List<DoubleStream.Builder> coils =
                Stream.generate(DoubleStream::builder).limit(columns.length / 2).toList();
        table.forEachRow(row -> {
            for (int part = 0; part < columns.length; part++) {
                coils.get(part / 2).accept(table.number(row, columns[part]));
            }
        });
        return Signal.ofInterleaved(
                coils.stream().map(coil -> coil.build().toArray()).toArray(double[][]::new));
    }
}

package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.Spectrum;

/** Z-spectra as comma-separated tables with one ADC a row. Numbers are written so that they read back to the same bits. */
public final class SpectrumFiles {
    private static final Quantity MZ = Quantity.named("mz");
    private static final Quantity OFFSET = Quantity.named("offsetppm", "offset");

    private SpectrumFiles() {}

    /** Writes the columns {@code offset_ppm,mz,z,mtr_asym}, whole or not at all. The asymmetry is NaN where the opposite offset is beyond the spectrum. */
    public static void write(Spectrum spectrum, Path file) throws IOException {
        write(List.of(spectrum), Map.of(), file);
    }

    /**
     * Writes the spectra of a sweep one below the other.
     *
     * @param settings more columns, each with one value for each spectrum; a name keeps only its letters, digits, points and underscores
     */
    public static void write(List<Spectrum> spectra, Map<String, double[]> settings, Path file) throws IOException {
        if (settings.values().stream().anyMatch(values -> values.length != spectra.size())) {
            throw new IllegalArgumentException("each setting needs one value for each spectrum");
        }
        OutputFiles.writeText(file, out -> {
            out.write("offset_ppm,mz,z,mtr_asym"
                    + settings.keySet().stream()
                            .map(name -> "," + name.replaceAll("[^\\p{L}\\p{N}._]", "_"))
                            .collect(Collectors.joining())
                    + "\n");
            for (int run = 0; run < spectra.size(); run++) {
                Spectrum spectrum = spectra.get(run);
                StringBuilder setting = new StringBuilder();
                for (double[] values : settings.values()) {
                    setting.append(',').append(values[run]);
                }
                for (int i = 0; i < spectrum.size(); i++) {
                    double asymmetry =
                            spectrum.isReference(i) ? Double.NaN : spectrum.asymmetryAt(spectrum.offsetPpm(i));
                    out.write(spectrum.offsetPpm(i) + "," + spectrum.mz(i) + "," + spectrum.z(i) + "," + asymmetry
                            + setting + "\n");
                }
            }
        });
    }

    /**
     * Reads the column {@code mz} of a table that also has {@code offset_ppm}.
     *
     * @throws FormatException if the file lacks the column, or has a field in it that is no number
     */
    public static double[] readMz(Path file) throws IOException {
        TextTable table = new TextTable(file, List.of(OFFSET, MZ), 2);
        List<TableText.Row> rows = table.rows();
        TableText.Row header = Objects.requireNonNullElse(table.header, rows.getFirst());
        int column = table.columns(header, _ -> {})
                .of(MZ)
                .orElseThrow(() -> table.error(header, "expected the header offset_ppm,mz"))
                .index();
        double[] mz = new double[rows.size()];
        for (int i = 0; i < mz.length; i++) {
            mz[i] = table.number(rows.get(i), column);
        }
        return mz;
    }
}

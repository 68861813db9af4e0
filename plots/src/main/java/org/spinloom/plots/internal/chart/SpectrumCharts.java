package org.spinloom.plots.internal.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spinloom.core.Spectrum;
import org.spinloom.plots.internal.chart.Curves.Panel;

/** Charts of Z-spectra. */
public final class SpectrumCharts {
    private SpectrumCharts() {}

    /** Draws Z without the references, and below it the asymmetry, if the offsets lie on both sides of water. */
    public static Drawing of(Map<String, Spectrum> spectra) {
        if (spectra.isEmpty()) {
            throw new IllegalArgumentException("a chart needs at least one spectrum");
        }
        List<Trace> z = new ArrayList<>();
        List<Trace> asymmetry = new ArrayList<>();
        spectra.forEach((name, spectrum) -> {
            double[] ppm = IntStream.range(0, spectrum.size())
                    .filter(i -> !spectrum.isReference(i))
                    .mapToDouble(spectrum::offsetPpm)
                    .filter(Double::isFinite)
                    .distinct()
                    .sorted()
                    .toArray();
            z.add(Trace.of(Titles.safe(name), ppm.length, i -> ppm[i], i -> spectrum.zAt(ppm[i])));
            asymmetry.add(Trace.of(
                    Titles.safe(name),
                    ppm.length,
                    i -> ppm[i],
                    i -> ppm[i] < 0 ? Double.NaN : 100 * spectrum.asymmetryAt(ppm[i])));
        });
        Panel upper = Panel.of("Z", 3, 0, z);
        return new Curves(
                "Z-spectrum",
                "Offset from water (ppm)",
                asymmetry.stream().anyMatch(trace -> trace.lowest() < trace.highest())
                        ? List.of(upper, Panel.of("MTR asymmetry (%)", 2, 0, asymmetry))
                        : List.of(upper));
    }
}

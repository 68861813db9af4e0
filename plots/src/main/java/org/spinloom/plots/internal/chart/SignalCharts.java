package org.spinloom.plots.internal.chart;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;
import org.jtransforms.fft.DoubleFFT_1D;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.Magnetisation;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.core.SliceProfile;
import org.spinloom.formats.RawData;
import org.spinloom.formats.internal.raw.Acquisition;
import org.spinloom.formats.internal.raw.RawScan;
import org.spinloom.formats.internal.raw.TimedSignal;
import org.spinloom.plots.internal.chart.Curves.Panel;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Sequence;

/** Charts of signals, slice profiles and users' own curves. */
public final class SignalCharts {
    /** A signal and its x axis: time if its sequence is known, and otherwise the sample's index. */
    public record Samples(
            String name,
            Signal signal,
            String xLabel,
            IntToDoubleFunction x,
            BitSet breaks,
            @Nullable Range extent) {
        public static Samples of(String name, Result result) {
            KSpace k = result.kSpace();
            double[] times = IntStream.range(0, k.samples())
                    .mapToDouble(i -> 1e3 * k.seconds(i))
                    .toArray();
            return new Samples(
                    name,
                    result.signal(),
                    TickAxis.TIME,
                    i -> times[i],
                    readoutStarts(result.sequence()),
                    SequenceCharts.span(result.sequence()));
        }

        /** A readout is taken to start wherever the step in time changes to a longer one. */
        public static Samples of(String name, TimedSignal stored, @Nullable Range extent) {
            double[] t = IntStream.range(0, stored.signal().samples())
                    .mapToDouble(stored.seconds())
                    .toArray();
            BitSet breaks = new BitSet();
            IntStream.range(2, t.length)
                    .filter(i -> t[i] - t[i - 1] > 1.5 * (t[i - 1] - t[i - 2]))
                    .forEach(breaks::set);
            return new Samples(name, stored.signal(), TickAxis.TIME, i -> 1e3 * t[i], breaks, extent);
        }

        public Samples named(String other) {
            return new Samples(other, signal, xLabel, x, breaks, extent);
        }

        public static Samples of(String name, Signal signal) {
            return new Samples(name, signal, "Sample", i -> i, new BitSet(), null);
        }

        public Samples byIndex() {
            return of(name, signal);
        }

        private Trace trace(String label, IntToDoubleFunction y) {
            return Trace.of(label, signal.samples(), x, y, breaks);
        }

        private Trace magnitude(int coil) {
            return trace(Titles.safe(name), i -> length(signal.re(coil, i), signal.im(coil, i)));
        }
    }

    private SignalCharts() {}

    private static double length(double re, double im) {
        return Math.sqrt(re * re + im * im);
    }

    static BitSet readoutStarts(Sequence sequence) {
        BitSet starts = new BitSet();
        int first = 0;
        for (Block block : sequence.blocks()) {
            starts.set(first);
            first += block.adc().map(Adc::samples).orElse(0);
        }
        return starts;
    }

    private static String ofCoil(Signal signal, int coil) {
        if (coil < 0 || coil >= signal.coils()) {
            throw new IllegalArgumentException("there is no coil " + coil + "; the last is " + (signal.coils() - 1));
        }
        return signal.coils() > 1 ? ", coil " + coil : "";
    }

    public static Drawing signal(Samples samples, int coil) {
        Signal signal = samples.signal;
        return new Curves(
                        "Signal: " + Titles.safe(samples.name) + ofCoil(signal, coil),
                        samples.xLabel,
                        List.of(
                                Panel.of("Magnitude (a.u.)", 3, 2, List.of(samples.magnitude(coil))),
                                Panel.of(
                                                "Phase (rad)",
                                                2,
                                                3,
                                                List.of(samples.trace("phase", i -> signal.phaseRadians(coil, i))))
                                        .between(-Math.PI, Math.PI),
                                Panel.of(
                                        "Re, Im (a.u.)",
                                        3,
                                        0,
                                        List.of(
                                                samples.trace("real", i -> signal.re(coil, i)),
                                                samples.trace("imaginary", i -> signal.im(coil, i))))))
                .over(samples.extent);
    }

    /** Overlays magnitudes, and shows how far each signal with the first one's size is from it. */
    public static Drawing comparison(List<Samples> given, int coil) {
        if (given.isEmpty()) {
            throw new IllegalArgumentException("a comparison needs at least one signal");
        }
        List<Samples> all = given.stream().map(Samples::xLabel).distinct().count() == 1
                ? given
                : given.stream().map(Samples::byIndex).toList();
        Signal first = all.getFirst().signal;
        all.forEach(each -> ofCoil(each.signal, coil));
        List<Trace> differences = new ArrayList<>();
        StringJoiner sizes = new StringJoiner(", ");
        for (Samples other : all.subList(1, all.size())) {
            boolean comparable = other.signal.samples() == first.samples() && other.signal.coils() == first.coils();
            differences.add(all.getFirst()
                    .trace(
                            Titles.safe(other.name),
                            i -> comparable
                                    ? length(
                                            other.signal.re(coil, i) - first.re(coil, i),
                                            other.signal.im(coil, i) - first.im(coil, i))
                                    : Double.NaN));
            sizes.add(
                    comparable
                            ? String.format(Locale.ROOT, "%.2e", other.signal.relativeError(first))
                            : "none (other samples)");
        }
        Panel overlay = Panel.of(
                "Magnitude (a.u.)",
                3,
                0,
                all.stream().map(each -> each.magnitude(coil)).toList());
        Curves curves = differences.isEmpty()
                ? new Curves("Signal: " + Titles.safe(all.getFirst().name), all.getFirst().xLabel, List.of(overlay))
                : new Curves(
                        "Relative difference from the first: " + sizes + ofCoil(first, coil),
                        all.getFirst().xLabel,
                        List.of(overlay, Panel.of("|Difference| (a.u.)", 2, 1, differences)));
        return curves.over(all.stream().map(Samples::extent).distinct().count() == 1 ? all.getFirst().extent : null);
    }

    /** A spin with the offset +f, which turns as exp(−2πi·f·t), has its peak at +f. */
    public static Drawing spectrum(RawData data, int readout, int coil) {
        Signal signal = data.signal();
        Acquisition acquisition = RawScan.of(data).encoding().acquisitions.get(readout);
        int first = acquisition.first;
        int count = acquisition.samples;
        boolean timed = acquisition.dwellSeconds > 0;
        double dwellSeconds = timed ? acquisition.dwellSeconds : 1;
        String title = "Spectrum of readout " + readout + ofCoil(signal, coil);
        int size = count <= 1 << 16 ? 4 * count : count;
        double[] values = new double[2 * size];
        for (int i = 0; i < count; i++) {
            values[2 * i] = signal.re(coil, first + i) / count;
            values[2 * i + 1] = signal.im(coil, first + i) / count;
        }
        new DoubleFFT_1D(size).complexInverse(values, false);
        IntUnaryOperator at = i -> 2 * Math.floorMod(i - size / 2, size);
        IntToDoubleFunction hz = i -> (i - (size >> 1)) / (size * dwellSeconds);
        return new Curves(
                title,
                timed ? "Frequency (Hz)" : "Frequency (1/sample)",
                List.of(Panel.of(
                        "Magnitude (a.u.)",
                        Trace.of(
                                "magnitude",
                                size,
                                hz,
                                i -> length(values[at.applyAsInt(i)], values[at.applyAsInt(i) + 1])))));
    }

    public static Drawing profile(SliceProfile profile) {
        double[] metres = profile.metres();
        Magnetisation m = profile.magnetisation();
        BiFunction<String, IntToDoubleFunction, Trace> trace =
                (name, y) -> Trace.of(name, metres.length, i -> 1e3 * metres[i], y);
        String width = profile.widthMetres().stream()
                .mapToObj(found -> ": " + Decimals.rounded(1e3 * found, 3) + " mm at half maximum")
                .findFirst()
                .orElse("");
        return new Curves(
                "Slice profile" + width,
                "Position (mm)",
                List.of(
                        Panel.of(
                                "M / M0", 3, 0, List.of(trace.apply("|Mxy|", m::transverse), trace.apply("Mz", m::mz))),
                        Panel.of(
                                        "Phase (rad)",
                                        2,
                                        3,
                                        List.of(trace.apply(
                                                "phase",
                                                i -> m.transverse(i) < 0.01
                                                        ? Double.NaN
                                                        : Math.atan2(m.my(i), m.mx(i)))))
                                .between(-Math.PI, Math.PI)));
    }

    public static Drawing lines(String title, String xLabel, double[] x, String yLabel, Map<String, double[]> curves) {
        double[] xs = x.clone();
        if (IntStream.range(0, xs.length).anyMatch(i -> !Double.isFinite(xs[i]) || (i > 0 && xs[i] < xs[i - 1]))
                || curves.values().stream().anyMatch(y -> y.length != xs.length)) {
            throw new IllegalArgumentException(
                    "x must be finite and must not decrease, and each curve needs one value for each x");
        }
        return new Curves(
                Titles.safe(title),
                Titles.safe(xLabel),
                List.of(Panel.of(
                        Titles.safe(yLabel),
                        2,
                        0,
                        new TreeMap<>(curves)
                                .entrySet().stream()
                                        .map(curve -> {
                                            double[] y = curve.getValue().clone();
                                            return Trace.of(
                                                    Titles.safe(curve.getKey()), xs.length, i -> xs[i], i -> y[i]);
                                        })
                                        .toList())));
    }
}

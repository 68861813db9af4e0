package org.spinloom.core;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The outcome of a {@link ZSpectrum}, with one value for each ADC in the order of the sequence. Immutable. */
public final class Spectrum {
    private final double[] offsetsPpm;
    private final double[] mz;
    private final double referencePpm;
    private final double unsaturated;
    private final NavigableMap<Double, Double> meanZ = new TreeMap<>();
    private final Provenance provenance;
    private final List<String> warnings;
    private final double elapsedSeconds;

    Spectrum(
            double[] offsetsPpm,
            double[] mz,
            double referencePpm,
            Provenance provenance,
            List<String> warnings,
            double elapsedSeconds) {
        this.offsetsPpm = offsetsPpm;
        this.mz = mz;
        this.referencePpm = referencePpm;
        this.provenance = provenance;
        this.warnings = List.copyOf(warnings);
        this.elapsedSeconds = elapsedSeconds;
        unsaturated = IntStream.range(0, mz.length)
                .filter(i -> offsetsPpm[i] == referencePpm)
                .mapToDouble(i -> mz[i])
                .average()
                .orElse(1);
        meanZ.putAll(IntStream.range(0, mz.length)
                .filter(i -> offsetsPpm[i] != referencePpm && !Double.isNaN(offsetsPpm[i]))
                .boxed()
                .collect(Collectors.groupingBy(
                        i -> offsetsPpm[i] + 0.0, Collectors.averagingDouble(i -> mz[i] / unsaturated))));
    }

    /** Returns the number of values, references included. */
    public int size() {
        return mz.length;
    }

    /** Returns a value's label, from the sequence's definition {@code offsets_ppm}. */
    public double offsetPpm(int index) {
        return offsetsPpm[index];
    }

    /** Returns the water's Mz, which is 1 at equilibrium. */
    public double mz(int index) {
        return mz[index];
    }

    /** Returns a copy of all labels. */
    public double[] offsetsPpm() {
        return offsetsPpm.clone();
    }

    /** Returns a copy of all values of Mz. */
    public double[] mz() {
        return mz.clone();
    }

    /** Returns all values of {@link #z(int)}. */
    public double[] z() {
        return IntStream.range(0, size()).mapToDouble(this::z).toArray();
    }

    /** Returns whether a value is a reference: its label is the sequence's definition {@code M0_offset}. */
    public boolean isReference(int index) {
        return offsetsPpm[index] == referencePpm;
    }

    /** Returns Mz over the mean of the references, or Mz itself if there are none. */
    public double z(int index) {
        return mz[index] / unsaturated;
    }

    /** Returns Z at any offset: the mean of the values there, or on a straight line between their neighbours. It is NaN beyond the spectrum. */
    public double zAt(double offsetPpm) {
        Map.Entry<Double, Double> below = meanZ.floorEntry(offsetPpm + 0.0);
        Map.Entry<Double, Double> above = meanZ.ceilingEntry(offsetPpm + 0.0);
        if (below == null || above == null) {
            return Double.NaN;
        }
        double width = above.getKey() - below.getKey();
        return below.getValue()
                + (width == 0 ? 0 : (above.getValue() - below.getValue()) * (offsetPpm - below.getKey()) / width);
    }

    /** Returns the MTR asymmetry, Z(−offset) − Z(offset), by {@link #zAt}. */
    public double asymmetryAt(double offsetPpm) {
        return zAt(-offsetPpm) - zAt(offsetPpm);
    }

    /** Returns what computed the spectrum. */
    public Provenance provenance() {
        return provenance;
    }

    /** Returns the warnings of the sequence and the run. */
    public List<String> warnings() {
        return warnings;
    }

    /** Returns how long the run took. */
    public double elapsedSeconds() {
        return elapsedSeconds;
    }

    @Override
    public String toString() {
        return "Spectrum[" + size() + " values]";
    }
}

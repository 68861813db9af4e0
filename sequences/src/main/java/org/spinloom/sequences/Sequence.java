package org.spinloom.sequences;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.spinloom.sequences.internal.Raster;

/** Blocks played back to back, with the definitions that describe them. Immutable. */
public final class Sequence implements Serializable {
    private static final long MAX_SAMPLES = 1_000_000_000;
    private static final long MAX_REPEATED_BLOCKS = 100_000_000;
    /** Beyond this, a float64 time since the start no longer resolves a nanosecond. */
    private static final double MAX_SECONDS = 1e6;

    private final List<Block> blocks;
    private final Map<String, String> definitions;
    private final List<String> warnings;
    private final double[] startSeconds;
    private final int adcSamples;
    private final int rfPulses;

    private Sequence(List<Block> blocks, Map<String, String> definitions, List<String> warnings) {
        this.blocks = List.copyOf(blocks);
        this.definitions = Collections.unmodifiableMap(new LinkedHashMap<>(definitions));
        this.warnings = List.copyOf(warnings);
        startSeconds = new double[blocks.size() + 1];
        long samples = 0;
        int pulses = 0;
        double lost = 0;
        for (int b = 0; b < blocks.size(); b++) {
            Block block = this.blocks.get(b);
            // Kahan's sum: a million blocks still start within one rounding of the right time.
            double step = block.durationSeconds() - lost;
            startSeconds[b + 1] = startSeconds[b] + step;
            lost = (startSeconds[b + 1] - startSeconds[b]) - step;
            samples += block.adc().isPresent() ? block.adc().get().samples() : 0;
            pulses += block.rf().isPresent() ? 1 : 0;
        }
        if (samples > MAX_SAMPLES) {
            throw new IllegalArgumentException(
                    "the sequence has " + samples + " ADC samples; the limit is " + MAX_SAMPLES);
        }
        if (!(startSeconds[blocks.size()] <= MAX_SECONDS)) {
            throw new IllegalArgumentException(
                    "the sequence lasts " + startSeconds[blocks.size()] + " s; the limit is 1000000 s");
        }
        adcSamples = (int) samples;
        rfPulses = pulses;
    }

    /** Returns the sequence of these blocks. */
    public static Sequence of(List<Block> blocks) {
        return new Sequence(blocks, Map.of(), List.of());
    }

    /** Returns the sequence of these blocks. */
    public static Sequence of(Block... blocks) {
        return of(List.of(blocks));
    }

    /** Returns this sequence followed by another. Where both have a definition, this one's is kept. */
    public Sequence then(Sequence next) {
        List<Block> all = new ArrayList<>(blocks);
        all.addAll(next.blocks);
        Map<String, String> merged = new LinkedHashMap<>(definitions);
        next.definitions.forEach(merged::putIfAbsent);
        merged.remove("TotalDuration");
        return new Sequence(
                all,
                merged,
                Stream.concat(warnings.stream(), next.warnings.stream())
                        .distinct()
                        .toList());
    }

    /** Returns this sequence followed by more blocks. */
    public Sequence then(Block... more) {
        return then(of(more));
    }

    /** Returns this sequence played a number of times. */
    public Sequence repeated(int times) {
        if (times < 0 || (long) times * blocks.size() > MAX_REPEATED_BLOCKS) {
            throw new IllegalArgumentException("cannot repeat " + blocks.size() + " blocks " + times
                    + " times; the result must have from 0 to " + MAX_REPEATED_BLOCKS + " blocks");
        }
        Map<String, String> stillTrue = new LinkedHashMap<>(definitions);
        stillTrue.remove("TotalDuration");
        return new Sequence(
                Collections.nCopies(times, blocks).stream()
                        .flatMap(List::stream)
                        .toList(),
                stillTrue,
                warnings);
    }

    /** Returns this sequence with other definitions, such as {@code Name} and {@code FOV}. */
    public Sequence withDefinitions(Map<String, String> newDefinitions) {
        return new Sequence(blocks, newDefinitions, warnings);
    }

    /** Returns this sequence with other warnings, which every result of it repeats. */
    public Sequence withWarnings(List<String> newWarnings) {
        return new Sequence(blocks, definitions, newWarnings);
    }

    /**
     * Returns this sequence with the blocks of a soft delay, such as {@code TE}, stretched to give the value asked for.
     * Durations are rounded to the definition {@code BlockDurationRaster}, if there is one.
     *
     * @throws IllegalArgumentException if there is no such soft delay, or the value is out of its range
     */
    public Sequence withSoftDelay(String hint, double seconds) {
        List<Block> changed = new ArrayList<>(blocks);
        List<String> allWarnings = new ArrayList<>(warnings);
        boolean rounded = definitions.containsKey("BlockDurationRaster");
        SoftDelays.set(changed, hint, seconds, rounded ? Raster.declared(this, "BlockDurationRaster", 1) : 0)
                .ifPresent(allWarnings::add);
        Map<String, String> stillTrue = new LinkedHashMap<>(definitions);
        stillTrue.remove("TotalDuration");
        stillTrue.computeIfPresent(hint, (_, _) -> Double.toString(seconds));
        return new Sequence(changed, stillTrue, allWarnings);
    }

    /** Returns each soft delay's hint with the value, in seconds, that the blocks now give it. */
    public Map<String, Double> softDelaysSeconds() {
        return SoftDelays.current(blocks);
    }

    /** Returns the blocks in the order in which they play. */
    public List<Block> blocks() {
        return blocks;
    }

    /** Returns the definitions in the order given. */
    public Map<String, String> definitions() {
        return definitions;
    }

    /** Returns what a user should know about how this sequence was read or changed. */
    public List<String> warnings() {
        return warnings;
    }

    /** Returns when a block starts; one past the last block gives the end. */
    public double startSeconds(int block) {
        return startSeconds[block];
    }

    /** Returns the sum of the blocks' durations. */
    public double durationSeconds() {
        return startSeconds[blocks.size()];
    }

    /** Returns the number of ADC samples in the whole sequence. */
    public int adcSamples() {
        return adcSamples;
    }

    /** Returns the number of blocks with an RF pulse. */
    public int rfPulses() {
        return rfPulses;
    }

    /** Works out the ADC events in order, with their labels. */
    public List<Readout> readouts() {
        return Readout.allOf(blocks);
    }

    @Override
    public String toString() {
        return "Sequence[" + blocks.size() + " blocks, " + durationSeconds() + " s, " + adcSamples + " samples]";
    }
}

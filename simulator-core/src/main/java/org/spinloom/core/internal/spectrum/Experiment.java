package org.spinloom.core.internal.spectrum;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.MrScanner;
import org.spinloom.core.internal.model.TransmitWaveforms;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

/** A sequence as pulseq-cest reads it: what happens to the spin, and the label of each value. */
public final class Experiment {
    private static final String OFFSETS = "offsets_ppm";
    private static final String REFERENCE = "M0_offset";

    final List<Act> acts = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();

    /** The frequency of the strongest pulse before each ADC. */
    private final List<Double> strongestPpm = new ArrayList<>();

    private final double[] offsetsPpm;
    private final double referencePpm;
    private double longestEnergy;
    private double frequencyPpm = Double.NaN;

    public Experiment(Sequence sequence, MrScanner scanner, boolean restarts) {
        for (int b = 0; b < sequence.blocks().size(); b++) {
            Block block = sequence.blocks().get(b);
            if (TransmitWaveforms.channels(block) > 0) {
                throw new IllegalArgumentException(
                        "block " + (b + 1)
                                + " has a shim or a parallel-transmit pulse, which a Z-spectrum of one spin cannot play; use simulate");
            }
            add(block, scanner.larmorHz(), restarts);
        }
        if (strongestPpm.isEmpty()) {
            throw new IllegalArgumentException("the sequence has no ADC, so the spectrum would have no value");
        }
        offsetsPpm = labels(numbers(sequence, OFFSETS));
        referencePpm = DoubleStream.of(numbers(sequence, REFERENCE)).findFirst().orElse(Double.NaN);
        otherField(sequence, scanner.b0Tesla()).ifPresent(warnings::add);
        if (sequence.adcSamples() > 2 * strongestPpm.size()) {
            warnings.add(
                    "the ADCs have several samples, as an imaging sequence's do; a Z-spectrum takes one Mz at the start of each, and ignores gradients. simulate gives the signal");
        }
    }

    /** Returns what to tell someone who simulates a sequence that was written for a Z-spectrum: it lists its offsets, and has one sample for each. */
    public static Optional<String> adviceForAScan(Sequence sequence) {
        return Optional.of(
                        "this sequence was written for a Z-spectrum: its ADCs stand for Mz, so their signal is near zero; use spinloom zspectrum, or ZSpectrum")
                .filter(_ -> listsOffsets(sequence)
                        && sequence.adcSamples() > 0
                        && sequence.adcSamples() == sequence.readouts().size());
    }

    public static boolean listsOffsets(Sequence sequence) {
        return sequence.definitions().containsKey(OFFSETS);
    }

    /** Returns a warning if a sequence names a field, and the scanner has another. */
    public static Optional<String> otherField(Sequence sequence, double b0Tesla) {
        return DoubleStream.of(numbers(sequence, "B0"))
                .filter(tesla -> tesla > 0 && Math.abs(tesla / b0Tesla - 1) > 1e-3)
                .mapToObj(tesla -> "the sequence was written for " + Decimals.plain(tesla) + " T, but the field is "
                        + Decimals.rounded(b0Tesla, 4)
                        + " T; its pulses keep their frequencies in Hz, so they lie at other ppm")
                .findFirst();
    }

    private void add(Block block, double larmorHz, boolean restarts) {
        RfPulse rf = block.rf().orElse(null);
        if (block.adc().isPresent()) {
            acts.add(new Act.Read());
            if (restarts) {
                acts.add(new Act.Restart());
            }
            strongestPpm.add(frequencyPpm);
            frequencyPpm = Double.NaN;
            longestEnergy = 0;
        } else if (Stream.of(Axis.values())
                .allMatch(axis -> block.gradient(axis).orElse(null) instanceof Trapezoid)) {
            waitFor(block.durationSeconds());
            acts.add(new Act.Spoil());
        } else if (rf == null) {
            waitFor(block.durationSeconds());
            return;
        } else {
            addPulse(block, rf, larmorHz);
            return;
        }
        if (rf != null && warnings.isEmpty()) {
            warnings.add(
                    "a pulse shares its block with an ADC or with a spoiler on all three axes, and is left out, as in pulseq-cest");
        }
    }

    private void addPulse(Block block, RfPulse rf, double larmorHz) {
        double frequencyHz = rf.offsets().totalFrequencyHz(larmorHz);
        waitFor(rf.delaySeconds());
        acts.add(new Act.Pulse(
                new Act.Kind(rf.shape(), rf.amplitudeHz(), frequencyHz),
                rf.offsets().totalPhaseRadians(larmorHz) / (2 * Math.PI)));
        waitFor(block.durationSeconds() - rf.endSeconds());
        double energy = rf.amplitudeHz() * rf.amplitudeHz() * rf.shape().durationSeconds();
        if (energy > longestEnergy) {
            longestEnergy = energy;
            frequencyPpm = 1e6 * frequencyHz / larmorHz;
        }
    }

    private void waitFor(double seconds) {
        if (seconds > 1e-13) {
            acts.add(new Act.Wait(seconds
                    + (!acts.isEmpty() && acts.getLast() instanceof Act.Wait
                            ? ((Act.Wait) acts.removeLast()).seconds()
                            : 0)));
        }
    }

    private static double[] numbers(Sequence sequence, String definition) {
        String text = sequence.definitions().getOrDefault(definition, "");
        try {
            return Pattern.compile("\\s+")
                    .splitAsStream(text.strip())
                    .filter(word -> !word.isEmpty())
                    .mapToDouble(Double::parseDouble)
                    .filter(Double::isFinite)
                    .toArray();
        } catch (NumberFormatException _) {
            return new double[0];
        }
    }

    private double[] labels(double[] listed) {
        if (listed.length == reads()) {
            return listed;
        }
        warnings.add((listed.length == 0
                        ? "the sequence has no numbers under " + OFFSETS
                        : "the sequence lists " + listed.length + " " + OFFSETS + " for " + reads() + " ADCs")
                + ", so each value is labelled with the frequency of the strongest pulse before it");
        return strongestPpm.stream()
                .mapToDouble(ppm -> Math.rint(ppm * 1e4) / 1e4)
                .toArray();
    }

    public int reads() {
        return strongestPpm.size();
    }

    public double[] offsetsPpm() {
        return offsetsPpm.clone();
    }

    /** Returns the label of the values by which the others are normalised, or NaN. */
    public double referencePpm() {
        return referencePpm;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Returns the different pulses, in the order of their first use. */
    List<Act.Kind> kinds() {
        return acts.stream()
                .filter(Act.Pulse.class::isInstance)
                .map(act -> ((Act.Pulse) act).kind())
                .distinct()
                .toList();
    }

    /** Returns the most pulses from one start to the next. */
    int mostPulsesInARow() {
        int most = 1;
        int count = 0;
        for (Act act : acts) {
            count = act instanceof Act.Restart ? 0 : count + (act instanceof Act.Pulse ? 1 : 0);
            most = Math.max(most, count);
        }
        return most;
    }
}

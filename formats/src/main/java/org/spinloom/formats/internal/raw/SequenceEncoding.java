package org.spinloom.formats.internal.raw;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Readout;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.Gating;
import org.spinloom.sequences.internal.GradientWaveform;
import org.spinloom.sequences.internal.Trajectory;

/** Works out a sequence's {@link Encoding} from its k-space, its excitations and its labels. */
public final class SequenceEncoding {
    private static final Set<RfUse> EXCITING = Set.of(RfUse.EXCITATION, RfUse.UNDEFINED, RfUse.OTHER);

    /** This many samples hold several lines of any usual scan, and take a moment to analyse. */
    private static final int OPENING_SAMPLES = 100_000;

    private SequenceEncoding() {}

    /** Returns why a sequence encodes no image, or "". If a long one's opening holds an image, the rest is not analysed. */
    public static String whyNoImage(Sequence sequence, double larmorHz) {
        int blocks = 0;
        for (int samples = 0;
                samples < OPENING_SAMPLES && blocks < sequence.blocks().size();
                blocks++) {
            samples += sequence.blocks().get(blocks).adc().map(Adc::samples).orElse(0);
        }
        String opening = of(Sequence.of(sequence.blocks().subList(0, blocks)), larmorHz).noImage;
        return opening.isEmpty() || blocks == sequence.blocks().size() ? opening : of(sequence, larmorHz).noImage;
    }

    public static Encoding of(Sequence sequence, double larmorHz) {
        Encoding encoding = new Encoding(sequence.adcSamples());
        Trajectory.fill(sequence, larmorHz, encoding.k);
        Map<Acquisition, Readout> readouts = new LinkedHashMap<>();
        Map<Acquisition, Excitation> excitations = new HashMap<>();
        Map<RfPulse, RfUse> uses = new HashMap<>();
        GradientWaveform gradients = GradientWaveform.nominal(sequence);
        Excitation last = null;
        boolean isGated = sequence.definitions().containsKey(Gating.GATED);
        double triggerSeconds = Double.NaN;
        int block = 0;
        for (Readout readout : sequence.readouts()) {
            for (; block <= readout.block(); block++) {
                triggerSeconds =
                        isGated && Gating.waitOf(sequence.blocks().get(block)).isPresent()
                                ? sequence.startSeconds(block)
                                : triggerSeconds;
                RfPulse rf = sequence.blocks().get(block).rf().orElse(null);
                if (rf != null && EXCITING.contains(uses.computeIfAbsent(rf, _ -> rf.effectiveUse(larmorHz)))) {
                    last = new Excitation(block, rf, gradients.block(block), larmorHz);
                }
            }
            Acquisition acquisition =
                    new Acquisition(readout.firstSample(), readout.adc().samples());
            acquisition.dwellSeconds = readout.adc().dwellSeconds();
            acquisition.startSeconds =
                    sequence.startSeconds(readout.block()) + readout.adc().sampleSeconds(0);
            acquisition.sinceTriggerSeconds =
                    Double.isNaN(triggerSeconds) ? 0 : acquisition.startSeconds - triggerSeconds;
            Labels.flag(acquisition, readout.labels());
            acquisition.flag(Acquisition.NOISE, last == null);
            if (last != null) {
                excitations.put(acquisition, last);
                System.arraycopy(last.positionNearest(new double[3]), 0, acquisition.position, 0, 3);
            }
            readouts.put(acquisition, readout);
            encoding.acquisitions.add(acquisition);
        }
        markStillReadouts(encoding);
        Set<Counter> labelled = Labels.apply(encoding, readouts);
        List<Acquisition> imaging = encoding.imaging();
        if (imaging.isEmpty()) {
            encoding.noImage = encoding.acquisitions.isEmpty()
                    ? "it has no readout"
                    : "each of its readouts is a navigator, a noise scan, or follows no excitation";
            return encoding;
        }
        List<Excitation> selecting = imaging.stream()
                .map(each -> Objects.requireNonNull(excitations.get(each)))
                .toList();
        OptionalDouble thickness = selecting.getFirst().thicknessMetres();
        Geometry geometry = new Geometry(encoding, labelled, thickness);
        if (encoding.noImage.isEmpty()) {
            new Extents(encoding, geometry, labelled)
                    .measure(sequence.definitions().getOrDefault("FOV", ""), thickness);
            if (selecting.stream()
                    .anyMatch(each -> Vectors.length(Vectors.cross(each.gradient, selecting.getFirst().gradient))
                            > 0.01 * Vectors.dot(each.gradient, each.gradient))) {
                encoding.warnings.add(Encoding.SEVERAL_ORIENTATIONS);
            }
        }
        Numbering.complete(encoding, geometry, labelled, excitations);
        if (encoding.noImage.isEmpty()) {
            boolean steady = readouts.values().stream()
                    .map(Readout::adc)
                    .allMatch(adc -> adc.offsets().totalFrequencyHz(larmorHz) == 0 && adc.phaseShapeRadians() == null);
            double[] shift = FovShift.of(
                    encoding,
                    geometry,
                    each -> receiverTurns(
                            Objects.requireNonNull(readouts.get(each)),
                            Objects.requireNonNull(excitations.get(each)),
                            larmorHz),
                    steady);
            encoding.phaseCentre = shift;
            excitations.forEach(
                    (each, excitation) -> System.arraycopy(excitation.positionNearest(shift), 0, each.position, 0, 3));
        }
        ScanTiming timing = new ScanTiming(sequence, encoding, readouts, excitations);
        encoding.times = () -> timing.times(larmorHz);
        timing.describeEchoPlanar();
        return encoding;
    }

    /** Returns the receiver's phase against the excitation's, for a sample that is counted from the scan's first. */
    private static IntToDoubleFunction receiverTurns(Readout readout, Excitation excitation, double larmorHz) {
        return sample -> (readout.adc().phaseRadians(sample - readout.firstSample(), larmorHz) - excitation.radians)
                / (2 * Math.PI);
    }

    /** Among readouts that travel through k-space, one that stands still is a navigator. */
    private static void markStillReadouts(Encoding encoding) {
        ToDoubleFunction<Acquisition> travel =
                each -> Vectors.length(Vectors.minus(encoding.at(each.last()), encoding.at(each.first)))
                        + Vectors.length(Vectors.minus(encoding.at(each.middle()), encoding.at(each.first)));
        double most = encoding.imaging().stream().mapToDouble(travel).max().orElse(0);
        encoding.imaging()
                .forEach(
                        each -> each.flag(Acquisition.NAVIGATOR, most > 1 && travel.applyAsDouble(each) < 1e-3 * most));
    }
}

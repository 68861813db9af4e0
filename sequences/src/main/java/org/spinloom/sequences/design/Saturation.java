package org.spinloom.sequences.design;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Summary;
import org.spinloom.sequences.internal.Raster;

/**
 * A saturation module for CEST or MT: a recovery delay, a train of pulses at an offset from water, and a spoiler on all axes. It is played once
 * for each offset. Offsets are in ppm, so one sequence suits any field. A B1 in tesla is that for protons. Immutable.
 *
 * {@snippet :
 * Saturation train = Saturation.gaussian(2e-6, 0.05).withTrain(20, 0.005).atOffsetsPpm(-3.5, 3.5).withReferencePpm(-300);
 * Sequence scan = train.before(Protocol.epi().build());
 * }
 */
public final class Saturation {
    private static final int MOST_PULSES = 100_000;
    private static final double MOST_BLOCKS = 2e7;

    /** Such a Gaussian has fallen to 1.6% at its ends. */
    private static final double TIME_BANDWIDTH = 2.16;

    /** Two turns in each millimetre, which is beyond the k-space of any pixel above 0.25 mm. */
    private static final double SPOILER_PER_METRE = 2000;

    /** These serve only to tell what pulses are for, and whether a warning is due. */
    private static final double USUAL_LARMOR_HZ = 1.5 * Hardware.HZ_PER_TESLA;

    private static final double USUAL_T1_SECONDS = 1;
    private static final double LEAST_CONTRAST = 0.4;

    private static final List<String> FRAME_LABELS = List.of("REP", "SET", "PHS");

    private record Train(Pulse pulse, int count, double gapSeconds) {}

    private final Train train;
    private final double recoverySeconds;
    private final List<Double> offsetsPpm;
    private final OptionalDouble referencePpm;
    private final Hardware hardware;

    private Saturation(
            Train train,
            double recoverySeconds,
            List<Double> offsetsPpm,
            OptionalDouble referencePpm,
            Hardware hardware) {
        this.train = train;
        this.recoverySeconds = recoverySeconds;
        this.offsetsPpm = offsetsPpm;
        this.referencePpm = referencePpm;
        this.hardware = hardware;
    }

    /** Returns one pulse of any shape, with no recovery delay and as yet no offsets. */
    public static Saturation of(Pulse pulse) {
        return new Saturation(
                new Train(pulse.withUse(RfUse.SATURATION), 1, 0),
                0,
                List.of(),
                OptionalDouble.empty(),
                Hardware.standard());
    }

    /** Returns {@link #of} a rectangular pulse. */
    public static Saturation block(double b1Tesla, double seconds) {
        Checks.positive("the saturation's B1", b1Tesla);
        return of(Pulse.block(2 * Math.PI * Hardware.HZ_PER_TESLA * b1Tesla * seconds, seconds));
    }

    /** Returns {@link #of} a Gaussian pulse whose B1 has a given root mean square over the pulse, gaps not counted. */
    public static Saturation gaussian(double rmsB1Tesla, double seconds) {
        Checks.positive("the saturation's B1", rmsB1Tesla);
        Pulse unit = Pulse.gaussian(1, seconds, TIME_BANDWIDTH);
        double meanSquare = DoubleStream.of(unit.rf().shape().magnitude().toArray())
                .map(value -> value * value)
                .average()
                .orElseThrow();
        return of(unit.scaled(Hardware.HZ_PER_TESLA * rmsB1Tesla / (unit.rf().amplitudeHz() * Math.sqrt(meanSquare))));
    }

    /** Repeats the pulse. A gap is at least the scanner's dead times, and each pulse starts at the phase at which the last one ended. */
    public Saturation withTrain(int pulses, double gapSeconds) {
        if (pulses < 1 || pulses > MOST_PULSES) {
            throw new IllegalArgumentException("a train has from 1 to " + MOST_PULSES + " pulses, not " + pulses);
        }
        Checks.time("the gap between pulses", gapSeconds);
        return new Saturation(
                new Train(train.pulse, pulses, gapSeconds), recoverySeconds, offsetsPpm, referencePpm, hardware);
    }

    /** Sets the delay before each offset. */
    public Saturation withRecoverySeconds(double seconds) {
        Checks.time("the recovery delay", seconds);
        return new Saturation(train, seconds, offsetsPpm, referencePpm, hardware);
    }

    /** Sets the offsets, in the order in which they are played. */
    public Saturation atOffsetsPpm(double... ppm) {
        Checks.finite("an offset", ppm);
        return new Saturation(
                train, recoverySeconds, DoubleStream.of(ppm).boxed().toList(), referencePpm, hardware);
    }

    /** Plays one more offset before the others, so far from water that it serves as the unsaturated reference. −300 ppm is usual. */
    public Saturation withReferencePpm(double ppm) {
        Checks.finite("the reference's offset", ppm);
        return new Saturation(train, recoverySeconds, offsetsPpm, OptionalDouble.of(ppm), hardware);
    }

    /** Returns this module for another scanner. */
    public Saturation on(Hardware other) {
        return new Saturation(train, recoverySeconds, offsetsPpm, referencePpm, other);
    }

    /** Returns the sequence of a Z-spectrum, as pulseq-cest and {@code ZSpectrum} take it: the module and one ADC sample for each offset. */
    public Sequence zSpectrum() {
        Block read = hardware.fit(Block.builder()
                .adc(Adc.of(1, 1e-3)
                        .withDelaySeconds(Raster.up(hardware.adcDeadSeconds(), hardware.gradientRasterSeconds()))));
        return before(Sequence.of(read).withDefinitions(Map.of("Name", "z-spectrum")));
    }

    /** Returns a scan that is played whole after each offset's module. Each offset is one frame of the image, the reference first. */
    public Sequence before(Sequence scan) {
        double left = contrastAtTheEcho(scan);
        Sequence saturated = around(scan, block -> block == 0);
        return left >= LEAST_CONTRAST
                ? saturated
                : saturated.withWarnings(Stream.concat(
                                scan.warnings().stream(),
                                Stream.of(
                                        "only about " + Decimals.rounded(100 * left, 2)
                                                + "% of the saturation is left when the centre of k-space is read; use no dummies, a smaller flip angle or a faster readout"))
                        .toList());
    }

    /** Returns the share of a change in Mz that outlasts the earlier excitations of the echo's slice, and a usual T1. */
    private static double contrastAtTheEcho(Sequence scan) {
        double echo = Summary.of(scan, USUAL_LARMOR_HZ).echoSeconds().orElse(0);
        List<Integer> exciting = IntStream.range(0, scan.blocks().size())
                .filter(block ->
                        scan.startSeconds(block) < echo && excites(scan.blocks().get(block)))
                .boxed()
                .toList();
        if (exciting.isEmpty()) {
            return 1;
        }
        List<RfPulse> pulses = exciting.stream()
                .map(block -> scan.blocks().get(block).rf().orElseThrow())
                .toList();
        return pulses.subList(0, pulses.size() - 1).stream()
                .filter(rf ->
                        rf.offsets().frequencyHz() == pulses.getLast().offsets().frequencyHz())
                .mapToDouble(rf -> Math.abs(StrictMath.cos(rf.flipRadians())))
                .reduce(StrictMath.exp(-scan.startSeconds(exciting.getLast()) / USUAL_T1_SECONDS), (a, b) -> a * b);
    }

    private static boolean excites(Block block) {
        return block.rf()
                .map(rf -> rf.effectiveUse(USUAL_LARMOR_HZ))
                .filter(use -> use == RfUse.EXCITATION || use == RfUse.UNDEFINED)
                .isPresent();
    }

    /** As {@link #before}, with the pulses and the spoiler before every excitation, as in MT-weighted gradient echoes. They add to TR, and to TI. */
    public Sequence beforeEachExcitation(Sequence scan) {
        return around(scan, block -> excites(scan.blocks().get(block)));
    }

    private Sequence around(Sequence scan, IntPredicate followsModule) {
        double[] offsets = DoubleStream.concat(
                        referencePpm.stream(), offsetsPpm.stream().mapToDouble(ppm -> ppm))
                .toArray();
        long modules =
                IntStream.range(0, scan.blocks().size()).filter(followsModule).count();
        if (offsetsPpm.isEmpty() || modules == 0) {
            throw new IllegalArgumentException(
                    modules == 0 ? "the scan has no excitation to saturate before" : "the saturation has no offsets");
        }
        if ((double) offsets.length * (double) (scan.blocks().size() + modules * (train.count + 1)) > MOST_BLOCKS) {
            throw new IllegalArgumentException("the saturated scan would have more than the limit of 20000000 blocks");
        }
        Set<String> used = labelsOf(scan);
        String frameLabel = FRAME_LABELS.stream()
                .filter(label -> !used.contains(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "the scan uses all of the labels " + FRAME_LABELS + ", so none is left to count the offsets"));
        List<Block> blocks = new ArrayList<>();
        for (int frame = 0; frame < offsets.length; frame++) {
            Block.Builder start = Block.builder()
                    .durationSeconds(Raster.up(Math.max(recoverySeconds, 1e-6), hardware.blockRasterSeconds()))
                    .label(frameLabel, frame);
            used.forEach(label -> start.label(label, 0));
            blocks.add(start.build());
            List<Block> module = module(offsets[frame]);
            for (int block = 0; block < scan.blocks().size(); block++) {
                blocks.addAll(followsModule.test(block) ? module : List.of());
                blocks.add(scan.blocks().get(block));
            }
        }
        Map<String, String> definitions = new LinkedHashMap<>(scan.definitions());
        definitions.remove("TotalDuration");
        definitions.put(
                "offsets_ppm",
                DoubleStream.of(offsets).mapToObj(Decimals::plain).collect(Collectors.joining(" ")));
        referencePpm.ifPresent(ppm -> definitions.put("M0_offset", Decimals.plain(ppm)));
        return Sequence.of(blocks).withDefinitions(definitions).withWarnings(scan.warnings());
    }

    private static Set<String> labelsOf(Sequence scan) {
        return scan.blocks().stream()
                .flatMap(block -> block.extensions().stream())
                .flatMap(extension -> switch (extension) {
                    case Extension.LabelSet set -> Stream.of(set.name());
                    case Extension.LabelIncrement increment -> Stream.of(increment.name());
                    default -> Stream.<String>empty();
                })
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private List<Block> module(double ppm) {
        double seconds = train.pulse.rf().shape().durationSeconds();
        List<Block> blocks = new ArrayList<>();
        for (int pulse = 0; pulse < train.count; pulse++) {
            Block block = train.pulse
                    .withOffsets(new Offsets(0, 0, ppm, 2 * Math.PI * ppm * seconds * pulse))
                    .alone(hardware);
            double spaced = pulse + 1 < train.count
                    ? Raster.nearest(seconds + train.gapSeconds, hardware.blockRasterSeconds())
                    : 0;
            blocks.add(block.toBuilder()
                    .durationSeconds(Math.max(block.durationSeconds(), spaced))
                    .build());
        }
        Block.Builder spoiler = Block.builder();
        Stream.of(Axis.values()).forEach(axis -> spoiler.gradient(axis, Gradients.byArea(SPOILER_PER_METRE, hardware)));
        blocks.add(hardware.fit(spoiler));
        hardware.check(Sequence.of(blocks.getFirst())).stream().findFirst().ifPresent(violation -> {
            throw new IllegalArgumentException("this scanner cannot play the saturation: " + violation);
        });
        return blocks;
    }

    @Override
    public String toString() {
        return "Saturation[" + train.count + " pulses, " + offsetsPpm.size() + " offsets]";
    }
}

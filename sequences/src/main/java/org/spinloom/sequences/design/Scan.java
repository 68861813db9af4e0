package org.spinloom.sequences.design;

import static org.spinloom.sequences.design.Setting.DWELL_SECONDS;
import static org.spinloom.sequences.design.Setting.FLIP_RADIANS;
import static org.spinloom.sequences.design.Setting.FOV_METRES;
import static org.spinloom.sequences.design.Setting.MATRIX;
import static org.spinloom.sequences.design.Setting.PARTITIONS;
import static org.spinloom.sequences.design.Setting.THICKNESS_METRES;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.Raster;

/** A ready-made sequence while it is laid out: its settings, its blocks so far, and the parts that all protocols use. */
final class Scan {
    private static final int MAX_BLOCKS = 20_000_000;

    private static final double LONGEST_USUAL_TE_SECONDS = 2;
    private static final double LONGEST_USUAL_SECONDS = 101;
    /** A spoiler winds this many turns across a pixel, and twice as many across a slice. */
    private static final double SPOILING_TURNS = 2;

    final Hardware hardware;

    private final Map<Setting, Double> values;
    private final Set<Setting> chosen;
    private final List<Block> blocks = new ArrayList<>();
    private final Map<String, String> definitions = new LinkedHashMap<>();
    private final List<String> warnings = new ArrayList<>();

    Scan(String name, Map<Setting, Double> values, Set<Setting> chosen, Hardware hardware) {
        this.values = values;
        this.chosen = chosen;
        this.hardware = hardware;
        definitions.put("Name", name);
        if (has(FOV_METRES)) {
            String fov = Decimals.plain(get(FOV_METRES));
            definitions.put("FOV", fov + " " + fov + " " + Decimals.plain(get(THICKNESS_METRES)));
            definitions.put("Matrix", count(MATRIX) + " " + count(MATRIX) + " " + countOr(PARTITIONS, 1));
        }
        definitions.put("GradientRasterTime", Decimals.plain(hardware.gradientRasterSeconds()));
        definitions.put("RadiofrequencyRasterTime", Decimals.plain(hardware.rfRasterSeconds()));
        definitions.put("AdcRasterTime", Decimals.plain(hardware.adcRasterSeconds()));
        definitions.put("BlockDurationRaster", Decimals.plain(hardware.blockRasterSeconds()));
    }

    boolean has(Setting setting) {
        return values.containsKey(setting);
    }

    boolean isChosen(Setting setting) {
        return chosen.contains(setting) && get(setting) > 0;
    }

    double get(Setting setting) {
        return Objects.requireNonNull(values.get(setting));
    }

    int count(Setting setting) {
        return (int) get(setting);
    }

    int countOr(Setting setting, int otherwise) {
        return has(setting) ? count(setting) : otherwise;
    }

    /** Returns the largest k along x and y, twice over. */
    double kWidth() {
        return count(MATRIX) / get(FOV_METRES);
    }

    /** Returns the area that a spoiled repetition leaves on each axis. */
    double[] spoiling() {
        double turnsAlongZ = has(PARTITIONS) ? SPOILING_TURNS * count(PARTITIONS) : 2 * SPOILING_TURNS;
        return new double[] {SPOILING_TURNS * kWidth(), 0, turnsAlongZ / get(THICKNESS_METRES)};
    }

    /** Returns the delay that makes a time what was asked for, where it would otherwise be {@code shortest}. */
    double padding(Setting time, double shortest) {
        return padding(time, shortest, hardware.blockRasterSeconds());
    }

    double padding(Setting time, double shortest, double grain) {
        if (isChosen(time) && get(time) < shortest - 1e-9) {
            throw tooShort(time, shortest);
        }
        double padding = Math.max(0, Raster.nearest(get(time) - shortest, grain));
        if (isChosen(time) && Math.abs(shortest + padding - get(time)) > 1e-6) {
            warnings.add("the raster moves " + time.key() + " from " + time.format(get(time)) + " to "
                    + time.format(shortest + padding));
        }
        if (isChosen(time)
                && get(time) >= (time == Setting.TE_SECONDS ? LONGEST_USUAL_TE_SECONDS : LONGEST_USUAL_SECONDS)) {
            warnings.add(time.key() + " = " + time.format(get(time)) + " is unusually long; check its unit");
        }
        if (!isChosen(time) && time == Setting.TR_SECONDS && get(time) > 0 && shortest > get(time) + 1e-6) {
            warnings.add("the other settings do not fit into the usual TR of " + time.format(get(time)) + ", so TR is "
                    + time.format(shortest));
        }
        return padding;
    }

    private IllegalArgumentException tooShort(Setting time, double shortest) {
        return new IllegalArgumentException(time.key() + " = " + time.format(get(time))
                + " is too short; the shortest possible is " + time.format(shortest));
    }

    /** Returns a dwell of at least {@code shortest}. An even number of microseconds keeps the samples on the raster. */
    double dwell(double shortest) {
        double raster = hardware.adcRasterSeconds();
        if (!isChosen(DWELL_SECONDS)) {
            return Raster.up(Math.max(get(DWELL_SECONDS), Raster.up(shortest, 2e-6)), raster);
        }
        if (!Raster.holds(get(DWELL_SECONDS), raster)) {
            throw new IllegalArgumentException("the dwell must be a multiple of " + DWELL_SECONDS.format(raster));
        }
        if (get(DWELL_SECONDS) < shortest) {
            throw tooShort(DWELL_SECONDS, Raster.up(shortest, raster));
        }
        return get(DWELL_SECONDS);
    }

    /** Designs a pulse of at least a given duration, and longer if the scanner's B1 needs that. */
    Pulse withinB1(double seconds, DoubleFunction<Pulse> design) {
        double excess = Math.abs(design.apply(seconds).rf().amplitudeHz()) / hardware.b1Hz();
        return design.apply(Raster.up(seconds * Math.max(1, 1.001 * excess), 2 * hardware.gradientRasterSeconds()));
    }

    Pulse sinc(double flipRadians, double seconds, double thicknessMetres) {
        double timeBandwidth = has(PARTITIONS) ? 8 : 4;
        double thinEnough = Raster.up(1.001 * timeBandwidth / (thicknessMetres * hardware.gradientHzPerMetre()), 1e-6);
        return withinB1(Math.max(seconds, thinEnough), duration -> Pulse.sinc(flipRadians, duration, timeBandwidth));
    }

    Pulse excitation(double seconds) {
        return sinc(get(FLIP_RADIANS), seconds, get(THICKNESS_METRES));
    }

    Slice slice(Pulse pulse) {
        return pulse.slice(get(THICKNESS_METRES), hardware);
    }

    static double afterCentre(Block pulse) {
        RfPulse rf = pulse.rf().orElseThrow();
        return pulse.durationSeconds() - rf.delaySeconds() - rf.centreSeconds();
    }

    /** Returns the time in which any of these areas can be played. */
    double longest(double... areas) {
        double seconds = Gradients.byArea(
                        DoubleStream.of(areas).map(Math::abs).max().orElse(0), hardware)
                .endSeconds();
        return Raster.up(seconds, Math.max(hardware.blockRasterSeconds(), hardware.gradientRasterSeconds()));
    }

    /** Returns a block with trapezoids of the given areas on x, y and z. */
    Block lobes(double seconds, double... areas) {
        Block.Builder block = Block.builder().durationSeconds(seconds);
        for (Axis axis : Axis.values()) {
            if (areas[axis.index()] != 0) {
                block.gradient(axis, Gradients.byArea(areas[axis.index()], seconds, hardware));
            }
        }
        return block.build();
    }

    /** Returns the shortest block with trapezoids of the given areas on x, y and z. */
    Block shortestLobes(double... areas) {
        return lobes(longest(areas), areas);
    }

    /** Returns the phase of a pulse in a train that is spoiled by increments of 117°. */
    static double spoilingPhase(long pulse) {
        return Math.toRadians((double) (pulse * (pulse + 1) / 2 % 40 * 117 % 360));
    }

    void requireRoom(double repetitions, int blocksEach) {
        if (repetitions * blocksEach > MAX_BLOCKS) {
            throw new IllegalArgumentException("these settings need more than the limit of " + MAX_BLOCKS + " blocks");
        }
    }

    void add(Block block) {
        if (block.durationSeconds() > 0) {
            blocks.add(block);
        }
    }

    void delay(double seconds) {
        add(Block.delay(seconds));
    }

    /** Adds the delay on the raster that is nearest to a time, if that is above 0. */
    void fill(double seconds) {
        delay(Math.max(0, Raster.nearest(seconds, hardware.blockRasterSeconds())));
    }

    void define(String name, String value) {
        definitions.put(name, value);
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    /** Returns the sequence. The check catches a scanner whose rasters do not suit one another. */
    Sequence finish() {
        Sequence sequence = Sequence.of(blocks).withDefinitions(definitions).withWarnings(warnings);
        hardware.check(sequence).stream().findFirst().ifPresent(violation -> {
            throw new IllegalArgumentException("this scanner cannot play the protocol: " + violation);
        });
        return sequence;
    }
}

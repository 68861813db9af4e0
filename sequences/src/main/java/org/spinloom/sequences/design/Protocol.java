package org.spinloom.sequences.design;

import static org.spinloom.sequences.design.Setting.ACCELERATION;
import static org.spinloom.sequences.design.Setting.AXIS;
import static org.spinloom.sequences.design.Setting.B_SECONDS_PER_SQUARE_METRE;
import static org.spinloom.sequences.design.Setting.DUMMIES;
import static org.spinloom.sequences.design.Setting.DWELL_SECONDS;
import static org.spinloom.sequences.design.Setting.ECHOES;
import static org.spinloom.sequences.design.Setting.ECHO_SPACING_SECONDS;
import static org.spinloom.sequences.design.Setting.ECHO_TRAIN;
import static org.spinloom.sequences.design.Setting.FAT_SATURATION;
import static org.spinloom.sequences.design.Setting.FLIP_RADIANS;
import static org.spinloom.sequences.design.Setting.FOV_METRES;
import static org.spinloom.sequences.design.Setting.GAP_METRES;
import static org.spinloom.sequences.design.Setting.LINES_PER_BEAT;
import static org.spinloom.sequences.design.Setting.MATRIX;
import static org.spinloom.sequences.design.Setting.NAVIGATORS;
import static org.spinloom.sequences.design.Setting.PARTITIONS;
import static org.spinloom.sequences.design.Setting.PHASES;
import static org.spinloom.sequences.design.Setting.REFOCUSING_RADIANS;
import static org.spinloom.sequences.design.Setting.REPETITIONS;
import static org.spinloom.sequences.design.Setting.SAMPLES;
import static org.spinloom.sequences.design.Setting.SHOTS;
import static org.spinloom.sequences.design.Setting.SLICES;
import static org.spinloom.sequences.design.Setting.TE_SECONDS;
import static org.spinloom.sequences.design.Setting.THICKNESS_METRES;
import static org.spinloom.sequences.design.Setting.TI_SECONDS;
import static org.spinloom.sequences.design.Setting.TR_SECONDS;
import static org.spinloom.sequences.design.Setting.VENC_METRES_PER_SECOND;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.spinloom.sequences.Sequence;

/**
 * A ready-made sequence and its settings. Immutable. All read along x, encode phase along y, select along z, and
 * label their readouts.
 *
 * {@snippet :
 * Sequence scan = Protocol.gre().with(Setting.TE_SECONDS, 0.004).with(Setting.MATRIX, 64).build();
 * }
 *
 * <p>A time that is set is met, or refused with the shortest possible. One that is not set has its default, or the
 * shortest possible if that is longer. A time of 0 asks for the shortest.
 */
public final class Protocol {
    private final String name;
    private final Consumer<Scan> writer;
    private final Map<Setting, Double> defaults;
    private final Map<Setting, Double> chosen;
    private final Hardware hardware;

    private Protocol(
            String name,
            Consumer<Scan> writer,
            Map<Setting, Double> defaults,
            Map<Setting, Double> chosen,
            Hardware hardware) {
        this.name = name;
        this.writer = writer;
        this.defaults = defaults;
        this.chosen = chosen;
        this.hardware = hardware;
    }

    private static Protocol of(String name, Consumer<Scan> writer) {
        return new Protocol(name, writer, Map.of(), Map.of(), Hardware.standard());
    }

    private static Protocol imaging(String name, Consumer<Scan> writer) {
        return of(name, writer)
                .has(FOV_METRES, 0.24)
                .has(MATRIX, 128)
                .has(THICKNESS_METRES, 0.005)
                .has(DWELL_SECONDS, 10e-6);
    }

    private static Protocol sliced(String name, Consumer<Scan> writer) {
        return imaging(name, writer).has(SLICES, 1).has(GAP_METRES, 0);
    }

    /** Gives this protocol a setting, with a default in the unit that people type. */
    private Protocol has(Setting setting, double typed) {
        return new Protocol(name, writer, plus(defaults, setting, typed * setting.perUnit()), chosen, hardware);
    }

    private static Map<Setting, Double> plus(Map<Setting, Double> values, Setting setting, double value) {
        Map<Setting, Double> more = new EnumMap<>(Setting.class);
        more.putAll(values);
        more.put(setting, value);
        return Collections.unmodifiableMap(more);
    }

    /** Returns a hard pulse and a readout with no gradient. */
    public static Protocol fid() {
        return of("fid", FreeInduction::fid)
                .has(FLIP_RADIANS, 90)
                .has(TE_SECONDS, 0)
                .has(TR_SECONDS, 0)
                .has(SAMPLES, 1024)
                .has(DWELL_SECONDS, 200e-6)
                .has(REPETITIONS, 1);
    }

    /** Returns a spin echo that reads one line after each excitation. */
    public static Protocol spinEcho() {
        return sliced("spin-echo", SpinEchoes::plain)
                .has(TE_SECONDS, 0.015)
                .has(TR_SECONDS, 0.6)
                .has(FLIP_RADIANS, 90)
                .has(REFOCUSING_RADIANS, 180)
                .has(DUMMIES, 2);
    }

    /** Returns a gradient echo, spoiled by gradients and by RF phases that rise in steps of 117°. TE is that of the first echo. */
    public static Protocol gre() {
        return sliced("gre", GradientEchoes::cartesian)
                .has(TE_SECONDS, 0.005)
                .has(TR_SECONDS, 0.02)
                .has(FLIP_RADIANS, 15)
                .has(DUMMIES, 100)
                .has(ACCELERATION, 1)
                .has(ECHOES, 1)
                .has(ECHO_SPACING_SECONDS, 0);
    }

    /** Returns the spoiled gradient echo of a slab, with partitions along z. */
    public static Protocol gre3d() {
        return imaging("gre3d", GradientEchoes::cartesian)
                .has(TE_SECONDS, 0.005)
                .has(TR_SECONDS, 0.01)
                .has(FLIP_RADIANS, 10)
                .has(DUMMIES, 100)
                .has(MATRIX, 64)
                .has(PARTITIONS, 32)
                .has(THICKNESS_METRES, 0.24);
    }

    /** Returns a balanced steady state with alternating phases after a half-angle pulse. Unless set, TE is TR/2. */
    public static Protocol bssfp() {
        return sliced("bssfp", GradientEchoes::balanced)
                .has(TE_SECONDS, 0)
                .has(TR_SECONDS, 0)
                .has(FLIP_RADIANS, 45)
                .has(DUMMIES, 200);
    }

    /** Returns a segmented balanced cine. Each trigger is followed by a half-angle pulse, the dummies, and some lines of every frame. */
    public static Protocol cine() {
        return imaging("cine", GradientEchoes::cine)
                .has(TE_SECONDS, 0)
                .has(TR_SECONDS, 0)
                .has(FLIP_RADIANS, 45)
                .has(DUMMIES, 10)
                .has(MATRIX, 96)
                .has(PHASES, 16)
                .has(LINES_PER_BEAT, 12);
    }

    /** Returns a turbo spin echo. TE is that of the centre of k-space, and the echoes are about 10 ms apart. */
    public static Protocol tse() {
        return sliced("tse", SpinEchoes::plain)
                .has(TE_SECONDS, 0.08)
                .has(TR_SECONDS, 3)
                .has(FLIP_RADIANS, 90)
                .has(REFOCUSING_RADIANS, 180)
                .has(DUMMIES, 1)
                .has(ECHO_TRAIN, 16);
    }

    /** Returns a spin echo after an adiabatic inversion: of the whole object, or of each slice if there are several. */
    public static Protocol inversionRecovery() {
        return sliced("inversion-recovery", SpinEchoes::inverted)
                .has(TE_SECONDS, 0.015)
                .has(TR_SECONDS, 3)
                .has(TI_SECONDS, 0.4)
                .has(FLIP_RADIANS, 90)
                .has(REFOCUSING_RADIANS, 180)
                .has(DUMMIES, 1);
    }

    /** Returns a single-shot, gradient-echo echo-planar scan. */
    public static Protocol epi() {
        return sliced("epi", EchoPlanar::singleShot)
                .has(TE_SECONDS, 0)
                .has(TR_SECONDS, 0)
                .has(FLIP_RADIANS, 90)
                .has(MATRIX, 96)
                .has(DWELL_SECONDS, 4e-6)
                .has(REPETITIONS, 1)
                .has(FAT_SATURATION, 0)
                .has(NAVIGATORS, 0);
    }

    /** Returns a spoiled gradient echo along spokes through the centre. Unless set, there are π/2 × matrix of them. */
    public static Protocol radial() {
        return sliced("radial", GradientEchoes::radial)
                .has(TE_SECONDS, 0.005)
                .has(TR_SECONDS, 0.02)
                .has(FLIP_RADIANS, 15)
                .has(DUMMIES, 100)
                .has(SHOTS, 0);
    }

    /** Returns interleaved Archimedean spirals from the centre outwards. */
    public static Protocol spiral() {
        return sliced("spiral", Spirals::interleaved)
                .has(TE_SECONDS, 0)
                .has(TR_SECONDS, 1)
                .has(FLIP_RADIANS, 90)
                .has(DUMMIES, 1)
                .has(SHOTS, 16)
                .has(DWELL_SECONDS, 4e-6)
                .has(FAT_SATURATION, 0);
    }

    /** Returns a spoiled gradient echo that reads each line twice. The phase of set 1 less that of set 0 is π·v/venc. */
    public static Protocol phaseContrast() {
        return sliced("phase-contrast", GradientEchoes::cartesian)
                .has(TE_SECONDS, 0.006)
                .has(TR_SECONDS, 0.012)
                .has(FLIP_RADIANS, 15)
                .has(DUMMIES, 50)
                .has(VENC_METRES_PER_SECOND, 1)
                .has(AXIS, 2);
    }

    /** Returns a spin echo with a pair of diffusion lobes, as short as the scanner allows. */
    public static Protocol diffusion() {
        return sliced("diffusion", SpinEchoes::plain)
                .has(TE_SECONDS, 0.08)
                .has(TR_SECONDS, 3)
                .has(FLIP_RADIANS, 90)
                .has(REFOCUSING_RADIANS, 180)
                .has(DUMMIES, 1)
                .has(B_SECONDS_PER_SQUARE_METRE, 1000)
                .has(AXIS, 1);
    }

    /** Returns an inversion and a balanced train, with one spiral arm a frame. The flip varies up to its setting, and TR up to 3 ms above its own. */
    public static Protocol fingerprinting() {
        return sliced("fingerprinting", Spirals::fingerprinting)
                .has(TE_SECONDS, 0)
                .has(TR_SECONDS, 0.01)
                .has(TI_SECONDS, 0.02)
                .has(FLIP_RADIANS, 60)
                .has(SHOTS, 32)
                .has(REPETITIONS, 500)
                .has(DWELL_SECONDS, 4e-6);
    }

    /**
     * Returns an MP-RAGE: for each line an adiabatic inversion, and a spoiled train of hard pulses through all
     * partitions. TI runs to the middle partition's pulse, and TR from one inversion to the next. No pulse is selective,
     * so the thickness is the field of view along z.
     */
    public static Protocol mprage() {
        return imaging("mprage", Mprage::linear)
                .has(FOV_METRES, 0.256)
                .has(THICKNESS_METRES, 0.176)
                .has(PARTITIONS, 88)
                .has(TE_SECONDS, 0)
                .has(ECHO_SPACING_SECONDS, 0)
                .has(TI_SECONDS, 0.7)
                .has(TR_SECONDS, 2)
                .has(FLIP_RADIANS, 9)
                .has(DUMMIES, 1);
    }

    /**
     * Returns a turbo spin echo after an adiabatic inversion. Unless it is set above 0, TI nulls a fluid with a T1 of
     * 2.6 s, whatever TR and the echo train are, and the sequence's definition {@code TI} gives its value.
     */
    public static Protocol flair() {
        return sliced("flair", SpinEchoes::nullingFluid)
                .has(TE_SECONDS, 0.12)
                .has(TR_SECONDS, 9)
                .has(TI_SECONDS, 0)
                .has(FLIP_RADIANS, 90)
                .has(REFOCUSING_RADIANS, 180)
                .has(DUMMIES, 1)
                .has(ECHO_TRAIN, 24);
    }

    /** Returns every ready-made protocol. */
    public static List<Protocol> all() {
        return List.of(
                fid(),
                spinEcho(),
                gre(),
                gre3d(),
                bssfp(),
                tse(),
                inversionRecovery(),
                epi(),
                radial(),
                spiral(),
                phaseContrast(),
                diffusion(),
                fingerprinting(),
                mprage(),
                flair(),
                cine());
    }

    /** Returns the name on the command line, such as {@code spin-echo}. */
    public String name() {
        return name;
    }

    /** Returns the settings that this protocol takes, each with its default or the value that it was given. */
    public Map<Setting, Double> settings() {
        Map<Setting, Double> all = new EnumMap<>(defaults);
        all.putAll(chosen);
        return Collections.unmodifiableMap(all);
    }

    /**
     * Returns this protocol with a setting changed.
     *
     * @throws IllegalArgumentException if it has no such setting, or the value is out of range
     */
    public Protocol with(Setting setting, double value) {
        if (!defaults.containsKey(setting)) {
            throw new IllegalArgumentException(name + " has no setting " + setting.key() + "; it has "
                    + defaults.keySet().stream().map(Setting::key).collect(Collectors.joining(", ")));
        }
        setting.check(value);
        return new Protocol(name, writer, defaults, plus(chosen, setting, value), hardware);
    }

    /** Returns this protocol for another scanner than {@link Hardware#standard}. */
    public Protocol on(Hardware scanner) {
        return new Protocol(name, writer, defaults, chosen, scanner);
    }

    /**
     * Lays out the blocks. A time that the raster moves by more than a microsecond gets a warning.
     *
     * @throws IllegalArgumentException if the scanner cannot meet a setting
     */
    public Sequence build() {
        Scan scan = new Scan(name, settings(), chosen.keySet(), hardware);
        writer.accept(scan);
        return scan.finish();
    }

    @Override
    public String toString() {
        return name
                + settings().entrySet().stream()
                        .map(e -> e.getKey().key() + " " + e.getKey().format(e.getValue()))
                        .collect(Collectors.joining(", ", " (", ")"));
    }
}

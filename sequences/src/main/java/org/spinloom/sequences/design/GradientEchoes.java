package org.spinloom.sequences.design;

import static org.spinloom.sequences.design.Setting.ACCELERATION;
import static org.spinloom.sequences.design.Setting.AXIS;
import static org.spinloom.sequences.design.Setting.DUMMIES;
import static org.spinloom.sequences.design.Setting.ECHOES;
import static org.spinloom.sequences.design.Setting.ECHO_SPACING_SECONDS;
import static org.spinloom.sequences.design.Setting.FOV_METRES;
import static org.spinloom.sequences.design.Setting.LINES_PER_BEAT;
import static org.spinloom.sequences.design.Setting.MATRIX;
import static org.spinloom.sequences.design.Setting.PARTITIONS;
import static org.spinloom.sequences.design.Setting.PHASES;
import static org.spinloom.sequences.design.Setting.SHOTS;
import static org.spinloom.sequences.design.Setting.TE_SECONDS;
import static org.spinloom.sequences.design.Setting.THICKNESS_METRES;
import static org.spinloom.sequences.design.Setting.TR_SECONDS;
import static org.spinloom.sequences.design.Setting.VENC_METRES_PER_SECOND;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.internal.Gating;
import org.spinloom.sequences.internal.Raster;

/** Lays out the protocols that read one straight line after each small pulse. */
final class GradientEchoes {
    /** One repetition: the readout's direction, its offset in k, whether velocity is encoded, and its labels. */
    private record View(double x, double y, double ky, double kz, boolean encoded, List<Extension> labels) {}

    private record Excitation(int slice, double phaseRadians, double share) {}

    private final Scan scan;
    private final boolean balanced;
    private final Line line;
    private final Pulse pulse;
    private final Slice slice;
    private final Slices slices;
    private final Map<Excitation, Block> excitations = new HashMap<>();
    private final double[] left;
    private final double encodeSeconds;
    private final double rewindSeconds;
    private final List<Block> bipolar;
    private final int echoes;

    /** Leads from the end of one echo's readout back to the start of the next. It is empty if there is one echo. */
    private final Block flyback;

    private GradientEchoes(Scan scan, boolean balanced) {
        this.scan = scan;
        this.balanced = balanced;
        line = new Line(scan);
        pulse = scan.excitation(balanced ? 1e-3 : 2e-3);
        slice = scan.slice(pulse);
        slices = new Slices(scan);
        // A balanced repetition also undoes the first half of the next slice gradient.
        left = balanced ? new double[] {0, 0, slice.rephasingAreaPerMetre()} : scan.spoiling();
        double kz = scan.has(PARTITIONS) ? scan.count(PARTITIONS) / scan.get(THICKNESS_METRES) / 2 : 0;
        encodeSeconds = scan.longest(line.areaBefore, scan.kWidth() / 2, kz - slice.rephasingAreaPerMetre());
        rewindSeconds = scan.longest(
                left[0] + line.areaAfter * (scan.has(SHOTS) ? 1 : -1),
                line.areaAfter,
                scan.kWidth() / 2,
                Math.abs(left[2]) + kz);
        bipolar = scan.has(VENC_METRES_PER_SECOND) ? bipolar() : List.of();
        echoes = scan.countOr(ECHOES, 1);
        flyback = echoes > 1 ? flyback() : Block.delay(0);
        if (echoes == 1 && scan.isChosen(ECHO_SPACING_SECONDS)) {
            scan.warn("spacing has no effect on a single echo; set echoes too");
        }
    }

    private Block flyback() {
        Block lobe = scan.shortestLobes(-line.gradient.areaPerMetre(), 0, 0);
        double delay = scan.padding(ECHO_SPACING_SECONDS, line.durationSeconds + lobe.durationSeconds());
        return lobe.toBuilder().durationSeconds(lobe.durationSeconds() + delay).build();
    }

    /** Lobes of area A and length d have M1 = −A·d, so A·d = 1/(2·venc) turns that velocity by +π. */
    private List<Block> bipolar() {
        double product = 1 / (2 * scan.get(VENC_METRES_PER_SECOND));
        double grain = scan.longest(0);
        double seconds = grain;
        while (scan.longest(product / seconds) > seconds + 1e-12) {
            seconds += grain;
        }
        double[] areas = new double[3];
        areas[scan.count(AXIS)] = product / seconds;
        return List.of(scan.lobes(seconds, areas), scan.lobes(seconds, -areas[0], -areas[1], -areas[2]));
    }

    static void cartesian(Scan scan) {
        new GradientEchoes(scan, false).play(lines(scan));
    }

    static void balanced(Scan scan) {
        new GradientEchoes(scan, true).play(lines(scan));
    }

    static void cine(Scan scan) {
        List<View> lines = lines(scan);
        scan.requireRoom((double) lines.size() * scan.count(PHASES), 8);
        List<List<View>> beats = lines.stream()
                .gather(Gatherers.windowFixed(scan.count(LINES_PER_BEAT)))
                .map(segment -> IntStream.range(0, scan.count(PHASES))
                        .boxed()
                        .flatMap(phase -> segment.stream()
                                .map(view -> new View(
                                        view.x,
                                        view.y,
                                        view.ky,
                                        view.kz,
                                        false,
                                        List.of(view.labels.getFirst(), new Extension.LabelSet("PHS", phase)))))
                        .toList())
                .toList();
        scan.warn(Gating.NO_WAITING);
        GradientEchoes echoes = new GradientEchoes(scan, true);
        double raster = scan.hardware.blockRasterSeconds();
        for (List<View> beat : beats) {
            scan.add(Block.builder()
                    .extension(new Extension.Trigger(Extension.Trigger.Kind.WAIT, 1, 0, raster))
                    .build());
            echoes.play(beat);
            scan.add(scan.shortestLobes(scan.spoiling()));
        }
    }

    static void radial(Scan scan) {
        int spokes = scan.isChosen(SHOTS) ? scan.count(SHOTS) : (int) Math.ceil(Math.PI / 2 * scan.count(MATRIX));
        new GradientEchoes(scan, false)
                .play(IntStream.range(0, spokes)
                        .mapToObj(i -> new View(
                                StrictMath.cos(Math.PI * i / spokes),
                                StrictMath.sin(Math.PI * i / spokes),
                                0,
                                0,
                                false,
                                List.of(new Extension.LabelSet("LIN", i))))
                        .toList());
    }

    private static List<View> lines(Scan scan) {
        int matrix = scan.count(MATRIX);
        int partitions = scan.countOr(PARTITIONS, 1);
        int sets = scan.has(VENC_METRES_PER_SECOND) ? 2 : 1;
        int stride = scan.countOr(ACCELERATION, 1);
        scan.requireRoom((double) matrix * partitions * sets, 8);
        List<View> views = new ArrayList<>();
        for (int partition = 0; partition < partitions; partition++) {
            for (int row = matrix / 2 % stride; row < matrix; row += stride) {
                for (int set = 0; set < sets; set++) {
                    Extension lin = new Extension.LabelSet("LIN", row);
                    List<Extension> labels = sets > 1
                            ? List.of(lin, new Extension.LabelSet("SET", set))
                            : scan.has(PARTITIONS)
                                    ? List.of(lin, new Extension.LabelSet("PAR", partition))
                                    : List.of(lin);
                    views.add(new View(
                            1,
                            0,
                            (row - (matrix >> 1)) / scan.get(FOV_METRES),
                            (partition - (partitions >> 1)) / scan.get(THICKNESS_METRES),
                            set == 1,
                            labels));
                }
            }
        }
        return views;
    }

    private void play(List<View> views) {
        double bipolarSeconds =
                bipolar.stream().mapToDouble(Block::durationSeconds).sum();
        double toEcho = Scan.afterCentre(slice.block()) + encodeSeconds + bipolarSeconds + line.centreSeconds;
        double laterEchoes = (echoes - 1) * (flyback.durationSeconds() + line.durationSeconds);
        double fromEcho = laterEchoes + line.afterCentreSeconds() + rewindSeconds + slice.centreSeconds();
        double teDelay;
        double trDelay;
        if (balanced && !scan.isChosen(TE_SECONDS)) {
            double raster = scan.hardware.blockRasterSeconds();
            double evened = Raster.up(Math.abs(toEcho - fromEcho), raster);
            double spare = evened + scan.padding(TR_SECONDS, toEcho + fromEcho + evened);
            teDelay = Math.clamp(Raster.nearest((spare + fromEcho - toEcho) / 2, raster), 0, spare);
            trDelay = Raster.nearest(spare - teDelay, raster);
        } else {
            teDelay = scan.padding(TE_SECONDS, toEcho);
            trDelay = scan.padding(TR_SECONDS, (balanced ? 1 : slices.count) * (toEcho + teDelay + fromEcho));
        }
        int repetitions = scan.count(DUMMIES) + views.size();
        scan.requireRoom((double) repetitions * slices.count, 4 + bipolar.size() + 2 * echoes);
        List<Integer> order = slices.interleaved();
        if (balanced) {
            // A balanced steady state needs a short TR, so each slice is finished before the next.
            for (int index : order) {
                if (index != order.getFirst()) {
                    scan.add(scan.shortestLobes(scan.spoiling()));
                }
                if (!ramps()) {
                    prepare(index, (toEcho + teDelay + fromEcho + trDelay) / 2);
                }
                for (int i = 0; i < repetitions; i++) {
                    repetition(views, i, index, teDelay);
                    scan.delay(trDelay);
                }
            }
        } else {
            for (int i = 0; i < repetitions; i++) {
                for (int index : order) {
                    repetition(views, i, index, teDelay);
                    scan.delay(slices.pauseSeconds(trDelay, index));
                }
            }
        }
    }

    /** Plays a slice's repetition {@code i}, counting the dummies. */
    private void repetition(List<View> views, int i, int index, double teDelay) {
        int dummies = scan.count(DUMMIES);
        View view = views.get(Math.max(0, i - dummies));
        double share = ramps() ? Math.min(1, (i + 0.5) / dummies) : 1;
        double phase = balanced ? Math.PI * (i % 2) : Scan.spoilingPhase(i);
        scan.add(excitations.computeIfAbsent(
                new Excitation(index, phase, share),
                _ -> slices.moved(share == 1 ? slice : scan.slice(pulse.scaled(share)), index)
                        .plusPhase(phase)
                        .block()));
        scan.add(scan.lobes(
                encodeSeconds,
                -line.areaBefore * view.x,
                view.ky - line.areaBefore * view.y,
                view.kz + slice.rephasingAreaPerMetre()));
        bipolar.forEach(lobe -> scan.add(view.encoded ? lobe : Block.delay(lobe.durationSeconds())));
        scan.delay(teDelay);
        for (int echo = 0; echo < echoes; echo++) {
            if (echo > 0) {
                scan.add(flyback);
            }
            Block.Builder read = line.unread(view.x, view.y);
            if (i >= dummies) {
                slices.labelled(read.adc(line.adc(phase)).extensions(view.labels), index);
                if (echoes > 1) {
                    read.label("ECO", echo);
                }
            }
            scan.add(read.build());
        }
        scan.add(scan.lobes(
                rewindSeconds,
                left[0] - line.areaAfter * view.x,
                -view.ky - line.areaAfter * view.y,
                left[2] - view.kz));
    }

    /** A cine starts afresh at each beat. Dummies of rising flip angles calm spins off resonance too, such as fat. */
    private boolean ramps() {
        return scan.has(PHASES) && scan.count(DUMMIES) > 0;
    }

    /** A pulse of half the angle, half a TR early, starts spins on resonance near their steady direction. */
    private void prepare(int index, double halfTr) {
        Block half = slices.moved(scan.slice(pulse.scaled(0.5)), index)
                .plusPhase(Math.PI)
                .block();
        Block rephaser = scan.shortestLobes(0, 0, 2 * slice.rephasingAreaPerMetre());
        scan.add(half);
        scan.add(rephaser);
        scan.fill(halfTr - half.durationSeconds() - rephaser.durationSeconds());
    }
}

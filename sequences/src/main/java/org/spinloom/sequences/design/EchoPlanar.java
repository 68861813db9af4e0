package org.spinloom.sequences.design;

import static org.spinloom.sequences.design.Setting.FOV_METRES;
import static org.spinloom.sequences.design.Setting.MATRIX;
import static org.spinloom.sequences.design.Setting.NAVIGATORS;
import static org.spinloom.sequences.design.Setting.REPETITIONS;
import static org.spinloom.sequences.design.Setting.TE_SECONDS;
import static org.spinloom.sequences.design.Setting.TR_SECONDS;

import java.util.List;
import org.spinloom.sequences.Block;

/** Lays out an echo-planar scan. The middle line runs forwards. */
final class EchoPlanar {
    private EchoPlanar() {}

    static void singleShot(Scan scan) {
        int matrix = scan.count(MATRIX);
        int middle = matrix / 2;
        double step = 1 / scan.get(FOV_METRES);
        Line line = new Line(scan);
        Slice slice = scan.slice(scan.excitation(2e-3));
        Slices slices = new Slices(scan);
        FatSaturation saturation = new FatSaturation(scan);
        List<Block> navigators = scan.countOr(NAVIGATORS, 0) == 0 ? List.of() : navigators(scan, line, slice);
        double navigatorSeconds =
                navigators.stream().mapToDouble(Block::durationSeconds).sum();
        double[] start = {
            (middle % 2 == 0 ? -line.areaBefore : line.areaAfter) - (navigators.isEmpty() ? 0 : line.areaAfter),
            -middle * step,
            navigators.isEmpty() ? slice.rephasingAreaPerMetre() : 0
        };
        Block prephaser = scan.shortestLobes(start);
        prephaser = navigators.isEmpty()
                ? prephaser
                : prephaser.toBuilder().label("NAV", 0).build();
        Block blip = scan.shortestLobes(0, step, 0);
        Block spoiler = scan.shortestLobes(scan.spoiling());
        double spacing = line.durationSeconds + blip.durationSeconds();
        double teDelay = scan.padding(
                TE_SECONDS,
                Scan.afterCentre(slice.block())
                        + navigatorSeconds
                        + prephaser.durationSeconds()
                        + middle * spacing
                        + line.centreSeconds);
        double sliceSeconds = saturation.durationSeconds()
                + slice.block().durationSeconds()
                + navigatorSeconds
                + prephaser.durationSeconds()
                + teDelay
                + matrix * spacing
                - blip.durationSeconds()
                + spoiler.durationSeconds();
        double trDelay = scan.padding(TR_SECONDS, slices.count * sliceSeconds);
        scan.requireRoom((double) scan.count(REPETITIONS) * slices.count * matrix, 3);
        for (int repetition = 0; repetition < scan.count(REPETITIONS); repetition++) {
            for (int index : slices.interleaved()) {
                saturation.play();
                Block.Builder excite = slices.moved(slice, index).block().toBuilder();
                scan.add(slices.labelled(excite.label("REP", repetition), index).build());
                navigators.forEach(scan::add);
                scan.delay(teDelay);
                scan.add(prephaser);
                for (int row = 0; row < matrix; row++) {
                    int reversed = Math.floorMod(row - middle, 2);
                    Block.Builder read =
                            reversed == 1 ? line.reversed() : line.unread(1, 0).adc(line.adc(0));
                    scan.add(read.label("LIN", row).label("REV", reversed).build());
                    scan.add(row + 1 < matrix ? blip : spoiler);
                }
                scan.delay(slices.pauseSeconds(trDelay, index));
            }
        }
    }

    /** Returns the lobes that lead to the start of the middle line, and that line forwards, backwards and forwards. */
    private static List<Block> navigators(Scan scan, Line line, Slice slice) {
        Block forwards = line.unread(1, 0).adc(line.adc(0)).label("REV", 0).build();
        Block lobes = scan.shortestLobes(-line.areaBefore, 0, slice.rephasingAreaPerMetre());
        return List.of(
                lobes.toBuilder()
                        .label("NAV", 1)
                        .label("LIN", scan.count(MATRIX) / 2)
                        .build(),
                forwards,
                line.reversed().label("REV", 1).build(),
                forwards);
    }
}

package org.spinloom.gpu.internal.kernel;

import java.util.List;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Extras;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;

/**
 * What a kernel is specialised to.
 *
 * @param layout that of the program, with each kind of stage once
 * @param states whether states come from the host or go back to it
 */
public record Features(Layout layout, boolean maps, boolean resets, boolean states) {

    public static Features of(Program program) {
        boolean maps = false;
        boolean resets = false;
        for (int at = 0; at < program.ops().length; at += Op.SIZE) {
            maps |= program.ops()[at] == Op.BUILD_MAP;
            resets |= program.ops()[at] == Op.RESET;
        }
        List<Layout.Stage> kinds =
                program.layout().stages().stream().distinct().sorted().toList();
        return new Features(
                new Layout(program.layout().terms(), kinds, program.layout().extras()),
                maps,
                resets,
                program.exchangesStates());
    }

    public boolean has(Layout.Stage stage) {
        return layout.stages().contains(stage);
    }

    String name() {
        Extras extras = layout.extras();
        return "bloch"
                + (!layout.moves() ? "_still" : layout.terms() == 0 ? "_rigid" : "")
                + (has(Layout.Stage.STRAIN) ? "_heartbeat" : "")
                + (has(Layout.Stage.PATH) ? "_path" : "")
                + (layout.terms() == 3 ? "_curved" : "")
                + (resets ? "_flow" : "")
                + (maps ? "_maps" : "") + (states ? "_states" : "")
                + (extras.coils() > 0 ? "_receive" + extras.coils() : "")
                + (extras.channels() > 0 ? "_transmit" + extras.channels() : "") + (extras.shifts() ? "_b0" : "")
                + (extras.walks() ? "_diffusion" : "");
    }

    /** Returns how many columns of the work buffer keep a spin's state between launches. */
    int stateColumns() {
        return 3
                + (drifts() ? 1 : 0)
                + (layout.moves() ? 9 : 0)
                + layout.extras().weights();
    }

    boolean drifts() {
        return layout.moves() || layout.weights() > 0;
    }

    /** Returns the first spin column after those of {@link Cohort#load} and of the first state. */
    int ownColumns() {
        return Cohort.FLOAT_COLUMNS + (states ? 3 : 0);
    }
}

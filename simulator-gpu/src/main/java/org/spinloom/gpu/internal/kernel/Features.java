package org.spinloom.gpu.internal.kernel;

import java.util.List;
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
        return new Features(new Layout(program.layout().terms(), kinds), maps, resets, program.exchangesStates());
    }

    public boolean has(Layout.Stage stage) {
        return layout.stages().contains(stage);
    }

    String name() {
        return "bloch"
                + (!layout.moves() ? "_still" : layout.terms() == 0 ? "_rigid" : "")
                + (has(Layout.Stage.STRAIN) ? "_heartbeat" : "")
                + (has(Layout.Stage.PATH) ? "_path" : "")
                + (layout.terms() == 3 ? "_curved" : "")
                + (resets ? "_flow" : "")
                + (maps ? "_maps" : "") + (states ? "_states" : "");
    }

    /** Returns how many columns of the work buffer keep a spin's state between launches. */
    int stateColumns() {
        return layout.moves() ? 13 : 3;
    }
}

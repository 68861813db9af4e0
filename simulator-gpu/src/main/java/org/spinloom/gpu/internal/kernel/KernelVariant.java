package org.spinloom.gpu.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.Transform;

/**
 * What a kernel is specialised to, and where it keeps each spin's numbers. Between launches they are rows of the work buffer:
 * first those that the kernel holds in registers, and then the other variables.
 *
 * @param layout that of the program, with each kind of transform once
 * @param shortCuts whether it has all of them. One kernel for any mix of them saves builds
 */
public record KernelVariant(Layout layout, boolean propagators, boolean resets, boolean shortCuts) {

    /** The phase that the variables' earlier values have caused since the state last changed. */
    static final Column PENDING_PHASE = Column.floats("pendingPhase", 1);

    public static KernelVariant of(Program program) {
        Layout layout = program.layout();
        List<Transform> kinds = layout.transforms().stream().distinct().sorted().toList();
        return new KernelVariant(
                new Layout(
                        layout.state(),
                        layout.constants(),
                        layout.variables(),
                        layout.terms(),
                        layout.sampled(),
                        kinds,
                        layout.coils(),
                        layout.channels(),
                        layout.pools()),
                program.propagatorSlots() > 0 || program.hasShortCuts(),
                program.ops().stream().anyMatch(Op.Reset.class::isInstance),
                program.hasShortCuts());
    }

    public boolean has(Transform transform) {
        return layout.transforms().contains(transform);
    }

    String name() {
        int motionTerms = layout.terms(PhaseTerm.Kind.MOTION).size();
        return "bloch"
                + (!layout.moves() ? "_still" : motionTerms == 0 ? "_rigid" : "")
                + (has(Transform.STRAIN) ? "_heartbeat" : "")
                + (has(Transform.PATH) ? "_path" : "")
                + (motionTerms == Column.DISPLACEMENT.width() ? "_curved" : "")
                + (resets ? "_flow" : "") + (layout.constants().contains(Column.WALK_SHAPE) ? "_tensors" : "")
                + (layout.pools().isPresent()
                        ? "_pools" + layout.pools().count() + "_mobile"
                                + layout.pools().mobile()
                        : "")
                + (propagators ? "_propagators" : "")
                + (shortCuts ? "_shortcuts" : "") + (layout.exchangesStates() ? "_states" : "")
                + (layout.coils() > 0 ? "_receive" + layout.coils() : "")
                + (layout.channels() > 0 ? "_transmit" + layout.channels() : "")
                + layout.terms().stream()
                        .filter(term -> term.kind() != PhaseTerm.Kind.MOTION)
                        .map(term -> "_" + term.column().name())
                        .distinct()
                        .collect(Collectors.joining())
                + layout.changingTissue().stream()
                        .map(column -> "_changing_" + column.name())
                        .collect(Collectors.joining());
    }

    /** Returns the columns that the kernel holds in registers. The maps of coils may be many, and stay in memory. */
    List<Column> registers() {
        List<Column> registers = new ArrayList<>(List.of(layout.state()));
        if (!layout.terms().isEmpty()) {
            registers.add(PENDING_PHASE);
        }
        layout.variables().stream()
                .filter(variable -> variable.equals(Column.DISPLACEMENT)
                        || layout.isInPhase(variable)
                        || layout.changingTissue().contains(variable))
                .forEach(registers::add);
        return registers;
    }

    /** Returns where the state and the variables stand in the work buffer. */
    ColumnTable workColumns() {
        return ColumnTable.of(Stream.concat(registers().stream(), layout.variables().stream())
                .distinct()
                .toList());
    }

    /** Returns the work rows that free readouts share: the decay over a dwell, each term's variable, and R2 if that changes. */
    static int rowsOfFreeReadouts(Layout layout) {
        return 1 + layout.terms().size() + (layout.changingTissue().contains(Column.R2) ? 1 : 0);
    }

    /** Returns the first work row after the variables. */
    int firstFreeRow() {
        return workColumns().floatRows();
    }

    /** Returns the row of a constant among those that the host gives. */
    int constantRow(Column constant) {
        return ColumnTable.of(layout.constants()).row(constant, 0);
    }
}

package org.spinloom.core.internal.compiler;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;

/** Replaces pulses that recur by a propagator, which is built at the first use and kept until the last. */
final class PropagatorPass {

    private PropagatorPass() {}

    static Program apply(Program program, CompilerSettings settings) {
        Map<Integer, Integer> usesLeft = new HashMap<>();
        for (Op op : program.ops()) {
            if (op instanceof Op.Pulse pulse && pulse.id() >= 0) {
                usesLeft.merge(pulse.id(), 1, Integer::sum);
            }
        }
        List<Op> ops = new ArrayList<>(program.ops().size());
        Map<Integer, Integer> slotOf = new HashMap<>();
        Deque<Integer> freed = new ArrayDeque<>();
        int taken = program.propagatorSlots();
        int slots = 0;
        for (Op op : program.ops()) {
            if (!(op instanceof Op.Pulse pulse) || pulse.id() < 0) {
                ops.add(op);
                continue;
            }
            int laterUses = usesLeft.merge(pulse.id(), -1, Integer::sum);
            Integer slot = slotOf.get(pulse.id());
            if (slot == null
                    && laterUses + 1 >= settings.propagatorUses()
                    && (slots < settings.propagatorSlots() || !freed.isEmpty())) {
                slot = freed.isEmpty() ? taken + slots++ : freed.pop();
                slotOf.put(pulse.id(), slot);
                ops.add(new Op.BuildPropagator(pulse, slot));
            }
            ops.add(slot == null ? pulse : new Op.ApplyPropagator(slot));
            if (slot != null && laterUses == 0) {
                freed.push(slot);
            }
        }
        return program.withOps(ops);
    }
}

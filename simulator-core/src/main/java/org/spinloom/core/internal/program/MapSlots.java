package org.spinloom.core.internal.program;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** Replaces pulses that repeat by an affine map, built at the first use and kept until the last. */
final class MapSlots {
    private static final int MAX_SLOTS = 64;
    /** Building a map costs a little under four plain pulses. */
    private static final int WORTHWHILE_USES = 4;

    private final Table.Ints rewritten = new Table.Ints();
    private int count;

    /** In {@code ops}, operand C of each pulse is an id that equal pulses share, or −1. */
    MapSlots(int[] ops, int ids) {
        int[] usesLeft = new int[ids];
        for (int at = 0; at < ops.length; at += Op.SIZE) {
            if (ops[at] == Op.PULSE && ops[at + Op.C] >= 0) {
                usesLeft[ops[at + Op.C]]++;
            }
        }
        int[] slotOf = new int[ids];
        Arrays.fill(slotOf, -1);
        Deque<Integer> free = new ArrayDeque<>();
        for (int at = 0; at < ops.length; at += Op.SIZE) {
            int id = ops[at] == Op.PULSE ? ops[at + Op.C] : -1;
            if (id >= 0
                    && slotOf[id] < 0
                    && usesLeft[id] >= WORTHWHILE_USES
                    && (count < MAX_SLOTS || !free.isEmpty())) {
                slotOf[id] = free.isEmpty() ? count++ : free.pop();
                copy(ops, at, Op.BUILD_MAP, slotOf[id]);
            }
            if (id >= 0 && slotOf[id] >= 0) {
                copy(ops, at, Op.APPLY_MAP, slotOf[id]);
            } else {
                copy(ops, at, ops[at], ops[at + Op.C]);
            }
            if (id >= 0 && --usesLeft[id] == 0 && slotOf[id] >= 0) {
                free.push(slotOf[id]);
            }
        }
    }

    private void copy(int[] ops, int at, int kind, int c) {
        rewritten.add(kind);
        rewritten.add(ops[at + Op.PHASE]);
        rewritten.add(ops[at + Op.A]);
        rewritten.add(ops[at + Op.B]);
        rewritten.add(c);
    }

    int[] ops() {
        return rewritten.toArray();
    }

    int count() {
        return count;
    }
}

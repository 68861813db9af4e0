package org.spinloom.core.internal.compiler.writer;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.spinloom.core.internal.program.Op;

/** Gives slots to readouts that wait for others of their pattern, and reads them when enough have come or the slots run out. */
final class KeptReadouts {
    private final int leastSlots;
    private final int mostSlots;
    private final Map<Integer, List<Op.Kept>> waiting = new LinkedHashMap<>();
    private final Deque<Integer> free = new ArrayDeque<>();
    private int slots;

    KeptReadouts(int leastSlots, int mostSlots) {
        this.leastSlots = leastSlots;
        this.mostSlots = mostSlots;
    }

    /** Adds a readout's operations to a place. Its pattern is read once {@code together} readouts wait for it, so the last must give 1. */
    void keep(List<Op> place, int phase, int pattern, int firstSample, int together) {
        makeRoom(place, 1);
        if (keep(place, phase, pattern, firstSample) >= together) {
            read(place, pattern);
        }
    }

    /** Keeps one readout after each of some operations, and reads those starts at once. */
    void keepAfterEach(List<Op> place, List<Op> before, int phase, int pattern, int firstSample) {
        makeRoom(place, before.size());
        for (Op op : before) {
            place.add(op);
            keep(place, phase, pattern, firstSample);
        }
        read(place, pattern);
    }

    private void makeRoom(List<Op> place, int wanted) {
        while (free.size() + mostSlots - slots < wanted) {
            read(
                    place,
                    Collections.max(
                                    waiting.entrySet(),
                                    Comparator.comparingInt(
                                            entry -> entry.getValue().size()))
                            .getKey());
        }
    }

    /** Returns how many readouts then wait for the pattern. */
    private int keep(List<Op> place, int phase, int pattern, int firstSample) {
        int slot = free.isEmpty() || slots < leastSlots ? slots++ : free.remove();
        place.add(new Op.Keep(phase, slot));
        List<Op.Kept> readouts = waiting.computeIfAbsent(pattern, _ -> new ArrayList<>());
        readouts.add(new Op.Kept(slot, firstSample));
        return readouts.size();
    }

    private void read(List<Op> place, int pattern) {
        List<Op.Kept> readouts = List.copyOf(Objects.requireNonNull(waiting.remove(pattern)));
        place.add(new Op.ReadKept(pattern, readouts));
        readouts.forEach(readout -> free.add(readout.slot()));
    }
}

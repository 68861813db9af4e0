package org.spinloom.gpu.internal.host;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The host's list of the batches of spins that one worker holds, and its choice of those that must go. */
final class KeptSpins {
    /** A batch, of columns that have an {@link org.spinloom.core.internal.spins.SpinSource#identity}. */
    record Key(int device, long columns, int first, int spins, int pitch, int trips) {}

    /** The worker is to drop some batches, and then keep a new one under a number. */
    record Admission(int number, List<Integer> dropped) {}

    private record Entry(int number, long bytes) {}

    /** The one that was used longest ago comes first. */
    private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

    private long bytes;
    private int lastNumber;
    private boolean lastWasPassing;

    OptionalInt find(@Nullable Key key) {
        Entry entry = entries.get(key);
        return entry == null ? OptionalInt.empty() : OptionalInt.of(entry.number);
    }

    /**
     * Makes room for a batch. One that has no key or does not fit is dropped when the next comes. It never pushes out others of its
     * own columns, since a phantom that is a little too large would then find none of them again.
     */
    Admission admit(@Nullable Key key, long size, long limit) {
        List<Integer> dropped = new ArrayList<>(lastWasPassing ? List.of(lastNumber) : List.of());
        lastNumber++;
        Iterator<Map.Entry<Key, Entry>> oldest = entries.entrySet().iterator();
        while (key != null && bytes + size > limit && oldest.hasNext()) {
            Map.Entry<Key, Entry> old = oldest.next();
            if (old.getKey().columns != key.columns) {
                dropped.add(old.getValue().number);
                bytes -= old.getValue().bytes;
                oldest.remove();
            }
        }
        lastWasPassing = true;
        if (key != null && bytes + size <= limit) {
            entries.put(key, new Entry(lastNumber, size));
            bytes += size;
            lastWasPassing = false;
        }
        return new Admission(lastNumber, dropped);
    }
}

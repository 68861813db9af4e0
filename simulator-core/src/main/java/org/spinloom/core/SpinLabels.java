package org.spinloom.core;

import java.util.Map;

/** The number of each spin's tissue, and the names of some of those numbers. */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
record SpinLabels(int[] values, Map<Integer, String> names) {
    static final SpinLabels NONE = new SpinLabels(new int[0], Map.of());
}

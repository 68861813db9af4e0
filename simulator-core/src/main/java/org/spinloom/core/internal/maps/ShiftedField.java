package org.spinloom.core.internal.maps;

import org.spinloom.core.FieldMap;
import org.spinloom.motion.Point;

/** A B0 map plus a constant. */
public record ShiftedField(FieldMap map, double hz) implements FieldMap, BoundedMap {
    @Override
    public double hzAt(Point point) {
        return map.hzAt(point) + hz;
    }

    @Override
    public boolean covers(Point point) {
        return !(map instanceof BoundedMap bounded) || bounded.covers(point);
    }

    @Override
    public String name() {
        return map instanceof BoundedMap bounded ? bounded.name() : "the B0 map";
    }
}

package org.spinloom.core.internal.maps;

import org.spinloom.core.CoilMaps;
import org.spinloom.motion.Point;

/** Coils' maps times a factor. */
public record ScaledMaps(CoilMaps maps, double factor) implements CoilMaps, BoundedMap {
    @Override
    public int coils() {
        return maps.coils();
    }

    @Override
    public Value at(int coil, Point point) {
        Value value = maps.at(coil, point);
        return new Value(factor * value.re(), factor * value.im());
    }

    @Override
    public boolean covers(Point point) {
        return !(maps instanceof BoundedMap bounded) || bounded.covers(point);
    }

    @Override
    public String name() {
        return maps instanceof BoundedMap bounded ? bounded.name() : "the B1 map";
    }
}

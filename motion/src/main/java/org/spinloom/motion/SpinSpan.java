package org.spinloom.motion;

import java.io.Serializable;

/** The spins of a phantom that a motion moves. Spins count from 0. */
public sealed interface SpinSpan extends Serializable {

    /** Returns the span of every spin. */
    static SpinSpan all() {
        return new All();
    }

    /** Returns the spins from {@code from} up to, but not including, {@code to}. */
    static SpinSpan range(int from, int to) {
        return range(from, to, 1);
    }

    /** Returns every {@code step}th spin from {@code from} up to, but not including, {@code to}. */
    static SpinSpan range(int from, int to, int step) {
        if (to <= from || step < 1) {
            throw new IllegalArgumentException("the spin range from " + from + " to " + to + " in steps of " + step
                    + " is empty or runs backwards");
        }
        return new Range(from, step, (int) Math.ceilDiv((long) to - from, step));
    }

    /** Returns this span as a range in a phantom of {@code spins} spins, or throws if it reaches beyond them. */
    Range within(int spins);

    /** Every spin. */
    record All() implements SpinSpan {
        @Override
        public Range within(int spins) {
            return new Range(0, 1, spins);
        }
    }

    /** The spins first, first + step, and so on, {@code count} in all. */
    record Range(int first, int step, int count) implements SpinSpan {
        public Range {
            if (first < 0 || step < 1 || count < 1 || first + (count - 1L) * step >= Integer.MAX_VALUE) {
                throw new IllegalArgumentException(
                        "no spin range starts at " + first + " with " + count + " spins in steps of " + step);
            }
        }

        /** Returns the phantom's index of the span's {@code index}th spin. */
        public int spin(int index) {
            return first + index * step;
        }

        /** Returns where a spin of the phantom stands in this span, or −1 if it is not in it. */
        public int indexOf(int spin) {
            int offset = spin - first;
            if (step == 1) {
                return offset >= 0 && offset < count ? offset : -1;
            }
            return offset >= 0 && offset % step == 0 && offset / step < count ? offset / step : -1;
        }

        @Override
        public Range within(int spins) {
            if (spin(count - 1) >= spins) {
                throw new IllegalArgumentException(
                        "a motion's span needs " + (spin(count - 1) + 1) + " spins, but the phantom has " + spins);
            }
            return this;
        }
    }
}

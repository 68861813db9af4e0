package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;

import java.util.function.LongSupplier;
import jdk.incubator.vector.FloatVector;

/** Measures the processor's peak rate of float32 multiply-adds, which bounds the speed of any readout. */
public final class FmaRate {
    /** One more sample of one spin is one complex product. */
    public static final int PER_SAMPLE = 4;

    /** Two units with a latency of up to six cycles need this many independent sums to stay busy. */
    static final int CHAINS = 12;

    private static final int TRIPS = 1000;
    private static final int CALLS = 2000;
    private static final double SECONDS = 1;
    private static final double GAIN = 0.9;
    private static final int LEAST_ROUNDS = 10;

    private FmaRate() {}

    /** Returns the multiply-adds a second of the fastest of many short rounds on one thread. */
    public static double perThread() {
        float[] memory = new float[CHAINS * COUNT];
        long fastest = fastest(() -> {
            long start = System.nanoTime();
            for (int call = 0; call < CALLS; call++) {
                chains(TRIPS, memory);
            }
            return System.nanoTime() - start;
        });
        return 1e9 * CALLS * TRIPS * CHAINS * COUNT / fastest;
    }

    /** Repeats a round until it has stopped getting faster: before it is compiled, one round can take seconds. */
    static long fastest(LongSupplier nanoseconds) {
        long fastest = Long.MAX_VALUE;
        long stood = 0;
        for (int rounds = 0; stood < SECONDS * 1e9 || rounds < LEAST_ROUNDS; rounds++) {
            long time = nanoseconds.getAsLong();
            stood = time < GAIN * fastest ? 0 : stood + time;
            fastest = Math.min(fastest, time);
        }
        return fastest;
    }

    static void chains(int trips, float[] memory) {
        FloatVector x = FloatVector.fromArray(F, memory, 0);
        FloatVector a = x;
        FloatVector b = FloatVector.fromArray(F, memory, COUNT);
        FloatVector c = FloatVector.fromArray(F, memory, 2 * COUNT);
        FloatVector d = FloatVector.fromArray(F, memory, 3 * COUNT);
        FloatVector e = FloatVector.fromArray(F, memory, 4 * COUNT);
        FloatVector f = FloatVector.fromArray(F, memory, 5 * COUNT);
        FloatVector g = FloatVector.fromArray(F, memory, 6 * COUNT);
        FloatVector h = FloatVector.fromArray(F, memory, 7 * COUNT);
        FloatVector i = FloatVector.fromArray(F, memory, 8 * COUNT);
        FloatVector j = FloatVector.fromArray(F, memory, 9 * COUNT);
        FloatVector k = FloatVector.fromArray(F, memory, 10 * COUNT);
        FloatVector l = FloatVector.fromArray(F, memory, 11 * COUNT);
        for (int trip = 0; trip < trips; trip++) {
            a = x.fma(x, a);
            b = x.fma(x, b);
            c = x.fma(x, c);
            d = x.fma(x, d);
            e = x.fma(x, e);
            f = x.fma(x, f);
            g = x.fma(x, g);
            h = x.fma(x, h);
            i = x.fma(x, i);
            j = x.fma(x, j);
            k = x.fma(x, k);
            l = x.fma(x, l);
        }
        a.add(b).add(c).add(d).add(e).add(f).intoArray(memory, 0);
        g.add(h).add(i).add(j).add(k).add(l).intoArray(memory, COUNT);
    }
}

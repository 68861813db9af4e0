package org.spinloom.core.internal.program;

/** Roughly how many arithmetic instructions the operations take for one spin. The compiler chooses among methods by them. */
public final class Costs {
    private static final long START = 80;

    private Costs() {}

    public static long evenReadout(Layout layout, int samples) {
        return START + 5L * samples * Math.max(1, layout.coils());
    }

    public static long freeReadout(Layout layout, int samples) {
        return START + (26 + layout.terms().size() + 8L * layout.coils()) * samples;
    }

    public static long keeping(Layout layout) {
        return START + 8L * layout.coils();
    }

    public static long keptReadouts(Layout layout, int nodes, int readouts) {
        return nodes * (32 + layout.terms().size() + 5L * readouts * Math.max(1, layout.coils()));
    }

    /** Returns a spin's share in the work of finding one readout's samples from its patch's nodes. */
    public static long interpolation(Layout layout, int nodes, int samples, int patchSpins) {
        return Math.max(1, layout.coils()) * (3L * nodes + 20) * samples / patchSpins;
    }

    public static long stepping(Layout layout, int steps) {
        return (70 + 10L * layout.channels()) * steps;
    }

    public static long building(Layout layout, int steps) {
        return (250 + 10L * layout.channels()) * steps;
    }

    public static long lookUp(int terms) {
        return 300 + 30L * terms;
    }

    public static long blend(int slots) {
        return 30L * slots;
    }

    public static long onPools(PoolShape pools, Op.OnPools op) {
        return switch (op) {
            case Op.TurnPools _ -> 60 + 6L * pools.mobile();
            case Op.MixPools mix -> 2L * mix.rows() * (mix.rows() + 1);
            case Op.ShowPools _ -> 3L * pools.width();
            case Op.LookUpPools _ -> 600 + 40L * pools.entries();
            case Op.ApplyPools _ -> 3L * pools.entries();
        };
    }
}

package org.spinloom.core.internal.cpu;

import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Members;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;

/** One thread's machinery, which takes tile after tile through a program. */
final class Interpreter {
    /** Progress is reported after about this many instructions for each spin. */
    private static final long REPORT_COST = 200_000;

    private final Program program;
    private final Monitor monitor;
    private final double sharePerSpinCost;
    private final Tile tile;
    private final Reader reader;
    private final Transmitter transmitter;
    private final Locator locator;
    private final Walker walker;
    private final Blender blender;

    Interpreter(Members members, SignalSum sum, Monitor monitor, double sharePerSpinCost) {
        this.program = members.program();
        this.monitor = monitor;
        this.sharePerSpinCost = sharePerSpinCost;
        tile = new Tile(members);
        reader = new Reader(tile, sum);
        transmitter = new Transmitter(tile, monitor);
        locator = new Locator(tile);
        walker = new Walker(tile);
        blender = new Blender(tile);
    }

    void run(int from, int limit) {
        tile.load(from, limit);
        reader.forget();
        reader.forgetMaps();
        locator.forget();
        blender.forget();
        if (program.layout().extras().walks()) {
            walker.load();
        }
        int[] ops = program.ops();
        long cost = 0;
        for (int at = 0; at < ops.length; at += Op.SIZE) {
            execute(ops[at], ops[at + Op.PHASE], ops[at + Op.A], ops[at + Op.B], ops[at + Op.C]);
            cost += program.cost(at);
            if (cost > REPORT_COST || at + Op.SIZE == ops.length) {
                monitor.advance(sharePerSpinCost * (double) cost * tile.count);
                cost = 0;
            }
        }
    }

    private void execute(int kind, int phase, int a, int b, int c) {
        switch (kind) {
            case Op.PRECESS -> tile.precess(phase);
            case Op.READ_UNIFORM -> reader.uniform(phase, a, b, c);
            case Op.READ_FREE -> reader.free(phase, a, b, c);
            case Op.PULSE -> transmitter.pulse(phase, a, b);
            case Op.BUILD_MAP -> transmitter.buildMap(phase, a, b, c);
            case Op.APPLY_MAP -> transmitter.applyMap(c);
            case Op.LOCATE -> {
                tile.bank(phase);
                locator.locate(a);
                reader.forget();
            }
            case Op.WALK -> {
                tile.bank(phase);
                walker.step(a, b);
                reader.forget();
            }
            case Op.FIELDS -> {
                tile.bank(phase);
                blender.blend(a, b, c);
                reader.forgetMaps();
                if (program.layout().extras().shifts()) {
                    reader.forget();
                }
            }
            case Op.RECORD -> tile.record(phase, a);
            case Op.RESET -> tile.reset(a, b);
            default -> throw new IllegalStateException("unknown operation " + kind);
        }
    }
}

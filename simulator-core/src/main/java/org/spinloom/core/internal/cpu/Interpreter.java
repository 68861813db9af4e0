package org.spinloom.core.internal.cpu;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.RunProfile;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.EngineInput;

/** One thread's machinery, which takes tile after tile through a program. */
final class Interpreter {

    /** Progress is reported after about this many instructions for each spin. */
    private static final long REPORT_COST = 200_000;

    private static final List<RunProfile.Stage> STAGES =
            List.of(RunProfile.Stage.PULSES, RunProfile.Stage.READOUTS, RunProfile.Stage.PRECESSION);

    private final Program program;
    private final Monitor monitor;
    private final double sharePerSpinCost;
    private final @Nullable Map<RunProfile.Stage, Long> spent;
    private final Tile tile;
    private final Reader reader;
    private final KeptReader kept;
    private final Transmitter transmitter;
    private final Exchanger exchanger;
    private final Locator locator;
    private final Walker walker;
    private final Interpolator interpolator;

    /** For each of the layout's sampled columns, whether what readouts keep depends on it. */
    private final List<Boolean> changesReadouts;

    /** Unless {@code spent} is null, the nanoseconds of each stage are added to it. */
    Interpreter(
            EngineInput input,
            SignalSum sum,
            Monitor monitor,
            double sharePerSpinCost,
            @Nullable Map<RunProfile.Stage, Long> spent) {
        this.spent = spent;
        this.program = input.program();
        this.monitor = monitor;
        this.sharePerSpinCost = sharePerSpinCost;
        tile = new Tile(input);
        reader = new Reader(tile, sum);
        kept = new KeptReader(tile, sum);
        transmitter = new Transmitter(tile, monitor);
        exchanger = new Exchanger(tile, transmitter, reader.sink);
        locator = new Locator(tile);
        walker = new Walker(tile);
        interpolator = new Interpolator(tile);
        changesReadouts = tile.layout.sampled().stream()
                .map(sampled -> sampled.variables().stream().anyMatch(tile.layout::shapesReadouts))
                .toList();
    }

    void run(int from, int to) {
        tile.load(from, to);
        kept.load();
        reader.forget();
        reader.forgetMaps();
        locator.forget();
        interpolator.forget();
        long[] nanos = new long[STAGES.size()];
        long since = System.nanoTime();
        long cost = 0;
        for (Op op : program.ops()) {
            execute(op);
            if (spent != null) {
                long now = System.nanoTime();
                nanos[STAGES.indexOf(stageOf(op))] += now - since;
                since = now;
            }
            cost += program.cost(op);
            if (cost > REPORT_COST) {
                monitor.advance(sharePerSpinCost * (double) cost * tile.count);
                cost = 0;
            }
        }
        monitor.advance(sharePerSpinCost * (double) cost * tile.count);
        for (int i = 0; spent != null && i < nanos.length; i++) {
            spent.merge(STAGES.get(i), nanos[i], Long::sum);
        }
    }

    private static RunProfile.Stage stageOf(Op op) {
        return switch (op) {
            case Op.Pulse _,
                    Op.BuildPropagator _,
                    Op.LookUp _,
                    Op.ApplyPropagator _,
                    Op.Blend _,
                    Op.LookUpPools _,
                    Op.ApplyPools _ -> RunProfile.Stage.PULSES;
            case Op.ReadEven _, Op.ReadFree _, Op.Keep _, Op.ReadKept _, Op.Snapshot _, Op.ShowPools _ ->
                RunProfile.Stage.READOUTS;
            case Op.Precess _, Op.Reset _, Op.Update _, Op.TurnPools _, Op.MixPools _ -> RunProfile.Stage.PRECESSION;
        };
    }

    private void execute(Op op) {
        switch (op) {
            case Op.Precess precess -> tile.precess(precess.phase());
            case Op.ReadEven read -> reader.even(read);
            case Op.ReadFree read -> reader.free(read);
            case Op.Keep keep -> kept.keep(keep);
            case Op.ReadKept read -> kept.read(read);
            case Op.LookUp lookUp -> transmitter.lookUp(lookUp);
            case Op.Blend blend -> transmitter.blend(blend);
            case Op.Pulse pulse -> transmitter.pulse(pulse);
            case Op.BuildPropagator build -> transmitter.buildPropagator(build.pulse(), build.slot());
            case Op.ApplyPropagator apply -> transmitter.applyPropagator(apply.slot());
            case Op.Snapshot snapshot -> tile.snapshot(snapshot);
            case Op.Reset reset -> tile.reset(reset);
            case Op.OnPools onPools -> exchanger.run(onPools);
            case Op.Update update -> update(update);
        }
    }

    private void update(Op.Update op) {
        tile.foldPhase(op.phase());
        switch (op) {
            case Op.Locate locate -> locator.locate(locate.posesAt());
            case Op.Walk walk -> walker.step(walk.spreadAt(), walk.key());
            case Op.Interpolate interpolate -> {
                interpolator.run(interpolate);
                reader.forgetMaps();
            }
        }
        if (!(op instanceof Op.Interpolate interpolate) || changesReadouts.get(interpolate.sampled())) {
            reader.forget();
        }
    }
}

package org.spinloom.core.internal.cpu;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.RunProfile;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.EngineInput;

/** Runs programs in float32 with the Vector API. Threads take whole tiles, so the signal does not depend on them. */
public final class CpuBackend implements Engine {

    /** Each thread has a sum of its own while all together stay below this; beyond it they share. */
    private static final long SUM_BYTES = 128L << 20;

    @Override
    public Provenance provenance() {
        return new Provenance(
                "cpu",
                System.getProperty("os.arch"),
                "Java " + Runtime.version(),
                "float32, " + Lanes.F.vectorBitSize() + "-bit vectors");
    }

    @Override
    public int grain(Program program, int spins) {
        return Tile.spinsEach(program, spins);
    }

    @Override
    public List<Provenance> execute(EngineInput input, Batch batch, SignalSum sum, Monitor monitor) {
        int each = grain(input.program(), input.spins().size());
        // A tile may not reach into another patch.
        int origin = batch.from() - batch.from() % each;
        int tiles = Math.ceilDiv(batch.to() - origin, each);
        List<SignalSum> sums = Stream.concat(Stream.of(sum), Stream.generate(sum.form()::empty))
                .limit(Math.clamp(SUM_BYTES / (sum.form().bytes() + 1), 1, Math.min(tiles, batch.threads())))
                .toList();
        double sharePerSpinCost =
                batch.sharePerSpin() / (double) Math.max(1, input.program().cost());
        Map<RunProfile.Stage, Long> spent = RunProfile.isOn() ? new ConcurrentHashMap<>() : null;
        AtomicInteger started = new AtomicInteger();
        Parallel.run(tiles, batch.threads(), monitor, () -> {
            Interpreter interpreter = new Interpreter(
                    input, sums.get(started.getAndIncrement() % sums.size()), monitor, sharePerSpinCost, spent);
            return tile -> interpreter.run(Math.max(batch.from(), origin + tile * each), (int)
                    Math.min(batch.to(), origin + (tile + 1L) * each));
        });
        RunProfile.share(spent == null ? Map.of() : spent);
        sums.stream().skip(1).forEach(sum::add);
        return List.of(provenance());
    }
}

package org.spinloom.core;

import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.diagnosis.ChangeGuard;
import org.spinloom.core.internal.diagnosis.PoolGuard;
import org.spinloom.core.internal.diagnosis.Preflight;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.phantom.ReversibleDecay;
import org.spinloom.core.internal.pools.SpinPools;
import org.spinloom.sequences.Sequence;

/** Gathers a simulation's inputs into the {@link Job} that back ends take, and refuses what cannot be run. */
record JobBuilder(Sequence sequence, Phantom phantom, SimulationSettings settings) {
    /** Without {@code drawn}, the spins have no random offsets for T2* and no random walk, as the centres of voxels do not. */
    Job job(boolean drawn) {
        boolean t2Star = drawn && settings.t2Star;
        ScannerModel scanner = settings.scanner.model();
        ScannerMaps maps = scanner.maps();
        Preflight.requireSupported(sequence, maps);
        Preflight.requireFewKnots(sequence, phantom);
        if (settings.noise != null) {
            settings.noise.requireCoils(Math.max(1, maps.coils()));
        }
        Magnetisation start = settings.start;
        long tissueSeed = settings.lineage().tissueSeed();
        Spins pooled = phantom.toSpins().withPools(SpinPools.of(phantom, sequence, scanner.larmorHz()));
        PoolGuard.requireRestingInflow(pooled);
        Spins own = start == null ? pooled : start.startOf(pooled);
        ChangeGuard.requirePhysical(phantom, own, sequence.durationSeconds());
        Spins spins = detuned(own, new Detuning(maps.b0(), t2Star, tissueSeed), maps);
        spins = spins.withChanges(
                spins.changes().only(property -> settings.t2Star || property != ChangingProperty.R2_STAR_PER_SECOND));
        Job job = Job.of(sequence, spins, scanner, settings.tolerance, settings.threads)
                .withHistory(settings.recording.prepare(
                        sequence, phantom.spins(), spins.pools().most()));
        return drawn && settings.diffusion && Preflight.diffuses(phantom)
                ? job.withDiffusion(
                        phantom.values(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND),
                        phantom.extras().walkShapes(),
                        tissueSeed,
                        start == null ? null : start.walked())
                : job;
    }

    private record Detuning(ScannerMaps.@Nullable Placed<FieldMap> b0, boolean t2Star, long seed) {}

    /** Adds the B0 map, and each spin's draw for T2*, to the off-resonance. */
    private Spins detuned(Spins own, Detuning by, ScannerMaps maps) {
        if (!by.t2Star && by.b0 == null) {
            return own;
        }
        IntToDoubleFunction ofMap = spin -> 2 * Math.PI * maps.hzAt(own.rest(spin));
        Supplier<Spins> detuned = () -> by.t2Star
                ? own.drawn(
                        spin -> ofMap.applyAsDouble(spin)
                                + ReversibleDecay.radiansPerSecond(ReversibleDecay.rate(phantom, spin), spin, by.seed),
                        spin -> ReversibleDecay.radiansPerSecond(1, spin, by.seed))
                : own.detuned(ofMap);
        return maps.areImmutable() ? own.memo().get(by, detuned) : detuned.get();
    }
}

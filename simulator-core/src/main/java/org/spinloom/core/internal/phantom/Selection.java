package org.spinloom.core.internal.phantom;

import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.TissueChange;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.internal.Mover;

/** Makes a phantom from another one's spins, and carries their motions and changes along. */
public final class Selection {
    private Selection() {}

    /** Takes spins by index. If the phantom moves, the indices must not decrease. */
    public static Phantom of(Phantom phantom, int[] indices) {
        Phantom.Builder builder = Phantom.builder(indices.length).name(phantom.name());
        for (SpinProperty property : SpinProperty.values()) {
            builder.set(property, spin -> phantom.get(property, indices[spin]));
        }
        Phantom selected = withPools(builder.build(), phantom.hasPools(), spin -> phantom.pools(indices[spin]))
                .withDiffusionTensors(spin -> phantom.diffusionTensor(indices[spin]))
                .withFieldGradientsHzPerMetre(spin -> phantom.fieldGradientHzPerMetre(indices[spin]))
                .withWarnings(phantom.warnings())
                .withVoxels(spin -> phantom.voxel(indices[spin]));
        if (phantom.label(0).isPresent()) {
            selected = selected.withLabels(spin -> phantom.label(indices[spin]).orElseThrow(), phantom.labelNames());
        }
        for (TissueChange change : phantom.changes()) {
            selected = selected.withChange(change.property(), change.curve(), spin -> change.amount(indices[spin]));
        }
        for (Motion motion : phantom.motions()) {
            SpinSpan.Range span = motion.span().within(phantom.spins());
            int[] members = IntStream.range(0, indices.length)
                    .filter(spin -> span.indexOf(indices[spin]) >= 0)
                    .toArray();
            if (members.length > 0) {
                int[] within = IntStream.of(members)
                        .map(spin -> span.indexOf(indices[spin]))
                        .toArray();
                selected = selected.with(new Motion(
                        action(motion.action(), within),
                        motion.curve(),
                        motion.span() instanceof SpinSpan.All ? motion.span() : range(members)));
            }
        }
        return selected;
    }

    /** Gives spins their pools, if {@code any} has some, and keeps their T1 and T2. */
    static Phantom withPools(Phantom phantom, boolean any, IntFunction<Optional<Pools>> ofSpin) {
        return !any
                ? phantom
                : phantom.withPools(ofSpin)
                        .with(SpinProperty.T1_SECONDS, spin -> phantom.get(SpinProperty.T1_SECONDS, spin))
                        .with(SpinProperty.T2_SECONDS, spin -> phantom.get(SpinProperty.T2_SECONDS, spin));
    }

    private static SpinSpan range(int[] members) {
        int step = members.length > 1 ? members[1] - members[0] : 1;
        if (IntStream.range(0, members.length).anyMatch(i -> members[i] != members[0] + i * step)) {
            throw new IllegalArgumentException(
                    "a motion of every few spins cannot be carried over to these spins; add it afterwards");
        }
        return new SpinSpan.Range(members[0], step, members.length);
    }

    private static Action action(Action action, int[] within) {
        if (!(action instanceof Action.Arbitrary path)) {
            return action;
        }
        int nodes = path.displacements().nodes();
        double[][][] d = new double[3][nodes][within.length];
        boolean[][] flags = new boolean[nodes][within.length];
        for (int node = 0; node < nodes; node++) {
            for (int i = 0; i < within.length; i++) {
                for (int axis = 0; axis < 3; axis++) {
                    d[axis][node][i] = path.displacements().metres(axis, node, within[i]);
                }
                flags[node][i] =
                        path instanceof Action.FlowPath flow && flow.resets().isSet(node, within[i]);
            }
        }
        return path instanceof Action.FlowPath
                ? Motion.flowPath(d[0], d[1], d[2], flags)
                : Motion.path(d[0], d[1], d[2]);
    }

    /** Drops the spins that fail a test. Those that a motion's mean, radius or stride needs only lose their density. */
    public static Phantom where(Phantom phantom, IntPredicate test) {
        BitSet wanted = new BitSet();
        IntStream.range(0, phantom.spins()).filter(test).forEach(wanted::set);
        if (wanted.isEmpty()) {
            throw new IllegalArgumentException("no spin of " + phantom.name() + " is left");
        }
        BitSet kept = (BitSet) wanted.clone();
        List<Mover> movers = phantom.motions().stream()
                .map(motion -> new Mover(motion, phantom.spins()))
                .toList();
        if (movers.stream().anyMatch(mover -> mover.span().step() > 1)) {
            kept.set(0, phantom.spins());
        }
        movers.stream()
                .filter(Mover::needsPivot)
                .forEach(mover -> kept.set(
                        mover.span().first(),
                        mover.span().first() + mover.span().count()));
        int[] indices = kept.stream().toArray();
        return of(phantom, indices)
                .with(
                        SpinProperty.DENSITY,
                        spin -> wanted.get(indices[spin]) ? phantom.get(SpinProperty.DENSITY, indices[spin]) : 0);
    }

    public static Phantom joined(Phantom first, Phantom second) {
        int offset = first.spins();
        Phantom.Builder builder =
                Phantom.builder(Math.addExact(offset, second.spins())).name(first.name() + " + " + second.name());
        for (SpinProperty property : SpinProperty.values()) {
            builder.set(
                    property, spin -> spin < offset ? first.get(property, spin) : second.get(property, spin - offset));
        }
        return withPools(
                        withChanges(withChanges(labelled(builder.build(), first, second), first, 0), second, offset),
                        first.hasPools() || second.hasPools(),
                        spin -> spin < offset ? first.pools(spin) : second.pools(spin - offset))
                .withDiffusionTensors(
                        spin -> spin < offset ? first.diffusionTensor(spin) : second.diffusionTensor(spin - offset))
                .withFieldGradientsHzPerMetre(spin -> spin < offset
                        ? first.fieldGradientHzPerMetre(spin)
                        : second.fieldGradientHzPerMetre(spin - offset))
                .with(spanning(first, 0))
                .with(spanning(second, offset))
                .withWarnings(Stream.concat(first.warnings().stream(), second.warnings().stream())
                        .distinct()
                        .toList());
    }

    /** Labels are kept only where they mean the same in both parts. */
    private static Phantom labelled(Phantom whole, Phantom first, Phantom second) {
        return first.label(0).isEmpty()
                        || second.label(0).isEmpty()
                        || !first.labelNames().equals(second.labelNames())
                ? whole
                : whole.withLabels(
                        spin -> (spin < first.spins() ? first.label(spin) : second.label(spin - first.spins()))
                                .orElseThrow(),
                        first.labelNames());
    }

    /** Gives the spins from an offset on the changes of a part. */
    private static Phantom withChanges(Phantom whole, Phantom part, int offset) {
        Phantom changing = whole;
        for (TissueChange change : part.changes()) {
            changing = changing.withChange(
                    change.property(),
                    change.curve(),
                    spin -> spin >= offset && spin < offset + part.spins() ? change.amount(spin - offset) : 0);
        }
        return changing;
    }

    private static Motion[] spanning(Phantom phantom, int offset) {
        return phantom.motions().stream()
                .map(motion -> {
                    SpinSpan.Range span = motion.span().within(phantom.spins());
                    return motion.on(new SpinSpan.Range(span.first() + offset, span.step(), span.count()));
                })
                .toArray(Motion[]::new);
    }
}

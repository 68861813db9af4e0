package org.spinloom.core.internal.compiler;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.spinloom.core.GradientNonlinearity;
import org.spinloom.core.internal.compiler.changes.ChangeEffects;
import org.spinloom.core.internal.compiler.effect.Concomitant;
import org.spinloom.core.internal.compiler.effect.Diffusion;
import org.spinloom.core.internal.compiler.effect.Effect;
import org.spinloom.core.internal.compiler.effect.Nonlinearity;
import org.spinloom.core.internal.compiler.effect.PoolStart;
import org.spinloom.core.internal.compiler.effect.UniformEddyField;
import org.spinloom.core.internal.compiler.maps.MapEffect;
import org.spinloom.core.internal.compiler.motion.FlowGate;
import org.spinloom.core.internal.compiler.motion.Movement;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.model.GradientModel;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.motion.Action;
import org.spinloom.motion.internal.Mover;

/** The one place that knows which effects there are. */
final class Effects {

    private Effects() {}

    /** Returns the effects that act on a cohort, in the order in which the compiler calls them, after letting each declare itself. */
    static List<Effect> of(Job job, Cohort cohort, ErrorBudget budget, Monitor monitor, Declarations declarations) {
        List<Effect> effects = new ArrayList<>();
        PoolSystem pools = cohort.pools();
        if (pools != null) {
            effects.add(new PoolStart(job.spins(), pools));
        }
        if (job.walk() != null) {
            effects.add(new Diffusion(job.walk()));
        }
        effects.addAll(ChangeEffects.of(job, cohort, budget));
        MapEffect.of(job, cohort, budget, monitor).ifPresent(effects::add);
        GradientModel gradients = job.scanner().gradients();
        if (gradients.concomitant()) {
            effects.add(new Concomitant(job, cohort, budget, monitor));
        }
        GradientNonlinearity coil = gradients.nonlinearity();
        if (coil != null) {
            effects.add(new Nonlinearity(coil, job, cohort, budget, monitor));
        }
        if (gradients.shiftsB0()) {
            effects.add(new UniformEddyField());
        }
        for (int motion = 0; motion < cohort.movers().size(); motion++) {
            Mover mover = cohort.movers().get(motion);
            if (mover.action() instanceof Action.FlowPath flow) {
                effects.add(new FlowGate(mover, flow.resets(), motion));
            }
        }
        // Motion's terms come first in the tables, but it must be the last to limit a pulse.
        List<Effect> movement =
                cohort.movers().isEmpty() ? List.of() : List.of(new Movement(job, cohort, budget, monitor));
        Stream.concat(movement.stream(), effects.stream()).forEach(effect -> effect.declare(declarations));
        effects.addAll(movement);
        return effects;
    }
}

package org.spinloom.core.internal.compiler.changes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.internal.compiler.effect.Effect;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.model.Changes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.spins.Cohort;

/** Makes one effect for each property of a cohort that changes. */
public final class ChangeEffects {
    private ChangeEffects() {}

    public static List<Effect> of(Job job, Cohort cohort, ErrorBudget budget) {
        List<Effect> effects = new ArrayList<>();
        for (ChangingProperty property : ChangingProperty.values()) {
            List<Changes.Term> terms = job.spins().changes().terms().stream()
                    .filter(term -> term.property == property
                            && IntStream.range(0, cohort.size())
                                    .map(cohort::spin)
                                    .anyMatch(term::actsOn))
                    .toList();
            // T2* changes only voxels' centres, which are never played: their spins change in frequency.
            if (!terms.isEmpty() && property != ChangingProperty.R2_STAR_PER_SECOND) {
                HeldProperty held = new HeldProperty(property, new Changes(terms), job.spins(), cohort);
                effects.add(
                        property == ChangingProperty.RELATIVE_DENSITY
                                ? new ChangingDensity(held, budget)
                                : new ChangingRate(held, job, budget));
            }
        }
        return effects;
    }
}

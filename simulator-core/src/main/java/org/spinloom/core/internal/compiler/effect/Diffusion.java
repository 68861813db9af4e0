package org.spinloom.core.internal.compiler.effect;

import org.spinloom.core.internal.compiler.pulse.PulseBounds;
import org.spinloom.core.internal.compiler.pulse.PulseWindow;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.model.RandomWalk;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;

/** Free diffusion: each spin takes the steps of a {@link RandomWalk}, and its displacement is three terms of its phase. */
public final class Diffusion implements Effect {

    /** Pulses are planned for spins that have walked up to this many standard deviations. */
    private static final double DEVIATIONS = 6;

    private final RandomWalk walk;
    private final double farthestMetres;
    private int firstTerm;
    private int nextStep;

    public Diffusion(RandomWalk walk) {
        this.walk = walk;
        farthestMetres = DEVIATIONS * walk.deviationMetres();
    }

    @Override
    public void declare(Declarations declarations) {
        declarations.constant(Column.WALK_SCALE, (_, cohort, from, count, out) -> {
            for (int i = 0; i < count; i++) {
                out[0][i] = (float) walk.root(cohort.spin(from + i));
            }
        });
        double[][] shapes = walk.shapes();
        if (shapes != null) {
            declarations.constant(Column.WALK_SHAPE, (_, cohort, from, count, out) -> {
                for (int i = 0; i < count * shapes.length; i++) {
                    out[i / count][i % count] = (float) shapes[i / count][cohort.spin(from + i % count)];
                }
            });
        }
        declarations.intConstant(Column.WALK_KEY, (cohort, from, count, out) -> {
            for (int i = 0; i < count; i++) {
                out[0][i] = walk.spinKey(cohort.spin(from + i));
            }
        });
        firstTerm = declarations.terms(Column.WALKED, 3, PhaseTerm.Kind.POSITION);
    }

    @Override
    public void start(Playhead at) {
        for (int axis = 0; axis < 3; axis++) {
            at.writer().bound(firstTerm + axis, farthestMetres / DEVIATIONS);
        }
    }

    @Override
    public double nextJump(Playhead at) {
        return walk.secondsIn(at.block(), nextStep);
    }

    @Override
    public void jump(Playhead at) {
        int step = nextStep++;
        at.writer()
                .update(
                        new double[] {walk.spread(step)},
                        (phase, spreadAt) -> new Op.Walk(phase, spreadAt, walk.stepKey(step)));
        for (int axis = 0; axis < 3; axis++) {
            // Each step rounds the whole displacement anew.
            at.writer().roundsAs(firstTerm + axis, farthestMetres / DEVIATIONS * Math.sqrt(nextStep + 4.0));
        }
    }

    @Override
    public double smoothUntil(Playhead at, int piece, double t) {
        return nextJump(at);
    }

    @Override
    public void addGradient(Playhead at, int piece, double from, double to) {
        for (int axis = 0; axis < 3; axis++) {
            at.writer().pending().addWeight(firstTerm + axis, at.gradients().area(piece, axis, from, to));
        }
    }

    @Override
    public void enterPulse(Playhead at, PulseWindow window, PulseBounds bounds) {
        bounds.addScatterMetres(farthestMetres);
        bounds.dependsOn(window.hasGradient() ? nextStep : 0);
    }
}

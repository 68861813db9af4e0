package org.spinloom.core.internal.compiler.effect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.spinloom.core.internal.compiler.pulse.PulseBounds;
import org.spinloom.core.internal.compiler.pulse.PulseWindow;
import org.spinloom.core.internal.compiler.pulse.ShapedField;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.compiler.writer.PendingPhase;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.sequences.internal.BlockGradients;

/** The field that eddy currents add everywhere alike. Between pulses the host keeps its phase. Under a pulse it is a term whose variable is 1. */
public final class UniformEddyField implements Effect {
    /** The column from which the variable is loaded. */
    public static final Column ONES = Column.floats("ones", 1);

    private int term;
    private int sampled;

    @Override
    public void declare(Declarations declarations) {
        Column variable = Column.floats("uniformField", 1);
        declarations.series(ONES, () -> 1, (_, _, _, count, out) -> Arrays.fill(out[0], 0, count, 1));
        term = declarations.terms(variable, 1, PhaseTerm.Kind.SHAPED);
        sampled = declarations.sampled(ONES, List.of(variable));
    }

    @Override
    public void start(Playhead at) {
        at.writer().update(new double[2], (phase, weightsAt) -> new Op.Interpolate(phase, sampled, weightsAt, 0, 0));
        at.writer().bound(term, 1);
    }

    @Override
    public void addGradient(Playhead at, int piece, double from, double to) {
        PendingPhase pending = at.writer().pending();
        pending.setCommonTurns(
                pending.commonTurns() + (to - from) * at.gradients().offsetHz(piece, (from + to) / 2));
    }

    @Override
    public double smoothUntil(Playhead at, int piece, double t) {
        return Double.POSITIVE_INFINITY;
    }

    @Override
    public void enterPulse(Playhead at, PulseWindow window, PulseBounds bounds) {
        bounds.addField(new UnderPulse(window));
    }

    private record UnderPulse(PulseWindow window) implements ShapedField {
        @Override
        public int terms() {
            return 1;
        }

        @Override
        public void addCoefficients(int piece, double t, TermSink sink) {
            sink.add(0, window.gradients().offsetHz(piece, t));
        }

        @Override
        public Bound bound(int piece, double from, double to) {
            double first = window.gradients().offsetHz(piece, from);
            double last = window.gradients().offsetHz(piece, to);
            return new Bound(Math.max(Math.abs(first), Math.abs(last)), Math.abs(last - first), 0);
        }

        @Override
        public void describe(DoubleStream.Builder numbers) {
            BlockGradients gradients = window.gradients();
            for (int piece = gradients.pieceAt(window.from());
                    piece < gradients.pieces() && gradients.start(piece) < window.to();
                    piece++) {
                numbers.add(gradients.offsetHz(piece, window.from())).add(gradients.offsetHz(piece, window.to()));
            }
        }
    }
}

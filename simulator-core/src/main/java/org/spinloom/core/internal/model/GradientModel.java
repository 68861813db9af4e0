package org.spinloom.core.internal.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.GradientNonlinearity;
import org.spinloom.sequences.GradientResponse;

/**
 * All that keeps a scanner's gradients from being ideal.
 *
 * @param concomitant whether they bring their concomitant field
 */
public record GradientModel(
        GradientResponse response, @Nullable GradientNonlinearity nonlinearity, boolean concomitant)
        implements Serializable {
    public static final GradientModel IDEAL = new GradientModel(GradientResponse.ideal(), null, false);

    public GradientModel withConcomitantField() {
        return new GradientModel(response, nonlinearity, true);
    }

    /** Returns whether the gradients' field is not linear in position. */
    public boolean isCurved() {
        return concomitant || nonlinearity != null;
    }

    /** Returns whether eddy currents shift the field everywhere alike. */
    public boolean shiftsB0() {
        return response.eddyCurrents().stream().anyMatch(current -> current.to() == null);
    }
}

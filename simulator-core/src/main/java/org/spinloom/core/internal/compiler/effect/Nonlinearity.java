package org.spinloom.core.internal.compiler.effect;

import org.spinloom.core.GradientNonlinearity;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.motion.Point;

/** Gradients that are not linear: each axis's gradient times how far that axis misplaces a spin. */
public final class Nonlinearity extends GradientField {
    private final GradientNonlinearity coil;

    public Nonlinearity(GradientNonlinearity coil, Job job, Cohort cohort, ErrorBudget budget, Monitor monitor) {
        super(Column.floats("misplaced", 3), job, cohort, budget, monitor);
        this.coil = coil;
    }

    @Override
    void coefficients(double gx, double gy, double gz, double[] out) {
        out[0] = gx;
        out[1] = gy;
        out[2] = gz;
    }

    @Override
    void basis(double x, double y, double z, double[] out) {
        Point d = coil.displacement(new Point(x, y, z));
        out[0] = d.x();
        out[1] = d.y();
        out[2] = d.z();
    }
}

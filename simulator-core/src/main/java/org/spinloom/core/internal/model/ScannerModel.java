package org.spinloom.core.internal.model;

import java.io.Serializable;

/**
 * The scanner, as the solvers see it.
 *
 * @param larmorHz γ·B0
 *
 */
public record ScannerModel(double larmorHz, ScannerMaps maps, GradientModel gradients) implements Serializable {

    public static ScannerModel ideal(double larmorHz) {
        return new ScannerModel(larmorHz, ScannerMaps.UNIFORM, GradientModel.IDEAL);
    }
}

package org.spinloom.core.voxels;

import java.util.Arrays;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.internal.model.GaussLegendre;
import org.spinloom.sequences.Axis;

/** The plain way to the signal of boxes: point spins at Gauss's nodes in each. It owes nothing to the voxel solvers. */
final class FilledBoxes {
    private FilledBoxes() {}

    /** Returns spins that fill boxes of the given sizes along x, y and z. The phantom must have no motion. */
    static Phantom of(Phantom centres, double[] metres, int[] nodes) {
        int each = nodes[0] * nodes[1] * nodes[2];
        int[] strides = {1, nodes[0], nodes[0] * nodes[1]};
        Phantom.Builder filled = Phantom.builder(each * centres.spins());
        for (SpinProperty property : SpinProperty.values()) {
            filled.set(property, spin -> centres.get(property, spin / each));
        }
        double[] weights = new double[each];
        Arrays.fill(weights, 1);
        for (Axis axis : Axis.values()) {
            int i = axis.index();
            GaussLegendre rule = GaussLegendre.of(nodes[i]);
            SpinProperty position = SpinProperty.position(axis);
            filled.set(
                    position,
                    spin -> centres.get(position, spin / each)
                            + metres[i] / 2 * rule.node(spin / strides[i] % nodes[i]));
            Arrays.setAll(weights, node -> weights[node] * rule.weight(node / strides[i] % nodes[i]));
        }
        return filled.set(
                        SpinProperty.DENSITY,
                        spin -> centres.get(SpinProperty.DENSITY, spin / each) * weights[spin % each])
                .build()
                .withPools(spin -> centres.pools(spin / each));
    }
}

package org.spinloom.core.internal.compiler.writer;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.spinloom.core.internal.model.Chebyshev;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.SamplePattern;
import org.spinloom.core.internal.program.Table;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.Patches;

/** Makes the interpolated {@link SamplePattern} of a curve, with as many of Chebyshev's points as any spin of any patch needs. */
final class CurvePatterns {
    /** Where in a run the coils' maps are taken, if they change. */
    static final Chebyshev ENDS = new Chebyshev(2);

    private record Size(int nodes, int ends, int samples) {}

    private final ProgramTables tables;
    private final Cohort cohort;
    private final ErrorBudget budget;
    private final Map<Integer, Chebyshev> points = new HashMap<>();
    private final Map<Size, float[]> weights = new HashMap<>();

    CurvePatterns(ProgramTables tables, Cohort cohort, ErrorBudget budget) {
        this.tables = tables;
        this.cohort = cohort;
        this.budget = budget;
    }

    /** Returns the nodes that a curve needs, given {@link PlainReadouts#closeLeverage} and the largest R2 times its duration. */
    int nodes(SampleCurve curve, double[] leverage, double decay) {
        Patches patches = Patches.of(cohort);
        double[] reach = leverage.clone();
        for (int i = 0; i < Layout.SAMPLE_WEIGHTS; i++) {
            reach[i] = patches.reach(i);
        }
        double[] radians = curve.radians(reach);
        // High orders that are this small are only the corners of a played gradient's pieces, which need not be
        // followed.
        Arrays.setAll(radians, order -> order >= 4 && radians[order] < budget.readoutError() / 4 ? 0 : radians[order]);
        int nodes = Math.min(1 << 20, Chebyshev.pointsFor(radians, decay / 2, budget.readoutError()));
        return Math.ceilDiv(nodes, SamplePattern.NODE_GROUP) * SamplePattern.NODE_GROUP;
    }

    /** With eddy currents every number of a row changes, so those whose {@code leverage} is 0 are left out, which engines skip. */
    SamplePattern pattern(SampleCurve curve, int nodes, int ends, double[] leverage) {
        Chebyshev at = points.computeIfAbsent(nodes, Chebyshev::new);
        int width = tables.layout.sampleFloats();
        int firstRow = tables.sampleRows.size() / width;
        for (int node = 0; node < nodes; node++) {
            for (int i = 0; i < width; i++) {
                tables.sampleRows.add(
                        curve.isDecaying() && i != Layout.SAMPLE_TIME && leverage[i] == 0
                                ? 0
                                : curve.value(i, at.point(node)));
            }
        }
        float[] grains = Patches.of(cohort).grains();
        int padded = SamplePattern.padded(curve.samples);
        int[] centreTurns = new int[grains.length * padded];
        for (int sample = 0; sample < curve.samples; sample++) {
            double s = curve.placeOf(sample);
            for (int i = 0; i < grains.length; i++) {
                centreTurns[i * padded + sample] = FixedPoint.turns(grains[i] * curve.value(i, s));
            }
        }
        return new SamplePattern(
                firstRow,
                nodes,
                ends,
                curve.samples,
                weights.computeIfAbsent(new Size(nodes, ends, curve.samples), _ -> weights(curve, at, ends)),
                grains,
                centreTurns);
    }

    private static float[] weights(SampleCurve curve, Chebyshev at, int ends) {
        int padded = SamplePattern.padded(curve.samples);
        float[] all = new float[ends * at.count() * padded];
        for (int sample = 0; sample < curve.samples; sample++) {
            double[] ofSample = at.weightsAt(curve.placeOf(sample));
            double[] ofEnds = ends == 1 ? new double[] {1} : ENDS.weightsAt(curve.placeOf(sample));
            for (int row = 0; row < ends * ofSample.length; row++) {
                all[row * padded + sample] =
                        Table.toFloat(ofEnds[row / ofSample.length] * ofSample[row % ofSample.length]);
            }
        }
        return all;
    }
}

package org.spinloom.core.internal.model;

import java.io.Serializable;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.motion.internal.Mover;

/** Entries of a phantom that are filled boxes of one shape, and to which the same motions apply. Immutable. */
public final class Boxes implements Serializable {

    /** Its spins are the centres of the boxes. It has no random walk, and their off-resonance has no part from T2*. */
    public final Job job;

    /** The three edges of a box, in metres. */
    public final double[][] edges;

    private final int[] members;
    private final Tissue tissue;

    /**
     * What the entries of the whole phantom have besides their spins' properties. An array is null while its model is off.
     *
     * @param reversibleRates 1/T2′
     * @param diffusion the coefficients in m²/s
     * @param walkShapes as {@link RandomWalk#shapes}
     * @param fieldGradients three rows, in Hz/m
     */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    public record Tissue(
            double @Nullable [] reversibleRates,
            double @Nullable [] diffusion,
            double @Nullable [][] walkShapes,
            double @Nullable [][] fieldGradients,
            long seed)
            implements Serializable {}

    /** Takes over the phantom's indices of the entries, which rise. */
    public Boxes(Job job, int[] members, double[][] edges, Tissue tissue) {
        this.job = job;
        this.members = members;
        this.edges = edges;
        this.tissue = tissue;
    }

    public int size() {
        return members.length;
    }

    /** Returns the phantom's index of a box. */
    public int spin(int box) {
        return members[box];
    }

    /** Returns some of the boxes, by their rising indices here. */
    public Boxes only(IntStream boxes) {
        return new Boxes(job, boxes.map(this::spin).toArray(), edges, tissue);
    }

    /** Returns the motions in the order in which they apply. */
    public List<Mover> movers() {
        return job.spins().kinematics().movers().stream()
                .filter(mover -> mover.indexOf(members[0]) >= 0)
                .toList();
    }

    /** Returns the pools that all boxes have, if any. */
    public @Nullable PoolSystem pools() {
        return job.spins().pools().of(members[0]);
    }

    public double centre(int axis, int box) {
        return job.spins().rest(axis, members[box]);
    }

    public double density(int box) {
        return job.spins().density(members[box]);
    }

    public double r1(int box) {
        return job.spins().r1(members[box]);
    }

    public double r2(int box) {
        return job.spins().r2(members[box]);
    }

    public double offResonanceHz(int box) {
        return job.spins().offResonanceHz(members[box]);
    }

    /** Returns 1/T2′, which is 0 while T2* is off. */
    public double reversibleRate(int box) {
        double[] rates = tissue.reversibleRates;
        return rates == null ? 0 : rates[members[box]];
    }

    /** Returns the properties of the boxes that change in time. */
    public List<ChangingProperty> changing() {
        return job.spins().changes().terms().stream()
                .filter(term -> term.actsOn(members[0]))
                .map(term -> term.property)
                .toList();
    }

    /** Returns whether T2* is on, and below T2 in any box at any time. */
    public boolean dephaseReversibly() {
        return range(this::reversibleRate).getMax() > 0 || changing().contains(ChangingProperty.R2_STAR_PER_SECOND);
    }

    /** Returns the diffusion coefficient, which is 0 while diffusion is off. */
    public double diffusion(int box) {
        double[] coefficients = tissue.diffusion;
        return coefficients == null ? 0 : coefficients[members[box]];
    }

    /** Returns the {@link RandomWalk#shapes} of spins that belong to some of the phantom's entries, or null without tensors. */
    public double @Nullable [][] walkShapes(int[] owners) {
        double[][] shapes = tissue.walkShapes;
        return shapes == null
                ? null
                : Stream.of(shapes)
                        .map(row -> IntStream.of(owners)
                                .mapToDouble(owner -> row[owner])
                                .toArray())
                        .toArray(double[][]::new);
    }

    public boolean hasTensors() {
        return tissue.walkShapes != null;
    }

    /** Returns how the off-resonance changes across a box, in Hz/m. */
    public double fieldGradient(int axis, int box) {
        double[][] gradients = tissue.fieldGradients;
        return gradients == null ? 0 : gradients[axis][members[box]];
    }

    public boolean hasFieldGradients() {
        return tissue.fieldGradients != null;
    }

    public long seed() {
        return tissue.seed;
    }

    /** Returns the range of a property over the boxes. */
    public DoubleSummaryStatistics range(IntToDoubleFunction ofBox) {
        return IntStream.range(0, size()).mapToDouble(ofBox).summaryStatistics();
    }
}

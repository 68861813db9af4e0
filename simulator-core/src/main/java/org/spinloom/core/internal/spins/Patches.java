package org.spinloom.core.internal.spins;

/** A cohort cut into runs of equally many spins, each with a centre in x, y, z and Δf. {@link SpinOrder} makes them small. Immutable. */
public final class Patches {
    static final int COORDINATES = 4;

    /** A centre is at most 2¹² grains, so the phase of one grain is precise enough in 32 bits. */
    private static final int CENTRE_BITS = 11;

    private record Measured() {}

    private final int spins;
    private final float[] grains = new float[COORDINATES];
    private final double[] reach = new double[COORDINATES];
    private final float[][] centres;

    private Patches(Cohort cohort) {
        spins = spinsEach(cohort.size());
        centres = new float[COORDINATES][Math.ceilDiv(cohort.size(), spins)];
        for (int index = 0; index < COORDINATES; index++) {
            grains[index] = Math.scalb(
                    1f, Math.getExponent(Math.max(1e-9, cohort.bounds().largest(index))) - CENTRE_BITS);
            for (int patch = 0; patch < centres[index].length; patch++) {
                double low = Double.POSITIVE_INFINITY;
                double high = Double.NEGATIVE_INFINITY;
                for (int i = 0, first = patch * spins; i < Math.min(spins, cohort.size() - first); i++) {
                    double value = cohort.coordinate(index, cohort.spin(first + i));
                    low = Math.min(low, value);
                    high = Math.max(high, value);
                }
                centres[index][patch] = (float) Math.rint((low + high) / 2 / grains[index]);
                double centre = (double) centres[index][patch] * grains[index];
                reach[index] = Math.max(reach[index], Math.max(high - centre, centre - low));
            }
        }
    }

    public static Patches of(Cohort cohort) {
        return cohort.memo().get(new Measured(), () -> new Patches(cohort));
    }

    /** Small patches need fewer nodes, and large ones less interpolation. The order of a cohort, and so its checkpoints, depend on this. */
    static int spinsEach(int cohortSize) {
        return cohortSize >= 16_384 ? 1024 : cohortSize >= 2048 ? 512 : cohortSize >= 512 ? 256 : 128;
    }

    /** Returns the spins of a patch. */
    public int spins() {
        return spins;
    }

    /** Returns the units of the centres. The array must not be changed. */
    public float[] grains() {
        return grains;
    }

    /** Returns how far any spin lies from its centre in one coordinate. */
    public double reach(int coordinate) {
        return reach[coordinate];
    }

    /** Writes {@link org.spinloom.core.internal.program.Column#PATCH_CENTRE} for some members. */
    public void loadCentres(int from, int count, float[][] out) {
        for (int index = 0; index < COORDINATES; index++) {
            for (int i = 0; i < count; i++) {
                out[index][i] = centres[index][(from + i) / spins];
            }
        }
    }
}

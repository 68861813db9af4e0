package org.spinloom.core.internal.phantom;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.LineShape;
import org.spinloom.core.Pool;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;

/**
 * The semi-solid and amide pools of the head's tissues. Fluid and fat have none, and water keeps the tissue's own T1 and T2.
 *
 * <p>The semi-solid sizes, rates and T2 are those of Stanisz et al. 2005 (doi:10.1002/mrm.20605), and the shift is that of Hua et al. 2007
 * (doi:10.1002/mrm.21387). Amide has the 72 mM and 28.6/s of Zhou et al. 2003 (doi:10.1038/nm907). The lesion's values are Spinloom's own: like a
 * tumour, it has more amide and less of the semi-solid pool.
 */
public final class BrainPools {
    private static final double AMIDE = 0.072 / 111;

    private static final Map<Tissue, Tissue> POOLED = Map.of(
            Anatomies.WHITE_MATTER, pooled(Anatomies.WHITE_MATTER, 0.139, 23, 10.0e-6, AMIDE),
            Anatomies.GREY_MATTER, pooled(Anatomies.GREY_MATTER, 0.050, 40, 9.1e-6, AMIDE),
            Anatomies.DEEP_GREY_MATTER, pooled(Anatomies.DEEP_GREY_MATTER, 0.050, 40, 9.1e-6, AMIDE),
            Anatomies.MUSCLE, pooled(Anatomies.MUSCLE, 0.074, 66, 8.7e-6, AMIDE),
            Anatomies.LESION, pooled(Anatomies.LESION, 0.030, 40, 9.1e-6, 2.5 * AMIDE));

    private BrainPools() {}

    private static Tissue pooled(
            Tissue plain, double boundSize, double boundRate, double boundT2Seconds, double amideSize) {
        double t1 = plain.get(SpinProperty.T1_SECONDS);
        return plain.withPools(Pools.water(t1, plain.get(SpinProperty.T2_SECONDS))
                .with(Pool.of("amide", amideSize, t1, 0.1).withShiftPpm(3.5).withExchangeRate(28.6))
                .with(Pool.of("mt_pool", boundSize, 1, boundT2Seconds)
                        .withShiftPpm(-2.34)
                        .withExchangeRate(boundRate)
                        .semiSolid(LineShape.SUPER_LORENTZIAN)));
    }

    /** Returns the tissue of {@link Anatomies#head} with its pools. */
    public static @Nullable Tissue head(double x, double y, double z) {
        Tissue plain = Anatomies.head(x, y, z);
        return plain == null ? null : POOLED.getOrDefault(plain, plain);
    }
}

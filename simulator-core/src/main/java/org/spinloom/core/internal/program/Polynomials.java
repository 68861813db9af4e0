package org.spinloom.core.internal.program;

/** The coefficients that all float32 back ends use in place of library functions, whose bits vary. */
public final class Polynomials {
    // Taylor's series of sin x and cos x, good to 2e-9 for |x| ≤ π/4.
    public static final float SIN3 = -1f / 6;
    public static final float SIN5 = 1f / 120;
    public static final float SIN7 = -1f / 5040;
    public static final float SIN9 = 1f / 362880;
    public static final float COS2 = -1f / 2;
    public static final float COS4 = 1f / 24;
    public static final float COS6 = -1f / 720;
    public static final float COS8 = 1f / 40320;
    public static final float COS10 = -1f / 3628800;

    // With these, sin(x)/x and (1 − cos x)/x² are good to 3e-8 for |x| ≤ 1.5.
    public static final float SIN11 = -1f / 39916800;
    public static final float COS12 = 1f / 479001600;

    // Taylor's series of exp x, good to 6e-9 for |x| ≤ ln(2)/2.
    public static final float EXP2 = 1f / 2;
    public static final float EXP3 = 1f / 6;
    public static final float EXP4 = 1f / 24;
    public static final float EXP5 = 1f / 120;
    public static final float EXP6 = 1f / 720;
    public static final float EXP7 = 1f / 5040;
    public static final float LN2 = (float) 0.6931471805599453;

    // Minimax fits of sin 2πx and cos 2πx for |x| ≤ ½, good to 2e-6 in float32. Their errors must not be compounded.
    public static final float TURN_SIN1 = 6.2831826f;
    public static final float TURN_SIN3 = -41.341423f;
    public static final float TURN_SIN5 = 81.59618f;
    public static final float TURN_SIN7 = -76.5801f;
    public static final float TURN_SIN9 = 41.205395f;
    public static final float TURN_SIN11 = -12.271261f;
    public static final float TURN_COS2 = -19.73905f;
    public static final float TURN_COS4 = 64.93028f;
    public static final float TURN_COS6 = -85.28685f;
    public static final float TURN_COS8 = 58.852547f;
    public static final float TURN_COS10 = -21.162598f;

    private Polynomials() {}
}

package org.spinloom.gpu.internal.code;

/** A value's type. One with lanes holds a number for each of a work-item's spins, however many the emitter gives it. */
public record Type(boolean integer, boolean lanes) {
    public static final Type INT = new Type(true, false);
    public static final Type FLOAT = new Type(false, false);
    public static final Type FLOATS = new Type(false, true);

    static Type common(Expr... operands) {
        boolean lanes = false;
        for (Expr operand : operands) {
            if (operand.type().integer != operands[0].type().integer) {
                throw new IllegalStateException("an expression mixes int and float: " + operand);
            }
            lanes |= operand.type().lanes;
        }
        return new Type(operands[0].type().integer, lanes);
    }
}

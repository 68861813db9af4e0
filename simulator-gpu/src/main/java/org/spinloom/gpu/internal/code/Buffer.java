package org.spinloom.gpu.internal.code;

/** The arguments of every kernel, in order. */
public enum Buffer {
    /** The numbers of one launch. TornadoVM would compile scalar arguments into the kernel. */
    LAUNCH("launch", true),
    PROGRAM_INTS("programInts", true),
    PROGRAM_FLOATS("programFloats", false),
    SPIN_INTS("spinInts", true),
    SPIN_FLOATS("spinFloats", false),
    /** Stays on the device between launches. */
    WORK("work", false),
    OUT("out", false);

    final String identifier;
    final boolean holdsInts;

    Buffer(String identifier, boolean holdsInts) {
        this.identifier = identifier;
        this.holdsInts = holdsInts;
    }

    /** Reads one element. */
    public Expr at(Expr index) {
        return new Expr.Load(this, index, false);
    }

    /** Reads one element for each lane, from {@code index} on. */
    public Expr lanes(Expr index) {
        return new Expr.Load(this, index, true);
    }
}

package org.spinloom.gpu.internal.worker;

/** One launch of a kernel: its work-items, and the content of its buffer of numbers. */
public final class Launch {
    public static final int NUMBERS = 25;
    /** This number is 0 unless a planted fault strikes the launch. */
    public static final int FAULT_FLAG = 23;
    /** This number starts at 0, and only a planted race uses it. */
    public static final int RACE_CELL = 24;

    public final int items;
    public final int groupSize;
    public final int[] numbers;

    public Launch(int items, int groupSize, int[] numbers) {
        this.items = items;
        this.groupSize = groupSize;
        this.numbers = numbers;
    }

    /** Returns a launch of the same size in which the kernel does nothing. */
    Launch idle() {
        int[] none = new int[NUMBERS];
        none[0] = -1;
        return new Launch(items, groupSize, none);
    }
}

package org.spinloom.sequences.design;

/**
 * Something in a block that a scanner cannot play.
 *
 * @param block the index of the block, from 0; {@link #toString} counts from 1, as Pulseq files do
 */
public record Violation(int block, Kind kind, String description) {
    /** The limit that is broken. */
    public enum Kind {
        AMPLITUDE,
        SLEW,
        RASTER,
        DEAD_TIME
    }

    @Override
    public String toString() {
        return "block " + (block + 1) + ": " + description;
    }
}

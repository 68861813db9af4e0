package org.spinloom.sequences.pulseq;

import org.spinloom.sequences.Sequence;

/**
 * A sequence, and what its file says of itself.
 *
 * @param version the declared version, such as {@code 1.5.1}
 */
public record PulseqFile(Sequence sequence, String version, Signature signature) {

    /** How the file's bytes compare with the hash at its end. */
    public enum Signature {
        ABSENT,
        VALID,
        /** The hash is another one, or of an unknown type. */
        MISMATCH
    }
}

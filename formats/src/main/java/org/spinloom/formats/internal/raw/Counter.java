package org.spinloom.formats.internal.raw;

/** ISMRMRD's counters in the order of its records, each with its Pulseq label and its name in the header's limits. */
public enum Counter {
    LINE("LIN", "kspace_encode_step_1", "kspace_encoding_step_1", 1),
    PARTITION("PAR", "kspace_encode_step_2", "kspace_encoding_step_2", 3),
    AVERAGE("AVG", "average", "average", 5),
    SLICE("SLC", "slice", "slice", 7),
    CONTRAST("ECO", "contrast", "contrast", 9),
    PHASE("PHS", "phase", "phase", 11),
    REPETITION("REP", "repetition", "repetition", 13),
    SET("SET", "set", "set", 15),
    SEGMENT("SEG", "segment", "segment", 17);

    public static final int LARGEST = 65535;

    public final String label;
    public final String member;
    public final String limit;

    /** The number of the flag for "first in"; "last in" is the next. */
    public final int firstFlag;

    Counter(String label, String member, String limit, int firstFlag) {
        this.label = label;
        this.member = member;
        this.limit = limit;
        this.firstFlag = firstFlag;
    }
}

package org.spinloom.sequences.pulseq;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Hardware;

/**
 * Writes Pulseq text files with shared events, compressed shapes and a signature. Immutable. Nothing is rounded: what a
 * version or a raster cannot hold is refused, and a finer raster is declared where that is enough.
 */
public final class PulseqWriter {
    private final int minor;
    private final double larmorHz;

    private PulseqWriter(int minor, double larmorHz) {
        this.minor = minor;
        this.larmorHz = larmorHz;
    }

    /** Returns a writer of version 1.5.1. */
    public static PulseqWriter version15() {
        return new PulseqWriter(5, 1.5 * Hardware.HZ_PER_TESLA);
    }

    /** Returns a writer of version 1.4.1. It has no ppm offsets, ADC phase shapes, oversampled gradients, rotations, shims or soft delays. */
    public static PulseqWriter version14() {
        return new PulseqWriter(4, 1.5 * Hardware.HZ_PER_TESLA);
    }

    /** Sets the Larmor frequency, by default that of 1.5 T, with which {@code RfPulse.effectiveUse} guesses a use. */
    public PulseqWriter withLarmorHz(double hz) {
        Checks.positive("the Larmor frequency", hz);
        return new PulseqWriter(minor, hz);
    }

    /**
     * Writes a file whole or not at all, and returns what a user should know about it.
     *
     * @throws IllegalArgumentException if the version cannot hold the sequence; the message names the block and the feature
     */
    public List<String> write(Sequence sequence, Path file) throws IOException {
        if (sequence.blocks().isEmpty()) {
            throw new IllegalArgumentException("a Pulseq file needs at least one block");
        }
        String body = new FileText(sequence, minor, larmorHz).toString();
        byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
        String text = body + "\n[SIGNATURE]\nType md5\nHash " + Signatures.digest(bytes, bytes.length, "MD5") + "\n";
        List<String> warnings = minor == 4
                ? Inferred.compare(sequence, Pulseq.parse(file.toString(), text).sequence(), larmorHz)
                : List.of();
        OutputFiles.writeText(file, out -> out.write(text));
        return warnings;
    }

    @Override
    public String toString() {
        return "PulseqWriter[version 1." + minor + "]";
    }
}

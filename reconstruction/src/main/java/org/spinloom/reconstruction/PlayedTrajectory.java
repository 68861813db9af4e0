package org.spinloom.reconstruction;

import org.spinloom.core.MrScanner;
import org.spinloom.formats.internal.raw.Acquisition;
import org.spinloom.formats.internal.raw.Encoding;
import org.spinloom.formats.internal.raw.RawScan;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Sequence;

/** Moves a scan's samples from their nominal places in k-space to those that the scanner's gradients reached. */
final class PlayedTrajectory {
    private PlayedTrajectory() {}

    static RawScan of(RawScan scan, Sequence sequence, MrScanner scanner) {
        if (sequence.adcSamples() != scan.signal().samples()) {
            throw new IllegalArgumentException("the sequence has " + sequence.adcSamples()
                    + " samples, but the data has " + scan.signal().samples());
        }
        KSpace nominal = KSpace.of(sequence, scanner.larmorHz());
        KSpace played = KSpace.played(sequence, scanner.larmorHz(), scanner.gradientResponse());
        Encoding moved = scan.encoding().withOwnK();
        for (Acquisition readout : moved.imaging()) {
            // A slice's own axis encodes nothing.
            for (int axis = 0; axis < (moved.encodedMatrix[2] > 1 ? 3 : 2); axis++) {
                for (int sample = readout.first; sample < readout.first + readout.samples; sample++) {
                    double asked = along(moved, axis, nominal, sample);
                    if (Math.abs(asked - moved.k[axis][sample]) > 1 / moved.encodedFov[axis]) {
                        throw new IllegalArgumentException(
                                "the sequence's k-space is not that of the data, from sample " + sample
                                        + " on; give the sequence and the settings with which the data was taken");
                    }
                    moved.k[axis][sample] += along(moved, axis, played, sample) - asked;
                }
            }
        }
        return scan.with(scan.signal(), moved);
    }

    private static double along(Encoding encoding, int axis, KSpace space, int sample) {
        double[] direction = encoding.axes[axis];
        double inPlane = direction[0] * space.perMetre(Axis.X, sample) + direction[1] * space.perMetre(Axis.Y, sample);
        return (encoding.patientCoordinates ? -inPlane : inPlane) + direction[2] * space.perMetre(Axis.Z, sample);
    }
}

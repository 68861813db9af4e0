package org.spinloom.reconstruction;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.spinloom.core.Signal;
import org.spinloom.formats.internal.raw.Acquisition;
import org.spinloom.formats.internal.raw.Encoding;
import org.spinloom.formats.internal.raw.RawScan;

/**
 * Takes the Nyquist ghost out of an echo-planar scan. Navigators are lines without phase encoding, read in both directions. Their
 * projections differ by a phase that is straight in x: its slope is a shift of k, and its offset a phase. Each line that follows gets half of
 * either, with the sign of its direction.
 */
final class GhostCorrection {
    /** Lines that run forwards lie so much further in k, and are turned by so much. Those that run backwards have the opposite. */
    private record Mismatch(double perMetre, double radians) {}

    private final RawScan scan;
    private final Encoding encoding;
    private final int pixels;

    private GhostCorrection(RawScan scan) {
        this.scan = scan;
        encoding = scan.encoding();
        pixels = encoding.encodedMatrix[0];
    }

    static RawScan of(RawScan scan) {
        return new GhostCorrection(scan).corrected();
    }

    private int direction(Acquisition line) {
        return (int) Math.signum(encoding.k[0][line.first + line.samples - 1] - encoding.k[0][line.first]);
    }

    private RawScan corrected() {
        Encoding moved = encoding.withOwnK();
        double[][] samples = new double[scan.signal().coils()][2 * scan.signal().samples()];
        List<Acquisition> navigators = new ArrayList<>();
        Mismatch mismatch = null;
        for (Acquisition line : encoding.acquisitions) {
            if (line.has(Acquisition.NAVIGATOR) || line.has(Acquisition.PHASE_CORRECTION)) {
                navigators.add(line);
            } else if (line.isImaging()) {
                mismatch = navigators.stream()
                                .map(this::direction)
                                .collect(Collectors.toSet())
                                .containsAll(List.of(-1, 1))
                        ? measure(navigators)
                        : mismatch;
                navigators.clear();
                if (mismatch == null) {
                    throw new IllegalArgumentException(
                            "correcting ghosts needs navigators in both directions before the first line; the built-in epi has them with navigators=1");
                }
                correct(line, mismatch, moved, samples);
            }
        }
        return scan.with(Signal.ofInterleaved(samples), moved);
    }

    private void correct(Acquisition line, Mismatch mismatch, Encoding moved, double[][] samples) {
        int direction = direction(line);
        double cos = Math.cos(mismatch.radians);
        double sin = -direction * Math.sin(mismatch.radians);
        Signal signal = scan.signal();
        for (int sample = line.first; sample < line.first + line.samples; sample++) {
            moved.k[0][sample] += direction * mismatch.perMetre;
            for (int coil = 0; coil < samples.length; coil++) {
                samples[coil][2 * sample] = cos * signal.re(coil, sample) - sin * signal.im(coil, sample);
                samples[coil][2 * sample + 1] = sin * signal.re(coil, sample) + cos * signal.im(coil, sample);
            }
        }
    }

    /** The slope comes from the products of neighbouring pixels , which need no unwrapping. */
    private Mismatch measure(List<Acquisition> navigators) {
        double[] product = new double[2 * pixels];
        for (int coil = 0; coil < scan.signal().coils(); coil++) {
            double[] forwards = projection(navigators, 1, coil);
            double[] backwards = projection(navigators, -1, coil);
            for (int i = 0; i < product.length; i += 2) {
                product[i] += forwards[i] * backwards[i] + forwards[i + 1] * backwards[i + 1];
                product[i + 1] += forwards[i + 1] * backwards[i] - forwards[i] * backwards[i + 1];
            }
        }
        double re = 0;
        double im = 0;
        for (int i = 2; i < product.length; i += 2) {
            re += product[i] * product[i - 2] + product[i + 1] * product[i - 1];
            im += product[i + 1] * product[i - 2] - product[i] * product[i - 1];
        }
        double radiansPerMetre = Math.atan2(im, re) * pixels / encoding.encodedFov[0];
        double levelRe = 0;
        double levelIm = 0;
        for (int pixel = 0; pixel < pixels; pixel++) {
            double angle = radiansPerMetre * metres(pixel);
            levelRe += product[2 * pixel] * Math.cos(angle) + product[2 * pixel + 1] * Math.sin(angle);
            levelIm += product[2 * pixel + 1] * Math.cos(angle) - product[2 * pixel] * Math.sin(angle);
        }
        return new Mismatch(-radiansPerMetre / (4 * Math.PI), Math.atan2(levelIm, levelRe) / 2);
    }

    private double metres(int pixel) {
        return (pixel - pixels / 2.0) * encoding.encodedFov[0] / pixels;
    }

    /** Adds up the navigators of one direction. With one on each side of a reversed line, off-resonance then cancels. */
    private double[] projection(List<Acquisition> navigators, int direction, int coil) {
        double[] sum = new double[2 * pixels];
        double[] k = encoding.k[0];
        for (Acquisition line :
                navigators.stream().filter(each -> direction(each) == direction).toList()) {
            for (int sample = line.first + 1; sample < line.first + line.samples - 1; sample++) {
                // The window keeps the ends of the lines, which the shift moves, from ringing.
                double weight = Math.abs(k[sample + 1] - k[sample - 1])
                        * Math.pow(
                                Math.cos(Math.PI * Math.clamp(k[sample] * encoding.encodedFov[0] / pixels, -0.5, 0.5)),
                                2);
                double re = weight * scan.signal().re(coil, sample);
                double im = weight * scan.signal().im(coil, sample);
                for (int pixel = 0; pixel < pixels; pixel++) {
                    double angle = 2 * Math.PI * k[sample] * metres(pixel);
                    sum[2 * pixel] += re * Math.cos(angle) - im * Math.sin(angle);
                    sum[2 * pixel + 1] += re * Math.sin(angle) + im * Math.cos(angle);
                }
            }
        }
        return sum;
    }
}

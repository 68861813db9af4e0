package org.spinloom.sequences.internal;

import java.util.Arrays;
import org.spinloom.sequences.RfShape;

/**
 * One channel of an RF shape as the field magnitude·exp(−2πi·phase), cut into pieces on which it is straight. Times
 * count from the start of the shape. Immutable.
 */
public final class RfWaveform {
    private final double[] edges;
    private final double[] re;
    private final double[] im;
    private final double[] reSlopes;
    private final double[] imSlopes;
    private final double peak;
    private final double absoluteArea;

    public RfWaveform(RfShape shape, int channel) {
        this(shape, samples(shape, channel, 1, 0));
    }

    /** Returns the sum of some channels, each times a weight whose phase counts as the shape's. A shape of one channel serves for all. */
    public static RfWaveform sum(RfShape shape, int from, int to, double[] magnitudes, double[] turns) {
        double[][] sum = new double[3][shape.samplesPerChannel()];
        for (int channel = from; channel < to; channel++) {
            double[][] one = samples(shape, shape.channels() == 1 ? 0 : channel, magnitudes[channel], turns[channel]);
            Arrays.setAll(sum[0], i -> sum[0][i] + one[0][i]);
            Arrays.setAll(sum[1], i -> sum[1][i] + one[1][i]);
        }
        Arrays.setAll(sum[2], i -> StrictMath.hypot(sum[0][i], sum[1][i]));
        return new RfWaveform(shape, sum);
    }

    /** Returns the real parts, the imaginary parts and the magnitudes of a channel's samples. */
    private static double[][] samples(RfShape shape, int channel, double weight, double moreTurns) {
        int n = shape.samplesPerChannel();
        double[][] samples = new double[3][n];
        double turns = Double.NaN;
        double cos = 1;
        double sin = 0;
        for (int i = 0; i < n; i++) {
            if (shape.phaseTurns().get(channel * n + i) + moreTurns != turns) {
                turns = shape.phaseTurns().get(channel * n + i) + moreTurns;
                cos = StrictMath.cos(2 * Math.PI * (turns - Math.rint(turns)));
                sin = StrictMath.sin(2 * Math.PI * (turns - Math.rint(turns)));
            }
            double magnitude = weight * shape.magnitude().get(channel * n + i);
            samples[0][i] = magnitude * cos;
            samples[1][i] = -magnitude * sin;
            samples[2][i] = Math.abs(magnitude);
        }
        return samples;
    }

    private RfWaveform(RfShape shape, double[][] samples) {
        int n = shape.samplesPerChannel();
        boolean held = shape.interpolation() == RfShape.Interpolation.HELD;
        edges = new double[held ? n + 1 : n];
        for (int i = 0; i < edges.length; i++) {
            edges[i] = held ? shape.durationSeconds() * i / n : shape.sampleSeconds(i);
        }
        re = samples[0];
        im = samples[1];
        reSlopes = new double[n];
        imSlopes = new double[n];
        double area = 0;
        for (int i = 0; i < pieces(); i++) {
            double length = edges[i + 1] - edges[i];
            if (!held && length > 0) {
                reSlopes[i] = (re[i + 1] - re[i]) / length;
                imSlopes[i] = (im[i + 1] - im[i]) / length;
            }
            area += length * (held ? samples[2][i] : (samples[2][i] + samples[2][i + 1]) / 2);
        }
        absoluteArea = area;
        peak = Arrays.stream(samples[2]).max().orElse(0);
    }

    public int pieces() {
        return edges.length - 1;
    }

    /** Returns where a piece starts; one past the last piece gives the end of the field. */
    public double edge(int piece) {
        return edges[piece];
    }

    /** Returns the last piece that starts by {@code t}, or the first. */
    public int pieceAt(double t) {
        int found = Arrays.binarySearch(edges, t);
        int piece = found >= 0 ? found : -found - 2;
        while (piece + 1 < pieces() && edges[piece + 1] <= t) {
            piece++;
        }
        return Math.clamp(piece, 0, pieces() - 1);
    }

    public double re(int piece, double t) {
        return re[piece] + reSlopes[piece] * (t - edges[piece]);
    }

    public double im(int piece, double t) {
        return im[piece] + imSlopes[piece] * (t - edges[piece]);
    }

    /** Returns the largest magnitude. */
    public double peak() {
        return peak;
    }

    /** Returns ∫|field| dt in seconds, or a little more. */
    public double absoluteArea() {
        return absoluteArea;
    }

    /** Returns whether the field keeps to one axis, so that the flip on resonance is its area. */
    public boolean isStraight() {
        int strongest = 0;
        for (int i = 0; i < re.length; i++) {
            strongest = Math.hypot(re[i], im[i]) > Math.hypot(re[strongest], im[strongest]) ? i : strongest;
        }
        for (int i = 0; i < re.length; i++) {
            if (Math.abs(re[i] * im[strongest] - im[i] * re[strongest]) > 1e-3 * peak * peak) {
                return false;
            }
        }
        return true;
    }

    /** Returns the angle from z at which the pulse leaves a spin on resonance that does not relax. */
    public double nutationRadians(double amplitudeHz) {
        double[] m = {0, 0, 1};
        for (int piece = 0; piece < pieces(); piece++) {
            double middle = (edges[piece] + edges[piece + 1]) / 2;
            double phase = Math.atan2(im(piece, middle), re(piece, middle));
            double angle = 2
                    * Math.PI
                    * amplitudeHz
                    * Math.hypot(re(piece, middle), im(piece, middle))
                    * (edges[piece + 1] - edges[piece]);
            turn(m, 0, -phase);
            turn(m, 1, angle);
            turn(m, 0, phase);
        }
        return Math.acos(Math.clamp(m[2], -1, 1));
    }

    private static void turn(double[] m, int first, double radians) {
        double a = m[first];
        m[first] = a * Math.cos(radians) - m[first + 1] * Math.sin(radians);
        m[first + 1] = a * Math.sin(radians) + m[first + 1] * Math.cos(radians);
    }
}

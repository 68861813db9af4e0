package org.spinloom.sequences.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Gradient;

/**
 * A block's gradient vector, rotation applied, cut into pieces on which all three axes are straight. Times count from
 * the start of the block. The last piece is zero and has no end. Immutable.
 */
public final class BlockGradients {
    /** Corners closer than this differ only by rounding. */
    private static final double SAME_TIME = 1e-13;

    /** Gauss's two points lie this share of an interval's length from its middle. They integrate a cubic exactly. */
    public static final double GAUSS_OFFSET = Math.sqrt(3) / 6;

    /** See {@link #smoothEnd}. They leave room for a product with a motion. */
    public static final int SMOOTH_POINTS = 13;

    /** The place, after the three axes, of the field that is the same everywhere. */
    static final int UNIFORM = 3;

    private final double[] starts;

    /** For each piece, that field's first value in Hz and its slope. It is empty if there is none. */
    private final double[] offsets;

    /** Empty for nominal gradients. */
    private final double[] smoothEnds;

    private final double[] values;
    private final double[] slopes;
    private final double[] areas;

    /** All that a block's gradients depend on. */
    public record Events(
            @Nullable Gradient x,
            @Nullable Gradient y,
            @Nullable Gradient z,
            Extension.@Nullable Rotation rotation) {

        public static Events of(Block block) {
            return new Events(
                    block.gradient(Axis.X).orElse(null),
                    block.gradient(Axis.Y).orElse(null),
                    block.gradient(Axis.Z).orElse(null),
                    block.extension(Extension.Rotation.class).orElse(null));
        }
    }

    /** Collects pieces in the order of time, from 0 on. */
    static final class Builder {
        private final List<double[]> pieces = new ArrayList<>();

        /** Takes the first values and the slopes of the three axes and of the {@link #UNIFORM} field, and the piece's {@link #smoothEnd}. */
        void add(double start, double[] values, double[] slopes, double smoothUntil) {
            pieces.add(new double[] {
                start,
                values[0],
                values[1],
                values[2],
                slopes[0],
                slopes[1],
                slopes[2],
                values[UNIFORM],
                slopes[UNIFORM],
                smoothUntil
            });
        }

        BlockGradients endingAt(double seconds) {
            add(pieces.isEmpty() ? 0 : seconds, new double[4], new double[4], 0);
            return new BlockGradients(pieces);
        }
    }

    private BlockGradients(List<double[]> pieces) {
        starts = new double[pieces.size()];
        values = new double[3 * starts.length];
        slopes = new double[3 * starts.length];
        areas = new double[3 * starts.length];
        smoothEnds = pieces.stream().mapToDouble(piece -> piece[9]).toArray();
        offsets = new double[pieces.stream().anyMatch(piece -> piece[7] != 0 || piece[8] != 0) ? 2 * starts.length : 0];
        for (int i = 0; i < starts.length; i++) {
            starts[i] = pieces.get(i)[0];
            System.arraycopy(pieces.get(i), 1, values, 3 * i, 3);
            System.arraycopy(pieces.get(i), 4, slopes, 3 * i, 3);
            if (offsets.length > 0) {
                System.arraycopy(pieces.get(i), 7, offsets, 2 * i, 2);
            }
        }
        addUpAreas();
    }

    BlockGradients(Events key) {
        offsets = new double[0];
        smoothEnds = new double[0];
        @Nullable Gradient[] events = {key.x(), key.y(), key.z()};
        double[][] corners = new double[3][0];
        double[] merged = {0};
        for (int axis = 0; axis < 3; axis++) {
            Gradient event = events[axis];
            if (event != null) {
                corners[axis] = event.cornersSeconds();
                merged = merge(merged, corners[axis]);
            }
        }
        starts = merged;
        values = new double[3 * starts.length];
        slopes = new double[3 * starts.length];
        areas = new double[3 * starts.length];
        for (int axis = 0; axis < 3; axis++) {
            Gradient event = events[axis];
            if (event != null) {
                sample(axis, corners[axis], event.cornersHzPerMetre());
            }
        }
        Extension.Rotation rotation = key.rotation();
        if (rotation != null) {
            rotate(values, rotation.matrix());
            rotate(slopes, rotation.matrix());
        }
        addUpAreas();
    }

    private void addUpAreas() {
        for (int i = 3; i < areas.length; i++) {
            double length = starts[i / 3] - starts[i / 3 - 1];
            areas[i] = areas[i - 3] + length * (values[i - 3] + slopes[i - 3] * length / 2);
        }
    }

    private static double[] merge(double[] a, double[] b) {
        double[] all = new double[a.length + b.length];
        int count = 0;
        for (int i = 0, j = 0; i < a.length || j < b.length; ) {
            double t = j == b.length || (i < a.length && a[i] <= b[j]) ? a[i++] : b[j++];
            if (count == 0 || t - all[count - 1] > SAME_TIME) {
                all[count++] = t;
            }
        }
        return Arrays.copyOf(all, count);
    }

    private void sample(int axis, double[] t, double[] g) {
        int corner = 0;
        for (int piece = 0; piece + 1 < starts.length; piece++) {
            double middle = (starts[piece] + starts[piece + 1]) / 2;
            while (corner < t.length && t[corner] <= middle) {
                corner++;
            }
            if (corner > 0 && corner < t.length) {
                double slope = (g[corner] - g[corner - 1]) / (t[corner] - t[corner - 1]);
                slopes[3 * piece + axis] = slope;
                values[3 * piece + axis] = g[corner - 1] + slope * (starts[piece] - t[corner - 1]);
            }
        }
    }

    private static void rotate(double[] vectors, double[] m) {
        for (int i = 0; i < vectors.length; i += 3) {
            double x = vectors[i];
            double y = vectors[i + 1];
            double z = vectors[i + 2];
            for (int row = 0; row < 3; row++) {
                vectors[i + row] = m[3 * row] * x + m[3 * row + 1] * y + m[3 * row + 2] * z;
            }
        }
    }

    public int pieces() {
        return starts.length;
    }

    /** Returns the piece that holds {@code t}; at a corner, the later one. */
    public int pieceAt(double t) {
        int found = Arrays.binarySearch(starts, t + SAME_TIME);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    public double start(int piece) {
        return starts[piece];
    }

    public double end(int piece) {
        return piece + 1 < starts.length ? starts[piece + 1] : Double.POSITIVE_INFINITY;
    }

    /** Returns until when the pieces from one on stand for a curve whose area {@link #SMOOTH_POINTS} of Chebyshev's points follow. */
    public double smoothEnd(int piece) {
        return smoothEnds.length == 0 ? end(piece) : Math.max(end(piece), smoothEnds[piece]);
    }

    /** Returns the gradient in Hz/m at a time within a piece. */
    public double value(int piece, int axis, double t) {
        return values[3 * piece + axis] + slopes[3 * piece + axis] * (t - starts[piece]);
    }

    /** Returns |G| in Hz/m at a time within a piece. */
    public double magnitude(int piece, double t) {
        double x = value(piece, 0, t);
        double y = value(piece, 1, t);
        double z = value(piece, 2, t);
        return Math.sqrt(x * x + y * y + z * z);
    }

    /** Returns the slew rate in Hz/m/s. */
    public double slope(int piece, int axis) {
        return slopes[3 * piece + axis];
    }

    /** Returns whether eddy currents shift the field everywhere alike at any time in the block. */
    public boolean hasOffset() {
        return offsets.length > 0;
    }

    /** Returns that shift in Hz at a time within a piece. */
    public double offsetHz(int piece, double t) {
        return offsets.length == 0 ? 0 : offsets[2 * piece] + offsets[2 * piece + 1] * (t - starts[piece]);
    }

    /** Returns whether the gradient stays the same in a piece, and there is no {@link #offsetHz}. */
    public boolean isConstant(int piece) {
        return (offsets.length == 0 || (offsets[2 * piece] == 0 && offsets[2 * piece + 1] == 0))
                && slopes[3 * piece] == 0
                && slopes[3 * piece + 1] == 0
                && slopes[3 * piece + 2] == 0;
    }

    public boolean isZero(int piece) {
        return isConstant(piece) && values[3 * piece] == 0 && values[3 * piece + 1] == 0 && values[3 * piece + 2] == 0;
    }

    /** Returns ∫G dt on an axis over a part of one piece. */
    public double area(int piece, int axis, double from, double to) {
        return (to - from) * value(piece, axis, (from + to) / 2);
    }

    /** Writes ∫G dt from the start of the block to {@code t}, in cycles per metre. */
    public void area(double t, double[] out) {
        int piece = pieceAt(t);
        for (int axis = 0; axis < 3; axis++) {
            out[axis] = areaTo(t, piece, axis);
        }
    }

    /** Writes an origin plus {@link #area(double, double[])} on one axis at some of an ADC's samples. Sample j goes to {@code out[offset + j]}. */
    void areas(int axis, double origin, Adc adc, int from, int to, double[] out, int offset) {
        int piece = pieceAt(adc.sampleSeconds(from));
        for (int j = from; j < to; j++) {
            double t = adc.sampleSeconds(j);
            while (end(piece) <= t + SAME_TIME) {
                piece++;
            }
            out[offset + j] = origin + areaTo(t, piece, axis);
        }
    }

    private double areaTo(double t, int piece, int axis) {
        double elapsed = Math.max(0, t) - starts[piece];
        int i = 3 * piece + axis;
        return areas[i] + elapsed * (values[i] + slopes[i] * elapsed / 2);
    }

    /** Returns the largest magnitude of the gradient on an axis between two times. */
    public double peak(int axis, double from, double to) {
        double peak = 0;
        for (int piece = pieceAt(from); piece + 1 < starts.length && starts[piece] < to - SAME_TIME; piece++) {
            peak = Math.max(peak, Math.abs(value(piece, axis, Math.max(from, starts[piece]))));
            peak = Math.max(peak, Math.abs(value(piece, axis, Math.min(to, end(piece)))));
        }
        return peak;
    }
}

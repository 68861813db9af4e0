package org.spinloom.core.internal.graph;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;

/**
 * How pools show in a segment. Each pool's Mxy at the end of the last pulse gives a signal with a course of its own, which all boxes share.
 * The modes are those courses made orthogonal, each with a mean square of 1. So weak pools mostly join the water's mode, and what is
 * left of them is often too weak to be read. The slowest decay is left out of the courses, and the readers apply it. Immutable.
 */
final class ReadoutModes {
    /** A course with less than this root mean square left is no mode. */
    private static final double NEGLIGIBLE = 1e-7;

    /** For each mode, its complex value at each sample. */
    private final List<double[]> courses = new ArrayList<>();

    /** For each mode, the complex share of each mobile pool. */
    private final List<double[]> shares = new ArrayList<>();

    /** The first sample comes {@code delaySeconds} after the pulse's end. */
    ReadoutModes(PoolSystem pools, double delaySeconds, Trace trace) {
        Matrix free = pools.free(0);
        Matrix toFirst = free.exp(delaySeconds);
        for (int row = 0; row < 2 * pools.mobile(); row++) {
            free.add(row, row, pools.slowestR2());
        }
        Matrix toNext = free.exp(trace.dwellSeconds);
        for (int pool = 0; pool < pools.mobile(); pool++) {
            double[] state = new double[pools.width() + 1];
            state[2 * pool] = 1;
            double[] course = new double[2 * trace.samples];
            for (int sample = 0; sample < trace.samples; sample++) {
                state = (sample == 0 ? toFirst : toNext).times(state);
                for (int row = 0; row < 2 * pools.mobile(); row++) {
                    course[2 * sample + row % 2] += state[row];
                }
            }
            add(course, pool, pools.mobile());
        }
    }

    /** One step of Gram and Schmidt's method. */
    private void add(double[] course, int pool, int mobile) {
        int samples = course.length / 2;
        for (int mode = 0; mode < count(); mode++) {
            double[] other = courses.get(mode);
            double re = 0;
            double im = 0;
            for (int i = 0; i < course.length; i += 2) {
                re += (other[i] * course[i] + other[i + 1] * course[i + 1]) / samples;
                im += (other[i] * course[i + 1] - other[i + 1] * course[i]) / samples;
            }
            for (int i = 0; i < course.length; i += 2) {
                course[i] -= re * other[i] - im * other[i + 1];
                course[i + 1] -= re * other[i + 1] + im * other[i];
            }
            shares.get(mode)[2 * pool] = re;
            shares.get(mode)[2 * pool + 1] = im;
        }
        double size = Math.sqrt(DoubleStream.of(course).map(part -> part * part).sum() / samples);
        if (size > NEGLIGIBLE) {
            courses.add(DoubleStream.of(course).map(part -> part / size).toArray());
            shares.add(new double[2 * mobile]);
            shares.getLast()[2 * pool] = size;
        }
    }

    int count() {
        return courses.size();
    }

    /** Bounds a mode's squared amplitude, for pools whose squared magnitudes add up to 1. */
    double squaredGain(int mode) {
        double sum = 0;
        for (double part : shares.get(mode)) {
            sum += part * part;
        }
        return sum;
    }

    /** Writes a mode's amplitude in each lane from a state's rows, and returns the largest squared magnitude. */
    float project(int mode, float[] state, float[] amplitudes) {
        int n = amplitudes.length / 2;
        double[] share = shares.get(mode);
        Arrays.fill(amplitudes, 0);
        for (int row = 0; row < share.length; row += 2) {
            float re = (float) share[row];
            float im = (float) share[row + 1];
            for (int lane = 0, at = row * n; lane < n; lane++, at++) {
                amplitudes[lane] += re * state[at] - im * state[at + n];
                amplitudes[n + lane] += re * state[at + n] + im * state[at];
            }
        }
        return StateKernels.peak(n, 1, amplitudes);
    }

    /** Multiplies the complex number at a place by a mode's value at a sample. */
    void weigh(int mode, int sample, float[] parts, int at) {
        double[] course = courses.get(mode);
        float re = parts[at];
        parts[at] = (float) (re * course[2 * sample] - parts[at + 1] * course[2 * sample + 1]);
        parts[at + 1] = (float) (re * course[2 * sample + 1] + parts[at + 1] * course[2 * sample]);
    }
}

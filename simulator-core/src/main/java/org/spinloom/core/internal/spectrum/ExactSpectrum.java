package org.spinloom.core.internal.spectrum;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.internal.RfWaveform;

/** The back end {@code reference} for a Z-spectrum: every sample of every pulse is an exponential of its own, in float64. */
final class ExactSpectrum {
    private final Isochromat spin;
    private final PoolSystem pools;
    private final double tolerance;
    private final Monitor monitor;

    private ExactSpectrum(Isochromat spin, double tolerance, Monitor monitor) {
        this.spin = spin;
        this.tolerance = tolerance;
        this.monitor = monitor;
        pools = spin.pools();
    }

    static double[] solve(Experiment experiment, Isochromat spin, double tolerance, int threads, Monitor monitor) {
        ExactSpectrum solver = new ExactSpectrum(spin, tolerance, monitor);
        List<Act.Kind> kinds = experiment.kinds();
        Map<RfShape, RfWaveform> waveforms = new ConcurrentHashMap<>();
        Map<Act.Kind, Matrix> pulses = new ConcurrentHashMap<>();
        Parallel.run(
                kinds.size(),
                threads,
                monitor,
                () -> i -> pulses.put(
                        kinds.get(i),
                        solver.propagator(
                                kinds.get(i),
                                waveforms.computeIfAbsent(kinds.get(i).shape(), shape -> new RfWaveform(shape, 0)))));
        return solver.play(experiment, pulses);
    }

    private double[] play(Experiment experiment, Map<Act.Kind, Matrix> pulses) {
        DoubleStream.Builder values = DoubleStream.builder();
        Map<Double, Matrix> waits = new HashMap<>();
        double[] state = pools.start();
        for (Act act : experiment.acts) {
            switch (act) {
                case Act.Wait(double seconds) ->
                    state = waits.computeIfAbsent(seconds, pools.free(spin.frequencyHz())::exp)
                            .times(state);
                case Act.Spoil _ -> Arrays.fill(state, 0, 2 * pools.mobile(), 0);
                case Act.Read _ -> values.add(1 + state[pools.longitudinalRow(0)]);
                case Act.Restart _ -> state = pools.start();
                case Act.Pulse(Act.Kind kind, double turns) -> {
                    turn(state, turns);
                    state = Objects.requireNonNull(pulses.get(kind)).times(state);
                    turn(state, -turns - kind.frequencyHz() * kind.shape().durationSeconds());
                }
            }
        }
        return values.build().toArray();
    }

    private void turn(double[] state, double turns) {
        Phasor phasor = new Phasor();
        phasor.set(turns);
        for (int x = 0; x < 2 * pools.mobile(); x += 2) {
            double re = state[x];
            state[x] = phasor.re(re, state[x + 1]);
            state[x + 1] = phasor.im(re, state[x + 1]);
        }
    }

    /** A sloping piece is cut so finely that its middle values serve, with an error that goes as the square of the angle in each part. */
    private Matrix propagator(Act.Kind kind, RfWaveform rf) {
        double detuningHz = spin.frequencyHz() - kind.frequencyHz();
        double amplitudeHz = kind.amplitudeHz() * spin.relativeB1();
        double omega = 2 * Math.PI * (pools.farthestHz(detuningHz) + Math.abs(amplitudeHz) * rf.peak())
                + 1 / kind.shape().durationSeconds();
        Matrix free = pools.free(detuningHz);
        double absorption = pools.absorption(detuningHz);
        Matrix product = free.exp(rf.edge(0));
        for (int piece = 0, next; piece < rf.pieces(); piece = next) {
            next = piece + 1;
            boolean flat = holds(rf, piece, piece);
            while (flat && next < rf.pieces() && holds(rf, next, piece)) {
                next++;
            }
            double seconds = rf.edge(next) - rf.edge(piece);
            long parts = flat ? 1 : 16 + (long) (seconds * omega / Math.sqrt(tolerance / 10));
            for (long part = 0; part < parts; part++) {
                monitor.poll();
                double t = rf.edge(piece) + seconds * ((double) part + 0.5) / (double) parts;
                product = pools.pulsed(free, absorption, amplitudeHz * rf.re(piece, t), -amplitudeHz * rf.im(piece, t))
                        .exp(seconds / (double) parts)
                        .times(product);
            }
        }
        return product;
    }

    /** Returns whether a piece has, at both ends, the value with which another starts. */
    private static boolean holds(RfWaveform rf, int piece, int other) {
        double re = rf.re(other, rf.edge(other));
        double im = rf.im(other, rf.edge(other));
        return rf.re(piece, rf.edge(piece)) == re
                && rf.im(piece, rf.edge(piece)) == im
                && rf.re(piece, rf.edge(piece + 1)) == re
                && rf.im(piece, rf.edge(piece + 1)) == im;
    }
}

package org.spinloom.core.internal.model;

import java.io.Serializable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.GradientWaveform;

/**
 * All that one run is asked to compute, and how many host threads it may use.
 *
 * @param played the gradients that the scanner plays for the sequence
 * @param spins their off-resonance includes the B0 map at their rest positions
 * @param walk null unless spins diffuse
 * @param sensitivity the root mean square of the receive maps
 */
public record Job(
        Sequence sequence,
        GradientWaveform played,
        Spins spins,
        ScannerModel scanner,
        double tolerance,
        int threads,
        History history,
        @Nullable RandomWalk walk,
        double sensitivity)
        implements Serializable {

    /** A signal whose root mean square is below this share of Σρ is judged as if it were that large. */
    public static final double SIGNAL_FLOOR = 1e-3;

    /** The gradients by which a walk is cut into steps are right to so many turns at this distance. */
    private static final double WALK_TURNS = 1e-5;

    private static final double WALK_REACH_METRES = 0.1;

    /** Returns a job that records no states, and whose spins do not diffuse. */
    public static Job of(Sequence sequence, Spins spins, ScannerModel scanner, double tolerance, int threads) {
        return new Job(
                sequence,
                GradientWaveform.played(sequence, playing(spins, scanner, tolerance)),
                spins,
                scanner,
                tolerance,
                threads,
                History.none(),
                null,
                Sensitivity.of(sequence, spins, scanner.maps()));
    }

    /** Straight pieces of gradient get a twentieth of the tolerance. Spins are taken to move by less than 5 cm. */
    private static GradientWaveform.Playing playing(Spins spins, ScannerModel scanner, double tolerance) {
        GradientResponse response = scanner.gradients().response();
        double farthest = IntStream.range(0, response.eddyCurrents().isEmpty() ? 0 : spins.count())
                .mapToDouble(spin -> Vectors.length(Vectors.of(spins.rest(spin))))
                .max()
                .orElse(0);
        return new GradientWaveform.Playing(
                response, farthest + 0.05, Math.clamp(tolerance, 1e-7, 1e-3) / 20 / (2 * Math.PI));
    }

    /** Returns the gradients that the sequence asks for. They tell what it is meant to do. */
    public GradientWaveform nominal() {
        return played.isNominal() ? played : GradientWaveform.nominal(sequence);
    }

    public Job withPlayed(GradientWaveform other) {
        return new Job(sequence, other, spins, scanner, tolerance, threads, history, walk, sensitivity);
    }

    public Job withSpins(Spins other) {
        return new Job(sequence, played, other, scanner, tolerance, threads, history, walk, sensitivity);
    }

    public Job withTolerance(double other) {
        return new Job(sequence, played, spins, scanner, other, threads, history, walk, sensitivity);
    }

    public Job withThreads(int other) {
        return new Job(sequence, played, spins, scanner, tolerance, other, history, walk, sensitivity);
    }

    public Job withHistory(History other) {
        return new Job(sequence, played, spins, scanner, tolerance, threads, other, walk, sensitivity);
    }

    /** Returns this job with spins that diffuse, by coefficients in m²/s. It takes over their array. */
    public Job withDiffusion(double[] coefficients, long seed, RandomWalk.@Nullable Past past) {
        return withDiffusion(coefficients, null, seed, past);
    }

    /** The same, with the {@link RandomWalk#shapes} of tensors. */
    public Job withDiffusion(
            double[] coefficients, double @Nullable [][] shapes, long seed, RandomWalk.@Nullable Past past) {
        RandomWalk steps = new RandomWalk(sequence, forWalk(), spins.startSeconds(), coefficients, shapes, seed, past);
        return new Job(sequence, played, spins, scanner, tolerance, threads, history, steps, sensitivity);
    }

    /** The pieces of eddy currents depend on the tolerance and on the spins. A walk's steps must not, since other steps are another walk. */
    private GradientWaveform forWalk() {
        GradientResponse response = scanner.gradients().response();
        return response.eddyCurrents().isEmpty()
                ? played
                : GradientWaveform.played(
                        sequence, new GradientWaveform.Playing(response, WALK_REACH_METRES, WALK_TURNS));
    }

    public double larmorHz() {
        return scanner.larmorHz();
    }

    public ScannerMaps maps() {
        return scanner.maps();
    }

    /** Returns when a block starts on the clock of the motions; one past the last block gives the end. */
    public double startSeconds(int block) {
        return spins.startSeconds() + sequence.startSeconds(block);
    }

    /** Returns a time on the clock of the motions that is a little past the end of the sequence. */
    public double horizonSeconds() {
        return startSeconds(sequence.blocks().size()) + 1e-6;
    }

    /** Returns the number of blocks up to the last one with a sample or a recorded state. Later ones change no result. */
    public int observedBlocks() {
        int recorded =
                history.size() == 0 ? 0 : history.instant(history.size() - 1).block() + 1;
        int end = sequence.blocks().size();
        while (end > recorded && sequence.blocks().get(end - 1).adc().isEmpty()) {
            end--;
        }
        return end;
    }

    /** Returns the number of rows of the signal. */
    public int coils() {
        return Math.max(1, maps().coils());
    }

    /** Returns the least root mean square that a signal is taken to have when its error is judged. */
    public double signalFloor() {
        return SIGNAL_FLOOR * spins.totalDensity() * sensitivity;
    }

    /** Returns the most that a receive map, times a growth of the density, is taken to be. Maps are known only at some spins, so they get much room. */
    public double receiveBound() {
        return (maps().coils() == 0 ? 1 : 0x1p16 * sensitivity)
                * spins.changes().largestDensityFactor();
    }
}

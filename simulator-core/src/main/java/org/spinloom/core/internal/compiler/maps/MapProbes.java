package org.spinloom.core.internal.compiler.maps;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.spinloom.core.internal.compiler.effect.Stretch;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.motion.Action;
import org.spinloom.motion.Displacements;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Pose;

/**
 * Measures how well parabolas follow the maps that a cohort's spins see. A few probes fit a stretch, and many other
 * spins, new ones each time, audit the fit, since a map may have a feature that no probe meets.
 */
final class MapProbes {
    private static final int SPREAD = 96;
    private static final int FASTEST = 16;
    private static final int MOST_PROMOTED = 32;
    private static final int AUDITED_SHARE = 8;
    private static final int LEAST_AUDITED = 1024;
    private static final int MOST_AUDITED = 65_536;
    private static final int MOST_KEPT = 100_000;
    private static final double[] CHECKS = {-Stretch.CHECK, Stretch.CHECK, -0.4, 0.4};

    /** The largest of a quantity over the receive, the transmit and the B0 columns. */
    record Peaks(double receive, double transmit, double shiftHz) {
        static final Peaks NONE = new Peaks(0, 0, 0);

        Peaks max(Peaks other) {
            return new Peaks(
                    Math.max(receive, other.receive),
                    Math.max(transmit, other.transmit),
                    Math.max(shiftHz, other.shiftHz));
        }
    }

    /** Judges the errors of a stretch. Spins remember a wrong frequency for {@code memorySeconds}. */
    record Judge(double tolerance, double sensitivity, double memorySeconds) {
        /** Returns the parabola's error over the error allowed. */
        double excess(Stretch stretch, Peaks errors) {
            double radians = 2
                    * Math.PI
                    * errors.shiftHz()
                    * Math.sqrt(stretch.length() * Math.max(stretch.length(), memorySeconds));
            return Math.max(Math.max(2 * errors.receive() / sensitivity, 4 * errors.transmit()), radians) / tolerance;
        }
    }

    /** All that the audits of one cohort depend on, besides their own {@link Asked}. */
    private record Audited(ScannerMaps maps, Judge judge, boolean thorough) {}

    private record Standing() {}

    private record Asked(Stretch stretch, int round, int count) {}

    /** The largest excess, the spin that has it, the fastest changes in a second, and the largest coefficient of s² in a receive map. */
    record Survey(double excess, int worstSpin, Peaks rates, double receiveBend) {}

    private final Job job;
    private final Cohort cohort;
    private final MapColumns columns;
    private final MapSamples samples;
    private final Judge judge;
    private final boolean thorough;
    private final int[] standing;
    private final Map<Asked, Survey> audits;
    private final Deque<Integer> promoted = new ArrayDeque<>();

    /** The probes are {@code thorough} for maps that may have features of any size. */
    MapProbes(Job job, Cohort cohort, MapColumns columns, MapSamples samples, Judge judge, boolean thorough) {
        this.thorough = thorough;
        this.job = job;
        this.cohort = cohort;
        this.columns = columns;
        this.samples = samples;
        this.judge = judge;
        standing = cohort.memo().get(new Standing(), this::standing);
        // Audits visit many spins, so those of earlier runs are kept.
        audits = job.maps().areImmutable()
                ? cohort.memo().get(new Audited(job.maps(), judge, thorough), ConcurrentHashMap::new)
                : new HashMap<>();
        if (audits.size() > MOST_KEPT) {
            audits.clear();
        }
    }

    /** Takes the extreme spins, a spread, and those whose own paths are the longest. */
    private int[] standing() {

        IntStream fastest = cohort.movers().stream()
                .filter(mover -> mover.action() instanceof Action.Arbitrary)
                .flatMapToInt(mover -> IntStream.range(0, Math.min(FASTEST, cohort.size()))
                        .map(part -> farthest(mover, part, Math.min(FASTEST, cohort.size()))));
        return IntStream.concat(IntStream.of(cohort.probes(SPREAD, -1)), fastest)
                .distinct()
                .toArray();
    }

    private int farthest(Mover mover, int part, int parts) {
        Displacements path = ((Action.Arbitrary) mover.action()).displacements();
        int best = 0;
        double longest = -1;
        for (int member = part; member < cohort.size(); member += parts) {
            int index = mover.indexOf(cohort.spin(member));
            double length = 0;
            for (int i = 3; i < 3 * path.nodes(); i++) {
                length += Math.abs(path.metres(i % 3, i / 3, index) - path.metres(i % 3, i / 3 - 1, index));
            }
            best = length > longest ? member : best;
            longest = Math.max(longest, length);
        }
        return cohort.spin(best);
    }

    private IntStream probes() {
        return IntStream.concat(IntStream.of(standing), promoted.stream().mapToInt(Integer::intValue));
    }

    /** Makes a spin a probe for a while. Returns false if it is one already. */
    boolean promote(int spin) {
        if (probes().anyMatch(probe -> probe == spin)) {
            return false;
        }
        if (promoted.size() == MOST_PROMOTED) {
            promoted.removeFirst();
        }
        return promoted.add(spin);
    }

    Survey probe(Stretch stretch) {
        return survey(stretch, probes().toArray(), CHECKS.length);
    }

    /** Surveys a larger sample, which depends on {@code round}. If the probes are thorough or have missed something, it is all spins, up to a limit. */
    Survey audit(Stretch stretch, int round) {
        int count = cohort.size() <= SPREAD
                ? 0
                : Math.clamp(
                        cohort.size() / (promoted.isEmpty() && !thorough ? AUDITED_SHARE : 1),
                        LEAST_AUDITED,
                        MOST_AUDITED);
        return audits.computeIfAbsent(
                new Asked(stretch, round, count),
                _ -> survey(
                        stretch,
                        IntStream.of(CounterRandom.scattered(cohort.size(), count, round))
                                .map(cohort::spin)
                                .toArray(),
                        thorough ? CHECKS.length : 2));
    }

    private Survey survey(Stretch stretch, int[] spins, int checks) {
        Pose[][] poses = IntStream.range(0, 3 + checks)
                .mapToDouble(i -> i < 3 ? stretch.fitTime(i) : stretch.timeAt(CHECKS[i - 3]))
                .mapToObj(job.spins().kinematics()::posesAt)
                .toArray(Pose[][]::new);
        double[][] at = new double[poses.length][columns.width()];
        double worst = 0;
        int worstSpin = -1;
        Peaks rates = Peaks.NONE;
        double bend = 0;
        for (int spin : spins) {
            for (int i = 0; i < poses.length; i++) {
                samples.evaluate(poses[i], spin, true, at[i], 0);
            }
            for (int check = 0; check < checks; check++) {
                double s = CHECKS[check];
                double[] exact = at[3 + check];
                double excess = judge.excess(
                        stretch, peaks(i -> Math.abs(Stretch.parabola(s, at[0][i], at[1][i], at[2][i]) - exact[i])));
                worstSpin = excess > worst ? spin : worstSpin;
                worst = Math.max(worst, excess);
            }
            bend = Math.max(
                    bend,
                    largest(i -> Math.abs(Stretch.coefficient(2, at[0][i], at[1][i], at[2][i])), 0, columns.gainsAt()));
            rates = rates.max(peaks(i -> (Math.abs(Stretch.coefficient(1, at[0][i], at[1][i], at[2][i]))
                            + 2 * Math.abs(Stretch.coefficient(2, at[0][i], at[1][i], at[2][i])))
                    * 2
                    / stretch.length()));
        }
        return new Survey(worst, worstSpin, rates, bend);
    }

    private Peaks peaks(IntToDoubleFunction ofColumn) {
        return new Peaks(
                largest(ofColumn, 0, columns.gainsAt()),
                largest(ofColumn, columns.gainsAt(), columns.shiftAt()),
                largest(ofColumn, columns.shiftAt(), columns.width()));
    }

    private static double largest(IntToDoubleFunction ofColumn, int from, int to) {
        double largest = 0;
        for (int column = from; column < to; column++) {
            largest = Math.max(largest, ofColumn.applyAsDouble(column));
        }
        return largest;
    }
}

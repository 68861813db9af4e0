package org.spinloom.core.internal.compiler.writer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.program.Costs;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.SamplePattern;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.Patches;

/**
 * Collects a program's runs of samples, and chooses their methods when all are known. Runs that follow the same course are read
 * together, so that they share their phase factors. Those along a {@link SampleCurve} may be interpolated from a few nodes.
 */
final class ReadoutPlanner implements ReadoutEncoder.Sink {
    private static final int MAX_NODES = 96;

    /** The most starts, one for each readout and coil, that a spin keeps at once. */
    private static final int MAX_STARTS = 512;

    /** Few nodes are cheap to work out again, so their starts need not leave the cache. */
    private static final int MAX_INTERPOLATED_STARTS = 64;

    /** Slots are used in turn, so that a device need not finish one readout before it keeps the next. */
    private static final int LEAST_SLOTS = 24;

    /** The runs that follow one course. It has either a curve, or rows in the sample table. */
    private static final class Course {
        final int samples;
        final double decay;

        @Nullable
        SampleCurve curve;

        boolean even;
        int firstRow;
        int nodes;
        int runs;
        int pattern = -1;

        Course(int samples, double decay) {
            this.samples = samples;
            this.decay = decay;
        }
    }

    /** It starts at a pending phase, and its operations go to a place. */
    @SuppressWarnings("ArrayRecordComponent") // Runs are never compared.
    private record Run(
            Course course,
            int firstSample,
            double[] start,
            double[] leverage,
            @Nullable ChangingCoils coils,
            List<Op> place) {}

    private final ProgramTables tables;
    private final Layout layout;
    private final PlainReadouts plain;
    private final Cohort cohort;
    private final ErrorBudget budget;
    private final CurvePatterns curvePatterns;
    private final double[] grains;
    private final boolean recur;
    private final Map<NumbersKey, Course> curves = new HashMap<>();
    private final Map<NumbersKey, Course> listed = new HashMap<>();
    private final List<Run> runs = new ArrayList<>();

    ReadoutPlanner(ProgramTables tables, PlainReadouts plain, Cohort cohort, ErrorBudget budget) {
        this.tables = tables;
        this.plain = plain;
        this.cohort = cohort;
        this.budget = budget;
        layout = tables.layout;
        recur = layout.variables().stream().noneMatch(layout::shapesReadouts);
        curvePatterns = new CurvePatterns(tables, cohort, budget);
        grains = IntStream.range(0, Layout.SAMPLE_WEIGHTS)
                .mapToDouble(i -> budget.evenTurns()
                        / (cohort.bounds().largest(i) + (i == Layout.SAMPLE_TIME ? 1 + cohort.bounds().maxR2 : 1e-3)))
                .toArray();
    }

    /** Where variables enter the phase or the decay, they may have changed before a course recurs. */
    private boolean coursesRecur() {
        return recur;
    }

    /** Returns the most samples that a curve should have. */
    int longestCurve(double dwellSeconds) {

        double samples = SamplePattern.MAX_DECAY / (cohort.bounds().maxR2 * dwellSeconds);
        return samples < Op.MAX_SAMPLES / 4.0 ? Op.MAX_SAMPLES : (int) Math.min(SamplePattern.MAX_SAMPLES, samples);
    }

    void curve(int firstSample, double[] start, SampleCurve curve, @Nullable ChangingCoils coils) {
        for (int sample = 0; sample < curve.samples; sample++) {
            double turns = start[start.length - 1] + curve.commonTurns(curve.placeOf(sample));
            tables.sampleTurns[firstSample + sample] = (float) (turns - Math.rint(turns));
        }
        add(
                coursesRecur() && coils == null
                        ? curves.computeIfAbsent(curve.key(grains), _ -> course(curve))
                        : course(curve),
                firstSample,
                start,
                coils);
    }

    private Course course(SampleCurve curve) {
        Course course = new Course(curve.samples, cohort.bounds().maxR2 * curve.value(Layout.SAMPLE_TIME, 1));
        double[] radians = curve.radians(plain.leverage);
        course.curve = curve;
        course.even = DoubleStream.of(radians).skip(1).reduce(0, Double::sum) <= Math.PI * budget.evenTurns();
        course.nodes = curvePatterns.nodes(curve, plain.closeLeverage, course.decay);
        return course;
    }

    @Override
    public void free(int firstSample, double[][] rows, int from, int to) {
        add(
                coursesRecur()
                        ? listed.computeIfAbsent(key(rows, from, to), _ -> course(rows, from, to))
                        : course(rows, from, to),
                firstSample,
                rows[from],
                null);
    }

    private NumbersKey key(double[][] rows, int from, int to) {
        double[] rounded = new double[(to - from) * grains.length];
        for (int i = 0; i < grains.length; i++) {
            double perGrain = 1 / grains[i];
            for (int row = from; row < to; row++) {
                rounded[(row - from) * grains.length + i] = Math.rint((rows[row][i] - rows[from][i]) * perGrain) + 0.0;
            }
        }
        return new NumbersKey(rounded);
    }

    private Course course(double[][] rows, int from, int to) {
        Course course = new Course(
                to - from, cohort.bounds().maxR2 * (rows[to - 1][Layout.SAMPLE_TIME] - rows[from][Layout.SAMPLE_TIME]));
        course.firstRow = plain.addRows(rows, from, to);
        course.nodes = SamplePattern.ofSamples(0, to - from).nodes();
        for (int i = 0; i < (course.nodes - course.samples) * layout.sampleFloats(); i++) {
            tables.sampleRows.add(0);
        }
        return course;
    }

    private void add(Course course, int firstSample, double[] start, @Nullable ChangingCoils coils) {
        course.runs++;
        runs.add(new Run(
                course,
                firstSample,
                Arrays.copyOf(start, layout.sampleFloats()),
                coursesRecur() ? plain.leverage : plain.leverage.clone(),
                coils,
                tables.reserve()));
    }

    /**
     * Fills the runs' places, anew at each call, and returns the spins of a patch or 0.
     *
     * @param inPatches whether the program is for the whole cohort in its order, and so may interpolate
     */
    int write(boolean inPatches) {
        int coils = Math.max(1, layout.coils());
        long recurring = Stream.concat(curves.values().stream(), listed.values().stream())
                .filter(course -> course.runs > 1)
                .count();
        int mostSlots = Math.max(2, MAX_STARTS / coils);
        KeptReadouts kept = new KeptReadouts(Math.min(mostSlots, Math.max(2, LEAST_SLOTS / coils)), mostSlots);
        Map<Course, Integer> seen = new HashMap<>();
        int patchSpins = 0;
        for (Run run : runs) {
            Course course = run.course;
            SampleCurve curve = course.curve;
            int together =
                    Math.min(course.runs, curve == null ? mostSlots : Math.max(4, MAX_INTERPOLATED_STARTS / coils));
            run.place.clear();
            if (curve != null && run.coils != null) {
                patchSpins = writeWithCoils(run, curve, run.coils, inPatches, kept)
                        ? Patches.of(cohort).spins()
                        : patchSpins;
            } else if ((curve == null || inPatches)
                    && isWorthKeeping(course, Math.clamp(mostSlots / Math.max(1, recurring), 1, together))) {
                patchSpins = curve == null ? patchSpins : Patches.of(cohort).spins();
                int count = seen.merge(course, 1, Integer::sum);
                kept.keep(
                        run.place,
                        tables.phase(run.start, 0),
                        pattern(course, 1, run.leverage),
                        run.firstSample,
                        count == course.runs ? 1 : together);
            } else if (curve == null) {
                run.place.add(
                        new Op.ReadFree(tables.phase(run.start, 0), run.firstSample, course.samples, course.firstRow));
            } else {
                run.place.addAll(plain.along(curve, course.even, run.firstSample, run.start, run.leverage));
            }
        }
        return patchSpins;
    }

    /** Writes a run during which the coils' maps change, and returns whether it is interpolated. Holds would cost far more. */
    private boolean writeWithCoils(
            Run run, SampleCurve curve, ChangingCoils coils, boolean inPatches, KeptReadouts kept) {
        if (inPatches && mayBeKept(run.course)) {
            int phase = tables.phase(run.start, 0);
            List<Op> ends = IntStream.range(0, 2)
                    .mapToDouble(CurvePatterns.ENDS::point)
                    .mapToObj(s -> coils.meanOver(s, s))
                    .toList();
            kept.keepAfterEach(run.place, ends, phase, pattern(run.course, 2, run.leverage), run.firstSample);
            return true;
        }
        run.place.addAll(plain.inHolds(curve, coils, run.firstSample, run.start, run.leverage));
        return false;
    }

    private static boolean mayBeKept(Course course) {
        return course.decay <= SamplePattern.MAX_DECAY && (course.curve == null || course.nodes <= MAX_NODES);
    }

    private boolean isWorthKeeping(Course course, int together) {
        if (!mayBeKept(course)) {
            return false;
        }
        double kept = Costs.keeping(layout)
                + (double) Costs.keptReadouts(layout, course.nodes, together) / together
                + (course.curve == null
                        ? 0
                        : Costs.interpolation(
                                layout,
                                course.nodes,
                                course.samples,
                                Patches.of(cohort).spins()));
        return budget.settings().prefers(kept, (double)
                (course.even ? Costs.evenReadout(layout, course.samples) : Costs.freeReadout(layout, course.samples)));
    }

    private int pattern(Course course, int ends, double[] leverage) {
        if (course.pattern < 0) {
            course.pattern = tables.patterns.size();
            tables.patterns.add(
                    course.curve == null
                            ? SamplePattern.ofSamples(course.firstRow, course.samples)
                            : curvePatterns.pattern(course.curve, course.nodes, ends, leverage));
        }
        return course.pattern;
    }
}

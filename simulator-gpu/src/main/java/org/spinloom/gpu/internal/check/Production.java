package org.spinloom.gpu.internal.check;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.model.Changes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.pools.SpinPools;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.Transform;
import org.spinloom.core.internal.reference.ReferenceBackend;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.gpu.internal.kernel.BlochKernel;
import org.spinloom.gpu.internal.kernel.ClampForm;
import org.spinloom.gpu.internal.kernel.KernelVariant;
import org.spinloom.gpu.internal.kernel.Plan;
import org.spinloom.gpu.internal.kernel.Shape;
import org.spinloom.sequences.Sequence;

/** The production kernels as subjects, with answers from the back end {@code reference}. */
public final class Production {
    private static final List<Integer> SPINS = List.of(1031, 33, 1);
    private static final long MEMORY_BYTES = 64L << 20;
    private static final int SPINS_OF_A_CASE = 17;

    /** A few spins of a user's scan may give almost no signal, so errors are judged against at least this share of their density. */
    private static final double LEAST_SIGNAL = 0.1;

    private Production() {}

    public static Job job(Sequence sequence, Phantom phantom, ScannerModel scanner, double tolerance) {
        double[][] rest = {
            phantom.values(SpinProperty.X_METRES),
            phantom.values(SpinProperty.Y_METRES),
            phantom.values(SpinProperty.Z_METRES)
        };
        Spins spins = new Spins(
                rest,
                phantom.values(SpinProperty.DENSITY),
                phantom.values(SpinProperty.T1_SECONDS),
                phantom.values(SpinProperty.T2_SECONDS),
                phantom.values(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND),
                phantom.motions());
        return Job.of(
                sequence,
                spins.withPools(SpinPools.of(phantom, scanner.larmorHz()))
                        .withChanges(Changes.of(phantom.changes(), phantom.spins())),
                scanner,
                tolerance,
                Runtime.getRuntime().availableProcessors());
    }

    /** Returns one subject for each kernel that the scenes need. Translations and rotations share theirs. */
    public static List<Subject> all(Shape shape, ClampForm clamp) {
        Monitor monitor = new Monitor(_ -> {}, () -> false);
        Map<KernelVariant, List<Trial>> trials = new LinkedHashMap<>();
        Map<KernelVariant, List<String>> names = new LinkedHashMap<>();
        for (int spins : SPINS) {
            for (Scene scene : Scene.values()) {
                Job job = scene.job(spins);
                Cohort cohort = Compiler.cohorts(job, scene.settings()).getFirst();
                CompiledCohort compiled = Compiler.compile(job, cohort, scene.settings(), monitor);
                Program program = compiled.program();
                String name = scene.label();
                trials.computeIfAbsent(KernelVariant.of(program), _ -> new ArrayList<>())
                        .add(trial(name + ", " + spins + " spins", compiled, shape, monitor));
                names.computeIfAbsent(KernelVariant.of(program), _ -> new ArrayList<>())
                        .add(name);
            }
        }
        List<Subject> subjects = new ArrayList<>();
        trials.forEach((variant, list) -> subjects.add(new Subject(
                "bloch-"
                        + String.join(
                                "-",
                                names.getOrDefault(variant, List.of()).stream()
                                        .distinct()
                                        .toList()),
                false,
                variant.has(Transform.PATH),
                BlochKernel.define(variant, clamp, shape.lanes()),
                list)));
        return subjects;
    }

    /** Returns the kernel of a user's cohort as a subject, with that cohort's own program on a few of its spins. */
    public static Subject ofCase(
            String name, CompiledCohort whole, Shape shape, ClampForm clamp, long memoryBytes, Monitor monitor) {
        CompiledCohort few = whole.few(SPINS_OF_A_CASE);
        Cohort cohort = few.cohort();
        Job job = few.job();
        double[][] exact = ReferenceBackend.signalOf(
                job, IntStream.range(0, cohort.size()).map(cohort::spin).toArray(), monitor);
        double least = LEAST_SIGNAL * cohort.totalDensity() * job.sensitivity();
        double share = 4 * Math.max(job.tolerance(), few.accuracy().worstRounding());
        Plan plan = new Plan(few.program(), cohort.size(), shape, memoryBytes);
        Trial trial =
                trial(cohort.size() + " spins of the case", few, plan, exact, 0, peak -> share * Math.max(peak, least));
        KernelVariant variant = KernelVariant.of(few.program());
        return new Subject(
                name,
                false,
                variant.has(Transform.PATH),
                BlochKernel.define(variant, clamp, shape.lanes()),
                List.of(trial));
    }

    private static Trial trial(String label, CompiledCohort compiled, Shape shape, Monitor monitor) {
        int spins = compiled.cohort().size();
        // One size is cut into several passes, as a long job is, so that state is handed from launch to launch.
        Shape cut = spins == SPINS.get(1)
                ? shape.withLaunchCost(Math.max(64, shape.groupSize())
                        * (double) compiled.program().cost()
                        / 3)
                : shape;
        return trial(
                label,
                compiled,
                new Plan(compiled.program(), spins, cut, MEMORY_BYTES),
                Runner.on(new ReferenceBackend()).run(compiled.job(), monitor).magnetisation(),
                compiled.job().history().size(),
                peak -> 1e-4 * peak);
    }

    /** The job's history holds the right states at so many {@code instants}. The error allowed follows from the signal's peak. */
    private static Trial trial(
            String label,
            CompiledCohort compiled,
            Plan plan,
            double[][] exact,
            int instants,
            DoubleUnaryOperator allowed) {
        Cohort cohort = compiled.cohort();
        Program program = compiled.program();
        double[] signal = Stream.of(exact).flatMapToDouble(DoubleStream::of).toArray();
        int[] places = plan.outputPlaces(signal.length / 2, 0);
        double[] expected =
                new double[plan.work(compiled.spins(), 0, cohort.size(), 1).outFloats()];
        Arrays.fill(expected, Double.NaN);
        double peak = cohort.pools() == null
                ? fillSignal(expected, places, signal, compiled)
                : PoolReadouts.fill(expected, compiled, plan, new Monitor(_ -> {}, () -> false));
        fillStates(expected, instants, plan, compiled);
        return new Trial(
                label,
                size -> plan.work(compiled.spins(), 0, cohort.size(), size),
                expected,
                allowed.applyAsDouble(peak),
                index -> {
                    int sample = IntStream.range(0, places.length)
                            .filter(i -> places[i] == (index & ~1))
                            .findFirst()
                            .orElse(-1);
                    return sample < 0
                            ? "padding, a recorded state or the sample of a later pool"
                            : (index % 2 == 0 ? "the real" : "the imaginary") + " part of sample "
                                    + sample % program.samples()
                                    + (program.coils() > 1 ? " of coil " + sample / program.samples() : "");
                });
    }

    /** Returns the signal's peak. The device leaves the common phase and the unit of density to the host. */
    private static double fillSignal(double[] expected, int[] places, double[] signal, CompiledCohort compiled) {
        Program program = compiled.program();
        Phasor phasor = new Phasor();
        double peak = 0;
        for (int sample = 0; sample < places.length; sample++) {
            phasor.set(program.sampleTurns()[sample % program.samples()]);
            double re = signal[2 * sample] / compiled.cohort().densityUnit();
            double im = signal[2 * sample + 1] / compiled.cohort().densityUnit();
            expected[places[sample]] = phasor.re(re, im);
            expected[places[sample] + 1] = phasor.im(re, im);
            peak = Math.max(peak, Math.hypot(re, im));
        }
        return peak;
    }

    /** The device records each pool of each instant in turn. */
    private static void fillStates(double[] expected, int instants, Plan plan, CompiledCohort compiled) {
        Cohort cohort = compiled.cohort();
        PoolSystem pools = cohort.pools();
        int count = pools == null ? 1 : pools.count();
        Phasor phasor = new Phasor();
        for (int snapshot = 0; snapshot < instants * count; snapshot++) {
            phasor.set(compiled.program().snapshotTurns()[snapshot]);
            int pool = snapshot % count;
            double[][] m =
                    Arrays.copyOfRange(compiled.job().history().values(snapshot / count), 3 * pool, 3 * pool + 3);
            for (int member = 0; member < cohort.size(); member++) {
                int spin = cohort.spin(member);
                double density = compiled.job().spins().density(spin);
                expected[plan.historyPlace(cohort.size(), snapshot, 0, member)] =
                        phasor.re(m[0][spin], m[1][spin]) / density;
                expected[plan.historyPlace(cohort.size(), snapshot, 1, member)] =
                        phasor.im(m[0][spin], m[1][spin]) / density;
                expected[plan.historyPlace(cohort.size(), snapshot, 2, member)] =
                        m[2][spin] / density - (pools == null ? 1 : pools.size(pool));
            }
        }
    }
}

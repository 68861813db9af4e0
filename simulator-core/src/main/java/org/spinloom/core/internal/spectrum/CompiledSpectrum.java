package org.spinloom.core.internal.spectrum;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.BackendException;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.pools.Envelope;
import org.spinloom.core.internal.compiler.pools.PoolMatrices;
import org.spinloom.core.internal.compiler.pools.SteadyPulse;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PoolShape;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.SampledColumns;
import org.spinloom.core.internal.program.Table;
import org.spinloom.core.internal.spins.EngineInput;
import org.spinloom.core.internal.spins.SpinSource;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.internal.RfWaveform;

/** A Z-spectrum as a program for an engine. The host works out each different pulse's propagator, and the engine plays the sequence with them. */
final class CompiledSpectrum {
    /** The pools forget the errors of pulses that lie further back than this. */
    private static final int REMEMBERED_PULSES = 200;

    private final Isochromat spin;
    private final PoolSystem pools;
    private final PoolMatrices matrices;
    private final List<Op> ops = new ArrayList<>();
    private final Table.Ints phaseInts = new Table.Ints();
    private final Map<Act.Kind, Op> pulses = new HashMap<>();
    private int reads;

    /** What Mxy is still to be turned by. Waiting does not mind whether that comes before or after it. */
    private double pendingTurns;

    /** One spin at the origin, all of whose columns but the start of its pools are zero. */
    private record AtOrigin(PoolSystem pools) implements SpinSource {
        @Override
        public int size() {
            return 1;
        }

        @Override
        public void load(Column column, int part, int from, int count, float[][] out) {
            double[] values = column.equals(shapeOf(pools).startColumn()) ? pools.start() : new double[column.width()];
            for (int row = 0; row < column.width(); row++) {
                Arrays.fill(out[row], 0, count, (float) values[row]);
            }
        }

        @Override
        public void loadInts(Column column, int from, int count, int[][] out) {
            Stream.of(out).forEach(row -> Arrays.fill(row, 0, count, 0));
        }
    }

    private CompiledSpectrum(Isochromat spin) {
        this.spin = spin;
        pools = spin.pools();
        matrices = new PoolMatrices(pools, spin.frequencyHz(), 0);
    }

    static double[] solve(
            Experiment experiment, Isochromat spin, double tolerance, int threads, Engine engine, Monitor monitor) {
        CompiledSpectrum compiled = new CompiledSpectrum(spin);
        compiled.addPulses(
                experiment.kinds(),
                Math.max(1e-10, tolerance / 4 / Math.min(REMEMBERED_PULSES, experiment.mostPulsesInARow())),
                threads,
                monitor);
        double[] values = new double[experiment.reads()];
        EngineInput input = new EngineInput(
                compiled.program(experiment),
                new AtOrigin(spin.pools()),
                (instant, _, _, state) -> values[instant] = 1.0 + state[2][0]);
        engine.execute(input, new Batch(0, 1, 1, 0), new SignalSum.Form(0, 1, false).empty(), monitor);
        double most = 10
                * (IntStream.range(0, spin.pools().count())
                                .mapToDouble(spin.pools()::size)
                                .sum()
                        + DoubleStream.of(spin.pools().start()).map(Math::abs).sum());
        DoubleStream.of(values)
                .filter(mz -> !(Math.abs(mz) <= most))
                .findFirst()
                .ifPresent(mz -> {
                    throw new BackendException("the back end gave the impossible Mz " + mz);
                });
        return values;
    }

    private void addPulses(List<Act.Kind> kinds, double allowed, int threads, Monitor monitor) {
        Map<RfShape, SteadyPulse> shapes = new ConcurrentHashMap<>();
        Matrix[] propagators = new Matrix[kinds.size()];
        Parallel.run(kinds.size(), threads, monitor, () -> i -> {
            Act.Kind kind = kinds.get(i);
            propagators[i] = shapes.computeIfAbsent(kind.shape(), this::pulse)
                    .propagator(
                            spin.frequencyHz() - kind.frequencyHz(),
                            Math.abs(kind.amplitudeHz() * spin.relativeB1()),
                            allowed);
        });
        for (int i = 0; i < kinds.size(); i++) {
            pulses.put(kinds.get(i), matrices.mix(propagators[i], 0, pools.width()));
        }
    }

    private SteadyPulse pulse(RfShape shape) {
        Envelope envelope = shape.interpolation() == RfShape.Interpolation.HELD
                ? Envelope.ofStaircase(shape)
                : Envelope.of(List.of(new RfWaveform(shape, 0)), shape);
        return new SteadyPulse(pools, envelope.conjugate(), envelope.start(), envelope.end());
    }

    private Program program(Experiment experiment) {
        Op spoil = matrices.mix(new Matrix(pools.width() + 1), 0, 2 * pools.mobile());
        Op show = matrices.show(0, 0, -1);
        int noPhase = phase(0);
        Op restart = new Op.Interpolate(noPhase, 0, matrices.place(new double[2]), 0, 0);
        ops.add(restart);
        for (Act act : experiment.acts) {
            switch (act) {
                case Act.Wait(double seconds) -> ops.addAll(matrices.waiting(seconds));
                case Act.Spoil _ -> ops.add(spoil);
                case Act.Read _ -> ops.addAll(List.of(show, new Op.Snapshot(noPhase, reads++)));
                case Act.Restart _ -> ops.add(restart);
                case Act.Pulse pulse -> play(pulse);
            }
        }
        return toProgram();
    }

    /** A shape whose first sample comes late is free precession until then, in the pulse's frame as in any other. */
    private void play(Act.Pulse pulse) {
        Act.Kind kind = pulse.kind();
        double late = kind.shape().interpolation() == RfShape.Interpolation.HELD
                ? 0
                : kind.shape().sampleSeconds(0);
        double turns = pulse.phaseTurns() + (kind.amplitudeHz() < 0 ? 0.5 : 0);
        ops.addAll(matrices.waiting(late));
        ops.add(new Op.TurnPools(phase(pendingTurns - turns - kind.frequencyHz() * late)));
        ops.add(Objects.requireNonNull(pulses.get(kind)));
        pendingTurns = turns + kind.frequencyHz() * kind.shape().durationSeconds();
    }

    private int phase(double turns) {
        for (int i = 0; i < Layout.PHASE_INTS; i++) {
            phaseInts.add(i == Layout.PHASE_CONSTANT ? FixedPoint.turns(turns) : 0);
        }
        return phaseInts.size() / Layout.PHASE_INTS - 1;
    }

    private static PoolShape shapeOf(PoolSystem pools) {
        return new PoolShape(pools.mobile(), pools.count());
    }

    private Program toProgram() {
        PoolShape shape = shapeOf(pools);
        List<Column> constants = List.of(
                Column.REST,
                Column.REMAINDERS,
                Column.FIXED_PARTS,
                Column.R1,
                Column.R2,
                Column.DENSITY,
                Column.MAGNETISATION);
        Layout layout = new Layout(
                Column.MAGNETISATION,
                constants,
                List.of(shape.column()),
                List.of(),
                List.of(new SampledColumns(shape.startColumn(), List.of(shape.column()))),
                List.of(),
                0,
                0,
                shape);
        float[] none = {};
        return new Program(
                layout,
                ColumnTable.of(constants).plus(shape.startColumn(), 1),
                ops,
                phaseInts.toArray(),
                new float[phaseInts.size() / Layout.PHASE_INTS * layout.phaseFloats()],
                none,
                none,
                matrices.parameters(),
                none,
                new double[reads],
                List.of(),
                List.of(),
                0,
                0);
    }
}

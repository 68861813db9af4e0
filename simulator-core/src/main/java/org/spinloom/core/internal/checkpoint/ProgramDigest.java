package org.spinloom.core.internal.checkpoint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Fault;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.SampledColumns;
import org.spinloom.core.internal.program.Table;
import org.spinloom.core.internal.program.Transform;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.PackedSpins;

/** Digests of what the compiler writes. */
public final class ProgramDigest {

    private static final int CHUNK_BYTES = 1 << 22;

    /** The back end {@code reference} runs no program, so in format version 1 a coarse one stands for its sequence. */
    private static final double COARSE = 1e-4;

    private ProgramDigest() {}

    /** Returns the fingerprint of a cohort's program. Sums of the same inputs and fingerprint add up to the same bits. */
    public static byte[] fingerprint(CompiledCohort compiled) {
        return addProgram(new Digest(), compiled).finish();
    }

    /** Returns the fingerprint of a sum that no program computes. */
    public static byte[] fingerprint(SignalSum.Form form) {
        return new Digest().doubles(form.bound(), form.fine() ? 1 : 0).finish();
    }

    /** Returns the fingerprint of a method that a text describes. */
    public static byte[] fingerprint(String settings) {
        return new Digest().text(settings).finish();
    }

    /** Returns the digest that format version 1 has in place of one of the inputs: each cohort's program, and all its columns. */
    static byte[] version1(Job job, boolean reference, @Nullable Fault fault, Monitor monitor) {
        Digest digest = new Digest()
                .text(String.valueOf(fault))
                .doubles(
                        job.tolerance(),
                        reference ? 1 : 0,
                        job.spins().count(),
                        job.history().size());
        for (Cohort cohort : Cohort.allOf(job.spins())) {
            CompiledCohort compiled = Compiler.compile(
                    reference ? job.withTolerance(COARSE) : job, cohort, CompilerSettings.VERSION_1, monitor.quiet());
            addProgram(digest, compiled);
            ColumnTable table = inVersion1Order(compiled.program());
            int chunk = Math.clamp(CHUNK_BYTES / table.bytesPerSpin(), 1, cohort.size());
            for (long from = 0; from < cohort.size(); from += chunk) {
                monitor.poll();
                PackedSpins packed = PackedSpins.of(
                        table, compiled.spins(), (int) from, (int) Math.min(cohort.size(), from + chunk));
                digest.floats(packed.floats()).ints(packed.ints());
            }
        }
        return digest.finish();
    }

    /** Version 1 has the constants, then each path's nodes and flags, and then the samples of the maps. */
    private static ColumnTable inVersion1Order(Program program) {
        Stream<Column> paths = IntStream.range(0, program.layout().transforms().size())
                .boxed()
                .flatMap(motion -> Stream.of(Column.pathNodes(motion), Column.flowFlags(motion)));
        ColumnTable table = ColumnTable.of(program.layout().constants());
        for (Column column : Stream.concat(
                        paths, program.layout().sampled().stream().map(SampledColumns::samples))
                .distinct()
                .toList()) {
            table = table.plus(column, program.columns().parts(column));
        }
        return table;
    }

    private static Digest addProgram(Digest digest, CompiledCohort compiled) {
        Program program = compiled.program();
        Layout layout = program.layout();
        Cohort cohort = compiled.cohort();
        Table.Ints words = new Table.Ints();
        Map<Integer, Op.Pulse> built = new HashMap<>();
        program.ops().forEach(op -> IntStream.of(words(op, built)).forEach(words::add));
        program.propagatorTables().forEach(table -> digest.floats(table.coefficients()));
        program.patterns().forEach(pattern -> digest.ints(pattern.centreTurns()));
        return digest.doubles(
                        cohort.size(),
                        cohort.densityUnit(),
                        compiled.frame().form.bound())
                .doubles(
                        layout.terms(PhaseTerm.Kind.MOTION).size() / 3.0,
                        layout.coils(),
                        layout.channels(),
                        layout.terms(PhaseTerm.Kind.FREQUENCY).size(),
                        layout.terms(PhaseTerm.Kind.POSITION).size() / 3.0)
                .doubles(layout.transforms().stream()
                        .mapToDouble(Transform::floats)
                        .toArray())
                .ints(words.toArray())
                .ints(program.phaseInts())
                .floats(program.phaseFloats())
                .floats(program.sampleRows())
                .floats(program.steps())
                .floats(program.parameters())
                .floats(program.sampleTurns())
                .doubles(program.snapshotTurns())
                .ints(cohort.size(), cohort::spin);
    }

    /** Returns an operation as ints. The kinds 0 to 10 are those of format version 1, and must stay as they are. One of them names the pulse that was {@code built} in its slot. */
    private static int[] words(Op op, Map<Integer, Op.Pulse> built) {
        return switch (op) {
            case Op.Precess(int phase) -> new int[] {0, phase, 0, 0, 0};
            case Op.ReadEven(int phase, int first, int count, int step) -> new int[] {1, phase, first, count, step};
            case Op.ReadFree(int phase, int first, int count, int row) -> new int[] {2, phase, first, count, row};
            case Op.Pulse pulse -> words(3, pulse, pulse.id());
            case Op.BuildPropagator(Op.Pulse pulse, int slot) -> {
                built.put(slot, pulse);
                yield words(4, pulse, slot);
            }
            case Op.ApplyPropagator(int slot) -> words(5, built.getOrDefault(slot, new Op.Pulse(0, 0, 0, -1)), slot);
            case Op.LookUp(int phase, int table, int amplitudeAt, int slot) ->
                new int[] {11, phase, table, amplitudeAt, slot};
            case Op.Blend(int firstSlot, int slots, int weightsAt) -> new int[] {12, 0, firstSlot, slots, weightsAt};
            case Op.Keep(int phase, int slot) -> new int[] {13, phase, slot, 0, 0};
            case Op.ReadKept(int pattern, List<Op.Kept> readouts) -> new int[] {14, 0, pattern, readouts.hashCode(), 0};
            case Op.TurnPools(int phase) -> new int[] {15, phase, 0, 0, 0};
            case Op.MixPools(int firstRow, int rows, int matrixAt) -> new int[] {16, 0, firstRow, rows, matrixAt};
            case Op.ShowPools(int matrixAt, int weightsAt) -> new int[] {17, 0, matrixAt, weightsAt, 0};
            case Op.LookUpPools(int phase, int tableAt, int weightsAt, int slot) ->
                new int[] {18, phase, tableAt, weightsAt, slot};
            case Op.ApplyPools(int slot) -> new int[] {19, 0, 0, 0, slot};
            case Op.Locate(int phase, int posesAt) -> new int[] {6, phase, posesAt, 0, 0};
            case Op.Reset(int motion, int node) -> new int[] {7, 0, motion, node, 0};
            case Op.Snapshot(int phase, int instant) -> new int[] {8, phase, instant, 0, 0};
            case Op.Walk(int phase, int spreadAt, int key) -> new int[] {9, phase, spreadAt, key, 0};
            case Op.Interpolate(int phase, int sampled, int weightsAt, int first, int stride) ->
                new int[] {10 + 256 * sampled, phase, weightsAt, first, stride};
        };
    }

    private static int[] words(int kind, Op.Pulse pulse, int last) {
        return new int[] {kind, pulse.phase(), pulse.firstStep(), pulse.steps(), last};
    }
}

package org.spinloom.core.internal.batch;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Fault;
import org.spinloom.core.internal.backend.Cohorts;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Compiled;
import org.spinloom.core.internal.program.Compiler;
import org.spinloom.core.internal.program.Crate;
import org.spinloom.core.internal.program.Extras;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Program;

/**
 * The SHA-256 of all that a back end is given: each cohort's program and columns. So it covers whatever bears on the sums,
 * maps that are a user's functions included, and nothing that is applied afterwards, such as noise.
 */
final class InputDigest {

    private static final int CHUNK_BYTES = 1 << 22;

    /** The back end {@code reference} runs no program, so a coarse one can stand for its sequence. */
    private static final double COARSE = 1e-4;

    private final MessageDigest sha;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 16);

    private InputDigest() {
        try {
            sha = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static byte[] of(Job job, boolean reference, @Nullable Fault fault, Monitor monitor) {
        InputDigest digest = new InputDigest();
        digest.sha.update(String.valueOf(fault).getBytes(StandardCharsets.UTF_8));
        digest.add(
                job.tolerance(),
                reference ? 1 : 0,
                job.spins().count(),
                job.history().size());
        Job compiled = reference ? job.withTolerance(COARSE) : job;
        for (Cohort cohort : Cohort.allOf(job.spins())) {
            digest.add(
                    cohort.size(),
                    cohort.densityUnit(),
                    Cohorts.sumForm(job, cohort).bound());
            digest.add(Compiler.compile(compiled, cohort, monitor.quiet()), monitor);
        }
        return digest.sha.digest();
    }

    private void add(Compiled compiled, Monitor monitor) {
        Program program = compiled.program();
        Layout layout = program.layout();
        Extras extras = layout.extras();
        add(layout.terms(), extras.coils(), extras.channels(), extras.shifts() ? 1 : 0, extras.walks() ? 1 : 0);
        add(layout.stages().stream().mapToDouble(Layout.Stage::floats).toArray());
        addInts(program.ops());
        addInts(program.recordInts());
        List.of(program.recordFloats(), program.sampleRows(), program.steps(), program.stations())
                .forEach(this::addFloats);
        addEach(program.samples(), sample -> Float.floatToRawIntBits((float) program.commonTurns(sample)));
        add(IntStream.range(0, program.instants())
                .mapToDouble(compiled.recorder()::commonTurns)
                .toArray());
        addEach(compiled.size(), compiled.cohort()::spin);
        int chunk = Math.clamp(CHUNK_BYTES / Crate.bytesEach(program), 1, compiled.size());
        for (long from = 0; from < compiled.size(); from += chunk) {
            monitor.poll();
            Crate crate = Crate.of(compiled, (int) from, (int) Math.min(compiled.size(), from + chunk));
            addFloats(crate.floats());
            addInts(crate.ints());
        }
    }

    private void add(double... values) {
        addEach(2 * values.length, i -> (int) (Double.doubleToLongBits(values[i / 2]) >>> (32 * (i % 2))));
    }

    private void addInts(int[] values) {
        addEach(values.length, i -> values[i]);
    }

    private void addFloats(float[] values) {
        addEach(values.length, i -> Float.floatToRawIntBits(values[i]));
    }

    private void addEach(int count, IntUnaryOperator values) {
        buffer.clear().putInt(count);
        for (int i = 0; i < count; i++) {
            if (!buffer.hasRemaining()) {
                sha.update(buffer.flip());
                buffer.clear();
            }
            buffer.putInt(values.applyAsInt(i));
        }
        sha.update(buffer.flip());
    }
}

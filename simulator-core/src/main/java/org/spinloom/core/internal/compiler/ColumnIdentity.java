package org.spinloom.core.internal.compiler;

import java.util.List;
import java.util.OptionalLong;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.sequences.Sequence;

/** Tells when a later run has the very same columns of spins, so that a device may keep them. */
final class ColumnIdentity {
    private record OfTheSpins(List<Column> columns) {}

    /** All that decides a program, and so the instants at which maps are looked up. */
    private record OfTheProgram(Sequence sequence, ScannerModel scanner, double tolerance, CompilerSettings settings) {}

    private ColumnIdentity() {}

    static OptionalLong of(
            Job job, Cohort cohort, CompilerSettings settings, Declarations declarations, ColumnTable columns) {
        if (declarations.allFollowFromTheSpins()) {
            return OptionalLong.of(cohort.identity(new OfTheSpins(columns.columns())));
        }
        return job.walk() == null && job.history().size() == 0 && job.maps().areImmutable()
                ? OptionalLong.of(
                        cohort.identity(new OfTheProgram(job.sequence(), job.scanner(), job.tolerance(), settings)))
                : OptionalLong.empty();
    }
}

package org.spinloom.core.internal.batch;

import java.util.List;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Crate;

/** Spins whose signals go into one sum: a cohort, or for the back end {@code reference} the whole phantom. */
interface Portion {

    int size();

    /** Returns the phantom's index of one of the spins. */
    int spin(int member);

    /** Returns roughly how many instructions one spin takes. */
    double cost();

    SignalSum.Form form();

    /** Returns what every executor needs, whichever spins it gets. */
    Recipe recipe();

    /** Runs a batch on this machine, and leaves its states in the job's history. */
    List<Provenance> execute(Backend backend, Batch batch, SignalSum sum, Monitor monitor);

    Crate pack(int from, int to);

    /** Returns how many bytes a spin adds to its crate. */
    long bytesEach();

    /** Leaves the states that an executor sent in the job's history. */
    void record(int from, double[][] states);
}

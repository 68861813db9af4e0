package org.spinloom.core.internal.batch;

import java.io.Serializable;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Crate;

/** The part of a {@link Portion} that is sent once to each executor. */
interface Recipe extends Serializable {

    /** What a back end runs on, and the number of spins at whose multiples it may be given batches. */
    record Gauge(Provenance provenance, int grain) implements Serializable {}

    Gauge gauge(Backend backend);

    /** Runs a crate's spins. Their states come back in the form that {@link Portion#record} takes. */
    Partial run(Backend backend, Crate crate, int threads, Monitor monitor);
}

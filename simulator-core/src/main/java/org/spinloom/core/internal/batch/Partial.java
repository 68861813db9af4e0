package org.spinloom.core.internal.batch;

import java.io.Serializable;
import java.util.List;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.SignalSum;

/** What an executor sends back for one batch. */
final class Partial implements Serializable {

    final SignalSum sum;
    final List<Provenance> provenance;

    /** Three rows for each recorded instant. */
    final double[][] states;

    Partial(SignalSum sum, List<Provenance> provenance, double[][] states) {
        this.sum = sum;
        this.provenance = provenance;
        this.states = states;
    }
}

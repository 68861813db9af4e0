package org.spinloom.core.internal.backend;

import java.util.List;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;

/** Solves the Bloch equations for a job. Several threads may call one back end at once. */
public interface Backend {

    /** Returns the sum of the spins' transverse magnetisation at each ADC sample, or throws. It never falls back. */
    Outcome run(Job job, Monitor monitor);

    /** A signal before the receiver's phase is applied, and what computed it. */
    final class Outcome {
        private final double[][] magnetisation;
        private final List<Provenance> provenance;

        public Outcome(double[][] magnetisation, List<Provenance> provenance) {
            this.magnetisation = magnetisation;
            this.provenance = provenance;
        }

        /** Returns one array for each coil, in which real and imaginary parts alternate. */
        public double[][] magnetisation() {
            return magnetisation;
        }

        public List<Provenance> provenance() {
            return provenance;
        }
    }
}

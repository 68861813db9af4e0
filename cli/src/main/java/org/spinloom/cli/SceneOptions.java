package org.spinloom.cli;

import java.io.IOException;
import java.util.Map;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Simulation;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a sequence and a phantom. */
final class SceneOptions {
    @Option(names = "--sequence", paramLabel = "SEQUENCE", description = SequenceOptions.DESCRIPTION + " Default: epi.")
    String sequenceName = "epi";

    @Mixin
    private SequenceOptions sequenceOptions = new SequenceOptions();

    @Option(
            names = "--phantom",
            paramLabel = "PHANTOM",
            description = PhantomOptions.DESCRIPTION + " Default: brain2d.")
    String phantomName = "brain2d";

    @Mixin
    private PhantomOptions phantomOptions = new PhantomOptions();

    @Mixin
    private ModelOptions models = new ModelOptions();

    Simulation simulation(Sequence sequence, Phantom phantom) throws IOException {
        return models.apply(Simulation.of(sequence, phantom), scanner());
    }

    Sequence sequence() throws IOException {
        return sequence(Map.of());
    }

    Sequence sequence(Map<String, Double> swept) throws IOException {
        return sequenceOptions.load(sequenceName, swept).sequence();
    }

    Phantom phantom(Sequence sequence) throws IOException {
        return phantomOptions.load(phantomName, scanner(), sequence);
    }

    MrScanner scanner() {
        return sequenceOptions.scanner();
    }
}

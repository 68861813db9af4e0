package org.spinloom.cli;

import java.io.IOException;
import org.spinloom.core.Phantom;
import org.spinloom.core.Scanner;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that name a sequence and a phantom. */
final class SceneOptions {
    @Option(
            names = "--sequence",
            paramLabel = "SEQUENCE",
            description = "A Pulseq file (1.2 to 1.5.1), or the built-in 'epi', which is the default.")
    String sequenceName = "epi";

    @Option(
            names = "--phantom",
            paramLabel = "PHANTOM",
            description = "A KomaMRI .phantom file, or the built-in 'brain2d', which is the default.")
    String phantomName = "brain2d";

    @Mixin
    private SequenceOptions options = new SequenceOptions();

    Sequence sequence() throws IOException {
        return options.apply(sequenceName, Inputs.sequence(sequenceName).sequence());
    }

    Phantom phantom() throws IOException {
        return Inputs.phantom(phantomName);
    }

    Scanner scanner() {
        return options.scanner();
    }
}

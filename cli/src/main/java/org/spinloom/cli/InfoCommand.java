package org.spinloom.cli;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.spinloom.core.Phantom;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.pulseq.PulseqFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "info",
        description = "Checks a sequence or a phantom, and describes it.",
        footerHeading = "%nExample:%n",
        footer = "  spinloom info gre.seq --json")
final class InfoCommand extends Subcommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A Pulseq file, a .phantom file, or a built-in: epi or brain2d.")
    private String name = "";

    @Option(names = "--json", description = "Prints one JSON object, for scripts.")
    private boolean json;

    @Mixin
    private SequenceOptions options = new SequenceOptions();

    @Override
    public Integer call() throws IOException {
        Facts facts;
        List<String> warnings;
        if (Inputs.isPhantom(name)) {
            if (options.setsAnything()) {
                throw new IllegalArgumentException(name + ": --set applies to sequences, and this is a phantom");
            }
            Phantom phantom = Inputs.phantom(name);
            facts = Facts.of(phantom);
            warnings = phantom.warnings();
        } else {
            PulseqFile file = Inputs.sequence(name);
            Sequence sequence = options.apply(name, file.sequence());
            facts = Facts.of(file, sequence, options.scanner().larmorHz());
            warnings = sequence.warnings();
        }
        terminal().warn(warnings);
        if (json) {
            terminal().json(facts.toJson(warnings));
        } else {
            facts.print(terminal());
        }
        return 0;
    }
}

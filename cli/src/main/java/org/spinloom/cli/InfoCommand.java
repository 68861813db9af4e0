package org.spinloom.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.spinloom.core.Phantom;
import org.spinloom.sequences.design.Protocol;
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
    @Parameters(paramLabel = "FILE", description = "A sequence or a phantom, as 'simulate' takes them.")
    private String name = "";

    @Option(names = "--json", description = "Prints one JSON object, for scripts.")
    private boolean json;

    @Mixin
    private SequenceOptions options = new SequenceOptions();

    @Mixin
    private PhantomOptions phantomOptions = new PhantomOptions();

    @Override
    public Integer call() throws IOException {
        Facts facts;
        List<String> warnings;
        if (Inputs.isPhantom(name)) {
            options.requireUnused(name);
            Phantom phantom = phantomOptions.load(name, options.scanner(), null);
            facts = PhantomFacts.of(phantom);
            warnings = phantom.warnings();
        } else {
            phantomOptions.requireUnused(name);
            PulseqFile file = options.load(name);
            facts = SequenceFacts.of(
                    file,
                    options.protocol(name).map(Protocol::settings).orElse(Map.of()),
                    options.hardware(),
                    options.scanner().larmorHz());
            warnings = file.sequence().warnings();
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

package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Gives a command its output. */
abstract class Subcommand {
    @Spec
    private @Nullable CommandSpec spec;

    final Terminal terminal() {
        return new Terminal(Objects.requireNonNull(spec));
    }

    final List<OptionSpec> givenOptions() {
        return Objects.requireNonNull(spec).commandLine().getParseResult().matchedOptions();
    }

    final boolean isGiven(String option) {
        return Objects.requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(option);
    }

    /** Refuses an option whose value a sweep's setting, which {@code varying} gave, replaces. */
    final void requireNotBoth(SweepOption.Choice choice, String varying) {
        for (String name : Variation.OPTIONS) {
            if (choice.variation().values().containsKey(name) && isGiven("--" + name)) {
                throw new IllegalArgumentException(name + " is given by both --" + name + " and " + varying);
            }
        }
    }

    /** Refuses outputs that are inputs of this command, by any name. */
    final void requireNoInputAmong(List<Path> outputs) throws IOException {
        if (outputs.isEmpty()) {
            return;
        }
        new InputFiles(Objects.requireNonNull(spec)
                        .commandLine()
                        .getParseResult()
                        .matchedArgs())
                .requireNoneOf(outputs);
    }
}

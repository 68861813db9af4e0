package org.spinloom.cli;

import java.util.LinkedHashMap;
import java.util.Map;
import org.spinloom.core.Scanner;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Option;

/** The options of every command that reads a sequence. */
final class SequenceOptions {
    @Option(
            names = "--set",
            paramLabel = "NAME=SECONDS",
            description = "Sets a soft delay of the sequence, such as TE=0.01. May be repeated. 'info' lists them.")
    private Map<String, Double> values = new LinkedHashMap<>();

    @Option(
            names = "--b0",
            paramLabel = "TESLA",
            description = "The main field, which scales the sequence's ppm offsets. Default: 1.5.")
    private double b0Tesla = 1.5;

    boolean setsAnything() {
        return !values.isEmpty();
    }

    Scanner scanner() {
        return Scanner.ofTesla(b0Tesla);
    }

    Sequence apply(String name, Sequence sequence) {
        Sequence changed = sequence;
        for (Map.Entry<String, Double> value : values.entrySet()) {
            try {
                changed = changed.withSoftDelay(value.getKey(), value.getValue());
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(name + ": --set: " + e.getMessage(), e);
            }
        }
        return changed;
    }
}

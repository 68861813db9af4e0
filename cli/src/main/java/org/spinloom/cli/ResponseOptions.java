package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.formats.GradientFiles;
import org.spinloom.sequences.GradientResponse;
import picocli.CommandLine.Option;

/** The options that say how the gradients follow those of the sequence. */
final class ResponseOptions {
    @Option(
            names = "--gradient-delay",
            paramLabel = "X,Y,Z",
            description = "Plays each axis late by so many seconds, or early if they are negative.")
    private @Nullable String delays;

    @Option(
            names = "--eddy",
            paramLabel = "TABLE",
            description = "Adds eddy currents: a table with the columns from, to, amplitude and tau (s).")
    private @Nullable Path eddy;

    @Option(
            names = "--girf",
            paramLabel = "TABLE",
            description =
                    "Puts the gradients through an impulse response: taps (t (s), x, y, z), or a transfer function over f (Hz).")
    private @Nullable Path girf;

    boolean areGiven() {
        return delays != null || eddy != null || girf != null;
    }

    /** Each option replaces that part of the scanner's response. A measured impulse response holds all parts, so it replaces them all. */
    MrScanner applyTo(MrScanner scanner) throws IOException {
        GradientResponse response = girf == null ? scanner.gradientResponse() : GradientResponse.ideal();
        if (delays != null) {
            double[] seconds = MotionOption.numbers("--gradient-delay", delays, 3);
            response = response.withDelaysSeconds(seconds[0], seconds[1], seconds[2]);
        }
        response = eddy == null ? response : GradientFiles.readEddyCurrents(eddy, response.withoutEddyCurrents());
        return scanner.withGradientResponse(
                girf == null ? response : GradientFiles.readImpulseResponse(girf, response));
    }
}

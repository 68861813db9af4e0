package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.MrScanner;
import org.spinloom.formats.CsvFiles;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "kspace",
        description = "Writes the time and the k-space position of each ADC sample.",
        footerHeading = "%nExample:%n",
        footer = "  spinloom kspace spiral.seq --b0 3 --out k.csv")
final class KspaceCommand extends Subcommand implements Callable<Integer> {
    @Parameters(paramLabel = "SEQUENCE", description = SequenceOptions.DESCRIPTION)
    private String name = "";

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description =
                    "A .csv file, which gets the header t,kx,ky,kz, in s and 1/m, and one ADC sample a row. Gradients that are not ideal add played_kx,played_ky,played_kz.")
    private Path output = Path.of("");

    @Mixin
    private SequenceOptions options = new SequenceOptions();

    @Mixin
    private ResponseOptions response = new ResponseOptions();

    @Override
    public Integer call() throws IOException {
        FileExtensions.among(output, List.of(".csv"));
        requireNoInputAmong(List.of(output));
        OutputFiles.requireWritable(output);
        Sequence sequence = options.load(name).sequence();
        MrScanner scanner = response.applyTo(options.scanner());
        KSpace space = KSpace.of(sequence, scanner.larmorHz());
        terminal().warn(sequence.warnings());
        if (scanner.gradientResponse().isIdeal()) {
            CsvFiles.write(space, output);
        } else {
            CsvFiles.write(space, KSpace.played(sequence, scanner.larmorHz(), scanner.gradientResponse()), output);
        }
        terminal().line("Wrote " + Terminal.count(space.samples(), "sample") + " to " + output);
        return 0;
    }
}

package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.formats.ScannerFile;
import org.spinloom.sequences.design.Hardware;
import picocli.CommandLine.Option;

/** The options that name a scanner and its field. */
final class ScannerOptions {
    static final String OPTION = "--scanner";

    @Option(
            names = OPTION,
            paramLabel = "JSON",
            description =
                    "A scanner's file, or a preset: portable-64mT, low-0.55T or clinical-3T. Other options replace its values.")
    private @Nullable String name;

    @Option(
            names = "--b0",
            paramLabel = "TESLA",
            description = "The main field, which scales ppm offsets and chemical shifts. Default: 1.5.")
    private @Nullable Double b0Tesla;

    private @Nullable ScannerFile read;

    boolean areGiven() {
        return name != null || b0Tesla != null;
    }

    private Optional<ScannerFile> file() throws IOException {
        if (name != null && read == null) {
            if (!Inputs.isFile(name) && !ScannerFile.PRESETS.contains(name)) {
                throw Inputs.notFound(name, "scanner", String.join(", ", ScannerFile.PRESETS));
            }
            read = Inputs.isFile(name) ? ScannerFile.read(Path.of(name)) : ScannerFile.preset(name);
        }
        return Optional.ofNullable(read);
    }

    MrScanner scanner() throws IOException {
        MrScanner scanner = file().map(ScannerFile::scanner).orElse(MrScanner.standard());
        return b0Tesla == null ? scanner : scanner.withB0Tesla(b0Tesla);
    }

    Hardware hardware() throws IOException {
        return file().map(ScannerFile::hardware).orElse(Hardware.standard());
    }
}

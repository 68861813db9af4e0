package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.core.internal.catalogue.Nuclei;
import org.spinloom.formats.ScannerFile;
import org.spinloom.sequences.design.Hardware;
import picocli.CommandLine.Option;

/** The options that name a scanner and its field. */
final class ScannerOptions {
    @Option(
            names = "--scanner",
            paramLabel = "JSON",
            description =
                    "A scanner's file, or a preset: portable-64mT, low-0.55T or clinical-3T. Other options replace its values.")
    private @Nullable String name;

    @Option(
            names = "--b0",
            paramLabel = "TESLA",
            description = "The main field, which scales ppm offsets and chemical shifts. Default: 1.5.")
    private @Nullable Double b0Tesla;

    @Option(
            names = "--nucleus",
            paramLabel = "NAME",
            description =
                    "1H (the default), 2H, 13C, 19F, 23Na, 31P or 129Xe, or gamma over 2 pi in Hz/T. It scales ppm offsets and the limits.")
    private @Nullable String nucleus;

    private @Nullable ScannerFile read;

    private OptionalDouble hzPerTesla() {
        return Stream.ofNullable(nucleus)
                .mapToDouble(given -> Nuclei.hzPerTesla(given)
                        .orElseGet(() -> MotionOption.numbers("--nucleus is none that --help lists", given, 1)[0]))
                .findFirst();
    }

    boolean areGiven() {
        return name != null || b0Tesla != null || nucleus != null;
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
        scanner = hzPerTesla().isPresent()
                ? scanner.withGammaHzPerTesla(hzPerTesla().getAsDouble())
                : scanner;
        return b0Tesla == null ? scanner : scanner.withB0Tesla(b0Tesla);
    }

    Hardware hardware() throws IOException {
        Hardware hardware = file().map(ScannerFile::hardware).orElse(Hardware.standard());
        return hzPerTesla().isPresent()
                ? hardware.withGammaHzPerTesla(hzPerTesla().getAsDouble())
                : hardware;
    }
}

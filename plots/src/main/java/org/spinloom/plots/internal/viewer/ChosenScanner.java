package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;
import org.spinloom.core.MrScanner;
import org.spinloom.formats.ScannerFile;
import org.spinloom.sequences.design.Hardware;

/**
 * A study's scanner.
 *
 * @param name a preset or a scanner's file, or empty for an ideal scanner
 * @param b0Tesla replaces its field, unless it is NaN
 * @param gammaHzPerTesla replaces its nucleus
 */
record ChosenScanner(String name, double b0Tesla, OptionalDouble gammaHzPerTesla) {
    private Optional<ScannerFile> file() throws IOException {
        if (name.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                ScannerFile.PRESETS.contains(name) ? ScannerFile.preset(name) : ScannerFile.read(Path.of(name)));
    }

    MrScanner scanner() throws IOException {
        MrScanner scanner = file().map(ScannerFile::scanner).orElse(MrScanner.standard());
        scanner = gammaHzPerTesla.isEmpty() ? scanner : scanner.withGammaHzPerTesla(gammaHzPerTesla.getAsDouble());
        return Double.isNaN(b0Tesla) ? scanner : scanner.withB0Tesla(b0Tesla);
    }

    Hardware hardware() throws IOException {
        Hardware hardware = file().map(ScannerFile::hardware).orElse(Hardware.standard());
        return gammaHzPerTesla.isEmpty() ? hardware : hardware.withGammaHzPerTesla(gammaHzPerTesla.getAsDouble());
    }

    private String nucleusJava() {
        return gammaHzPerTesla.isEmpty() ? "" : ".withGammaHzPerTesla(" + gammaHzPerTesla.getAsDouble() + ")";
    }

    private String fileJava() {
        return ScannerFile.PRESETS.contains(name)
                ? "ScannerFile.preset(" + JavaText.literal(name) + ")"
                : "ScannerFile.read(" + JavaText.path(name) + ")";
    }

    /** Returns {@link #scanner} as a Java expression. */
    String java() {
        return (name.isEmpty() ? "MrScanner.standard()" : fileJava() + ".scanner()")
                + nucleusJava()
                + (Double.isNaN(b0Tesla) ? "" : ".withB0Tesla(" + b0Tesla + ")");
    }

    /** Returns the Java call that makes a protocol for these limits. */
    String limitsJava() {
        return name.isEmpty() && gammaHzPerTesla.isEmpty()
                ? ""
                : ".on(" + (name.isEmpty() ? "Hardware.standard()" : fileJava() + ".hardware()") + nucleusJava() + ")";
    }
}

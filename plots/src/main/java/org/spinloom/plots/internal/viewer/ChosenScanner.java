package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.spinloom.core.MrScanner;
import org.spinloom.formats.ScannerFile;
import org.spinloom.sequences.design.Hardware;

/**
 * A study's scanner.
 *
 * @param name a preset or a scanner's file, or empty for an ideal scanner
 * @param b0Tesla replaces its field, unless it is NaN
 */
record ChosenScanner(String name, double b0Tesla) {
    private Optional<ScannerFile> file() throws IOException {
        if (name.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                ScannerFile.PRESETS.contains(name) ? ScannerFile.preset(name) : ScannerFile.read(Path.of(name)));
    }

    MrScanner scanner() throws IOException {
        MrScanner scanner = file().map(ScannerFile::scanner).orElse(MrScanner.standard());
        return Double.isNaN(b0Tesla) ? scanner : scanner.withB0Tesla(b0Tesla);
    }

    Hardware hardware() throws IOException {
        return file().map(ScannerFile::hardware).orElse(Hardware.standard());
    }

    private String fileJava() {
        return ScannerFile.PRESETS.contains(name)
                ? "ScannerFile.preset(" + Study.literal(name) + ")"
                : "ScannerFile.read(Path.of("
                        + Study.literal(Path.of(name).toAbsolutePath().toString()) + "))";
    }

    /** Returns {@link #scanner} as a Java expression. */
    String java() {
        if (name.isEmpty()) {
            return Double.isNaN(b0Tesla) ? "MrScanner.standard()" : "MrScanner.ofTesla(" + b0Tesla + ")";
        }
        return fileJava() + ".scanner()" + (Double.isNaN(b0Tesla) ? "" : ".withB0Tesla(" + b0Tesla + ")");
    }

    /** Returns the Java call that makes a protocol for these limits. */
    String limitsJava() {
        return name.isEmpty() ? "" : ".on(" + fileJava() + ".hardware())";
    }

    /** Returns what a run's name ends in. */
    String label() {
        return name.isEmpty() ? "" : ", " + Path.of(name).getFileName();
    }
}

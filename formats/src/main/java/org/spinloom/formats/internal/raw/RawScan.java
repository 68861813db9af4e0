package org.spinloom.formats.internal.raw;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.formats.RawData;

/**
 * The one implementation of {@link RawData}.
 *
 * @param provenance names and values that say where the data came from
 * @param maps those of the receive coils, if they are known
 */
public record RawScan(
        Signal signal,
        Encoding encoding,
        double larmorHz,
        Map<String, String> provenance,
        List<String> warnings,
        @Nullable CoilMaps maps)
        implements RawData {
    public static RawScan of(Result result) {
        Encoding encoding =
                SequenceEncoding.of(result.sequence(), result.scanner().larmorHz());
        Map<String, String> provenance = new LinkedHashMap<>();
        provenance.put("sequence", result.sequence().definitions().getOrDefault("Name", "unnamed"));
        provenance.put("phantom", result.phantomName());
        provenance.put("tolerance", Double.toString(result.tolerance()));
        provenance.put(
                "backend",
                result.provenance().stream()
                        .map(p -> p.backend() + " on " + p.device() + " (" + p.driver() + "; " + p.flags() + ")")
                        .collect(Collectors.joining(", ")));
        provenance.put("warnings", String.join("; ", result.warnings()));
        provenance.put("notes", String.join("; ", result.notes()));
        return new RawScan(
                result.signal(),
                encoding,
                result.scanner().larmorHz(),
                provenance,
                List.copyOf(encoding.warnings),
                result.scanner().receiveCoils().orElse(null));
    }

    public static RawScan of(RawData data) {
        if (data instanceof RawScan scan) {
            return scan;
        }
        throw new IllegalArgumentException("raw data must come from RawData.of or RawFiles.read");
    }

    public RawScan with(Signal other, Encoding corrected) {
        return new RawScan(other, corrected, larmorHz, provenance, warnings, maps);
    }

    @Override
    public int readouts() {
        return encoding.acquisitions.size();
    }

    @Override
    public String toString() {
        return "RawData[" + readouts() + " readouts, " + signal + "]";
    }
}

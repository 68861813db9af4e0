package org.spinloom.sequences.pulseq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Prerequisites;
import org.spinloom.sequences.Sequence;

class PublicFilesTest {
    @TestFactory
    Stream<DynamicTest> eachFileGivesTheToolboxsCountsTimesAndKSpace() {
        List<Path> files = Prerequisites.referenceFiles("pulseq").stream()
                .filter(file -> file.toString().endsWith(".seq"))
                .toList();
        assertThat(files).hasSizeGreaterThanOrEqualTo(58);
        return files.stream().map(file -> dynamicTest(file.getFileName().toString(), () -> check(file)));
    }

    private static void check(Path file) throws IOException {
        Path answers = file.resolveSibling(file.getFileName().toString().replace(".seq", ".json"));
        JsonObject expected = JsonParser.parseString(Files.readString(answers)).getAsJsonObject();
        PulseqFile read = Pulseq.readFile(file);
        Sequence sequence = read.sequence();
        assertThat(read.version()).isEqualTo(expected.get("version").getAsString());
        assertThat(sequence.blocks()).hasSize(expected.get("blocks").getAsInt());
        assertThat(sequence.rfPulses()).isEqualTo(expected.get("rf_pulses").getAsInt());
        assertThat(sequence.adcSamples()).isEqualTo(expected.get("adc_samples").getAsInt());
        assertThat(sequence.durationSeconds())
                .isCloseTo(expected.get("duration_s").getAsDouble(), within(1e-9));
        String signature = expected.has("signature") ? expected.get("signature").getAsString() : "absent";
        assertThat(signature).startsWithIgnoringCase(read.signature().name());

        KSpace space = KSpace.of(sequence, 3 * 42.576e6);
        for (JsonElement element : expected.getAsJsonArray("samples")) {
            JsonObject sample = element.getAsJsonObject();
            int index = sample.get("index").getAsInt();
            assertThat(space.seconds(index)).isCloseTo(sample.get("time_s").getAsDouble(), within(1e-9));
            assertThat(Stream.of(Axis.values())
                            .mapToDouble(axis -> space.perMetre(axis, index))
                            .toArray())
                    .as("k of sample %d in %s", index, file.getFileName())
                    .containsExactly(
                            sample.getAsJsonArray("k_per_m").asList().stream()
                                    .mapToDouble(JsonElement::getAsDouble)
                                    .toArray(),
                            within(expected.get("k_tolerance_per_m").getAsDouble()));
        }
    }
}

package org.spinloom.sequences.pulseq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.spinloom.sequences.pulseq.Samples.EVERYTHING;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.sequences.Sequence;

class DamagedFilesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            minor 5                     | minor 6                      | 4  | not supported
            BlockDurationRaster 1e-05   | Raster 1                     | 7  | BlockDurationRaster is missing
            GradientRasterTime 1e-05    | GradientRasterTime 1,0e-05   | 10 | above 0
            RequiredExtensions ROTATIONS| RequiredExtensions WARP      | 13 | requires the extension "WARP"
            1 12 1 0 0 0 0 1            | 1 12 9 0 0 0 0 1             | 16 | RF event 9 is not defined
            1 12 1 0 0 0 0 1            | 1 11 1 0 0 0 0 1             | 16 | RF pulse ends at 120.000 us
            2 100 0 0 0 0 0 4           | 2 -100 0 0 0 0 0 4           | 17 | 0 or more
            4 3 0 0 2 0 0 0             | 3 3 0 0 2 0 0 0              | 19 | used twice
            4 3 0 0 2 0 0 0             | 4 3 0 0 2 0 0                | 19 | expected 8 fields
            1 2500 1 2 0                | 1 NaN 1 2 0                  | 23 | finite
            1 2500 1 2 0                | 1 2500d 1 2 0                | 23 | finite
            1 2500 1 2 0                | 1 2500 1 3 0                 | 23 | has 3 samples, but should have 100
            2 1000 0 500 3 0 0          | 2 1000 0 500 3 3 0           | 26 | decrease
            2 1000 0 500 3 0 0          | 2 1000 0 500 4 -1 0          | 26 | odd number
            [TRAP]                      | [TRAPS]                      | 28 | unknown section
            1 10000 100 400 100 0       | 2 10000 100 400 100 0        | 29 | used twice
            1 4 100000 100              | 1 4 0 100                    | 32 | dwell
            3 1 1 0                     | 3 1 1 2                      | 36 | loops
            4 3 1 0                     | 4 3 2 0                      | 38 | row 2 is not defined
            1 1 0 0 1                   | 1 0 0 0 0                    | 49 | quaternion
            num_samples 3               | num_samples 2000000000       | 66 | limit
            97                          | 9e15                         | 54 | holds more
            """)
    void theMessageNamesTheFileTheLineAndTheCause(String sound, String damaged, int line, String cause) {
        assertThat(EVERYTHING).containsOnlyOnce("\n" + sound);
        assertThatExceptionOfType(PulseqException.class)
                .isThrownBy(() -> Pulseq.parse("bad.seq", EVERYTHING.replace("\n" + sound, "\n" + damaged)))
                .withMessageStartingWith("bad.seq:" + line + ": ")
                .withMessageContaining(cause);
    }

    @Test
    void aFileCutOffAnywhereBeforeItsLastNumberIsRefused() {
        // The last shape must not pass for a run-length code when it loses a number.
        String whole = EVERYTHING.replace("0.1\n0.1\n", "0.1\n0.2\n").stripTrailing();
        for (int length = 0; length < whole.length(); length++) {
            String cut = whole.substring(0, length);
            assertThatExceptionOfType(PulseqException.class).as(cut).isThrownBy(() -> Pulseq.parse("cut.seq", cut));
        }
    }

    @Provide
    Arbitrary<String> junk() {
        return Arbitraries.oneOf(
                Arbitraries.of(
                        "",
                        "0",
                        "-1",
                        "2",
                        "1e308",
                        "1e-320",
                        "2147483647",
                        "4294967297",
                        "0.5",
                        "NaN",
                        "\n",
                        "[RF]",
                        "extension",
                        "shape_id"),
                Arbitraries.strings().ofMaxLength(4));
    }

    @Property(seed = "3", tries = 5000)
    void anyDamageGivesASoundSequenceOrOneClearError(
            @ForAll @IntRange(max = 9999) int first,
            @ForAll("junk") String firstJunk,
            @ForAll @IntRange(max = 9999) int second,
            @ForAll("junk") String secondJunk) {
        List<String> words =
                new ArrayList<>(List.of(EVERYTHING.replace("\n", " \n ").split(" ", -1)));
        words.set(first % words.size(), firstJunk);
        words.set(second % words.size(), secondJunk);
        try {
            Sequence sequence =
                    Pulseq.parse("fuzz.seq", String.join(" ", words)).sequence();
            assertThat(sequence.durationSeconds()).isBetween(0.0, 1e6);
            assertThat(sequence.readouts().stream()
                            .mapToInt(readout -> readout.adc().samples())
                            .sum())
                    .isEqualTo(sequence.adcSamples());
        } catch (PulseqException e) {
            assertThat(e.getMessage()).matches("fuzz\\.seq:[1-9]\\d*: [^\\n]+");
        }
    }
}

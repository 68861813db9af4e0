package org.spinloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.LineShape;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pool;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;
import org.spinloom.motion.Point;

class PoolsFileTest {
    static final String CLEAN = """
            water_pool: {f: 1, t1: 1.25, t2: 0.08}
            cest_pool: {amide: {f: 0.001, t1: 1, t2: 0.1, k: 30, dw: 3.5}}
            mt_pool: {f: 0.05, t1: 1, t2: 0.00001, k: 23, dw: -2, lineshape: SuperLorentzian}
            b0: 3
            gamma: 267.5153
            """;
    static final Pools POOLS = Pools.water(1.25, 0.08)
            .with(Pool.of("amide", 0.001, 1, 0.1).withShiftPpm(3.5).withExchangeRate(30))
            .with(Pool.of("mt_pool", 0.05, 1, 1e-5)
                    .withShiftPpm(-2)
                    .withExchangeRate(23)
                    .semiSolid(LineShape.SUPER_LORENTZIAN));

    @TempDir
    Path folder;

    private PoolsFile read(String text) throws IOException {
        return PoolsFile.read(Files.writeString(folder.resolve("p.yaml"), text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "windows-1252"})
    void aFileGivesItsPoolsHoweverItWasWritten(String encoding) throws IOException {
        String text = """
                # gamma in rad/s/µT
                gamma: 267.5153
                mt_pool: {
                  f: 1 / 20,   # a comment inside braces
                  r1: 1, t2: 1e-5, k: '23', dw: -2., lineshape: "SuperLorentzian",
                }
                water_pool:
                    f: 1.0
                    r1: 0.8
                    r2: 12.5
                cest_pool:
                  'amide':
                    <<: {t1: 1, t2: 100.0e-3}
                    f: 1e-3
                    k: +30
                    dw: 3.5
                b0: 3.0
                verbose: False
                reset_init_mag: True
                """.replace("\n", "\r\n");

        PoolsFile file =
                PoolsFile.read(Files.write(folder.resolve("p.yaml"), text.getBytes(Charset.forName(encoding))));

        assertThat(file.pools()).isEqualTo(POOLS);
        assertThat(file.scanner().larmorHz()).isCloseTo(3 * 267.5153e6 / (2 * Math.PI), within(1e-3));
        assertThat(file.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "f: 0.001|f: -0.001|p.yaml:2: cest_pool.amide.f: is -0.001, but cannot be negative",
                "k: 23|k: -23|p.yaml:3: mt_pool.k: is -23, but cannot be negative",
                "k: 30|kex: 30|p.yaml:2: cest_pool.amide.kex: is not a known key",
                "b0: 3|B0: 3|p.yaml:4: B0: is not a known key",
                "SuperLorentzian|Voigt|mt_pool.lineshape: must be Lorentzian",
                "f: 1,|f: 0.9,|p.yaml:1: water_pool.f: must be 1",
                "f: 0.001|f: 2 * 72e-3 / 111|cest_pool.amide.f: must be a finite number or one division",
                "f: 0.001|f: 1/0|must be a finite number or one division",
                "b0: 3|b0: 3,5|b0: must be a finite number",
                "t1: 1.25|t1: 1,25|water_pool.25: is not a known key",
                "t1: 1.25,||water_pool.t1: is missing",
                "t2: 0.08|t2: 0.08, t2: 0.09|water_pool.t2: occurs twice",
                "t2: 0.08|t2: 0.08, t2star: 0.03|water_pool.isochromats: is missing",
                "b0: 3|b0: [3, 7]|b0: must be a single value or a map",
                "b0: 3|b0: !!java.io.File x|is not valid YAML",
                "b0: 3|b0: !own 3|not a list or a tagged object",
                "amide:|water:|cest_pool.water: needs another name",
                "3.5}}|3.5}|p.yaml:3: is not valid YAML",
                "cest_pool: {|cest_pool: &all {self: *all, |must be a single value"
            })
    void badInputNamesTheFileTheKeyAndTheCause(String good, @Nullable String bad, String message) {
        assertThatThrownBy(() -> read(CLEAN.replace(good, Objects.requireNonNullElse(bad, ""))))
                .isInstanceOf(FormatException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theSeventeenthPoolIsRefused() {
        String many = IntStream.range(0, 16)
                .mapToObj(i -> "p" + i + ": {f: 0.001, t1: 1, t2: 1, k: 1, dw: 1}, ")
                .collect(Collectors.joining());

        assertThatThrownBy(() -> read(CLEAN.replace("amide:", many + "amide:")))
                .hasMessageContaining("cest_pool.p15: a tissue can have at most 16 pools");
    }

    @Test
    void likelyMistakesGiveWarnings() throws IOException {
        assertThat(read(CLEAN.replace("1.25", "1250")
                                        .replace("267.5153", "42.577")
                                        .replace("k: 30", "k: 30, r2: 5") + "max_pulse_samples: 300.0")
                        .warnings())
                .satisfiesExactly(
                        a -> assertThat(a).contains("water_pool.t1", "not milliseconds"),
                        b -> assertThat(b).contains("amide.t2: is not used"),
                        c -> assertThat(c).contains("gamma", "MHz/T"),
                        d -> assertThat(d).contains("max_pulse_samples: has no effect"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "t2: 0.00001|t2: 0.01|mt_pool.t2: a semi-solid",
                "f: 0.001|f: 72|in mM",
                "dw: 3.5|dw: 447|not in Hz"
            })
    void aSlipOfUnitsGivesAWarning(String good, String bad, String message) throws IOException {
        assertThat(read(CLEAN.replace(good, bad)).warnings())
                .singleElement()
                .asString()
                .contains(message);
    }

    @Test
    void aPositiveInhomogeneityLowersEveryFrequencyAndScaleSetsTheStart() throws IOException {
        PoolsFile file = read(CLEAN + "b0_inhom: 0.1\nscale: 0.5\nrel_b1: 1.2");

        Phantom phantom = file.applyTo(Phantom.builder(1)
                .set(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, 10)
                .build());

        assertThat(phantom.get(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, 0))
                .isCloseTo(10 - 0.3 * 267.5153, within(1e-9));
        assertThat(phantom.get(SpinProperty.T1_SECONDS, 0)).isEqualTo(1.25);
        assertThat(phantom.pools(0).orElseThrow().get("mt_pool").startMz()).isEqualTo(0.025);
        assertThat(file.scanner()
                        .transmitCoils()
                        .orElseThrow()
                        .at(0, Point.ORIGIN)
                        .re())
                .isEqualTo(1.2);
    }

    @Test
    void anyNumberCanBeChanged() throws IOException {
        PoolsFile file = read(CLEAN.replace("t1: 1.25", "r1: 0.8"));

        assertThat(file.with("water.t1", 2).with("amide.k", 50).pools())
                .isEqualTo(POOLS.replacing(Pool.of("water", 1, 2, 0.08))
                        .replacing(POOLS.get("amide").withExchangeRate(50)));
        assertThat(file.with(Map.of("water.t2star", 0.02, "water.isochromats", 11.0))
                        .applyTo(Phantom.builder(1).build())
                        .get(SpinProperty.T2_STAR_SECONDS, 0))
                .isEqualTo(0.02);
        assertThat(file.with("b0", 7).scanner().b0Tesla()).isEqualTo(7);
        assertThatThrownBy(() -> file.with("amid.k", 1)).hasMessageContaining("water, amide, mt_pool");
        assertThatThrownBy(() -> file.with("mt_pool.f", -1))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("mt_pool.f");
    }
}

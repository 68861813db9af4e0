package org.spinloom.sequences.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Moments;
import org.spinloom.sequences.Readout;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Summary;
import org.spinloom.sequences.internal.Gating;

class ProtocolTest {
    private static final double LARMOR = 64e6;

    static final Hardware WEAK = Hardware.standard()
            .withGradientTeslaPerMetre(0.015)
            .withSlewTeslaPerMetreSecond(50)
            .withB1Tesla(8e-6)
            .withRastersSeconds(4e-6, 2e-6, 2e-6, 4e-6)
            .withDeadTimesSeconds(72e-6, 54e-6, 200e-6);

    private static Protocol named(String name) {
        return Protocol.all().stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    static double shortestNamedBy(Throwable refusal) {
        return Double.parseDouble(refusal.getMessage().replaceAll(".*the shortest possible is (\\S+) s", "$1"));
    }

    static Stream<Protocol> small() {
        return Protocol.all().stream()
                .map(protocol ->
                        protocol.settings().containsKey(Setting.MATRIX) ? protocol.with(Setting.MATRIX, 32) : protocol);
    }

    @ParameterizedTest
    @MethodSource("small")
    void passesItsHardwareCheckOnAnyScanner(Protocol protocol) {
        for (Hardware scanner : List.of(Hardware.standard(), WEAK)) {
            Sequence sequence = protocol.on(scanner).build();
            assertThat(scanner.check(sequence)).isEmpty();
            assertThat(sequence.warnings())
                    .isEqualTo(protocol.name().equals("cine") ? List.of(Gating.NO_WAITING) : List.of());
        }
    }

    /** The checksums are those of the first release. */
    @ParameterizedTest
    @CsvSource({
        "fid,65d1fe36",
        "spin-echo,3664137c",
        "gre,9bd8fe1a",
        "gre3d,e2a11818",
        "bssfp,3604fdb7",
        "tse,e01f9816",
        "inversion-recovery,8149294f",
        "epi,7dc415f2",
        "radial,dad60844",
        "spiral,a564a61f",
        "phase-contrast,1b0e0337",
        "diffusion,f3ce5eb2",
        "fingerprinting,ed32c988"
    })
    void aReleasedProtocolKeepsItsBlocks(String name, String checksum) {
        Protocol protocol = name.equals("fid") ? named(name) : named(name).with(Setting.MATRIX, 12);
        CRC32 sum = new CRC32();
        protocol.build().blocks().forEach(block -> sum.update(block.toString().getBytes(StandardCharsets.UTF_8)));
        assertThat(Long.toHexString(sum.getValue())).isEqualTo(checksum);
    }

    /** The TR of an MP-RAGE runs between inversions, and {@link MprageTest} checks its times. */
    static Stream<Protocol> withTrBetweenExcitations() {
        return small().filter(protocol -> !protocol.name().equals("mprage"));
    }

    @ParameterizedTest
    @MethodSource("withTrBetweenExcitations")
    void meetsItsTimesAndRefusesImpossibleOnesWithTheShortest(Protocol given) {
        Protocol protocol =
                given.settings().containsKey(Setting.REPETITIONS) ? given.with(Setting.REPETITIONS, 2) : given;
        Summary summary = Summary.of(
                protocol.with(Setting.TE_SECONDS, 0.08)
                        .with(Setting.TR_SECONDS, 0.9)
                        .build(),
                LARMOR);
        assertThat(summary.teSeconds().orElseThrow()).isCloseTo(0.08, within(1e-9));
        assertThat(summary.trSeconds().orElseThrow()).isCloseTo(0.9, within(1e-9));

        double shortest = Summary.of(protocol.with(Setting.TE_SECONDS, 0).build(), LARMOR)
                .teSeconds()
                .orElseThrow();
        assertThatIllegalArgumentException()
                .isThrownBy(protocol.with(Setting.TE_SECONDS, 1e-5)::build)
                .satisfies(refusal -> {
                    double named = shortestNamedBy(refusal);
                    assertThat(named).isLessThanOrEqualTo(shortest + 1e-9);
                    assertThat(Summary.of(
                                            protocol.with(Setting.TE_SECONDS, named)
                                                    .build(),
                                            LARMOR)
                                    .teSeconds()
                                    .orElseThrow())
                            .isCloseTo(named, within(1e-9));
                });
    }

    @ParameterizedTest
    @CsvSource({
        "spin-echo,1",
        "gre,1",
        "gre3d,32",
        "bssfp,1",
        "tse,1",
        "inversion-recovery,1",
        "epi,1",
        "phase-contrast,1",
        "diffusion,1",
        "mprage,88",
        "flair,1"
    })
    void aCartesianScanVisitsEveryPointOfItsGrid(String name, int partitions) {
        for (int matrix : new int[] {18, 35}) {
            Protocol protocol = named(name);
            double thickness = protocol.settings().get(Setting.THICKNESS_METRES);
            Sequence sequence = protocol.with(Setting.MATRIX, matrix)
                    .with(Setting.FOV_METRES, 0.2)
                    .build();
            KSpace k = KSpace.of(sequence, LARMOR);
            Set<List<Long>> points = new HashSet<>();
            for (Readout readout : sequence.readouts()) {
                for (int j = 0; j < matrix; j++) {
                    int sample = readout.firstSample() + j;
                    long x = readout.labels().getOrDefault("REV", 0) == 1 ? matrix - 1 - j : j;
                    long y = readout.labels().get("LIN");
                    long z = readout.labels().getOrDefault("PAR", 0);
                    assertThat(new double[] {
                                0.2 * k.perMetre(Axis.X, sample),
                                0.2 * k.perMetre(Axis.Y, sample),
                                thickness * k.perMetre(Axis.Z, sample)
                            })
                            .containsExactly(
                                    LongStream.of(x - matrix / 2, y - matrix / 2, z - partitions / 2)
                                            .asDoubleStream()
                                            .toArray(),
                                    within(1e-6));
                    points.add(List.of(x, y, z));
                }
            }
            assertThat(points).hasSize(matrix * matrix * partitions);
        }
    }

    @Test
    void spokesAndSpiralsLeaveNoGapWiderThanNyquistsInTheirDisc() {
        for (Protocol protocol : List.of(
                Protocol.radial(),
                Protocol.spiral().with(Setting.SHOTS, 4),
                Protocol.fingerprinting().with(Setting.SHOTS, 8).with(Setting.REPETITIONS, 8))) {
            KSpace k = KSpace.of(protocol.with(Setting.MATRIX, 32).build(), LARMOR);
            Random random = new Random(1);
            for (int trial = 0; trial < 300; trial++) {
                double radius = 15 * Math.sqrt(random.nextDouble());
                double angle = 2 * Math.PI * random.nextDouble();
                assertThat(IntStream.range(0, k.samples())
                                .mapToDouble(i -> Math.hypot(
                                        0.24 * k.perMetre(Axis.X, i) - radius * Math.cos(angle),
                                        0.24 * k.perMetre(Axis.Y, i) - radius * Math.sin(angle)))
                                .min()
                                .orElseThrow())
                        .as(protocol.name())
                        .isLessThan(Math.sqrt(0.5));
            }
        }
    }

    @Test
    void theDiffusionLobesGiveTheirBValue() {
        Sequence sequence = Protocol.diffusion()
                .with(Setting.MATRIX, 16)
                .with(Setting.B_SECONDS_PER_SQUARE_METRE, 700e6)
                .build();
        assertThat(Moments.at(
                                sequence,
                                LARMOR,
                                Summary.of(sequence, LARMOR).echoSeconds().orElseThrow())
                        .getFirst()
                        .bSecondsPerSquareMetre())
                .isCloseTo(700e6, withinPercentage(0.2));
    }

    @Test
    void nothingIsAcceptedAndIgnored() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Protocol.gre().with(Setting.TI_SECONDS, 1))
                .withMessageContaining("gre has no setting TI");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Protocol.gre().with(Setting.MATRIX, 64.5))
                .withMessageContaining("whole number");
        assertThat(Protocol.gre().with(Setting.TE_SECONDS, 5.004e-3).build().warnings())
                .containsExactly("the raster moves TE from 0.005004 s to 0.005 s");
    }
}

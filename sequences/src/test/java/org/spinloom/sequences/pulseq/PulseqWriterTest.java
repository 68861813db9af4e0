package org.spinloom.sequences.pulseq;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Gradient;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Prerequisites;
import org.spinloom.sequences.Readout;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Shape;
import org.spinloom.sequences.ShapedGradient;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Pulse;
import org.spinloom.sequences.design.Setting;

class PulseqWriterTest {
    private static final double LARMOR = 3 * Hardware.HZ_PER_TESLA;

    @TempDir
    Path folder;

    private PulseqFile roundTrip(PulseqWriter writer, Sequence sequence) throws IOException {
        Path file = folder.resolve("written.seq");
        writer.withLarmorHz(LARMOR).write(sequence, file);
        PulseqFile read = Pulseq.readFile(file);
        assertThat(read.signature()).isEqualTo(PulseqFile.Signature.VALID);
        return read;
    }

    private static void assertSameBlocks(Sequence read, Sequence given, boolean marksToo) {
        assertThat(read.blocks()).hasSameSizeAs(given.blocks());
        for (int b = 0; b < given.blocks().size(); b++) {
            Block before = given.blocks().get(b);
            Block after = read.blocks().get(b);
            assertThat(after.durationSeconds()).isCloseTo(before.durationSeconds(), within(1e-12));
            assertThat(after.adc()).isEqualTo(before.adc());
            assertThat(after.extensions()).isEqualTo(before.extensions());
            assertThat(after.rf().map(rf -> comparable(rf, marksToo)))
                    .isEqualTo(before.rf().map(rf -> comparable(rf, marksToo)));
            for (Axis axis : Axis.values()) {
                assertThat(after.gradient(axis)).as("block %d", b + 1).isEqualTo(before.gradient(axis));
            }
        }
    }

    private static RfPulse comparable(RfPulse rf, boolean marksToo) {
        return new RfPulse(
                rf.amplitudeHz(),
                rf.shape(),
                rf.delaySeconds(),
                marksToo ? Math.rint(rf.centreSeconds() * 1e12) : 0,
                rf.offsets(),
                marksToo ? rf.effectiveUse(LARMOR) : RfUse.UNSTATED);
    }

    @TestFactory
    Stream<DynamicTest> everyPublicFileComesBackEqualOrVersion14NamesWhatItLacks() {
        return Prerequisites.referenceFiles("pulseq").stream()
                .filter(file -> file.toString().endsWith(".seq"))
                .map(file -> dynamicTest(file.getFileName().toString(), () -> {
                    PulseqFile given = Pulseq.readFile(file);
                    assertSameBlocks(
                            roundTrip(PulseqWriter.version15(), given.sequence())
                                    .sequence(),
                            given.sequence(),
                            true);
                    try {
                        assertSameBlocks(
                                roundTrip(PulseqWriter.version14(), given.sequence())
                                        .sequence(),
                                given.sequence(),
                                false);
                    } catch (IllegalArgumentException refusal) {
                        assertThat(given.version()).matches("1\\.5.*|1\\.4\\.6");
                        assertThat(refusal).hasMessageMatching("block \\d+: Pulseq 1.4 cannot hold .*");
                    }
                }));
    }

    @Test
    void everyExtensionAndEventComesBack() throws IOException {
        Sequence everything = Pulseq.parse("sample", Samples.EVERYTHING).sequence();
        assertSameBlocks(roundTrip(PulseqWriter.version15(), everything).sequence(), everything, true);
    }

    @Test
    void everyProtocolKeepsItsKSpaceInBothVersions() throws IOException {
        for (Protocol protocol : Protocol.all()) {
            Sequence given = (protocol.settings().containsKey(Setting.MATRIX)
                            ? protocol.with(Setting.MATRIX, 16)
                            : protocol)
                    .build();
            KSpace expected = KSpace.of(given, LARMOR);
            for (PulseqWriter writer : List.of(PulseqWriter.version15(), PulseqWriter.version14())) {
                Sequence read = roundTrip(writer, given).sequence();
                assertThat(read.warnings())
                        .hasSameSizeAs(given.warnings())
                        .allMatch(warning -> warning.contains("trigger"));
                assertThat(Hardware.standard().check(read)).isEmpty();
                KSpace k = KSpace.of(read, LARMOR);
                assertThat(k.samples()).isEqualTo(expected.samples());
                for (Axis axis : Axis.values()) {
                    assertThat(IntStream.range(0, k.samples())
                                    .mapToDouble(i -> Math.abs(k.perMetre(axis, i) - expected.perMetre(axis, i))
                                            + 1e3 * Math.abs(k.seconds(i) - expected.seconds(i)))
                                    .max()
                                    .orElseThrow())
                            .as("%s along %s", protocol.name(), axis)
                            .isLessThan(1e-6);
                }
            }
        }
    }

    @Test
    void slicesEchoesAndPreparationsComeBack() throws IOException {
        for (Protocol protocol : List.of(
                Protocol.mprage().with(Setting.PARTITIONS, 3),
                Protocol.flair().with(Setting.SLICES, 3),
                Protocol.gre().with(Setting.SLICES, 2).with(Setting.ECHOES, 2),
                Protocol.epi().with(Setting.SLICES, 2).with(Setting.FAT_SATURATION, 1))) {
            Sequence given = protocol.with(Setting.MATRIX, 4).build();
            Sequence read = roundTrip(PulseqWriter.version15(), given).sequence();
            assertThat(read.blocks().stream().map(block -> block.rf().map(rf -> List.of(rf.use(), rf.offsets()))))
                    .containsExactlyElementsOf(given.blocks().stream()
                            .map(block -> block.rf().map(rf -> List.of(rf.use(), rf.offsets())))
                            .toList());
            assertThat(read.readouts().stream().map(Readout::labels))
                    .containsExactlyElementsOf(
                            given.readouts().stream().map(Readout::labels).toList());
            assertThat(read.durationSeconds()).isCloseTo(given.durationSeconds(), within(1e-12));
            assertThat(read.definitions().get("SlicePositions"))
                    .isEqualTo(given.definitions().get("SlicePositions"));
        }
    }

    @Test
    void equalEventsAreSharedAndShapesAreCompressed() throws IOException {
        Block pulse = Pulse.sinc(1, 2e-3, 2).alone(Hardware.standard());
        roundTrip(PulseqWriter.version15(), Sequence.of(pulse).repeated(50));
        assertThat(Files.readString(folder.resolve("written.seq")))
                .contains("\n50 213 1 0 0 0 0 0\n", "num_samples 2000\n0\n0\n1998\n");
    }

    @Test
    void aFinerRasterIsDeclaredAndShapesOnOtherRastersKeepTheirTimes() throws IOException {
        Shape two = Shape.of(1, 0.5);
        Gradient coarse = new ShapedGradient(100, two, new ShapedGradient.Centred(1e-5, 0, 0), 0);
        Block first = Block.builder()
                .rf(RfPulse.of(100, RfShape.onRaster(two, two, 4e-6)))
                .gradient(Axis.X, coarse)
                .durationSeconds(20.3e-6)
                .build();
        Block second = Block.builder()
                .rf(RfPulse.of(100, RfShape.onRaster(two, two, 1e-6)))
                .gradient(Axis.X, new ShapedGradient(100, two, new ShapedGradient.Centred(1e-6, 0, 0), 0))
                .build();
        Sequence read =
                roundTrip(PulseqWriter.version15(), Sequence.of(first, second)).sequence();
        assertThat(Double.parseDouble(read.definitions().get("BlockDurationRaster")))
                .isEqualTo(1e-7);
        Block back = read.blocks().getFirst();
        assertThat(back.gradient(Axis.X).orElseThrow().cornersSeconds())
                .containsExactly(coarse.cornersSeconds(), within(1e-15));
        assertThat(back.rf().orElseThrow().flipRadians())
                .isCloseTo(first.rf().orElseThrow().flipRadians(), within(1e-15));
    }

    @Test
    void whatCannotBeHeldIsRefusedAndNoFileIsLeft() {
        Path file = folder.resolve("refused.seq");
        Block excite = Block.builder()
                .rf(RfPulse.block(1, 1e-3))
                .gradient(Axis.X, Trapezoid.of(1e3, 0, 1e-3))
                .build();
        Block small = excite.toBuilder()
                .rf(RfPulse.block(1, 1e-3).withUse(RfUse.REFOCUSING))
                .build();
        Map<String, Sequence> refused = Map.of(
                "block 1: a rise time is 10.5 us",
                        Sequence.of(Block.builder()
                                .gradient(Axis.X, Trapezoid.of(1, 10.5e-6, 0))
                                .build()),
                "off the finest raster", Sequence.of(Block.delay(1e-3 / 3)),
                "a label must be one word",
                        Sequence.of(Block.builder().label("A\n[RF]", 1).build()),
                "more than one line", Sequence.of(excite).withDefinitions(Map.of("Name", "a\n[RF]")),
                "cannot hold rotations",
                        Sequence.of(excite.toBuilder()
                                .extension(Extension.Rotation.about(Axis.Z, 1))
                                .build()),
                "use and centre",
                        Sequence.of(
                                excite,
                                small,
                                Block.builder().adc(Adc.of(1, 1e-5)).build()));
        refused.forEach((cause, sequence) -> assertThatIllegalArgumentException()
                .isThrownBy(() -> PulseqWriter.version14().write(sequence, file))
                .withMessageContaining(cause));
        assertThat(file).doesNotExist();
    }
}

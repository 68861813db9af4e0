package org.spinloom.sequences.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;

class SaturationTest {
    private static final Sequence SCAN =
            Protocol.gre().with(Setting.MATRIX, 8).with(Setting.DUMMIES, 2).build();
    private static final Saturation TRAIN = Saturation.gaussian(2e-6, 0.01)
            .withTrain(3, 0.002)
            .withRecoverySeconds(1)
            .atOffsetsPpm(3.5, -3.5)
            .withReferencePpm(-300);

    private static List<RfPulse> saturating(Sequence sequence) {
        return sequence.blocks().stream()
                .flatMap(block -> block.rf().stream())
                .filter(rf -> rf.use() == RfUse.SATURATION)
                .toList();
    }

    @Test
    void eachOffsetIsAFrameThatTheScannerCanPlay() {
        Sequence sequence = TRAIN.before(SCAN);

        assertThat(Hardware.standard().check(sequence)).isEmpty();
        assertThat(sequence.readouts())
                .hasSize(24)
                .extracting(readout -> readout.labels().get("REP"))
                .isSorted()
                .containsOnly(0, 1, 2);
        assertThat(saturating(sequence))
                .extracting(rf -> rf.offsets().frequencyPpm())
                .containsExactly(-300.0, -300.0, -300.0, 3.5, 3.5, 3.5, -3.5, -3.5, -3.5);
        assertThat(sequence.definitions())
                .containsEntry("offsets_ppm", "-300 3.5 -3.5")
                .containsEntry("M0_offset", "-300")
                .containsKey("FOV");
        assertThat(sequence.startSeconds(2) - sequence.startSeconds(1)).isCloseTo(0.012, within(1e-12));
    }

    @Test
    void thePulsesHaveTheirRootMeanSquareAndCarryTheirPhaseOn() {
        RfPulse second = saturating(TRAIN.zSpectrum()).get(4);

        assertThat(second.amplitudeHz()
                        * Math.sqrt(DoubleStream.of(second.shape().magnitude().toArray())
                                .map(value -> value * value)
                                .average()
                                .orElseThrow()))
                .isCloseTo(85.152, within(1e-6));
        assertThat(second.offsets().totalPhaseRadians(128e6)).isCloseTo(2 * Math.PI * 448 * 0.01, within(1e-9));
    }

    @Test
    void aReadoutThatLosesTheContrastGivesAWarning() {
        assertThat(TRAIN.before(SCAN).warnings()).isEmpty();
        assertThat(TRAIN.before(Protocol.gre().build()).warnings())
                .singleElement()
                .asString()
                .contains("of the saturation is left");
    }

    @Test
    void itCanComeBeforeEveryExcitation() {
        assertThat(saturating(TRAIN.beforeEachExcitation(SCAN))).hasSize(3 * 3 * 10);
    }

    @Test
    void aScanThatCountsRepetitionsKeepsThem() {
        Sequence counting = Sequence.of(Block.builder()
                        .adc(Adc.of(1, 1e-3))
                        .extension(new Extension.LabelIncrement("REP", 1))
                        .build())
                .repeated(2);

        assertThat(TRAIN.before(counting).readouts())
                .extracting(readout ->
                        readout.labels().get("SET") + "/" + readout.labels().get("REP"))
                .containsExactly("0/1", "0/2", "1/1", "1/2", "2/1", "2/2");
    }

    @Test
    void whatCannotBePlayedIsRefused() {
        assertThatThrownBy(() -> Saturation.block(1e-6, 1).zSpectrum()).hasMessageContaining("no offsets");
        assertThatThrownBy(() -> Saturation.block(1e-3, 1).atOffsetsPpm(1).zSpectrum())
                .hasMessageContaining("cannot play the saturation");
    }
}

package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Sequence;

class RhythmTest {
    private static final Rhythm UNEVEN = Rhythm.ofTimes(0.2, 1, 1.6, 2.7);

    private static Block trigger(int channel) {
        return Block.builder()
                .extension(new Extension.Trigger(Extension.Trigger.Kind.WAIT, channel, 0, 1e-5))
                .build();
    }

    private static double[] triggerTimes(Sequence sequence) {
        return IntStream.range(0, sequence.blocks().size())
                .filter(block -> !sequence.blocks().get(block).extensions().isEmpty())
                .mapToDouble(sequence::startSeconds)
                .toArray();
    }

    @Test
    void aTriggerWaitsForTheNextBeatOfItsChannel() {
        Sequence sequence = Sequence.of(trigger(1), Block.delay(0.9), trigger(1), trigger(1), trigger(1), trigger(2));
        assertThat(triggerTimes(UNEVEN.gate(sequence, Rhythm.perMinute(15))))
                .containsExactly(new double[] {0.2, 1.6, 2.7, 3.5, 4}, within(1e-9));
        assertThat(triggerTimes(UNEVEN.gate(UNEVEN.gate(sequence))))
                .containsExactly(triggerTimes(UNEVEN.gate(sequence)), within(1e-9));
    }

    @Test
    void motionHasTheSamePhaseInEveryBeat() {
        TimeCurve cycle = TimeCurve.periodic(1, 0.35);
        Rhythm rhythm = Rhythm.perMinute(70).withVariability(0.1, 3);
        TimeCurve driven = rhythm.drive(cycle);
        DoubleSummaryStatistics intervals = new DoubleSummaryStatistics();
        for (double beat = 0; beat < 300; beat = rhythm.nextSeconds(beat + 0.01)) {
            double interval = rhythm.nextSeconds(beat + 0.01) - beat;
            intervals.accept(interval);
            assertThat(driven.unitTime(beat + 0.2 * interval)).isCloseTo(cycle.unitTime(0.2), within(1e-6));
        }
        assertThat(60 / intervals.getAverage()).isCloseTo(70, within(1.5));
        assertThat(intervals.getMax() / intervals.getMin()).isBetween(1.4, 1.86);
        assertThat(UNEVEN.drive(cycle).unitTime(1.6 + 0.35 * 1.1)).isCloseTo(1, within(1e-9));
    }

    @Test
    void aPulsingFlowIsFiveTimesAsFastInSystole() {
        Phantom steady = Phantoms.vessel(0.004, 0.2);
        TimeCurve even = steady.motions().getFirst().curve();
        TimeCurve pulsing =
                Rhythm.perMinute(60).pulsing(steady, 3).motions().getFirst().curve();
        double rate = even.unitTime(0.0011) - even.unitTime(0.001);
        assertThat((pulsing.unitTime(2.1601) - pulsing.unitTime(2.16)) / rate).isCloseTo(1, within(1e-6));
        assertThat((pulsing.unitTime(1.7001) - pulsing.unitTime(1.7)) / rate).isCloseTo(0.2, within(1e-6));
    }
}

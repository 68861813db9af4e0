package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LongRunNoticeTest {
    private final List<String> said = new ArrayList<>();
    private double now;

    /** Plays a run that compiles for 5 s, is ten times slower in its first second, and has a share from its checkpoint. */
    private void run(double seconds, double resumed) {
        LongRunNotice notice = new LongRunNotice(() -> now, text -> said.add(text + " at " + now));
        for (now = 5; now < 5 + seconds; now++) {
            notice.accept(resumed + (1 - resumed) * Math.max(0.1 * (now - 5), now - 5.9) / seconds);
        }
    }

    @Test
    void aLongRunSaysOnceAndEarlyHowLongItWillTake() {
        run(600, 0.5);
        assertThat(said).containsExactly("this run will take about 10 minutes at 9.0");
    }

    @Test
    void aRunOfUnderAMinuteSaysNothing() {
        run(50, 0);
        assertThat(said).isEmpty();
    }
}

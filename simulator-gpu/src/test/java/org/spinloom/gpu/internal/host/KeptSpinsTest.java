package org.spinloom.gpu.internal.host;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KeptSpinsTest {
    private final KeptSpins kept = new KeptSpins();

    private static KeptSpins.Key key(long columns, int first) {
        return new KeptSpins.Key(0, columns, first, 10, 32, 1);
    }

    @Test
    void aPhantomPushesOutOthersButNeverItself() {
        int other = kept.admit(key(1, 0), 40, 100).number();
        int first = kept.admit(key(2, 0), 40, 100).number();
        assertThat(kept.admit(key(2, 10), 40, 100).dropped()).containsExactly(other);
        int tooMany = kept.admit(key(2, 20), 40, 100).number();
        assertThat(kept.find(key(2, 0))).hasValue(first);
        assertThat(kept.find(key(2, 20))).isEmpty();
        assertThat(kept.find(key(1, 0))).isEmpty();
        assertThat(kept.admit(null, 40, 100).dropped()).containsExactly(tooMany);
        assertThat(kept.find(null)).isEmpty();
    }
}

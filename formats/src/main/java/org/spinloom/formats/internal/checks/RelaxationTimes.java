package org.spinloom.formats.internal.checks;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;

/** Finds relaxation times that are more likely milliseconds than seconds. */
public final class RelaxationTimes {
    /** What KomaMRI and others write for no decay. */
    public static final double NO_DECAY = 1e6;

    /** No tissue relaxes more slowly. */
    private static final double LONGEST_SECONDS = 20;

    private RelaxationTimes() {}

    public static boolean isUnlikely(double seconds) {
        return seconds > LONGEST_SECONDS && seconds < NO_DECAY;
    }

    /** Returns a phantom from a source that states no units, with a warning for each kind of time of which a hundredth are unlikely. */
    public static Phantom checked(Phantom phantom, Object source) {
        List<String> warnings = new ArrayList<>(phantom.warnings());
        for (SpinProperty time : List.of(SpinProperty.T1_SECONDS, SpinProperty.T2_SECONDS)) {
            DoubleSummaryStatistics unlikely = new DoubleSummaryStatistics();
            for (int spin = 0; spin < phantom.spins(); spin++) {
                if (isUnlikely(phantom.get(time, spin))) {
                    unlikely.accept(phantom.get(time, spin));
                }
            }
            if (100 * unlikely.getCount() >= phantom.spins()) {
                warnings.add(String.format(
                        Locale.ROOT,
                        "%s: %s = %s s is unlikely for a tissue, and %d of %d spins have over 20 s; times are read as seconds, not milliseconds",
                        source,
                        time == SpinProperty.T1_SECONDS ? "T1" : "T2",
                        Decimals.plain((float) unlikely.getMax()),
                        unlikely.getCount(),
                        phantom.spins()));
            }
        }
        return phantom.withWarnings(warnings);
    }
}

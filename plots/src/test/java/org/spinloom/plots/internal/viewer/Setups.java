package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.sequences.design.Protocol;

/** Small scans of coarse tubes, as the form would give them. */
final class Setups {
    private Setups() {}

    static Setup of(String sequence, Map<String, String> settings, Map<Field, String> fields) {
        Map<Field, String> coarse = new EnumMap<>(Map.of(Field.VOXEL, "20"));
        coarse.putAll(fields);
        return new Setup(sequence, "tubes", settings, coarse, List.of(), Map.of());
    }

    static Study study(Setup setup) {
        return setup.study(
                new Source.BuiltInSequence(Protocol.all().stream()
                        .filter(each -> each.name().equals(setup.sequence()))
                        .findFirst()
                        .orElseThrow()),
                new Source.Drawn(BuiltInPhantom.TUBES));
    }

    static Run run(int number, Setup setup) throws IOException {
        return Run.simulate(number, setup, study(setup), _ -> {}).run();
    }
}

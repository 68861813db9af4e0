package org.spinloom.sequences;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * An ADC event in its place in a sequence.
 *
 * @param block the index of its block, from 0
 * @param firstSample the index of its first sample in the whole signal
 * @param labels each label that has been set or incremented so far; any other is 0
 */
public record Readout(int block, int firstSample, Adc adc, Map<String, Integer> labels) {

    static List<Readout> allOf(List<Block> blocks) {
        List<Readout> readouts = new ArrayList<>();
        Map<String, Integer> current = new TreeMap<>();
        Map<String, Integer> recorded = Map.of();
        int firstSample = 0;
        for (int b = 0; b < blocks.size(); b++) {
            Block block = blocks.get(b);
            for (Extension extension : block.extensions()) {
                if (extension instanceof Extension.LabelSet set) {
                    current.put(set.name(), set.value());
                }
            }
            for (Extension extension : block.extensions()) {
                if (extension instanceof Extension.LabelIncrement increment) {
                    current.merge(increment.name(), increment.value(), Integer::sum);
                }
            }
            if (block.adc().isPresent()) {
                if (!recorded.equals(current)) {
                    recorded = Collections.unmodifiableMap(new TreeMap<>(current));
                }
                readouts.add(new Readout(b, firstSample, block.adc().get(), recorded));
                firstSample += block.adc().get().samples();
            }
        }
        return Collections.unmodifiableList(readouts);
    }
}

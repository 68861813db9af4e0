package org.spinloom.core.internal.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the states give in each segment, for each of some tissue points. Threads may fill in different points at once. */
final class EchoTable {

    /** A state, and which term of the {@link BoxIntegral} it is on each edge. With pools it is one of the {@link ReadoutModes}. */
    record Pathway(Order order, int first, int second, int third, int mode) implements Comparable<Pathway> {
        int term(int edge) {
            return edge == 0 ? first : edge == 1 ? second : third;
        }

        @Override
        public int compareTo(Pathway other) {
            int byOrder = Long.compare(order.rank(), other.order.rank());
            return byOrder != 0
                    ? byOrder
                    : first != other.first
                            ? first - other.first
                            : second != other.second
                                    ? second - other.second
                                    : third != other.third ? third - other.third : mode - other.mode;
        }
    }

    /** One pathway in one segment. */
    static final class Echo {
        final Timeline.Segment segment;
        final Pathway pathway;

        /** The mean square of what the amplitude is still to be multiplied by, over the segment. */
        final double meanSquare;

        /** The amplitude at the first sample for each point: all real parts, and then all imaginary ones. */
        final float[] amplitudes;

        Echo(Timeline.Segment segment, Pathway pathway, double meanSquare, int pitch) {
            this.segment = segment;
            this.pathway = pathway;
            this.meanSquare = meanSquare;
            amplitudes = new float[2 * pitch];
        }

        /** Returns what a squared amplitude is multiplied by to give the sum of the samples' squares. */
        double energyWeight() {
            return meanSquare * segment.trace().samples;
        }
    }

    /** The number of points, rounded up to whole vectors. */
    final int pitch;

    private final int firstSegment;
    private final List<Map<Pathway, Echo>> bySegment;

    /** The segments must follow each other. */
    EchoTable(int points, List<Timeline.Segment> segments) {
        pitch = StateKernels.padded(points);
        firstSegment = segments.isEmpty() ? 0 : segments.getFirst().index();
        bySegment = Stream.<Map<Pathway, Echo>>generate(TreeMap::new)
                .limit(segments.size())
                .toList();
    }

    /** Returns an echo, which is new and zero if no point has had it so far. */
    Echo echo(Timeline.Segment segment, Pathway pathway, double meanSquare) {
        Map<Pathway, Echo> echoes = bySegment.get(segment.index() - firstSegment);
        synchronized (echoes) {
            return echoes.computeIfAbsent(pathway, _ -> new Echo(segment, pathway, meanSquare, pitch));
        }
    }

    /** Returns all echoes, by time and then by pathway. */
    List<Echo> sorted() {
        List<Echo> all = new ArrayList<>();
        bySegment.forEach(echoes -> all.addAll(echoes.values()));
        return all;
    }
}

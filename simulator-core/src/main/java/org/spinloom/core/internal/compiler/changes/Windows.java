package org.spinloom.core.internal.compiler.changes;

import java.util.Comparator;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.model.Job;
import org.spinloom.motion.internal.Ramps;
import org.spinloom.sequences.Block;

/** Spans of time on the clock of the motions, which are asked for as time goes forward. */
final class Windows {
    record Window(double start, double end) {}

    private static final Window NEVER = new Window(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

    private final Iterator<Window> coming;
    private Window current = new Window(Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY);

    private Windows(Stream<Window> all) {
        coming = all.sorted(Comparator.comparingDouble(Window::start)).iterator();
    }

    static Windows ofPulses(Job job) {
        return new Windows(inBlocks(
                job,
                block -> block.rf()
                        .map(rf -> new Window(
                                rf.delaySeconds(),
                                rf.delaySeconds() + rf.shape().durationSeconds()))));
    }

    /** Returns the times at which states are recorded and, if asked for, at which samples are taken. */
    static Windows ofLooks(Job job, boolean samples) {
        Stream<Window> recorded = IntStream.range(0, job.history().size())
                .mapToObj(job.history()::instant)
                .map(instant -> job.startSeconds(instant.block()) + instant.seconds())
                .map(t -> new Window(t, t));
        return new Windows(Stream.concat(
                recorded,
                inBlocks(
                        job,
                        block -> block.adc()
                                .filter(_ -> samples)
                                .map(adc -> new Window(adc.sampleSeconds(0), adc.sampleSeconds(adc.samples() - 1))))));
    }

    private static Stream<Window> inBlocks(Job job, Function<Block, Optional<Window>> ofBlock) {
        return IntStream.range(0, job.observedBlocks())
                .boxed()
                .flatMap(block -> ofBlock
                        .apply(job.sequence().blocks().get(block))
                        .map(own -> new Window(job.startSeconds(block) + own.start, job.startSeconds(block) + own.end))
                        .stream());
    }

    /** Returns the first window that ends after a time. */
    Window next(double t) {
        while (current.end <= t + 2 * Ramps.slack(t)) {
            current = coming.hasNext() ? coming.next() : NEVER;
        }
        return current;
    }
}

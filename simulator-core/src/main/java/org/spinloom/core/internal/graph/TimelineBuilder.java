package org.spinloom.core.internal.graph;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.GradientWaveform;

/** Goes through a sequence once, and makes its {@link Timeline} for some boxes. */
final class TimelineBuilder {

    private static final int MOST_SAMPLES = 512;

    /** On one side of a spin echo a segment's signal grows, by at most the exponential of this. */
    private static final double MOST_REPHASING = 8;

    /** Areas, in cycles per metre, and times that differ by less than these count as equal when states are merged. */
    private static final double SAME_AREA = 0.05;

    private static final double SAME_SECONDS = 1e-7;

    private final Boxes boxes;
    private final Job job;
    private final RigidMotion motion;
    private final Timeline timeline;
    private final double allowedError;
    private final double allowedMetres;
    private final double radius;
    private final double fastestRephasing;
    private final double largestDiffusion;
    private final List<Snapper> snappers = Stream.generate(() -> new Snapper(Order.PER_METRE, SAME_AREA))
            .limit(3)
            .toList();
    private final Snapper timeSnapper = new Snapper(Order.SECONDS, SAME_SECONDS);
    private final Map<Object, PulseType> types = new HashMap<>();
    private final Map<Object, Trace> traces = new HashMap<>();

    private Dephasing since = new Dephasing();
    private final GradientWaveform nominal;
    private double[] lastNominalArea = new double[3];
    private double lastPhaseTurns;
    private int readouts;
    private int samples;
    private int poses;
    private double poseSeconds;

    /**
     * @param allowedError the share by which diffusion may change a signal within a segment
     * @param allowedMetres how far the body may move before the receive maps are looked up again
     */
    TimelineBuilder(Boxes boxes, RigidMotion motion, double allowedError, double allowedMetres) {
        this.boxes = boxes;
        this.motion = motion;
        this.allowedError = allowedError;
        this.allowedMetres = allowedMetres;
        job = boxes.job;
        nominal = job.nominal();
        poseSeconds = job.startSeconds(0);
        timeline =
                new Timeline(job.sequence().adcSamples(), motion.at((job.startSeconds(0) + job.horizonSeconds()) / 2));
        radius = motion.isStill()
                ? 0
                : boxes.range(box -> Vectors.length(Vectors.of(job.spins().rest(boxes.spin(box)))))
                        .getMax();
        fastestRephasing = boxes.range(boxes::reversibleRate).getMax();
        largestDiffusion = boxes.range(boxes::diffusion).getMax();
    }

    private static @Nullable RfPulse playing(Block block) {
        return block.rf().filter(rf -> rf.amplitudeHz() != 0).orElse(null);
    }

    /** Returns whether a sample is taken before the end of its own block's pulse, which a graph cannot do. */
    static boolean samplesDuringAPulse(Sequence sequence) {
        return sequence.blocks().stream().anyMatch(block -> {
            RfPulse rf = playing(block);
            return rf != null
                    && block.adc()
                            .filter(adc -> adc.sampleSeconds(0) < rf.endSeconds())
                            .isPresent();
        });
    }

    Timeline build(Monitor monitor) {
        for (int b = 0, end = job.observedBlocks(); b < end; b++) {
            monitor.poll();
            Block block = job.sequence().blocks().get(b);
            RfPulse rf = playing(block);
            double t = rf == null ? 0 : pulse(b, rf);
            Adc adc = block.adc().orElse(null);
            t = adc == null ? t : readout(b, adc, t);
            advance(since, b, t, block.durationSeconds());
        }
        return timeline;
    }

    private Dephasing advance(Dephasing dephasing, int block, double from, double to) {
        dephasing.advance(job.played().block(block), motion, job.startSeconds(block), from, to);
        return dephasing;
    }

    /** Adds a pulse, and returns the time of its centre. */
    private double pulse(int block, RfPulse rf) {
        double end =
                Math.min(rf.endSeconds(), job.sequence().blocks().get(block).durationSeconds());
        double centre = Math.clamp(rf.delaySeconds() + rf.centreSeconds(), Math.min(end, rf.delaySeconds()), end);
        PulseType type = types.computeIfAbsent(identity(block, rf, centre, end), _ -> {
            PulseType made = new PulseType(
                    block,
                    end,
                    advance(new Dephasing(), block, 0, centre),
                    advance(new Dephasing(), block, centre, end),
                    sweep(block, rf.delaySeconds(), end),
                    rf.shape().durationSeconds());
            timeline.types.add(made);
            return made;
        });
        type.lastUse = timeline.pulses.size();
        double busy = timeline.pulses.isEmpty() ? 0 : timeline.pulses.getLast().type().after.seconds;
        double freeSeconds = Math.max(0, since.seconds - busy);
        advance(since, block, 0, centre);
        double[] area = job.played().isNominal() ? since.area : nominalAreaTo(block, centre);
        Order shift = timeline.pulses.isEmpty()
                ? Order.ZERO
                : new Order(
                        snappers.get(0).snap(area[0]),
                        snappers.get(1).snap(area[1]),
                        snappers.get(2).snap(area[2]),
                        timeSnapper.snap(since.seconds));
        double phaseTurns = rf.offsets().totalPhaseRadians(job.larmorHz()) / (2 * Math.PI);
        timeline.pulses.add(new Timeline.Pulse(type, shift, since, freeSeconds, phaseTurns - lastPhaseTurns));
        lastPhaseTurns = phaseTurns;
        since = new Dephasing();
        return centre;
    }

    /** Returns the nominal area since the last pulse. Orders follow that, so that states merge, and what eddy currents add acts on the amplitudes. */
    private double[] nominalAreaTo(int block, double t) {
        double[] before = lastNominalArea;
        lastNominalArea = nominal.area(block, t);
        return Vectors.plus(lastNominalArea, -1, before);
    }

    /** Returns the farthest that k gets from its start, on each of the body's axes and with its sign, while a pulse plays. */
    private double[] sweep(int block, double from, double to) {
        int parts = 8;
        Dephasing moved = new Dephasing();
        double[] farthest = new double[3];
        for (int part = 0; part < parts; part++) {
            advance(moved, block, from + (to - from) * part / parts, from + (to - from) * (part + 1) / parts);
            Arrays.setAll(
                    farthest,
                    axis -> Math.abs(moved.k[axis]) > Math.abs(farthest[axis]) ? moved.k[axis] : farthest[axis]);
        }
        return farthest;
    }

    /** Returns all that a pulse's action depends on, apart from its phase: the gradients up to its end, and the body's motion along them. */
    private Object identity(int block, RfPulse rf, double centre, double end) {
        BlockGradients gradients = job.played().block(block);
        DoubleStream.Builder numbers = DoubleStream.builder()
                .add(rf.amplitudeHz())
                .add(rf.delaySeconds())
                .add(centre)
                .add(end)
                .add(rf.offsets().totalFrequencyHz(job.larmorHz()));
        for (int piece = 0; piece < gradients.pieces() && gradients.start(piece) < end; piece++) {
            numbers.add(gradients.start(piece));
            for (int axis = 0; axis < 3; axis++) {
                numbers.add(gradients.value(piece, axis, gradients.start(piece)))
                        .add(gradients.slope(piece, axis));
            }
            if (gradients.hasOffset()) {
                numbers.add(gradients.offsetHz(piece, 0)).add(gradients.offsetHz(piece, end));
            }
        }
        for (int part = 0; part <= 4 && !motion.isStill(); part++) {
            double[][] pose = motion.at(job.startSeconds(block) + end * part / 4);
            for (int i = 0; i < 12; i++) {
                numbers.add(gradients.peak(i % 3, 0, end) > 0 ? Math.rint(1e11 * pose[i / 3][i % 3]) + 0.0 : 0);
            }
        }
        return List.of(
                rf.shape(),
                job.sequence().blocks().get(block).extension(Extension.RfShim.class),
                DoubleBuffer.wrap(numbers.build().toArray()));
    }

    /** Adds a readout in as many segments as it needs, and returns the time of its last sample. */
    private double readout(int block, Adc adc, double from) {
        double t = from;
        int length = Math.ceilDiv(adc.samples(), segmentsNeeded(block, adc));
        for (int first = 0; first < adc.samples() && !timeline.pulses.isEmpty(); first += length) {
            advance(since, block, t, adc.sampleSeconds(first));
            int count = Math.min(length, adc.samples() - first);
            segment(block, adc, first, count);
            t = adc.sampleSeconds(first + count - 1);
        }
        samples += adc.samples();
        readouts++;
        return t;
    }

    private int segmentsNeeded(int block, Adc adc) {
        double start = adc.sampleSeconds(0);
        double seconds = (adc.samples() - 1) * adc.dwellSeconds();
        double needed = Math.max((double) adc.samples() / MOST_SAMPLES, fastestRephasing * seconds / MOST_REPHASING);
        if (largestDiffusion > 0) {
            double reach = 2 * Math.PI * Vectors.length(sweep(block, start, start + seconds));
            needed = Math.max(needed, largestDiffusion * reach * reach * seconds / 4 / allowedError);
        }
        if (Double.isFinite(allowedMetres)) {
            double clock = job.startSeconds(block) + start;
            double[][] halfWay = motion.at(clock + seconds / 2);
            double travel = RigidMotion.distance(motion.at(clock), halfWay, radius)
                    + RigidMotion.distance(halfWay, motion.at(clock + seconds), radius);
            needed = Math.max(needed, travel / (2 * allowedMetres));
        }
        return (int) Math.clamp(Math.ceil(needed), 1, adc.samples());
    }

    private void segment(int block, Adc adc, int first, int count) {
        Dephasing start = since.copy();
        Dephasing middle = start;
        BlockGradients gradients = job.played().block(block);
        double from = adc.sampleSeconds(first);
        double to = adc.sampleSeconds(first + count - 1);
        int piece = gradients.pieceAt(from);
        Trace trace;
        if (motion.isStill() && gradients.isConstant(piece) && to <= gradients.end(piece)) {
            List<Double> gradient = IntStream.range(0, 3)
                    .mapToObj(axis -> gradients.value(piece, axis, from))
                    .toList();
            trace = traces.computeIfAbsent(
                    List.of(gradient, count, adc.dwellSeconds()),
                    _ -> new Trace(
                            gradient.stream()
                                    .map(g -> IntStream.range(0, count)
                                            .mapToDouble(j -> g * j * adc.dwellSeconds())
                                            .toArray())
                                    .toArray(double[][]::new),
                            adc.dwellSeconds(),
                            boxes.edges));
            middle = advance(since, block, from, (from + to) / 2).copy();
            advance(since, block, (from + to) / 2, to);
            Arrays.fill(timeline.sampleTurns, samples + first, samples + first + count, sharedTurns());
        } else {
            double[][] k = new double[3][count];
            for (int j = 0; j < count; j++) {
                advance(since, block, adc.sampleSeconds(first + Math.max(0, j - 1)), adc.sampleSeconds(first + j));
                for (int axis = 0; axis < 3; axis++) {
                    k[axis][j] = since.k[axis] - start.k[axis];
                }
                middle = j == count / 2 ? since.copy() : middle;
                timeline.sampleTurns[samples + first + j] = sharedTurns();
            }
            Trace made = new Trace(k, adc.dwellSeconds(), boxes.edges);
            trace = traces.computeIfAbsent(made.key(), _ -> made);
        }
        double clock = job.startSeconds(block) + (from + to) / 2;
        if (Double.isFinite(allowedMetres)
                && RigidMotion.distance(motion.at(poseSeconds), motion.at(clock), radius) > allowedMetres / 2) {
            poses++;
            poseSeconds = clock;
        }
        timeline.segments.add(new Timeline.Segment(
                timeline.segments.size(),
                readouts,
                samples + first,
                timeline.pulses.size() - 1,
                trace,
                start,
                middle,
                poses,
                poseSeconds));
    }

    private float sharedTurns() {
        double turns = since.turns + lastPhaseTurns;
        return (float) (turns - Math.rint(turns));
    }
}

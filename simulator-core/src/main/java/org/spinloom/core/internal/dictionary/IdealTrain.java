package org.spinloom.core.internal.dictionary;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.TransmitWaveforms;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.RfWaveform;

/** A sequence as instantaneous pulses, with whole orders of dephasing by one spoiler between them. */
final class IdealTrain {
    /** A moment may miss a whole order by this share of one. An echo may miss it by more, as its sample is only the nearest. */
    static final double SLACK = 0.01;

    private static final double ECHO_SLACK = 0.1;
    private static final int MOST_ORDERS = 16;

    /** An echo, some seconds and orders after a pulse. */
    @SuppressWarnings("ArrayRecordComponent") // Readings are never compared.
    record Reading(double seconds, int orders, double turns, double[] moment) {}

    /**
     * An interval and the pulse that ends it, which the last lacks.
     *
     * @param destroys whether its moment is no whole order, so that Mxy is taken never to return
     */
    @SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
    record Step(
            List<Reading> readings,
            double seconds,
            double[] moment,
            int orders,
            boolean destroys,
            @Nullable RfPulse pulse) {}

    final List<Step> steps = new ArrayList<>();

    /** The moment of one order, which is zero in a balanced train. */
    final double[] unit;

    private final double larmorHz;
    private final Map<RfShape, RfWaveform> waveforms = new HashMap<>();
    private final Map<RfShape, double[]> areas = new HashMap<>();

    IdealTrain(DictionaryJob job) {
        larmorHz = job.larmorHz();
        Spoilers spoilers = new Spoilers(job);
        unit = unit(spoilers);
        Sequence sequence = job.sequence();
        double last = 0;
        for (Spoilers.Interval interval : spoilers.intervals) {
            List<Reading> readings = new ArrayList<>();
            for (int i = 0; i < interval.echoes().size(); i++) {
                DictionaryJob.Echo echo = interval.echoes().get(i);
                double orders = along(interval.echoMoments().get(i), unit);
                require(
                        Math.abs(orders - Math.rint(orders)) <= ECHO_SLACK,
                        echo.block(),
                        "its readout meets no echo of the spoiler, perhaps for phase encoding along it");
                readings.add(new Reading(
                        sequence.startSeconds(echo.block()) + echo.seconds() - last,
                        (int) Math.rint(orders),
                        echo.turns(),
                        interval.echoMoments().get(i)));
            }
            Block block = interval.block() < sequence.blocks().size()
                    ? sequence.blocks().get(interval.block())
                    : null;
            RfPulse rf = block == null ? null : block.rf().orElseThrow();
            require(
                    block == null || TransmitWaveforms.channels(block) == 0,
                    interval.block(),
                    "its pulse has several channels");
            require(
                    rf == null || rf.offsets().totalFrequencyHz(larmorHz) == 0,
                    interval.block(),
                    "its pulse has a frequency offset");
            require(
                    rf == null || waveform(rf).isStraight() || rf.effectiveUse(larmorHz) == RfUse.INVERSION,
                    interval.block(),
                    "its pulse changes phase as it plays, and is no inversion");
            double now = rf == null
                    ? last
                    : sequence.startSeconds(interval.block()) + rf.delaySeconds() + rf.centreSeconds();
            boolean whole = isWhole(interval.moment(), unit);
            require(
                    whole || readings.isEmpty(),
                    interval.block(),
                    "the gradients before its pulse are no multiple of the spoiler");
            steps.add(new Step(
                    readings,
                    now - last,
                    interval.moment(),
                    whole ? (int) Math.rint(along(interval.moment(), unit)) : 0,
                    !whole,
                    rf));
            last = now;
        }
    }

    private static void require(boolean holds, int block, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(
                    "block " + (block + 1) + ": " + otherwise + ", so ideal pulses cannot stand for this sequence");
        }
    }

    /** Returns the moment of one order: the smallest between two pulses that are read, or half of it if echoes lie half way. */
    private static double[] unit(Spoilers spoilers) {
        Spoilers.Interval least = spoilers.read().stream()
                .filter(interval -> Vectors.length(interval.moment()) > Spoilers.NEGLIGIBLE)
                .min(Comparator.comparingDouble(interval -> Vectors.length(interval.moment())))
                .orElse(null);
        if (least == null) {
            return crusher(spoilers);
        }
        boolean halves = Math.abs(along(least.echoMoments().getFirst(), least.moment()) - 0.5) < ECHO_SLACK / 2;
        return Vectors.scaled(least.moment(), halves ? 0.5 : 1);
    }

    /** Returns the earlier moment that the first echo rewinds, as in a lone spin echo, or else zero. */
    private static double[] crusher(Spoilers spoilers) {
        double[] echo = spoilers.intervals.stream()
                .flatMap(interval -> interval.echoMoments().stream())
                .findFirst()
                .orElseThrow();
        // The first interval has no moment.
        return spoilers.intervals.stream()
                .takeWhile(interval -> interval.echoes().isEmpty())
                .map(Spoilers.Interval::moment)
                .min(Comparator.comparingDouble(moment -> Vectors.length(Vectors.plus(echo, -1, moment))))
                .filter(moment -> Vectors.length(moment) > Spoilers.NEGLIGIBLE)
                .orElseGet(() -> new double[3]);
    }

    private static double along(double[] moment, double[] unit) {
        return Vectors.length(unit) == 0 ? 0 : Vectors.dot(moment, unit) / Vectors.dot(unit, unit);
    }

    private static boolean isWhole(double[] moment, double[] unit) {
        double orders = Math.rint(along(moment, unit));
        double[] left = Vectors.plus(moment, -orders, unit);
        return Math.abs(orders) <= MOST_ORDERS
                && Vectors.length(left) <= Math.max(Spoilers.NEGLIGIBLE, SLACK * Vectors.length(unit));
    }

    /** Returns the flip of each step's pulse at a B1. An adiabatic pulse hardly changes with it. */
    double[] flipRadians(double b1) {
        Map<RfPulse, Double> known = new HashMap<>();
        return steps.stream()
                .map(Step::pulse)
                .mapToDouble(rf -> rf == null
                        ? 0
                        : waveform(rf).isStraight()
                                ? 2 * Math.PI * b1 * Math.abs(rf.amplitudeHz()) * Math.hypot(area(rf)[0], area(rf)[1])
                                : known.computeIfAbsent(rf, _ -> rf.scaled(b1).flipRadians()))
                .toArray();
    }

    /** Returns the direction of each step's pulse in the transverse plane, in turns. */
    double[] axisTurns() {
        return steps.stream()
                .map(Step::pulse)
                .mapToDouble(rf -> rf == null
                        ? 0
                        : (StrictMath.atan2(area(rf)[1], area(rf)[0])
                                                - rf.offsets().totalPhaseRadians(larmorHz))
                                        / (2 * Math.PI)
                                + (rf.amplitudeHz() < 0 ? 0.5 : 0))
                .toArray();
    }

    private RfWaveform waveform(RfPulse rf) {
        return waveforms.computeIfAbsent(rf.shape(), shape -> new RfWaveform(shape, 0));
    }

    private double[] area(RfPulse rf) {
        return areas.computeIfAbsent(rf.shape(), _ -> {
            RfWaveform field = waveform(rf);
            double[] sum = new double[2];
            for (int piece = 0; piece < field.pieces(); piece++) {
                double length = field.edge(piece + 1) - field.edge(piece);
                sum[0] += length * field.re(piece, field.edge(piece) + length / 2);
                sum[1] += length * field.im(piece, field.edge(piece) + length / 2);
            }
            return sum;
        });
    }
}

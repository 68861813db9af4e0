package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.nio.file.Path;
import org.spinloom.core.Phantom;
import org.spinloom.core.Rhythm;
import org.spinloom.formats.RhythmFiles;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Sequence;

/**
 * A study's heart beat and breath. Each is a rate a minute, a table's file, or "" for none.
 *
 * @param variability the relative deviation of a rate's intervals
 */
record Rhythms(String heart, String breath, double variability, long seed) {
    private static final String USUAL_BEATS = "60";
    private static final String USUAL_BREATHS = "15";
    /** The share of a beat in which the heart contracts. */
    private static final double SYSTOLE = 0.35;

    private static double rate(String text) {
        return Typed.number("A rate", text).doubleValue();
    }

    private Rhythm of(String text, long ownSeed) throws IOException {
        return Typed.isNumber(text)
                ? Rhythm.perMinute(rate(text)).withVariability(variability, ownSeed)
                : RhythmFiles.read(Path.of(text));
    }

    private String java(String text, long ownSeed) {
        return Typed.isNumber(text)
                ? "Rhythm.perMinute(" + rate(text) + ").withVariability(" + variability + ", " + ownSeed + "L)"
                : "RhythmFiles.read(" + JavaText.path(text) + ")";
    }

    private Rhythm beats() throws IOException {
        return of(heart.isEmpty() ? USUAL_BEATS : heart, seed);
    }

    private Rhythm breaths() throws IOException {
        return of(breath.isEmpty() ? USUAL_BREATHS : breath, ~seed);
    }

    private String beatsJava() {
        return java(heart.isEmpty() ? USUAL_BEATS : heart, seed);
    }

    private String breathsJava() {
        return java(breath.isEmpty() ? USUAL_BREATHS : breath, ~seed);
    }

    Sequence gate(Sequence sequence) throws IOException {
        return heart.isEmpty() && breath.isEmpty()
                ? sequence
                : (heart.isEmpty() ? breaths() : beats()).gate(sequence, breath.isEmpty() ? beats() : breaths());
    }

    /** Returns what {@link #gate} does to a Java expression. */
    String gateJava(String sequence) {
        return heart.isEmpty() && breath.isEmpty()
                ? sequence
                : (heart.isEmpty() ? breathsJava() : beatsJava()) + ".gate(" + sequence + ", "
                        + (breath.isEmpty() ? beatsJava() : breathsJava()) + ")";
    }

    /** Lets a phantom's own heart beats and flow follow the heart. */
    Phantom applyTo(Phantom phantom, Sequence gated) throws IOException {
        return heart.isEmpty() ? phantom : beats().pulsing(beats().beating(phantom), gated.durationSeconds());
    }

    /** Returns what {@link #applyTo} does to a Java expression, given the variable {@code sequence}. */
    String applyJava(String phantom) {
        return heart.isEmpty()
                ? phantom
                : beatsJava() + ".pulsing(" + beatsJava() + ".beating(" + phantom + "), sequence.durationSeconds())";
    }

    TimeCurve curve(boolean ofHeart) throws IOException {
        return ofHeart
                ? beats().drive(TimeCurve.periodic(1, SYSTOLE))
                : breaths().drive(TimeCurve.breathing(1));
    }

    String curveJava(boolean ofHeart) {
        return ofHeart
                ? beatsJava() + ".drive(TimeCurve.periodic(1, " + SYSTOLE + "))"
                : breathsJava() + ".drive(TimeCurve.breathing(1))";
    }
}

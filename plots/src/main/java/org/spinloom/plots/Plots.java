package org.spinloom.plots;

import java.util.Map;
import java.util.stream.IntStream;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.core.SliceProfile;
import org.spinloom.core.Spectrum;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.motion.TimeCurve;
import org.spinloom.plots.internal.chart.ImageCharts;
import org.spinloom.plots.internal.chart.ImageFrame;
import org.spinloom.plots.internal.chart.ImagePart;
import org.spinloom.plots.internal.chart.KSpaceCharts;
import org.spinloom.plots.internal.chart.MotionCharts;
import org.spinloom.plots.internal.chart.PhantomCharts;
import org.spinloom.plots.internal.chart.SequenceCharts;
import org.spinloom.plots.internal.chart.SignalCharts;
import org.spinloom.plots.internal.chart.SignalCharts.Samples;
import org.spinloom.plots.internal.chart.SpectrumCharts;
import org.spinloom.sequences.Sequence;

/**
 * Charts in one call. Long curves are thinned to the lowest and highest value in each column of pixels, so no spike is
 * lost. Where only a sequence is given, ppm offsets are those of 1.5 T.
 *
 * {@snippet :
 * Plots.sequence(sequence).between(0, 0.02).save(Path.of("first-tr.svg"));
 * Plots.signal(result).show();
 * }
 */
public final class Plots {

    private Plots() {}

    /** Returns the RF's magnitude and phase, the three gradients, the ADC and its phase, and any labels and triggers on one axis of time. */
    public static Plot sequence(Sequence sequence) {
        return sequence(sequence, MrScanner.standard());
    }

    /** As {@link #sequence(Sequence)}, with the ppm offsets of a scanner. */
    public static Plot sequence(Sequence sequence, MrScanner scanner) {
        return new Plot(SequenceCharts.diagram(sequence, scanner));
    }

    /** Returns the ADC samples in k-space, coloured by their time. A 3D scan is seen from a corner. */
    public static Plot kSpace(Sequence sequence) {
        return kSpace(sequence, MrScanner.standard());
    }

    /** As {@link #kSpace(Sequence)}, with the ppm offsets of a scanner. If its gradients are not ideal, the played samples are drawn over the nominal ones in grey. */
    public static Plot kSpace(Sequence sequence, MrScanner scanner) {
        KSpaceCharts charts = new KSpaceCharts(sequence, scanner);
        return new Plot(charts.trajectory(charts.bestView(), SequenceCharts.span(sequence)));
    }

    /** Returns M0, M1 and M2 on each axis; see {@link org.spinloom.sequences.Moments}. */
    public static Plot moments(Sequence sequence) {
        return moments(sequence, MrScanner.standard());
    }

    /** As {@link #moments(Sequence)}, with the ppm offsets of a scanner. */
    public static Plot moments(Sequence sequence, MrScanner scanner) {
        return new Plot(SequenceCharts.moments(sequence, scanner));
    }

    /** Returns the slew rate on each axis. */
    public static Plot slew(Sequence sequence) {
        return slew(sequence, MrScanner.standard());
    }

    /** As {@link #slew(Sequence)}, for a scanner's nucleus. */
    public static Plot slew(Sequence sequence, MrScanner scanner) {
        return new Plot(SequenceCharts.slew(sequence, scanner));
    }

    /** Returns the map of T1 in a phantom's middle slice. */
    public static Plot phantom(Phantom phantom) {
        return phantom(phantom, SpinProperty.T1_SECONDS, 0);
    }

    /** Returns the map of a property in a phantom's middle slice, with the spins where they are at a time. Stripes show any flow. */
    public static Plot phantom(Phantom phantom, SpinProperty property, double seconds) {
        PhantomCharts charts = new PhantomCharts(phantom);
        return new Plot(charts.map(
                property, charts.bestNormal(), charts.slices(charts.bestNormal()) / 2, seconds, charts.flows()));
    }

    /** Returns, from 0 to a time, the displacement of a spin that moves much, and the unit time of the first three motions. */
    public static Plot motion(Phantom phantom, double seconds) {
        return new Plot(new PhantomCharts(phantom).motion(seconds));
    }

    /** Returns a curve's unit time from 0 to a time. */
    public static Plot timeCurve(TimeCurve curve, double seconds) {
        return new Plot(MotionCharts.timeCurve(curve, seconds));
    }

    /** Returns the magnitude, phase, real and imaginary part of the first coil over time. */
    public static Plot signal(Result result) {
        return signal(result, 0);
    }

    /** Returns the magnitude, phase, real and imaginary part of a coil over time. */
    public static Plot signal(Result result, int coil) {
        return new Plot(SignalCharts.signal(Samples.of(result.phantomName(), result), coil));
    }

    /** Returns the same over the samples' indices, for a signal from a file. */
    public static Plot signal(Signal signal, int coil) {
        return new Plot(SignalCharts.signal(Samples.of(signal.samples() + " samples", signal), coil));
    }

    /** Returns the first coil's magnitudes, and how far each result is from the first. Each is named by its phantom and back end. */
    public static Plot comparison(Result... results) {
        return new Plot(SignalCharts.comparison(
                IntStream.range(0, results.length)
                        .mapToObj(i -> Samples.of(
                                (i + 1) + ": " + results[i].phantomName() + " on "
                                        + results[i].provenance().getFirst().backend(),
                                results[i]))
                        .toList(),
                0));
    }

    /** Returns the spectrum of the first coil's first readout. A spin with the offset +f has its peak at +f. */
    public static Plot spectrum(Result result) {
        return spectrum(RawData.of(result), 0, 0);
    }

    /** Returns the spectrum of one readout of one coil. */
    public static Plot spectrum(RawData data, int readout, int coil) {
        if (readout < 0 || readout >= data.readouts()) {
            throw new IllegalArgumentException("there is no readout " + readout + "; there are " + data.readouts());
        }
        return new Plot(SignalCharts.spectrum(data, readout, coil));
    }

    /** Returns Z over the offset, and the MTR asymmetry. */
    public static Plot zSpectrum(Spectrum spectrum) {
        return zSpectra(Map.of("Z", spectrum));
    }

    /** Returns several Z-spectra by their names, in the order of the map. */
    public static Plot zSpectra(Map<String, Spectrum> spectra) {
        return new Plot(SpectrumCharts.of(spectra));
    }

    /** Returns |Mxy|, Mz and the phase across a slice. */
    public static Plot sliceProfile(SliceProfile profile) {
        return new Plot(SignalCharts.profile(profile));
    }

    /** Returns the magnitude of the first frame's brightest slice. */
    public static Plot image(MrImage image) {
        return image(image, new ImageFrame("", image, 0).brightestSlice(), 0);
    }

    /** Returns the magnitude of one slice of one frame. */
    public static Plot image(MrImage image, int slice, int frame) {
        return new Plot(ImageCharts.plain(new ImageFrame("Image", image, frame), slice, ImagePart.MAGNITUDE));
    }

    /** Returns the phase of one slice of one frame. Coils that were combined without maps have none in the first frame, as the title then says. */
    public static Plot imagePhase(MrImage image, int slice, int frame) {
        return new Plot(ImageCharts.plain(new ImageFrame("Phase", image, frame), slice, ImagePart.PHASE));
    }

    /** Returns curves of your own, in the order of their names, over an x that does not decrease. */
    public static Plot lines(String title, String xLabel, double[] x, String yLabel, Map<String, double[]> curves) {
        return new Plot(SignalCharts.lines(title, xLabel, x, yLabel, curves));
    }
}

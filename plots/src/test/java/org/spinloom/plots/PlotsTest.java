package org.spinloom.plots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.jfree.data.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.core.SliceProfile;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.plots.internal.chart.Figure;
import org.spinloom.plots.internal.chart.PhantomCharts;
import org.spinloom.plots.internal.chart.SequenceCharts;
import org.spinloom.plots.internal.chart.SignalCharts;
import org.spinloom.plots.internal.chart.Theme;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Pulse;
import org.spinloom.sequences.design.Setting;
import org.spinloom.sequences.design.Slice;
import org.w3c.dom.Element;

class PlotsTest {
    private static final Color BLUE = new Color(0x0072b2);
    private static final Color RED = new Color(0xd55e00);
    private static final Color GREEN = new Color(0x009e73);
    private static final Color PINK = new Color(0xcc79a7);
    private static final Color ORANGE = new Color(0xe69f00);
    private static final int PAPER = 0xffffff;

    /** The ends and the middle of the colour map viridis. */
    private static final int LOWEST = 0x440154;

    private static final int MIDDLE = 0x21918c;
    private static final int HIGHEST = 0xfde725;

    private static final double GX_HZ_PER_METRE = 0.01 * Hardware.HZ_PER_TESLA;

    /** A pulse until 1 ms, lobes of 10 and −5 mT/m until 5 ms that are sampled on their flat tops, and a pause. */
    private static final Sequence LINE = Sequence.of(
                    Block.builder()
                            .rf(RfPulse.block(Math.PI / 2, 1e-3).withOffsets(Offsets.of(0, 1)))
                            .build(),
                    Block.builder()
                            .gradient(Axis.X, Trapezoid.of(GX_HZ_PER_METRE, 1e-3, 2e-3))
                            .gradient(Axis.Y, Trapezoid.of(-GX_HZ_PER_METRE / 2, 1e-3, 2e-3))
                            .adc(Adc.of(20, 1e-4).withDelaySeconds(1e-3))
                            .build(),
                    Block.delay(1e-3))
            .withDefinitions(Map.of("Name", "line"));

    @TempDir
    Path folder;

    private BufferedImage picture(Plot plot) throws IOException {
        plot.save(folder.resolve("p.png"));
        return ImageIO.read(folder.resolve("p.png").toFile());
    }

    private SavedChart saved(Plot plot) throws Exception {
        return new SavedChart(plot, folder);
    }

    /** Samples one spin for 100 ms after a 90° pulse. */
    private static Result fid(double density, double t2Seconds, double offsetHz) {
        Sequence sequence = Sequence.of(
                Block.builder().rf(RfPulse.block(Math.PI / 2, 1e-7)).build(),
                Block.builder().adc(Adc.of(100, 1e-3)).build());
        Phantom spin = Phantom.builder(1)
                .name("spin")
                .set(SpinProperty.DENSITY, density)
                .set(SpinProperty.T2_SECONDS, t2Seconds)
                .set(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, 2 * Math.PI * offsetHz)
                .build();
        return Simulation.of(sequence, spin).on("cpu").run();
    }

    private static int[] rowsWith(BufferedImage picture, Color colour) {
        return IntStream.range(0, picture.getHeight())
                .filter(y ->
                        IntStream.range(0, picture.getWidth()).anyMatch(x -> picture.getRGB(x, y) == colour.getRGB()))
                .toArray();
    }

    @Test
    void oneSpikeAmongAMillionPointsIsDrawn() throws IOException {
        double[] x = IntStream.range(0, 1_000_000).asDoubleStream().toArray();
        double[] y = new double[x.length];
        assertThat(rowsWith(picture(Plots.lines("", "x", x, "y", Map.of("y", y))), BLUE))
                .hasSizeBetween(1, 3);
        y[654_321] = 1;
        assertThat(rowsWith(picture(Plots.lines("", "x", x, "y", Map.of("y", y))), BLUE))
                .hasSizeGreaterThan(500);
    }

    @Test
    void oneShortLobeAmongManyBlocksIsDrawn() throws IOException {
        Sequence quiet = Sequence.of(Block.delay(1e-3)).repeated(50_000);
        Sequence sequence = quiet.then(Block.builder()
                        .gradient(Axis.X, Trapezoid.of(1e5, 1e-5, 0))
                        .build())
                .then(quiet);
        assertThat(rowsWith(picture(Plots.sequence(sequence)), BLUE)).hasSizeGreaterThan(80);
    }

    @Test
    void theCursorReadsValuesInTheirUnits() {
        Block pulse = Block.builder()
                .rf(RfPulse.block(Math.PI / 2, 1e-3).withOffsets(Offsets.of(0, 1)))
                .gradient(Axis.Y, Trapezoid.of(0.02 * Hardware.HZ_PER_TESLA, 1e-3, 0))
                .build();
        assertThat(SequenceCharts.diagram(Sequence.of(pulse), MrScanner.standard())
                        .figure(Theme.DARK)
                        .readout()
                        .at(0.25, 0))
                .isEqualToNormalizingWhitespace(
                        "Time 0.25 ms RF 5.872 µT Phase 1 rad Gx 0 mT/m Gy 5 mT/m Gz 0 mT/m Block 1, 2 ms: RF 90° excitation; Gy 20 mT/m, area 851.5/m");
        assertThat(SequenceCharts.slew(Sequence.of(pulse), MrScanner.standard())
                        .figure(Theme.DARK)
                        .readout()
                        .at(1.5, 0))
                .contains("Gy -20 T/m/s");

        Figure spectrum =
                SignalCharts.spectrum(RawData.of(fid(1, 1e9, -250)), 0, 0).figure(Theme.LIGHT);
        assertThat(spectrum.readout().at(-250, 0)).contains("Magnitude 1 a.u.");

        Phantom moving = Phantoms.tubes(2e-3).with(Motion.translate(0.06, 0, 0).during(TimeCurve.range(0, 1)));
        assertThat(new PhantomCharts(moving)
                        .map(SpinProperty.T1_SECONDS, Axis.Z, 0, 1, false)
                        .figure(Theme.LIGHT)
                        .readout()
                        .at(0, 0))
                .endsWith("T1 300 ms");
    }

    @Test
    void theDiagramShowsEachEventAtItsTimeAndHeight() throws Exception {
        SavedChart chart = saved(Plots.sequence(LINE))
                .says("Sequence: line", "Time (ms)", "RF (µT)", "Phase (rad)", "Gx (mT/m)", "Gz (mT/m)", "ADC")
                .hasCurve(0, PINK, 0.5, 5.872, 0.2)
                .hasCurve(0, PINK, 3, 0, 0.2)
                .hasCurve(1, PINK, 0.5, 1, 0.2)
                .hasCurve(2, BLUE, 1.5, 5, 0.4)
                .hasCurve(2, BLUE, 3, 10, 0.4)
                .hasCurve(3, RED, 3, -5, 0.2)
                .hasCurve(4, GREEN, 3, 0, 0.1)
                .hasCurve(5, ORANGE, 1.9, 0, 0.1)
                .hasCurve(5, ORANGE, 2.1, 1, 0.1);
        assertThat(chart.curve(1, PINK, 3).getCount()).as("a phase without RF").isZero();
        assertThat(chart.figure.x().getRange()).isEqualTo(new Range(0, 6));
        assertThat(List.of(chart.png.getWidth(), chart.png.getHeight())).containsExactly(1100, 700);
    }

    @Test
    void aStretchOfTimeATitleAndTheDarkThemeAreApplied() throws Exception {
        SavedChart part = saved(Plots.sequence(LINE).between(1e-3, 2e-3).titled("Ramp"))
                .says("Ramp")
                .hasCurve(2, BLUE, 1.25, 2.5, 0.4);
        assertThat(part.figure.x().getRange()).isEqualTo(new Range(1, 2));
        assertThat(new Color(part.png.getRGB(0, 0))).isEqualTo(Color.WHITE);
        assertThat(new Color(picture(Plots.sequence(LINE).dark()).getRGB(0, 0))).isEqualTo(new Color(0x24262a));
    }

    @Test
    void theSlewRateIsTheSlopeOfTheRamps() throws Exception {
        saved(Plots.slew(LINE))
                .says("Slew rate: line", "Gx (T/m/s)", "Gy (T/m/s)")
                .hasCurve(0, BLUE, 1.5, 10, 0.4)
                .hasCurve(0, BLUE, 3, 0, 0.4)
                .hasCurve(0, BLUE, 4.5, -10, 0.4)
                .hasCurve(1, RED, 1.5, -5, 0.2);
    }

    @Test
    void theMomentsAreTakenAboutThePulsesCentre() throws Exception {
        // The lobe's centre is 2.5 ms after the pulse's, and its variance in time is (3² + 1²)/12 ms².
        double area = GX_HZ_PER_METRE * 3e-3;
        saved(Plots.moments(LINE))
                .says("Gradient moments: line", "M0 (1/m)", "M1 (s/m)", "M2 (s²/m)", "x", "y", "z")
                .hasCurve(0, BLUE, 3, area / 2, 30)
                .hasCurve(0, RED, 5.5, -area / 2, 30)
                .hasCurve(1, BLUE, 5.5, area * 2.5e-3, 0.07)
                .hasCurve(2, BLUE, 5.5, area * (2.5 * 2.5 + 10.0 / 12) * 1e-6, 2e-4);
    }

    @Test
    void kSpaceShowsTheSamplesColouredByTime() throws Exception {
        double first = GX_HZ_PER_METRE * 0.55e-3;
        double last = GX_HZ_PER_METRE * 2.45e-3;
        SavedChart chart = saved(Plots.kSpace(LINE))
                .says("k-space: line", "kx (1/m)", "ky (1/m)", "Time (ms)")
                .hasColour(first, -first / 2, LOWEST)
                .hasColour(last, -last / 2, HIGHEST)
                .hasColour(last, last / 2, PAPER);
        assertThat(List.of(chart.png.getWidth(), chart.png.getHeight())).containsExactly(820, 700);
        Element map = (Element)
                chart.svg.getElementsByTagNameNS(SavedChart.SVG, "image").item(0);
        assertThat(map.getAttributeNS("http://www.w3.org/1999/xlink", "href")).startsWith("data:image/png;base64,");
    }

    @Test
    void aPhantomsMapShowsEachSpinWhereItIsInTheColourOfItsValue() throws Exception {
        Phantom three = Phantom.builder(3)
                .name("three")
                .set(SpinProperty.X_METRES, new double[] {-0.023, 0.023, 0.023})
                .set(SpinProperty.Y_METRES, new double[] {-0.013, -0.013, 0.013})
                .set(SpinProperty.T1_SECONDS, new double[] {0.5, 1, 1})
                .set(SpinProperty.T2_SECONDS, new double[] {0.1, 0.05, 0.05})
                .build();
        saved(Plots.phantom(three))
                .says("three", "x (mm)", "y (mm)", "T1 (ms)")
                .hasColour(-23, -13, MIDDLE)
                .hasColour(23, 13, HIGHEST)
                .hasColour(-23, 13, PAPER);
        Phantom rising = three.with(Motion.translate(0, 0.026, 0).during(TimeCurve.range(0, 1)));
        saved(Plots.phantom(rising, SpinProperty.T2_SECONDS, 1))
                .says("three, at 1000 ms", "T2 (ms)")
                .hasColour(-23, 13, HIGHEST)
                .hasColour(-23, -13, PAPER);
    }

    @Test
    void motionShowsTheDisplacementAndTheUnitTime() throws Exception {
        Phantom moving = Phantom.builder(1)
                .build()
                .shifted(0.1, 0, 0)
                .with(Motion.translate(0.004, -0.002, 0).during(TimeCurve.range(0.5, 1.5)));
        saved(Plots.motion(moving, 2))
                .says("Displacement (mm)", "Unit time u")
                .hasCurve(0, BLUE, 1000, 2, 0.1)
                .hasCurve(0, RED, 1800, -2, 0.1)
                .hasCurve(1, PINK, 750, 0.25, 0.02);
        saved(Plots.timeCurve(TimeCurve.range(1, 1), 2))
                .says("Time curve", "Time (ms)")
                .hasCurve(0, BLUE, 990, 0, 0.01)
                .hasCurve(0, BLUE, 1010, 1, 0.01);
    }

    @Test
    void aSignalShowsItsMagnitudePhaseAndParts() throws Exception {
        Result fid = fid(1, 0.05, 5);
        // At 20 ms the spin has turned clockwise from the imaginary axis by a tenth of a turn.
        double magnitude = Math.exp(-0.4);
        double turned = 0.2 * Math.PI;
        saved(Plots.signal(fid))
                .says("Signal: spin", "Time (ms)", "Magnitude (a.u.)", "Phase (rad)", "real", "imaginary")
                .hasCurve(0, GREEN, 20, magnitude, 0.02)
                .hasCurve(1, PINK, 20, Math.PI / 2 - turned, 0.12)
                .hasCurve(2, BLUE, 20, magnitude * Math.sin(turned), 0.02)
                .hasCurve(2, RED, 20, magnitude * Math.cos(turned), 0.02);
        saved(Plots.signal(fid.signal(), 0))
                .says("Signal: 100 samples", "Sample")
                .hasCurve(0, GREEN, 19.5, magnitude, 0.02);
    }

    @Test
    void aComparisonShowsBothSignalsAndTheirDifference() throws Exception {
        saved(Plots.comparison(fid(1, 0.05, 5), fid(0.4, 0.05, 5)))
                .says("Relative difference from the first: 6.00e-01", "1: spin on cpu", "2: spin on cpu")
                .hasCurve(0, BLUE, 50, Math.exp(-1), 0.01)
                .hasCurve(0, RED, 50, 0.4 * Math.exp(-1), 0.01)
                .hasCurve(1, RED, 50, 0.6 * Math.exp(-1), 0.01);
    }

    @Test
    void theSpectrumPeaksAtTheSpinsOffset() throws Exception {
        SavedChart chart = saved(Plots.spectrum(fid(1, 1e9, -250)))
                .says("Spectrum of readout 0", "Frequency (Hz)")
                .hasCurve(0, BLUE, 250, 0, 0.02);
        assertThat(chart.curve(0, BLUE, -250).getMax()).isCloseTo(1, within(0.02));
    }

    @Test
    void anImageShowsAPointInItsPlaceWithItsPhase() throws Exception {
        Sequence scan = Protocol.gre()
                .with(Setting.MATRIX, 16)
                .with(Setting.TR_SECONDS, 3)
                .with(Setting.DUMMIES, 0)
                .build();
        Phantom point = Phantom.builder(1)
                .set(SpinProperty.T1_SECONDS, 0.1)
                .set(SpinProperty.T2_SECONDS, 0.1)
                .build()
                .shifted(0.03, -0.06, 0);
        MrImage image = Reconstruction.of(Simulation.of(scan, point).run()).run();
        saved(Plots.image(image))
                .says("Image", "x (mm)", "y (mm)", "Magnitude (a.u.)")
                .hasColour(30, -60, 0xffffff)
                .hasColour(45, -60, 0)
                .hasColour(30, 60, 0)
                .hasColour(-30, -60, 0);
        // The pulse leaves a phase of +π/2, which is orange.
        saved(Plots.imagePhase(image, 0, 0)).says("Phase", "Phase (rad)").hasColour(30, -60, 0xe08a2e);
    }

    @Test
    void aSliceProfileShowsTheFlipInsideTheSliceAndNoneOutside() throws Exception {
        Slice slice = Pulse.sinc(0.5, 2e-3, 8).slice(0.008, Hardware.standard()).shifted(0.005);
        saved(Plots.sliceProfile(
                        SliceProfile.of(Sequence.of(slice.block(), slice.rephasingBlock()), Axis.Z, 0.02, 201)))
                .says("Position (mm)", "M / M0", "|Mxy|", "Mz")
                .hasCurve(0, BLUE, 5, Math.sin(0.5), 0.02)
                .hasCurve(0, RED, 5, Math.cos(0.5), 0.02)
                .hasCurve(0, BLUE, -5, 0, 0.02)
                .hasCurve(0, RED, -5, 1, 0.02)
                .hasCurve(1, PINK, 5, Math.PI / 2, 0.1);
    }

    @Test
    void aChartWithNothingToShowStillHasItsTitleAndAxes() throws Exception {
        Sequence empty = Sequence.of();
        SavedChart diagram = saved(Plots.sequence(empty)).says("Sequence", "Time (ms)", "Gx (mT/m)");
        assertThat(rowsWith(diagram.png, BLUE)).isEmpty();
        saved(Plots.kSpace(empty)).says("k-space", "kx (1/m)");
        saved(Plots.moments(empty)).says("Gradient moments", "M0 (1/m)");
        saved(Plots.signal(Signal.ofInterleaved(new double[0]), 0)).says("Signal: 0 samples", "Sample");
        saved(Plots.phantom(Phantom.builder(1).name("one").build())).says("one", "T1 (ms)");
    }

    @Test
    void anSvgKeepsTextAsTextAndMarksWhatXmlCannotHold() throws Exception {
        String given = "</text><b>&amp; µ\u0000\u001b\ud800 \ud83e\udde0";
        String read = "</text><b>&amp; µ??? \ud83e\udde0";
        saved(Plots.sequence(LINE.withDefinitions(Map.of("Name", given)))).says("Sequence: " + read);
        double[] x = {0, 1};
        saved(Plots.lines("t" + given, "x" + given, x, "y" + given, Map.of("a" + given, x, "b", x)))
                .says("t" + read, "x" + read, "y" + read, "a" + read);
    }
}

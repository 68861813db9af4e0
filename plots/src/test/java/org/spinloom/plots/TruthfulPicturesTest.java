package org.spinloom.plots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.awt.Color;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.data.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.formats.internal.maps.MapNames;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.plots.internal.chart.CoilImages;
import org.spinloom.plots.internal.chart.Drawing;
import org.spinloom.plots.internal.chart.ImageCharts;
import org.spinloom.plots.internal.chart.ImagePart;
import org.spinloom.plots.internal.chart.KSpaceCharts;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.Projection;
import org.spinloom.plots.internal.chart.SequenceCharts;
import org.spinloom.plots.internal.chart.SequenceGuide;
import org.spinloom.plots.internal.chart.Theme;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** Pictures that once misled. */
class TruthfulPicturesTest {
    private static final Color PAPER = Color.WHITE;

    @TempDir
    Path folder;

    private SavedChart saved(Plot plot) throws Exception {
        return new SavedChart(plot, folder);
    }

    private static Drawing diagram(Protocol protocol) {
        return SequenceCharts.diagram(protocol.build(), MrScanner.standard());
    }

    private static Range shownBy(PlotView view) {
        view.setSize(800, 600);
        view.paint(new BufferedImage(800, 600, BufferedImage.TYPE_INT_RGB).createGraphics());
        return view.figure().orElseThrow().x().getRange();
    }

    @Test
    void anotherSequenceIsShownWholeAndTheSameLengthKeepsItsZoom() {
        PlotView view = new PlotView();
        view.show(diagram(Protocol.spinEcho()));
        Range whole = shownBy(view);
        view.zoom(0.1);
        view.show(diagram(Protocol.spinEcho().with(Setting.TE_SECONDS, 0.03)));
        assertThat(shownBy(view).getLength()).isCloseTo(whole.getLength() / 10, withinPercentage(1));
        for (Protocol other : List.of(Protocol.epi(), Protocol.spinEcho().with(Setting.MATRIX, 256))) {
            view.show(diagram(other));
            assertThat(shownBy(view)).isEqualTo(new Range(0, 1e3 * other.build().durationSeconds()));
        }
    }

    @Test
    void everyBeatOfALongMotionHasItsFullHeight() throws Exception {
        Phantom beating =
                Phantom.builder(1).build().with(Motion.translate(0.005, 0, 0).during(TimeCurve.periodic(0.86, 0.05)));
        SavedChart chart = saved(Plots.motion(beating, 78));
        for (int beat = 1; beat < 90; beat++) {
            double peak = 860 * (beat + 0.05);
            assertThat(DoubleStream.of(-80, -40, 0, 40, 80)
                            .map(by -> chart.curve(0, new Color(0x0072b2), peak + by)
                                    .getMax())
                            .max()
                            .orElseThrow())
                    .as("beat %d", beat)
                    .isCloseTo(5, within(0.25));
        }
    }

    @Test
    void stripesShowTheFlowInAVesselAndNoneInItsWall() throws Exception {
        Phantom vessel = Phantoms.vessel(1e-3, 0.3);
        SavedChart before = saved(Plots.phantom(vessel)).says("x (mm)", "z (mm)");
        // In this time the middle of the vessel moves by one stripe of 8 mm.
        SavedChart after = saved(Plots.phantom(vessel, SpinProperty.T1_SECONDS, 0.008 / 0.3));
        assertThat(after.colourAt(0, 0, 4)).isEqualTo(before.colourAt(0, 0, -4)).isNotEqualTo(before.colourAt(0, 0, 4));
        assertThat(after.colourAt(0, 12, 4)).isEqualTo(before.colourAt(0, 12, 4));
    }

    @Test
    void aTurnedPhantomHasNoHoles() throws Exception {
        Phantom square = Phantom.builder(1600)
                .set(SpinProperty.X_METRES, spin -> 0.002 * (spin % 40 - 19.5))
                .set(SpinProperty.Y_METRES, spin -> 0.002 * (Math.floorDiv(spin, 40) - 19.5))
                .set(SpinProperty.T1_SECONDS, 1)
                .build();
        for (Phantom turned : List.of(
                square.rotated(Axis.Z, 0.6),
                square.with(Motion.rotate(0, 0, Math.PI / 4).during(TimeCurve.range(0, 1))))) {
            SavedChart chart = saved(Plots.phantom(turned, SpinProperty.T1_SECONDS, 1));
            for (int i = 0; i < 10_000; i++) {
                chart.hasColour(0.2 * (i % 100) - 10, 0.2 * Math.floorDiv(i, 100) - 10, 0xfde725);
            }
        }
    }

    private static double covered(SavedChart chart, double reach) {
        return IntStream.range(0, 10_000)
                        .mapToObj(i -> chart.colourAt(
                                0, reach * (i % 100 / 50.0 - 1), reach * (Math.floorDiv(i, 100) / 50.0 - 1)))
                        .filter(colour ->
                                Color.RGBtoHSB(colour.getRed(), colour.getGreen(), colour.getBlue(), null)[1] > 0.3)
                        .count()
                / 1e4;
    }

    @Test
    void theKSpaceOfASolidScanIsFilledFromAnySide() throws Exception {
        Sequence solid = Protocol.gre3d().build();
        assertThat(covered(saved(Plots.kSpace(solid)), 40)).isGreaterThan(0.5);
        KSpaceCharts charts = new KSpaceCharts(solid, MrScanner.standard());
        assertThat(covered(
                        saved(new Plot(charts.trajectory(Projection.along(Axis.Y), SequenceCharts.span(solid))))
                                .says("kx (1/m)", "kz (1/m)"),
                        50))
                .isGreaterThan(0.2);
    }

    @Test
    void kSpaceFollowsAStretchOfTime() throws Exception {
        Sequence scan =
                Protocol.gre().with(Setting.MATRIX, 16).with(Setting.DUMMIES, 0).build();
        Range third = new SequenceGuide(scan, MrScanner.standard(), Hardware.standard()).repetition(2);
        SavedChart chart = saved(
                new Plot(new KSpaceCharts(scan, MrScanner.standard()).trajectory(Projection.along(Axis.Z), third)));
        KSpace k = KSpace.of(scan, 64e6);
        for (int line = 0; line < 16; line++) {
            Color seen = chart.colourAt(0, k.perMetre(Axis.X, 16 * line + 12), k.perMetre(Axis.Y, 16 * line + 12));
            assertThat(Math.abs(seen.getRed() - seen.getBlue()) > 20)
                    .as("line %d is coloured", line)
                    .isEqualTo(line == 2);
        }
    }

    @Test
    void acquiredDataIsBrightestAtTheCentreOfKSpace() throws Exception {
        Result result = Simulation.of(Protocol.epi().with(Setting.MATRIX, 16).build(), Phantoms.brain2d(0.004))
                .run();
        double[][] k = Stream.of(Axis.values()).map(result.kSpace()::perMetre).toArray(double[][]::new);
        SavedChart chart =
                saved(new Plot(KSpaceCharts.magnitudes("epi", result.signal(), k, Projection.along(Axis.Z))));
        int brightest = IntStream.range(0, 256)
                .boxed()
                .max(Comparator.comparingDouble(i -> result.signal().magnitude(0, i)))
                .orElseThrow();
        chart.hasColour(k[0][brightest], k[1][brightest], 0xfde725);
        assertThat(chart.colourAt(0, k[0][0], k[1][0])).isNotEqualTo(PAPER).matches(colour -> colour.getRed() < 128);
    }

    @Test
    void severalCoilsShowAPhase() throws Exception {
        MrScanner turning = MrScanner.standard().withReceiveCoils(MapNames.receive("4"));
        Result result = Simulation.of(
                        Protocol.epi().with(Setting.MATRIX, 16).build(),
                        Phantom.builder(1).build())
                .withScanner(turning)
                .run();
        MrImage combined = Reconstruction.of(result).run();
        CoilImages coils = new CoilImages(RawData.of(result), combined);
        // The pulse leaves a phase of +π/2, which is orange.
        saved(new Plot(ImageCharts.plain(coils.ofAll("all", 0, ImagePart.PHASE), 0, ImagePart.PHASE)))
                .says("all, coils combined by their maps")
                .hasColour(0, 0, 0xe08a2e);
        MrImage separate = Reconstruction.of(result).keepingCoils().run();
        assertThat(saved(new Plot(ImageCharts.plain(coils.ofCoil("one", 2, 0), 0, ImagePart.PHASE)))
                        .says("one, coil 2")
                        .figure
                        .readout()
                        .at(0, 0))
                .contains("Phase " + Decimals.rounded(separate.phaseRadians(8, 8, 0, 2), 4) + " rad");
        saved(Plots.imagePhase(combined, 0, 0)).says("Phase, which holds no phase");
    }

    @Test
    void theDiagramShowsTheAdcsPhaseLabelsAndTriggers() throws Exception {
        Sequence sequence = Sequence.of(
                Block.builder()
                        .extension(new Extension.Trigger(Extension.Trigger.Kind.OUTPUT, 2, 2e-4, 5e-4))
                        .durationSeconds(1e-3)
                        .build(),
                Block.builder()
                        .extension(new Extension.LabelSet("LIN", 7))
                        .adc(Adc.of(10, 1e-4).withOffsets(Offsets.of(0, -2)))
                        .build());
        SavedChart chart = saved(Plots.sequence(sequence))
                .says("LIN=7", "output 2")
                .hasCurve(1, new Color(0xe69f00), 1.5, -2, 0.2)
                .hasCurve(7, new Color(0xd55e00), 0.5, 1, 0.15);
        Point2D edge = chart.figure.panes().getFirst().placeOf(1, 0);
        assertThat(IntStream.rangeClosed(-1, 1)
                        .mapToObj(by -> new Color(chart.png.getRGB((int) edge.getX() + by, (int) edge.getY() - 14))))
                .as("the edge between the blocks")
                .anyMatch(colour -> colour.getRed() < 235);
    }

    @Test
    void theRulerMeasuresARampLateInAScan() {
        Sequence sequence = Sequence.of(
                        Block.builder().rf(RfPulse.block(0.1, 1e-3)).build(),
                        Block.builder()
                                .gradient(Axis.Y, Trapezoid.of(0.02 * Hardware.HZ_PER_TESLA, 2e-4, 1e-3))
                                .durationSeconds(6.999)
                                .build())
                .repeated(600);
        SequenceGuide guide = new SequenceGuide(sequence, MrScanner.standard(), Hardware.standard());
        double start = guide.repetition(499).getLowerBound();
        assertThat(start).isCloseTo(499 * 7000, within(1e-6));
        assertThat(guide.measure(new Range(guide.snap(start + 1.02, 0.05), guide.snap(start + 1.17, 0.05))))
                .isEqualToNormalizingWhitespace("Δt 0.2 ms Gy area 85.15/m, mean slope 100 T/m/s");
        assertThat(SequenceCharts.diagram(sequence, MrScanner.standard())
                        .figure(Theme.LIGHT)
                        .readout()
                        .at(start + 1.1234, 0))
                .contains("Time 3493.0011234 s", "Gy 12.34 mT/m", "Block 1000, ");
    }
}

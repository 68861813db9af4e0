package org.spinloom.plots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.event.MouseEvent;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.data.Range;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.Phantom;
import org.spinloom.core.Simulation;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.GroundTruth;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.internal.raw.Volume;
import org.spinloom.plots.internal.chart.Drawing;
import org.spinloom.plots.internal.chart.ImageCharts;
import org.spinloom.plots.internal.chart.ImageFrame;
import org.spinloom.plots.internal.chart.ImagePart;
import org.spinloom.plots.internal.chart.Measurements;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.TruthOverlay;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

class ImageToolsTest {
    private static final Range WINDOW = new Range(0, 100);

    @TempDir
    Path folder;

    /** Returns 10 × 8 × 4 voxels of 2 × 2 × 5 mm, with the first at the origin. */
    private static ImageFrame image(String name, MrImage.Values values) {
        MrImage grid = new MrImage(new Volume(
                new int[] {10, 8, 4},
                new double[] {0.002, 0, 0, 0, 0, 0.002, 0, 0, 0, 0, 0.005, 0},
                List.of(new float[640]),
                List.of(""),
                "",
                List.of()));
        return new ImageFrame(name, grid.map(name, values), 0);
    }

    private static int grey(double value) {
        return 0x010101 * (int) (2.56 * value);
    }

    private SavedChart saved(Drawing drawing) throws Exception {
        return new SavedChart(new Plot(drawing), folder);
    }

    @Test
    void anImageFillsItsFrameAndTakesAWindow() throws Exception {
        Plot plot = Plots.image(image("ramp", (i, _, _) -> 10 * i).image(), 0, 0);
        SavedChart chart = new SavedChart(plot.windowed(20, 60), folder)
                .hasColour(2, 4, 0)
                .hasColour(8, 4, 0x808080)
                .hasColour(14, 4, 0xffffff);
        assertThat(List.of(chart.figure.x().getRange(), chart.figure.y().getRange()))
                .containsExactly(new Range(-1, 19), new Range(-1, 15));
        Point2D low = chart.figure.panes().getFirst().placeOf(-1, -1);
        Point2D high = chart.figure.panes().getFirst().placeOf(19, 15);
        assertThat((high.getX() - low.getX()) / (low.getY() - high.getY())).isCloseTo(1.25, within(0.01));
        chart.hasColour(-0.9, -0.9, 0).hasColour(-0.9, 14.9, 0);
    }

    @Test
    void threePlanesGoThroughOneVoxel() throws Exception {
        ImageFrame image = image("volume", (i, j, k) -> i + 5 * j + 15 * k);
        SavedChart chart = saved(new ImageCharts(ImagePart.REAL, WINDOW, Measurements.NONE, null)
                        .planes(image, new int[] {2, 3, 1}))
                .says("z = 5 mm", "y = 6 mm", "x = 4 mm");
        assertThat(Stream.of(chart.colourAt(0, 16, 12), chart.colourAt(1, 16, 15), chart.colourAt(2, 12, 15))
                        .map(colour -> colour.getRGB() & 0xffffff))
                .containsExactly(grey(8 + 30 + 15), grey(8 + 15 + 45), grey(2 + 30 + 45));
        assertThat(ImageCharts.voxelAt(image.image(), new int[] {2, 3, 1}, 2, new Point2D.Double(12, 15)))
                .containsExactly(2, 6, 3);
    }

    @Test
    void aDifferenceHasItsSignAndRegionsAndProfilesTheirValues() throws Exception {
        Measurements drawn =
                new Measurements(List.of(new Rectangle2D.Double(0.5, 0.5, 5, 5)), new Line2D.Double(0, 10, 18, 10));
        SavedChart chart = saved(new ImageCharts(ImagePart.MAGNITUDE, WINDOW, drawn, null)
                .sideBySide(List.of(image("flat", (_, _, _) -> 45), image("ramp", (i, _, _) -> 10 * i)), 0));
        assertThat(List.of(chart.colourAt(2, 0, 14), chart.colourAt(2, 18, 14)))
                .containsExactly(new Color(0x14467c), new Color(0x7f1020));
        assertThat(chart.words()).contains("A: mean 45, SD 0  |  mean 15, SD 5.77  |  mean -30, SD 5.77");
        assertThat(chart.figure.panes()).hasSize(4);
        Point2D onProfile = chart.figure.panes().getLast().placeOf(14, 0);
        PlotView view = new PlotView();
        view.setSize(chart.png.getWidth(), chart.png.getHeight() + 34);
        view.show(_ -> chart.figure);
        view.paint(new BufferedImage(view.getWidth(), view.getHeight(), BufferedImage.TYPE_INT_RGB).createGraphics());
        view.dispatchEvent(new MouseEvent(
                view, MouseEvent.MOUSE_MOVED, 0, 0, (int) onProfile.getX(), (int) onProfile.getY(), 0, 0, 0, false, 0));
        assertThat(view.readout()).endsWith("Magnitude 45, 70, 25 a.u.");
    }

    @Test
    void theTruthLiesWhereItsTissueIs() throws Exception {
        Phantom point =
                Phantom.builder(1).set(SpinProperty.T1_SECONDS, 0.8).build().shifted(0.03, -0.06, 0);
        Simulation simulation =
                Simulation.of(Protocol.epi().with(Setting.MATRIX, 16).build(), point);
        MrImage image = Reconstruction.of(simulation.run()).run();
        TruthOverlay t1 = TruthOverlay.of(GroundTruth.of(simulation, image), SpinProperty.T1_SECONDS, "");
        SavedChart chart = saved(new ImageCharts(ImagePart.MAGNITUDE, new Range(0, 1e6), Measurements.NONE, t1)
                        .slice(new ImageFrame("point", image, 0), 0))
                .says("T1 (ms)")
                .hasColour(30, -60, 0x7f7413)
                .hasColour(-30, -60, 0);
        assertThat(chart.figure.readout().at(30, -60)).endsWith("True T1 800 ms");
    }

    @Test
    void aPhaseInANarrowWindowHasEndsThatDiffer() throws Exception {
        Plot phase = Plots.imagePhase(image("signs", (i, _, _) -> i - 4.5).image(), 0, 0)
                .windowed(1, 2);
        new SavedChart(phase, folder).hasColour(0, 4, 0xfde725).hasColour(18, 4, 0x440154);
    }
}

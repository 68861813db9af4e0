package org.spinloom.plots;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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
import org.spinloom.sequences.design.Setting;

class PlotsTest {
    private static final Color FIRST_LINE = new Color(0x0072b2);

    @TempDir
    Path folder;

    private BufferedImage picture(Plot plot) throws IOException {
        plot.save(folder.resolve("p.png"));
        return ImageIO.read(folder.resolve("p.png").toFile());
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
        assertThat(rowsWith(picture(Plots.lines("", "x", x, "y", Map.of("y", y))), FIRST_LINE))
                .hasSizeBetween(1, 3);
        y[654_321] = 1;
        assertThat(rowsWith(picture(Plots.lines("", "x", x, "y", Map.of("y", y))), FIRST_LINE))
                .hasSizeGreaterThan(500);
    }

    @Test
    void oneShortLobeAmongManyBlocksIsDrawn() throws IOException {
        Sequence quiet = Sequence.of(Block.delay(1e-3)).repeated(50_000);
        Sequence sequence = quiet.then(Block.builder()
                        .gradient(Axis.X, Trapezoid.of(1e5, 1e-5, 0))
                        .build())
                .then(quiet);
        assertThat(rowsWith(picture(Plots.sequence(sequence)), FIRST_LINE)).hasSizeGreaterThan(80);
    }

    @Test
    void theCursorReadsValuesInTheirUnits() {
        Block pulse = Block.builder()
                .rf(RfPulse.block(Math.PI / 2, 1e-3).withOffsets(Offsets.of(0, 1)))
                .gradient(Axis.Y, Trapezoid.of(0.02 * Hardware.HZ_PER_TESLA, 1e-3, 0))
                .build();
        assertThat(SequenceCharts.diagram(Sequence.of(pulse), 64e6)
                        .figure(Theme.DARK)
                        .readout()
                        .at(0.25, 0))
                .isEqualToNormalizingWhitespace(
                        "Time 0.25 ms RF 5.872 µT Phase 1 rad Gx 0 mT/m Gy 5 mT/m Gz 0 mT/m ADC 0");
        assertThat(SequenceCharts.slew(Sequence.of(pulse))
                        .figure(Theme.DARK)
                        .readout()
                        .at(1.5, 0))
                .contains("Gy -20 T/m/s");

        Phantom fat = Phantom.builder(1)
                .set(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, -2 * Math.PI * 250)
                .build();
        Figure spectrum = SignalCharts.spectrum(
                        RawData.of(Simulation.of(
                                        Sequence.of(
                                                Block.builder()
                                                        .rf(RfPulse.block(Math.PI / 2, 1e-7))
                                                        .build(),
                                                Block.builder()
                                                        .adc(Adc.of(100, 1e-3))
                                                        .build()),
                                        fat)
                                .run()),
                        0,
                        0)
                .figure(Theme.LIGHT);
        assertThat(spectrum.readout().at(-250, 0)).contains("Magnitude 1 a.u.");

        Phantom moving = Phantoms.tubes(2e-3).with(Motion.translate(0.06, 0, 0).during(TimeCurve.range(0, 1)));
        assertThat(new PhantomCharts(moving)
                        .map(SpinProperty.T1_SECONDS, Axis.Z, 0, 1)
                        .figure(Theme.LIGHT)
                        .readout()
                        .at(0, 0))
                .endsWith("T1 300 ms");
    }

    @Test
    void everyChartSavesAsPngAndAsSvgWithItsTextEscaped() throws Exception {
        Sequence sequence =
                Protocol.epi().with(Setting.MATRIX, 16).build().withDefinitions(Map.of("Name", "<b>&\u0000"));
        Phantom phantom = Phantoms.heart(4e-3);
        Result result = Simulation.of(sequence, phantom).run();
        MrImage image = Reconstruction.of(result).run();
        Sequence empty = Sequence.of();
        for (Plot plot : List.of(
                Plots.sequence(sequence),
                Plots.kSpace(sequence),
                Plots.moments(sequence),
                Plots.slew(sequence).dark(),
                Plots.phantom(phantom),
                Plots.phantom(Phantom.builder(1).build()),
                Plots.motion(phantom, 2),
                Plots.timeCurve(TimeCurve.range(1, 1), 2),
                Plots.signal(result),
                Plots.comparison(result, result),
                Plots.spectrum(result),
                Plots.image(image),
                Plots.imagePhase(image, 0, 0),
                Plots.sliceProfile(SliceProfile.of(sequence, Axis.Z, 0.01, 21)),
                Plots.sequence(empty),
                Plots.kSpace(empty),
                Plots.moments(empty),
                Plots.signal(Signal.ofInterleaved(new double[0]), 0))) {
            assertThat(picture(plot).getHeight()).isEqualTo(700);
            plot.save(folder.resolve("p.svg"));
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultInstance();
            factory.setFeature("http://apache.org/xml/features/nonvalidating/load-external-dtd", false);
            assertThat(factory.newDocumentBuilder()
                            .parse(folder.resolve("p.svg").toFile())
                            .getElementsByTagName("text")
                            .getLength())
                    .isGreaterThan(3);
        }
        Plots.kSpace(sequence).save(folder.resolve("p.svg"));
        assertThat(folder.resolve("p.svg")).content().contains("&lt;b&gt;&amp;?", "data:image/png;base64,");
    }
}

package org.spinloom.plots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;

class PrintTest {
    private static final Plot LINE =
            Plots.lines("Title", "x", new double[] {0, 1}, "y", Map.of("y", new double[] {1, 1}));

    @TempDir
    Path folder;

    /** Returns the height in mm of the blue line, and of the title's letters. */
    private static double[] heights(BufferedImage picture, double dotsPerInch) {
        long line = IntStream.range(0, picture.getHeight())
                .mapToObj(y -> new Color(picture.getRGB(picture.getWidth() / 2 + 40, y)))
                .filter(colour -> colour.getBlue() - colour.getRed() > 80)
                .count();
        IntPredicate hasInk = y ->
                IntStream.range(0, picture.getWidth()).anyMatch(x -> new Color(picture.getRGB(x, y)).getBlue() < 128);
        long letters = IntStream.range(0, picture.getHeight())
                .dropWhile(hasInk.negate())
                .takeWhile(hasInk)
                .count();
        return new double[] {25.4 * line / dotsPerInch, 25.4 * letters / dotsPerInch};
    }

    @ParameterizedTest
    @CsvSource({"300, 1004", "600, 2008"})
    void aPictureHasItsSizeAndItsTextDoesNotShrinkWithTheDots(int dotsPerInch, int pixels) throws IOException {
        LINE.saveForPrint(folder.resolve("p.png"), 85, 60, dotsPerInch);
        BufferedImage picture = ImageIO.read(folder.resolve("p.png").toFile());
        assertThat(picture.getWidth()).isEqualTo(pixels);
        assertThat(heights(picture, dotsPerInch)[0]).isCloseTo(0.29, within(0.09));
        assertThat(heights(picture, dotsPerInch)[1]).isCloseTo(2.2, within(0.3));
        byte[] bytes = Files.readAllBytes(folder.resolve("p.png"));
        assertThat(ByteBuffer.wrap(bytes).getInt(new String(bytes, StandardCharsets.ISO_8859_1).indexOf("pHYs") + 4))
                .isEqualTo(Math.round(dotsPerInch / 0.0254));
    }

    @Test
    void aPdfAndAnSvgHaveTheSameSizeAndPicture() throws IOException {
        LINE.saveForPrint(folder.resolve("p.pdf"), 85, 60, 600);
        try (PDDocument document = Loader.loadPDF(folder.resolve("p.pdf").toFile())) {
            assertThat(document.getPage(0).getMediaBox().getWidth() * 25.4 / 72).isCloseTo(85, within(0.05));
            assertThat(heights(new PDFRenderer(document).renderImageWithDPI(0, 600), 600))
                    .containsExactly(new double[] {0.29, 2.2}, within(0.2));
        }
        LINE.saveForPrint(folder.resolve("p.svg"), 85, 60, 600);
        assertThat(folder.resolve("p.svg"))
                .content()
                .containsPattern("width=\"85(\\.0\\d*)?mm\"")
                .contains("viewBox=\"0 0 2008 1417\"");
    }

    @ParameterizedTest
    @CsvSource({"0, 4e-5, 0 1e−5 2e−5 3e−5 4e−5", "-1, 1, −1 −0.5 0 0.5 1", "0, 4e6, 0 1e6 2e6 3e6 4e6"})
    void ticksAreFewAndPlain(double from, double to, String ticks) throws Exception {
        Plots.lines("", "x", new double[] {from, to}, "y", Map.of("y", new double[] {1, 1}))
                .saveForPrint(folder.resolve("p.svg"), 85, 300);
        assertThat(Pattern.compile(">([^<>]+)</text>")
                        .matcher(Files.readString(folder.resolve("p.svg")))
                        .results()
                        .map(text -> text.group(1)))
                .containsSequence(ticks.split(" "))
                .hasSizeLessThan(16);
    }

    @Test
    void aLongScanIsTimedInSeconds() throws Exception {
        assertThat(new SavedChart(Plots.sequence(Sequence.of(Block.delay(3500))), folder)
                        .says("Time (s)", "3000")
                        .words())
                .doesNotContain("3000000", ",");
    }

    @Test
    void sizesThatCannotBeDrawnAreRefused() {
        assertThatThrownBy(() -> LINE.saveForPrint(folder.resolve("p.png"), 0.085, 600))
                .hasMessageContaining("30 x 20");
        assertThatThrownBy(() -> LINE.saveForPrint(folder.resolve("p.png"), 1000, 6000))
                .hasMessageContaining("100 million");
        assertThatThrownBy(() -> LINE.windowed(0, 1)).hasMessageContaining("no colour bar");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aLowDiagramKeepsEveryRow() throws IOException {
        Plots.sequence(Protocol.cine().build()).between(0, 0.01).saveForPrint(folder.resolve("p.svg"), 85, 50, 300);
        assertThat(folder.resolve("p.svg")).content().contains(">ADC<", ">Labels<", ">Trigger<", ">wait 1<");
    }
}

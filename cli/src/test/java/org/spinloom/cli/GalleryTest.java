package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.Raster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The gallery's commands run, and give its pictures. */
@Tag("slow")
class GalleryTest {
    private static final Path DOCS = Path.of("../docs");

    @TempDir
    Path folder;

    static List<String> commands() throws IOException {
        return Files.readAllLines(DOCS.resolve("gallery.md")).stream()
                .filter(line -> line.startsWith("./spinloom "))
                .toList();
    }

    private static double[] pixels(Path picture) throws IOException {
        Raster raster = ImageIO.read(picture.toFile()).getRaster();
        return raster.getSamples(0, 0, raster.getWidth(), raster.getHeight(), 0, (double[]) null);
    }

    @ParameterizedTest
    @MethodSource("commands")
    void aCommandGivesItsPicture(String command) throws IOException {
        List<String> words = List.of(command.replace(" docs/", " " + DOCS + "/").split(" ", -1));
        Path picture = folder.resolve(words.getLast());
        Run.succeeded(Stream.concat(words.subList(1, words.size() - 1).stream(), Stream.of(picture))
                .toArray());
        double[] shown = pixels(DOCS.resolve("gallery").resolve(words.getLast()));
        double[] made = pixels(picture);
        assertThat(made).hasSameSizeAs(shown);
        assertThat(IntStream.range(0, made.length)
                        .mapToDouble(pixel -> Math.abs(made[pixel] - shown[pixel]))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(DoubleStream.of(shown).max().orElseThrow() / 100);
    }
}

package org.spinloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.GradientNonlinearity;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.GradientResponse.Tap;
import org.spinloom.sequences.design.Hardware;

class GradientFilesTest {
    private static final GradientResponse IDEAL = GradientResponse.ideal();
    private static final String GRAD =
            "# A made-up coil, as A(n, m)\r\n 0.25 m = R0\r\n\r\n101 A( 3, 1)  -0.07000000   x\r\n102 B( 3, 1)\t-7.5e-2 y\r\n";
    private static final GradientNonlinearity COIL =
            GradientNonlinearity.ofRadius(0.25).with(Axis.X, 3, 1, -0.07, 0).with(Axis.Y, 3, 1, 0, -0.075);
    private static final String SCANNER = "{\"spinloom_scanner_version\": 1, \"b0_tesla\": 0.5, %s}";

    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "from,to,amplitude,tau (s)\nx,y,0.02,0.002\nz,b0,0.0003,0.02",
                "\ufeffEddy currents\r\nTau [ms];From;To;Amplitude (%)\r\n2;X;Y;2\r\n\r\n20;Gz;B0;0,03\r\n"
            })
    void aTableGivesItsEddyCurrentsHoweverItWasSaved(String text) throws IOException {
        assertThat(GradientFiles.readEddyCurrents(file("e.csv", text), IDEAL))
                .isEqualTo(IDEAL.withEddyCurrent(Axis.X, Axis.Y, 0.02, 0.002).withB0EddyCurrent(Axis.Z, 0.0003, 0.02));
    }

    @ParameterizedTest
    @CsvSource({"0,9,false", "-8,16,false", "-8,17,true"})
    void aTransferFunctionGivesItsTaps(int first, int count, boolean polar) throws IOException {
        // Half now and half 10 µs later on x, a delay of 20 µs on y, and nothing on z.
        String rows = IntStream.range(first, first + count)
                .mapToObj(i -> {
                    double angle = -2 * Math.PI * i * 6250 * 1e-5;
                    return i * 6.25
                            + (polar
                                    ? "," + Math.cos(angle / 2) + "," + angle / 2 + ",1," + 2 * angle
                                    : "," + (1 + Math.cos(angle)) / 2 + "," + Math.sin(angle) / 2 + ","
                                            + Math.cos(2 * angle) + "," + Math.sin(2 * angle))
                            + ",1,0\n";
                })
                .collect(Collectors.joining());

        List<Tap> taps = GradientFiles.readImpulseResponse(
                        file(
                                "h.csv",
                                (polar
                                                ? "f (kHz),x abs,x phase (rad),y abs,y phase (rad),z abs,z phase (rad)\n"
                                                : "f (kHz),x re,x im,y_re,y_im,Re(z),Im(z)\n")
                                        + rows),
                        IDEAL)
                .taps();

        assertThat(taps).hasSize(16).allSatisfy(tap -> {
            long step = Math.round(tap.seconds() * 1e5);
            assertThat(new double[] {tap.seconds() * 1e5, tap.x(), tap.y(), tap.z()})
                    .containsExactly(
                            new double[] {
                                (double) step, step == 0 || step == 1 ? 0.5 : 0, step == 2 ? 1 : 0, step == 0 ? 1 : 0
                            },
                            within(1e-12));
        });
    }

    @Test
    void aCoefficientFileGivesItsHarmonics() throws IOException {
        assertThat(GradientFiles.readNonlinearity(file("c.grad", GRAD))).isEqualTo(COIL);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "e.csv|from,to,amplitude,tau (s);x,x,0.01,0|e.csv:2: an eddy current's time constant in seconds is 0",
                "e.csv|from,to,amplitude,tau;x,x,0.01,200|e.csv:2: a time constant of 200 s is unlikely",
                "e.csv|from,to,amplitude,tau (s);b0,x,0.01,1|e.csv:2: \"from\" must be x, y or z",
                "e.csv|x,x,0.01,0.001|expected the header",
                "h.csv|t (s),x,y,z;0,0.5,1,1|h.csv:1: the weights on x add up to 0.5",
                "h.csv|t (s),x,y,w;0,1,1,1|expected the header",
                "h.csv|f,x re,x im,y re,y im,z re,z im;0,1,0,1,0,1,0;10,1,0,1,0,1,0;30,1,0,1,0,1,0|h.csv:3: the frequencies must be evenly spaced",
                "c.grad|1 A( 3, 1) 0.1 x|c.grad: has no line that gives R0",
                "c.grad|0.25 m = R0;1 A( 3, 1) 0,1 x|c.grad:2: cannot be read",
                "c.grad|0.25 m = R0;1 A( 3, 4) 0.1 x|c.grad:2: a harmonic (n, m) needs",
                "c.grad|0.25 m = R0;1 A( 3, 1) 0.1 x;2 A(3,1) 0.2 x|c.grad:3: this coefficient occurs twice"
            })
    void badInputNamesTheLineAndTheCause(String name, String lines, String message) throws IOException {
        Path file = file(name, lines.replace(';', '\n'));

        assertThatThrownBy(() -> {
                    switch (name) {
                        case "e.csv" -> GradientFiles.readEddyCurrents(file, IDEAL);
                        case "h.csv" -> GradientFiles.readImpulseResponse(file, IDEAL);
                        default -> GradientFiles.readNonlinearity(file);
                    }
                })
                .isInstanceOf(FormatException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aScannerFileGathersItsParts() throws IOException {
        file("taps.csv", "t (us),x,y,z\n10,1,1,1");
        file("coil.grad", GRAD);

        ScannerFile read = ScannerFile.read(file("s.json", SCANNER.formatted("""
            "max_slew_t_per_m_per_s": 50, "coils": 4, "b1": 0.9, "gradient_delay_s": [1e-6, 0, 0], "girf": "taps.csv", "nonlinearity": "coil.grad",
            "eddy": [{"from": "x", "to": "b0", "amplitude": 0.001, "tau_s": 0.01}]""")));

        assertThat(read.scanner().b0Tesla()).isEqualTo(0.5);
        assertThat(read.scanner().receiveCoils().orElseThrow().coils()).isEqualTo(4);
        assertThat(read.scanner()
                        .transmitCoils()
                        .orElseThrow()
                        .at(0, Point.ORIGIN)
                        .re())
                .isEqualTo(0.9);
        assertThat(read.scanner().gradientResponse())
                .isEqualTo(IDEAL.withDelaysSeconds(1e-6, 0, 0)
                        .withImpulseResponse(List.of(new Tap(10 * 1e-6, 1, 1, 1)))
                        .withB0EddyCurrent(Axis.X, 0.001, 0.01));
        assertThat(read.hardware().slewHzPerMetreSecond()).isEqualTo(50 * Hardware.HZ_PER_TESLA);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "\"slew\": 1|s.json:1: slew: is not a known key",
                "\"b0_tesla\": 3|occurs twice",
                "\"gradient_delay_s\": [4, 0, 0]|s.json:1: gradient_delay_s: a gradient's delay",
                "\"eddy\": \"gone.csv\"|s.json:1: eddy: there is no file",
                "\"eddy\": [{\"from\": \"x\", \"to\": \"x\", \"amplitude\": 0.1}]|eddy[0].tau_s: is missing",
                "\"concomitant\": 1|must be true or false",
                "\"coils\": }|is not valid JSON at line 1"
            })
    void aBadScannerFileNamesItsKey(String more, String message) throws IOException {
        Path file = file("s.json", SCANNER.formatted(more));

        assertThatThrownBy(() -> ScannerFile.read(file))
                .isInstanceOf(FormatException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aScannerFileOfALaterVersionIsRefused() throws IOException {
        Path file = file("s.json", "{\"spinloom_scanner_version\": 2, \"new\": 1}");

        assertThatThrownBy(() -> ScannerFile.read(file)).hasMessageContaining("reads version 1");
    }

    @Test
    void thePresetsHaveTheirFields() {
        assertThat(ScannerFile.PRESETS)
                .extracting(name -> ScannerFile.preset(name).scanner().b0Tesla())
                .containsExactly(0.064, 0.55, 3.0);
    }
}

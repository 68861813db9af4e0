package org.spinloom.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;

class ResultFilesTest {
    private static final Result RESULT = Simulation.of(
                    Protocol.epi().with(Setting.MATRIX, 4).build(), Phantoms.tubes(0.02))
            .recordingAt(1e-3, 2e-3)
            .run();

    @TempDir
    Path folder;

    /** Checks the header, and returns the values. */
    private static ByteBuffer npy(Path file, String header) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int start = 10 + bytes.getShort(8);
        assertThat(start % 64).isZero();
        assertThat(new String(bytes.array(), 0, start, StandardCharsets.ISO_8859_1))
                .startsWith("\u0093NUMPY")
                .contains(header)
                .endsWith("\n");
        return bytes.position(start).slice().order(ByteOrder.LITTLE_ENDIAN);
    }

    @Test
    void npyAndMatHoldTheSignalWithItsTimesAndKSpace() throws IOException {
        double[] expected = {
            RESULT.kSpace().seconds(5),
            RESULT.kSpace().perMetre(Axis.Y, 5),
            RESULT.signal().re(0, 5),
            RESULT.signal().im(0, 5)
        };
        ResultFiles.write(RESULT, folder.resolve("r.NPY"));
        ByteBuffer records =
                npy(folder.resolve("r.NPY"), "('signal', '<c16')], 'fortran_order': False, 'shape': (16,)");
        assertThat(records.limit()).isEqualTo(16 * 48);
        assertThat(IntStream.of(0, 2, 4, 5)
                        .mapToDouble(field -> records.getDouble(5 * 48 + 8 * field))
                        .toArray())
                .isEqualTo(expected);

        ResultFiles.write(RESULT, folder.resolve("r.mat"));
        try (MatFile mat = Mat5.readFromFile(folder.resolve("r.mat").toFile())) {
            assertThat(new double[] {
                        mat.getMatrix("t").getDouble(5),
                        mat.getMatrix("k").getDouble(5, 1),
                        mat.getMatrix("signal").getDouble(5),
                        mat.getMatrix("signal").getImaginaryDouble(5)
                    })
                    .isEqualTo(expected);
        }
    }

    @Test
    void aHistoryIsInstantsBySpinsByComponents() throws IOException {
        int spins = RESULT.history().getFirst().spins();
        ResultFiles.write(RESULT.history(), folder.resolve("h.npy"));
        assertThat(npy(folder.resolve("h.npy"), "(2, " + spins + ", 3,)").getDouble(24 * (spins + 3) + 8))
                .isEqualTo(RESULT.history().get(1).my(3));
    }
}

package org.spinloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Simulation;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.internal.raw.NpyWriter;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sink;
import us.hebi.matlab.mat.types.Sinks;

/** Label maps, and the phantoms of MRzero and KomaMRI. */
class UsersPhantomsTest {
    @TempDir
    Path folder;

    @Test
    void aSegmentationOfFreeSurferHasItsPlaceAndItsTissues() throws IOException {
        Phantom brain = PhantomFiles.read(TestVolumes.mgz(folder.resolve("aseg.mgz"), 41, 0, 1035, 4));
        assertThat(brain.values(SpinProperty.X_METRES))
                .containsExactly(new double[] {0.014, 0.010, 0.008}, within(1e-9));
        assertThat(brain.values(SpinProperty.T1_SECONDS)).containsExactly(0.5, 0.83, 2.6);
        Phantom synthSeg = PhantomFiles.readLabels(
                TestVolumes.nifti2(folder.resolve("seg.nii"), 0, 24), LabelScheme.FREESURFER, MrScanner.ofTesla(3));
        assertThat(synthSeg.values(SpinProperty.X_METRES)).containsExactly(new double[] {0.012}, within(1e-9));
        assertThat(Simulation.of(
                                Sequence.of(Block.builder().adc(Adc.of(1, 1e-5)).build()), brain)
                        .withScanner(MrScanner.ofTesla(3))
                        .run()
                        .notes())
                .anyMatch(note -> note.contains("as at 1.5 T"));
    }

    @Test
    void aRawVolumeOfBrainWebIsKnownByItsSize() throws IOException {
        byte[] labels = new byte[181 * 217 * 181];
        int middle = 90 + 181 * (108 + 217 * 90);
        labels[middle] = 3;
        labels[middle + 181] = 4;
        labels[middle + 1] = 7;
        Phantom brain = PhantomFiles.read(TestVolumes.gzipped(folder.resolve("crisp.rawb.gz"), labels));
        assertThat(brain.values(SpinProperty.Y_METRES)).containsExactly(new double[] {0, 0.001}, within(1e-9));
        assertThat(brain.values(SpinProperty.T1_SECONDS)).containsExactly(0.5, 0.35);
        assertThatThrownBy(() -> PhantomFiles.read(Files.write(folder.resolve("cut.rawb"), new byte[99])))
                .hasMessageContaining("181 x 217 x 181");
    }

    private Path mat(String name, Matrix matrix) throws IOException {
        Path file = folder.resolve(name + ".mat");
        Mat5.writeToFile(Mat5.newMatFile().addArray(name, matrix), file.toFile());
        return file;
    }

    @Test
    void aMatFileOfMrZeroHasItsB0AndB1() throws IOException {
        Matrix maps = Mat5.newMatrix(new int[] {4, 5, 5});
        double[] fields = {0.8, 1.2, 0.08, 10, 0.9};
        for (int field = 0; field < fields.length; field++) {
            maps.setDouble(new int[] {3, 1, field}, fields[field]);
        }
        Path file = mat("brain", maps);
        MappedPhantom read = PhantomFiles.readWithMaps(file, MrScanner.standard());
        assertThat(Stream.of(SpinProperty.values())
                        .limit(8)
                        .mapToDouble(each -> read.phantom().get(each, 0))
                        .toArray())
                .containsExactly(
                        new double[] {0.05, -0.04, 0, 0.8, 1.2, 0.08, 1 / (1 / 0.08 + 1 / 0.03), 20 * Math.PI},
                        within(1e-9));
        assertThat(read.transmitMaps()
                        .orElseThrow()
                        .at(0, new Point(0.06, -0.03, 0))
                        .re())
                .isEqualTo(0.9);
        assertThat(PhantomFiles.read(file).warnings()).anyMatch(warning -> warning.contains("readWithMaps"));
    }

    private void put(ZipOutputStream zip, String name, String type, int[] shape, double... values) throws IOException {
        Path array = folder.resolve("array.npy");
        NpyWriter.write(array, type, shape, values.length, 4, (row, out) -> out.putFloat((float) values[row]));
        zip.putNextEntry(new ZipEntry(name + ".npy"));
        Files.copy(array, zip);
    }

    @Test
    void anArchiveOfMrZeroHasItsLastAxisFastestAndComplexChannels() throws IOException {
        Path file = folder.resolve("brain.npz");
        int[] shape = {2, 2, 1};
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            put(zip, "PD_map", "'<f4'", shape, 0, 1, 0, 0);
            put(zip, "T1_map", "'<f4'", shape, 0, 1500, 0, 0);
            put(zip, "T2_map", "'<f4'", shape, 0, 0.25, 0, 0);
            put(zip, "B0_map", "'<f4'", shape, 0, 5, 0, 0);
            put(zip, "FOV", "'<f4'", new int[] {3}, 0.25, 0.5, 0.125);
            put(zip, "B1_map", "'<c8'", new int[] {2, 2, 2, 1}, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0.5, 0.25, 0, 0, 0, 0);
        }
        MappedPhantom read = PhantomFiles.readWithMaps(file, MrScanner.standard());
        assertThat(read.phantom().values(SpinProperty.X_METRES)).containsExactly(-0.125);
        assertThat(read.phantom().values(SpinProperty.Y_METRES)).containsExactly(0);
        assertThat(read.transmitMaps().orElseThrow().at(1, new Point(-0.125, 0, 0)))
                .isEqualTo(new CoilMaps.Value(0.5, 0.25));
        assertThat(read.phantom().warnings()).singleElement().asString().contains("T1 = 1500 s is unlikely");
    }

    @Test
    void thePelvisAndTheWholeBrainOfKomaMriHaveTheirTissues() throws IOException {
        Matrix pelvis = Mat5.newMatrix(8, 8);
        pelvis.setDouble(4, 0, 102);
        assertThat(PhantomFiles.read(mat("pelvis3D_slice", pelvis)).values(SpinProperty.T1_SECONDS))
                .containsExactly(0.366);
        Matrix brain = Mat5.newMatrix(new int[] {8, 8, 8});
        brain.setDouble(new int[] {4, 0, 4}, 46);
        Phantom read = PhantomFiles.read(mat("data", brain));
        assertThat(Stream.of(SpinProperty.values())
                        .limit(4)
                        .mapToDouble(each -> read.get(each, 0))
                        .toArray())
                .containsExactly(new double[] {-0.001, 0.001, 0.001, 0.86}, within(1e-12));
    }

    @Test
    void aMatFileThatDeclaresMoreThanItHoldsIsCalledDamaged() throws IOException {
        Path file = folder.resolve("plain.mat");
        try (Sink sink = Sinks.newStreamingFile(file.toFile())) {
            Mat5.newWriter(sink).setDeflateLevel(0).writeMat(Mat5.newMatFile().addArray("data", Mat5.newMatrix(2, 2)));
        }
        // This is the length of the array's flags.
        byte[] bytes = ByteBuffer.wrap(Files.readAllBytes(file))
                .order(ByteOrder.nativeOrder())
                .putInt(140, Integer.MAX_VALUE - 3)
                .array();
        assertThatThrownBy(() -> PhantomFiles.read(Files.write(file, bytes)))
                .isInstanceOf(FormatException.class)
                .hasMessageContaining("damaged");
    }

    private Path json(String tissues) throws IOException {
        TestVolumes.nifti2(folder.resolve("map.nii"), 1, 3);
        return Files.writeString(
                folder.resolve("p.json"),
                ("{'$schema': 'nifti-phantom-v1', 'tissues': {" + tissues + "}}").replace('\'', '"'));
    }

    @Test
    void aNiftiPhantomHasItsB1MapsAndSaysWhatIsOdd() throws IOException {
        MappedPhantom read = PhantomFiles.readWithMaps(
                json("'a': {'density': 'map.nii[0]', 'T1': 1200, 'B1+': ['map.nii[0]', 0.5], 'B1-': [2]}"),
                MrScanner.standard());
        Point second = new Point(0.012, 0, 0);
        assertThat(read.transmitMaps().orElseThrow().at(0, second).re()).isEqualTo(3);
        assertThat(read.transmitMaps().orElseThrow().at(1, second).re()).isEqualTo(0.5);
        assertThat(read.receiveMaps().orElseThrow().at(0, second).re()).isEqualTo(2);
        assertThat(read.phantom().warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning).contains("has no T2"),
                        warning -> assertThat(warning).contains("T1 = 1200 s is unlikely"));
        assertThatThrownBy(
                        () -> PhantomFiles.read(json("'a': {'density': 'map.nii[0]'}, 'a': {'density': 'map.nii[0]'}")))
                .hasMessageContaining("\"tissues.a\": this key occurs twice");
    }
}

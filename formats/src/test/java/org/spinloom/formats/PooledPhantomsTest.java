package org.spinloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.LineShape;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pool;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Struct;

class PooledPhantomsTest {
    @TempDir
    Path folder;

    @Test
    void aTableGivesEachTissueItsOwnPoolsOrNone() throws IOException {
        Files.writeString(
                Files.createDirectory(folder.resolve("pools")).resolve("white matter.yaml"), PoolsFileTest.CLEAN);
        Path table = Files.writeString(
                folder.resolve("t.csv"),
                "label,density,T1,T2,pools\n1,1,,,pools\\white matter.yaml\n2,1,4,2,\n3,1,1,0.08,pools/white matter.yaml");

        Phantom phantom = PhantomFiles.readLabels(
                TestVolumes.nifti2(folder.resolve("l.nii"), 1, 0, 2, 3), table, MrScanner.ofTesla(3));

        assertThat(IntStream.range(0, 3).mapToObj(phantom::pools))
                .containsExactly(Optional.of(PoolsFileTest.POOLS), Optional.empty(), Optional.of(PoolsFileTest.POOLS));
        assertThat(phantom.values(SpinProperty.T1_SECONDS)).containsExactly(1.25, 4, 1.25);
        assertThat(phantom.warnings())
                .singleElement()
                .asString()
                .contains("t.csv:4: T1 and T2 are taken from the water");
        assertThatThrownBy(() -> PhantomFiles.write(phantom, folder.resolve("out.phantom")))
                .hasMessageContaining("cannot hold the pools");
        assertThat(folder.resolve("out.phantom")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "x,y,z,density,off_resonance_hz\n0.01,0,-0.002,0.5,10\n0,0.02,0,1,0",
                "\ufeffSpins\r\nRho;X (mm);Y (mm);Z (mm);Offset (Hz)\r\n0,5;10;0;-2;10\r\n\r\n1;0;20;0;0\r\n"
            })
    void aTableOfSpinsIsAPhantom(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("spins.csv"), text);

        Phantom phantom = PhantomFiles.read(file);

        assertThat(PhantomFiles.recognises(file)).isTrue();
        assertThat(phantom.values(SpinProperty.X_METRES)).containsExactly(0.01, 0);
        assertThat(phantom.values(SpinProperty.Z_METRES)).containsExactly(-0.002, 0);
        assertThat(phantom.values(SpinProperty.DENSITY)).containsExactly(0.5, 1);
        assertThat(phantom.values(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND))
                .containsExactly(20 * Math.PI, 0);
        assertThat(phantom.warnings()).singleElement().asString().contains("has no column T1 or T2");
        assertThat(PoolsFile.read(Files.writeString(folder.resolve("p.yaml"), PoolsFileTest.CLEAN))
                        .applyTo(phantom)
                        .warnings())
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "x,y,z;10,0,0|s.csv:2: a position of 10 m is unlikely",
                "x,y,density;0,0,1|needs a header with x, y and z",
                "0.1,0,0|needs a header",
                "x,y,z,density;0,0,0,-1|s.csv:2: "
            })
    void aBadTableOfSpinsIsRefused(String lines, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("s.csv"), lines.replace(';', '\n'));

        assertThatThrownBy(() -> PhantomFiles.read(file))
                .isInstanceOf(FormatException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aJemrisSampleTakesTheWayBackFromEachVoxelsDensities() throws IOException {
        double[] water = {0.8, 1e-3, 0.0125, 0.0125, 0};
        double[][][][][] data = {{{{water, {0.2, 2e-3, 0.05, 0.05, 200 * Math.PI}}, {water, new double[5]}}}};
        Path file = folder.resolve("sample.h5");
        try (WritableHdfFile hdf = HdfFile.write(file)) {
            WritableGroup sample = hdf.putGroup("sample");
            sample.putDataset("data", data);
            sample.putDataset("resolution", new double[] {2, 2, 2});
            sample.putDataset("offset", new double[3]);
            hdf.putDataset("exchange", new double[][] {{0, 0.005}, {0, 0}});
        }

        Phantom phantom = PhantomFiles.read(file);

        assertThat(phantom.values(SpinProperty.X_METRES)).containsExactly(-0.001, 0.001);
        assertThat(phantom.pools(0))
                .contains(Pools.of(Pool.of("species 1", 1, 1, 0.08))
                        .with(Pool.of("species 2", 0.25, 0.5, 0.02)
                                .withShiftHz(100)
                                .withExchangeRate(20)));
        assertThat(phantom.pools(1)).isEmpty();
    }

    private static Matrix column(double... values) {
        Matrix matrix = Mat5.newMatrix(values.length, 1);
        IntStream.range(0, values.length).forEach(i -> matrix.setDouble(i, values[i]));
        return matrix;
    }

    /** Water gives 8/s to the bound species and 20/s to the solute, in each of MRiLab's layouts. */
    @ParameterizedTest
    @CsvSource({"false,8 20 40 150", "false,0 8 20 40 0 0 150 0 0", "true,0 40 150 8 0 0 20 0 0"})
    void anMriLabObjectWithExchangeHasOneSpinAVoxel(boolean flagged, String rates) throws IOException {
        Struct object = Mat5.newStruct()
                .set("TypeNum", column(3))
                .set("ChemShift", column(0, 0, 300))
                .set("Rho", column(0.75, 0.15, 0.1))
                .set("T1", column(1, 1, 1))
                .set("T2", column(0.035, 7e-6, 0.09))
                .set("T2Star", column(0.01, 1e-6, 0.01))
                .set(
                        "K",
                        column(Stream.of(rates.split(" ", -1))
                                .mapToDouble(Double::parseDouble)
                                .toArray()));
        Stream.of("X", "Y", "Z")
                .forEach(axis -> object.set(axis + "Dim", column(1)).set(axis + "DimRes", column(0.002)));
        Path file = folder.resolve("object.mat");
        Mat5.writeToFile(
                Mat5.newMatFile().addArray("VObj", flagged ? object.set("TypeFlag", column(0, 1, 0)) : object),
                file.toFile());

        Phantom phantom = PhantomFiles.read(file, MrScanner.ofTesla(3));

        assertThat(phantom.values(SpinProperty.DENSITY)).containsExactly(0.75);
        assertThat(phantom.pools(0))
                .contains(Pools.of(Pool.of("species 1", 1, 1, 0.035))
                        .with(Pool.of("species 2", 0.15 / 0.75, 1, 7e-6)
                                .withExchangeRate(40)
                                .semiSolid(LineShape.SUPER_LORENTZIAN))
                        .with(Pool.of("species 3", 0.1 / 0.75, 1, 0.09)
                                .withShiftHz(900)
                                .withExchangeRate(150)));
        assertThat(phantom.warnings()).isEmpty();
    }
}

package org.spinloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.DiffusionTensor;
import org.spinloom.core.Phantom;
import org.spinloom.motion.Point;

class TensorFilesTest {
    private static final Phantom SPIN = Phantom.builder(1).build();
    private static final DiffusionTensor TENSOR = new DiffusionTensor(1.1e-9, 0.8e-9, 0.6e-9, 0.3e-9, -0.2e-9, 0.1e-9);

    @TempDir
    Path folder;

    private static void assertHas(Phantom phantom, DiffusionTensor expected) {
        assertThat(phantom.diffusionTensor(0).orElseThrow())
                .usingRecursiveComparison()
                .withEqualsForType((a, b) -> Math.abs(a - b) < 1e-16, Double.class)
                .isEqualTo(expected);
    }

    private Phantom mapped(TensorMap.Layout layout, double xMillimetres, double... entries) throws IOException {
        return TensorMap.read(
                        TestVolumes.voxelOf(
                                folder.resolve("d.nii"),
                                xMillimetres,
                                DoubleStream.of(entries).map(d -> d * 1e-3).toArray()),
                        layout)
                .applyTo(SPIN);
    }

    @Test
    void eachToolsOrderAndAxesGiveTheSameTensor() throws IOException {
        assertHas(mapped(TensorMap.Layout.MRTRIX, -2, 1.1, 0.8, 0.6, 0.3, -0.2, 0.1), TENSOR);
        assertHas(mapped(TensorMap.Layout.DIPY, 2, 1.1, 0.3, 0.8, -0.2, 0.1, 0.6), TENSOR);
        assertHas(mapped(TensorMap.Layout.DIPY, -2, 1.1, -0.3, 0.8, 0.2, 0.1, 0.6), TENSOR);
        assertHas(mapped(TensorMap.Layout.FSL, 2, 1.1, -0.3, 0.2, 0.8, 0.1, 0.6), TENSOR);
        assertHas(mapped(TensorMap.Layout.FSL, -2, 1.1, -0.3, 0.2, 0.8, 0.1, 0.6), TENSOR);
    }

    @Test
    void badMapsAreNamed() throws IOException {
        assertThatThrownBy(() -> mapped(TensorMap.Layout.FSL, 2, 1, 1, 1)).hasMessageContaining("has 3 volumes");
        assertThatThrownBy(() -> mapped(TensorMap.Layout.FSL, 2, 1e-6, 0, 0, 1e-6, 0, 1e-6))
                .hasMessageContaining("mm2/s");
        assertThat(mapped(TensorMap.Layout.FSL, 2, 1, 2, 0, 1, 0, 1).warnings())
                .singleElement()
                .asString()
                .contains("negative eigenvalue");
    }

    @Test
    void aTableOfSpinsHasTensors() throws IOException {
        Path file = Files.writeString(
                folder.resolve("spins.csv"),
                "x,y,z,T1,T2,Dxx (mm2/s),Dyy (mm2/s),Dzz (mm2/s),Dxy (mm2/s),Dxz (mm2/s),Dyz (mm2/s)\n0,0,0,1,0.1,1.1e-3,0.8e-3,0.6e-3,0.3e-3,-0.2e-3,0.1e-3");
        assertHas(PhantomFiles.read(file), TENSOR);
    }

    @Test
    void komasFileKeepsFibresInItsPlaneAndRefusesOthers() throws IOException {
        Path file = folder.resolve("fibres.phantom");
        DiffusionTensor fibres = DiffusionTensor.ofFibres(new Point(1, -2, 0), 1.7e-9, 3e-10);
        PhantomFiles.write(SPIN.withDiffusionTensors(_ -> Optional.of(fibres)), file);
        assertThatThrownBy(() -> PhantomFiles.write(SPIN.withDiffusionTensors(_ -> Optional.of(TENSOR)), file))
                .hasMessageContaining("tensor");
        assertHas(PhantomFiles.read(file), fibres);
    }

    @Test
    void aTableOfTissuesHasTensors() throws IOException {
        Path map = TestVolumes.nifti2(folder.resolve("labels.nii"), 1);
        Path table = Files.writeString(
                folder.resolve("t.csv"),
                "label,density,T1,T2,Dxx,Dyy,Dzz,Dxy,Dxz,Dyz\n1,1,1,0.1,1.1e-9,0.8e-9,0.6e-9,0.3e-9,-0.2e-9,0.1e-9");
        assertHas(PhantomFiles.readLabels(map, table), TENSOR);
    }
}

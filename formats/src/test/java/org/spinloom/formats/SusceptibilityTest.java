package org.spinloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.core.TissueModel;
import org.spinloom.core.Voxel;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;

class SusceptibilityTest {
    private static final double RADIUS = 0.012;
    private static final double VOXEL = 0.001;

    @TempDir
    Path folder;

    /** Returns the share of a voxel that is within the radius, given its centre's distance. */
    private static double inside(double distance) {
        return Math.clamp(0.5 + (RADIUS - distance) / VOXEL, 0, 1);
    }

    @Test
    void aSphereHasNoFieldWithinAndADipolesWithout() {
        SusceptibilityMap sphere = SusceptibilityMap.of(
                p -> -9 + 3 * inside(Math.hypot(p.x(), Math.hypot(p.y(), p.z()))),
                -9,
                VOXEL,
                new Point(0.035, 0.035, 0.035));
        assertThat(sphere.fieldPpmAt(new Point(0.003, -0.002, 0.004))).isCloseTo(0, within(0.01));
        for (Point p : List.of(
                new Point(0, 0, 0.02),
                new Point(0.02, 0, 0),
                new Point(0, -0.018, 0.004),
                new Point(0.006, 0.005, -0.02))) {
            double r = Math.hypot(p.x(), Math.hypot(p.y(), p.z()));
            assertThat(sphere.fieldPpmAt(p))
                    .isCloseTo(Math.pow(RADIUS / r, 3) * (3 * p.z() * p.z() / (r * r) - 1), withinPercentage(2));
        }
    }

    @Test
    void aCylinderAcrossTheFieldHasItsKnownField() {
        SusceptibilityMap cylinder =
                SusceptibilityMap.of(p -> inside(Math.hypot(p.x(), p.z())), 0, VOXEL, new Point(0.08, 0, 0.08));
        assertThat(cylinder.fieldPpmAt(new Point(0.002, 0, 0.003))).isCloseTo(-1.0 / 6, withinPercentage(2));
        assertThat(cylinder.fieldPpmAt(new Point(0, 0, 0.024))).isCloseTo(0.125, withinPercentage(2));
        assertThat(cylinder.fieldPpmAt(new Point(0.024, 0, 0))).isCloseTo(-0.125, withinPercentage(2));
    }

    @Test
    void aCylinderAlongTheFieldHasAThirdWithin() {
        SusceptibilityMap cylinder =
                SusceptibilityMap.of(p -> inside(Math.hypot(p.x(), p.y())), 0, VOXEL, new Point(0.08, 0.08, 0));
        assertThat(cylinder.fieldPpmAt(Point.ORIGIN)).isCloseTo(1.0 / 3, withinPercentage(2));
        assertThat(cylinder.fieldPpmAt(new Point(0.024, 0, 0))).isCloseTo(0, within(0.003));
    }

    @Test
    void theFieldsGradientDephasesAVoxel() {
        SusceptibilityMap cylinder =
                SusceptibilityMap.of(p -> inside(Math.hypot(p.x(), p.z())), 0, VOXEL, new Point(0.08, 0, 0.08));
        MrScanner scanner = MrScanner.ofTesla(3);
        Phantom voxel = cylinder.applyTo(
                Phantom.builder(1).build().shifted(0, 0, 0.024).withVoxel(Voxel.of(1e-3, 1e-3, 4e-3)), scanner);
        double hzPerMetre = voxel.fieldGradientHzPerMetre(0).orElseThrow().z();
        assertThat(hzPerMetre).isCloseTo(-2 * 0.125e-6 / 0.024 * scanner.larmorHz(), withinPercentage(2));
        Sequence decay = Sequence.of(
                Block.builder().rf(RfPulse.block(Math.PI / 2, 1e-5)).build(),
                Block.builder().adc(Adc.of(20, 0.01)).build());
        Signal signal = Simulation.of(decay, voxel)
                .withScanner(scanner)
                .withModel(TissueModel.VOXELS)
                .run()
                .signal();
        for (int sample = 0; sample < 20; sample++) {
            double phase = Math.PI * hzPerMetre * 4e-3 * (sample + 0.5) * 0.01;
            assertThat(signal.magnitude(0, sample)).isCloseTo(Math.abs(Math.sin(phase) / phase), within(2e-3));
        }
    }

    @Test
    void aTableOfTissuesGivesALabelMapItsField() throws IOException {
        long[] labels =
                LongStream.range(0, 201).map(i -> Math.abs(i - 100) < 2 ? 1 : 0).toArray();
        Path map = TestVolumes.nifti2(folder.resolve("slab.nii"), labels);
        Path table =
                Files.writeString(folder.resolve("t.csv"), "label,density,T1,T2,susceptibility (ppm)\n1,1,1,0.1,-9.05");
        assertThat(SusceptibilityMap.readLabels(map, table).fieldPpmAt(new Point(0.21, 0, 0)))
                .isCloseTo(-9.41 / 3, withinPercentage(2));
        Files.writeString(table, "label,density,T1,T2,susceptibility (ppm)\n1,1,1,0.1,0.1");
        assertThatThrownBy(() -> SusceptibilityMap.readLabels(map, table)).hasMessageContaining("count from water");
    }

    @Test
    void aMapThatIsNotInPpmIsRefused(@TempDir Path other) {
        assertThatThrownBy(() -> SusceptibilityMap.read(TestVolumes.voxelOf(other.resolve("si.nii"), 2, -9e-6)))
                .hasMessageContaining("read in ppm");
    }
}

package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FixedTo;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Noise;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.formats.RawFiles;
import org.spinloom.gpu.Device;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.reconstruction.Reconstruction;
import org.spinloom.sequences.Prerequisites;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** The options for coils, maps and noise. */
class ModelCommandsTest {
    @TempDir
    Path folder;

    private Signal signal(Object... options) throws IOException {
        Path out = folder.resolve("s.csv");
        Run.succeeded(Stream.concat(
                        Stream.of("simulate", "--set", "matrix=16", "--voxel", "0.008", "--out", out),
                        Stream.of(options))
                .toArray());
        return CsvFiles.readSignal(out);
    }

    /** Writes float32 volumes of two voxels each, at x = −1 m and x = 1 m. */
    private Path nifti(String name, float... values) throws IOException {
        ByteBuffer file = ByteBuffer.allocate(352 + 4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        file.putInt(0, 348).putShort(70, (short) 16).putShort(72, (short) 32).putFloat(108, 352);
        int[] sizes = {4, 2, 1, 1, values.length / 2};
        for (int i = 0; i < sizes.length; i++) {
            file.putShort(40 + 2 * i, (short) sizes[i]).putFloat(76 + 4 * i, 1);
        }
        file.put(123, (byte) 2).putShort(254, (short) 1).put(344, "n+1".getBytes(StandardCharsets.US_ASCII));
        file.putFloat(280, 2000).putFloat(292, -1000).putFloat(300, 1).putFloat(320, 1);
        file.position(352).asFloatBuffer().put(values);
        return Files.write(folder.resolve(name), file.array());
    }

    @Test
    void mapsFromFilesGiveTheSignalOfTheSameFunctionsOnAMovingHead() throws IOException {
        MrScanner scanner = MrScanner.standard()
                .withReceiveCoils(CoilMaps.of(
                        at -> new CoilMaps.Value(1 + 3 * at.x(), 0), at -> new CoilMaps.Value(2 - at.x(), 0)))
                .withTransmitCoils(CoilMaps.of(at -> new CoilMaps.Value(0.5 + at.x(), 0)), FixedTo.TISSUE)
                .withB0Map(at -> 200 * at.x());
        Phantom head = Phantoms.brain2d(0.008).with(Motion.translate(0.02, 0, 0).during(TimeCurve.range(0, 0.01)));
        Signal expected = Simulation.of(Protocol.epi().with(Setting.MATRIX, 16).build(), head)
                .withScanner(scanner)
                .on("reference")
                .run()
                .signal();
        Signal seen = signal(
                "--coils", nifti("coils.nii", -2, 4, 3, 1),
                "--b1", nifti("b1.nii", -0.5f, 1.5f),
                "--b0-map", nifti("b0.nii", -200, 200),
                "--fixed-to-tissue", "b1",
                "--motion", "translate=0.02,0,0@0..0.01");
        assertThat(seen.relativeError(expected)).isLessThan(1e-4);
    }

    @Test
    void noiseFollowsItsSeedAndItsTable() throws IOException {
        Path table = Files.writeString(folder.resolve("c.csv"), "1,0,0,0.5\n0,-0.5,2,0\n");
        Noise noise = Noise.of(3).withCovariance(new double[][] {{1, 0}, {0, 2}}, new double[][] {{0, 0.5}, {-0.5, 0}});
        Signal expected = Simulation.of(Protocol.epi().with(Setting.MATRIX, 16).build(), Phantoms.brain2d(0.008))
                .withScanner(MrScanner.standard().withReceiveCoils(CoilMaps.loops(2)))
                .withNoise(noise)
                .withSeed(7)
                .run()
                .signal();
        assertThat(signal("--coils", 2, "--noise", 3, "--noise-covariance", table, "--seed", 7))
                .isEqualTo(expected);
        assertThat(signal("--coils", 2, "--noise", 3, "--noise-covariance", table, "--seed", 8))
                .isNotEqualTo(expected);
        assertThat(Run.of("simulate", "--coils", 3, "--noise", 3, "--noise-covariance", table)
                        .status())
                .isEqualTo(2);
        assertThat(Run.of("simulate", "--noise-covariance", table).err()).contains("need --noise");
        assertThat(Run.of("simulate", "--fixed-to-tissue", "b1").err()).contains("that are given");
    }

    private RawData scan(String backend, int acceleration) throws IOException {
        Prerequisites.require(
                List.of("reference", "cpu").contains(backend)
                        || Device.all().stream().anyMatch(device -> device.id().equals(backend + ":0")),
                backend + " has no device");
        Path raw = folder.resolve(acceleration + ".mrd");
        Run.succeeded(
                "simulate",
                "--sequence",
                "gre",
                "--set",
                "matrix=32",
                "--set",
                "TR=5",
                "--set",
                "acceleration=" + acceleration,
                "--phantom",
                "tubes",
                "--voxel",
                "0.003",
                "--spins-per-voxel",
                1,
                "--coils",
                8,
                "--backend",
                backend,
                "--out",
                raw);
        return RawFiles.read(raw);
    }

    private static double difference(MrImage seen, MrImage expected) {
        double error = 0;
        double norm = 0;
        for (int j = 0; j < expected.height(); j++) {
            for (int i = 0; i < expected.width(); i++) {
                error += Math.pow(seen.magnitude(i, j, 0, 0) - expected.magnitude(i, j, 0, 0), 2);
                norm += Math.pow(expected.magnitude(i, j, 0, 0), 2);
            }
        }
        return Math.sqrt(error / norm);
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"reference", "cpu", "opencl", "aparapi"})
    void anUndersampledScanOfEightCoilsUnfoldsBySense(String backend) throws IOException {
        CoilMaps maps = CoilMaps.loops(8);
        MrImage full = Reconstruction.of(scan("cpu", 1)).withCoilMaps(maps).run();
        Reconstruction half = Reconstruction.of(scan(backend, 2));
        assertThat(difference(half.run(), full)).isGreaterThan(0.3);
        assertThat(difference(half.withCoilMaps(maps).run(), full)).isLessThan(0.05);
    }
}

package org.spinloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableGroup;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.Phantom;
import org.spinloom.core.Scenes;
import org.spinloom.core.SpinProperty;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Prerequisites;

class PhantomFilesTest {
    @TempDir
    Path folder;

    private static Phantom everyMotion() {
        Scenes scenes = new Scenes(1);
        Phantom phantom = scenes.phantom(9);
        // More than nine, so that the order of their names matters.
        for (int i = 0; i < 12; i++) {
            Action action = i % 5 == 1
                    ? new Action.Rotate(
                            Math.toRadians(30), 0, Math.toRadians(-i), i == 1 ? null : new Point(1e-5, 0, -2))
                    : scenes.action(i % 5, i < 5 ? 9 : 3);
            phantom =
                    phantom.with(new Motion(action, scenes.curve(1), i < 5 ? SpinSpan.all() : SpinSpan.range(1, 8, 3)));
        }
        return phantom;
    }

    @Test
    void aWrittenPhantomReadsBackEqual() throws IOException {
        Phantom written = everyMotion();
        PhantomFiles.write(written, folder.resolve("all.phantom"));
        Phantom read = PhantomFiles.read(folder.resolve("all.phantom"));
        for (SpinProperty property : SpinProperty.values()) {
            assertThat(read.values(property)).containsExactly(written.values(property));
        }
        assertThat(read.motions()).isEqualTo(written.motions());
        assertThat(read.warnings()).isEmpty();
    }

    @Test
    void anyNameReadsBack() throws IOException {
        for (String name : new String[] {"", "tête <ρ> 脳"}) {
            PhantomFiles.write(Phantom.builder(1).name(name).build(), folder.resolve("named.phantom"));
            assertThat(PhantomFiles.read(folder.resolve("named.phantom")).name())
                    .isEqualTo(name);
        }
    }

    /** Writes two spins in float32, and lets the test add to the root and to the group contrast. */
    private Path file(BiConsumer<WritableGroup, WritableGroup> more) {
        Path file = folder.resolve("made.phantom");
        try (WritableHdfFile root = HdfFile.write(file)) {
            root.putGroup("position").putDataset("x", new float[] {0.5f, -0.25f});
            WritableGroup contrast = root.putGroup("contrast");
            contrast.putDataset("ρ", new float[] {1, 2});
            more.accept(root, contrast);
        }
        return file;
    }

    private static void addRotation(WritableGroup root, String range, double start, double end) {
        WritableGroup motion = root.putGroup("motion").putGroup("motion_1");
        WritableGroup action = motion.putGroup("action");
        action.putAttribute("type", "Rotate");
        action.putAttribute("pitch", 0f);
        action.putAttribute("roll", 0f);
        action.putAttribute("yaw", 90f);
        action.putAttribute("center", "(0.5f0, 0.0f0, -1.0f-2)");
        WritableGroup time = motion.putGroup("time");
        time.putAttribute("type", "TimeRange");
        time.putAttribute("t_start", start);
        time.putAttribute("t_end", end);
        WritableGroup spins = motion.putGroup("spins");
        spins.putAttribute("type", "SpinRange");
        spins.putAttribute("range", range);
    }

    @Test
    void theOlderLayoutFloat32AndMissingFieldsAreRead() throws IOException {
        Phantom phantom = PhantomFiles.read(file((root, contrast) -> {
            addRotation(root, "2:2", 1, 3);
            contrast.putDataset("Dλ1", new float[] {0, 1e-9f});
        }));
        assertThat(phantom.values(SpinProperty.X_METRES)).containsExactly(0.5, -0.25);
        assertThat(phantom.values(SpinProperty.T1_SECONDS)).containsExactly(1e6, 1e6);
        assertThat(phantom.motions())
                .containsExactly(Motion.rotate(0, 0, Math.PI / 2)
                        .about(new Point(0.5, 0, -0.01))
                        .during(TimeCurve.range(1, 3))
                        .on(SpinSpan.range(1, 2)));
        assertThat(phantom.values(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND))
                .containsExactly(0, 1e-9f);
    }

    private void assertRefused(BiConsumer<WritableGroup, WritableGroup> damage, String... parts) {
        Path file = file(damage);
        assertThatExceptionOfType(FormatException.class)
                .isThrownBy(() -> PhantomFiles.read(file))
                .withMessageStartingWith(file.toString())
                .withMessageContainingAll(parts);
    }

    @Test
    void theMessageNamesTheFileTheFieldAndTheCause() {
        assertRefused((_, c) -> c.putDataset("T2", new double[] {0.1, 0}), "/contrast/T2", "spin 1", "positive");
        assertRefused((_, c) -> c.putDataset("T1", new double[] {-1, 1}), "/contrast/T1", "spin 0");
        assertRefused((_, c) -> c.putDataset("Δw", new double[] {0, Double.NaN}), "/contrast/Δw", "NaN");
        assertRefused((_, c) -> c.putDataset("T1", new double[] {1, 1, 1}), "/contrast/T1", "has 3 values");
        assertRefused((_, c) -> c.putDataset("t1", new double[] {1, 1}), "/contrast/t1", "unknown field");
        assertRefused((root, _) -> root.putAttribute("Ns", 5L), "/Ns", "5 spins");
        assertRefused((root, _) -> addRotation(root, "1:3", 0, 1), "/motion/motion_1", "needs 3 spins");
        assertRefused((root, _) -> addRotation(root, "0:1", 0, 1), "/spins/range", "from 1");
        assertRefused((root, _) -> addRotation(root, "1:2", 1, 0), "/time/t_end", "decrease");
    }

    @Test
    void aCutOffFileIsRefusedAndADamagedOneNeverEscapesAsAnotherException() throws IOException {
        PhantomFiles.write(everyMotion(), folder.resolve("whole.phantom"));
        byte[] whole = Files.readAllBytes(folder.resolve("whole.phantom"));
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 150; i++) {
            Path cut = Files.write(folder.resolve(i + ".phantom"), Arrays.copyOf(whole, random.nextInt(whole.length)));
            assertThatExceptionOfType(FormatException.class).isThrownBy(() -> PhantomFiles.read(cut));
            byte[] damaged = whole.clone();
            damaged[random.nextInt(whole.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                assertThat(PhantomFiles.read(Files.write(folder.resolve("d" + i), damaged))
                                .spins())
                        .isEqualTo(9);
            } catch (FormatException _) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void komaMrisOwnSampleGivesItsKnownFacts() throws IOException {
        Phantom ring = PhantomFiles.read(Prerequisites.referenceData("phantoms/contracting_ring.phantom"));
        assertThat(ring.spins()).isEqualTo(16108);
        assertThat(DoubleStream.of(ring.values(SpinProperty.DENSITY)).sum()).isCloseTo(14497.2, within(1e-6));
        TimeCurve beat = TimeCurve.periodic(1, 0.5);
        assertThat(ring.motions())
                .containsExactly(
                        Motion.heartBeat(-0.4, 0.4, 0).during(beat),
                        Motion.rotate(0, 0, Math.toRadians(30)).during(beat));
    }

    /** The file has two chunked datasets with a fill value of 1. T1 is written whole, and Δw by half. */
    @Test
    void chunksThatStandForAFillValueAreNotReadAsZero() {
        assertThatExceptionOfType(FormatException.class)
                .isThrownBy(() -> PhantomFiles.read(Path.of("src/test/resources/half-written.phantom")))
                .withMessageContainingAll("/contrast/Δw", "never written");
    }
}

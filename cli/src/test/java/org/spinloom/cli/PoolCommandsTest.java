package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.core.Signal;
import org.spinloom.formats.CsvFiles;
import org.spinloom.sequences.design.Saturation;
import org.spinloom.sequences.pulseq.Pulseq;

class PoolCommandsTest {
    @TempDir
    Path folder;

    private Path pools;

    @BeforeEach
    void writePools() throws IOException {
        pools = Files.writeString(folder.resolve("p.yaml"), """
                water_pool: {f: 1, t1: 1.25, t2: 0.08}
                cest_pool: {amide: {f: 0.002, t1: 1, t2: 0.1, k: 30, dw: 3.5}}
                b0: 3
                gamma: 267.5153
                """);
    }

    private Path spectrumSequence() throws IOException {
        Path file = folder.resolve("sequence.seq");
        Pulseq.write(
                Saturation.block(1e-6, 1)
                        .atOffsetsPpm(-3.5, 3.5)
                        .withReferencePpm(-300)
                        .zSpectrum(),
                file);
        return file;
    }

    @Test
    void aSweepGivesEverySpectrumInOneTableAndOneChart() throws IOException {
        Path table = folder.resolve("z.csv");

        Run.succeeded(
                "zspectrum",
                "--sequence",
                spectrumSequence(),
                "--pools",
                pools,
                "--sweep",
                "amide.k=0,30",
                "--set",
                "rel_b1=1.1",
                "--out",
                table,
                "--out",
                folder.resolve("z.svg"));

        List<String[]> rows = Files.readAllLines(table).stream()
                .map(line -> line.split(",", -1))
                .toList();
        assertThat(rows).hasSize(7).first().isEqualTo(new String[] {"offset_ppm", "mz", "z", "mtr_asym", "amide.k"});
        assertThat(rows.get(4)).contains("-300.0", "1.0", "NaN", "30.0");
        assertThat(Double.parseDouble(rows.get(3)[3])).isCloseTo(0, within(1e-6));
        assertThat(Double.parseDouble(rows.get(6)[3])).isBetween(0.03, 0.05);
        assertThat(folder.resolve("z.svg")).content().contains("amide.k=0", "amide.k=30");
    }

    @Test
    void simulatePointsASpectrumsSequenceToItsCommand() throws IOException {
        Path spins = Files.writeString(folder.resolve("spins.csv"), "x,y,z\n0,0,0");

        assertThat(Run.succeeded(
                                "simulate",
                                "--sequence",
                                spectrumSequence(),
                                "--phantom",
                                spins,
                                "--pools",
                                pools,
                                "--b0",
                                7)
                        .err())
                .contains("use spinloom zspectrum", "--b0 has no effect");
    }

    @Test
    void benchTimesTheFolderOfASpectrum() throws IOException {
        spectrumSequence();
        Files.copy(pools, folder.resolve("pools.yaml"));
        Files.writeString(folder.resolve("spectrum.csv"), "offset_ppm,mz\n-300,0.5\n-3.5,1\n3.5,1");

        assertThat(Run.succeeded("bench", folder, "--json")
                        .json()
                        .getAsJsonArray()
                        .get(0)
                        .getAsJsonObject()
                        .get("error")
                        .getAsDouble())
                .isCloseTo(0.5, within(1e-4));
    }

    @Test
    void theBrainsPoolsLowerTheSignalAfterSaturationAndAreOffOtherwise() throws IOException {
        double[] ratios = new double[2];
        for (int run = 0; run < 2; run++) {
            Path file = folder.resolve("signal.csv");
            Run.succeeded(Stream.concat(
                            Stream.of(
                                    "simulate",
                                    "--sequence",
                                    "fid",
                                    "--set",
                                    "samples=1",
                                    "--voxel",
                                    0.01,
                                    "--model",
                                    "spins",
                                    "--spins-per-voxel",
                                    1,
                                    "--saturate",
                                    30,
                                    "--saturation",
                                    "gaussian=0,b1=5,recovery=20",
                                    "--out",
                                    file),
                            Stream.of("--pools", "brain").limit(2L * run))
                    .toArray());
            Signal signal = CsvFiles.readSignal(file);
            ratios[run] = signal.magnitude(0, 1) / signal.magnitude(0, 0);
        }

        assertThat(ratios[0]).isGreaterThan(0.8);
        assertThat(ratios[1]).isBetween(0.3, ratios[0] - 0.15);
    }

    @Test
    void aSaturationInPulseq14IsForOneFieldAndAScanAtAnotherWarns() {
        Path file = folder.resolve("old.seq");
        Run.succeeded(
                "convert",
                "fid",
                file,
                "--set",
                "samples=2",
                "--saturate",
                3.5,
                "--saturation",
                "pulses=1,duration=0.01",
                "--pulseq",
                "1.4",
                "--b0",
                7);

        assertThat(Run.succeeded("simulate", "--sequence", file, "--voxel", 0.04, "--pools", pools, "--model", "spins")
                        .err())
                .contains("written for 7 T, but the field is 3 T");
        assertThat(Run.succeeded("simulate", "--sequence", file, "--voxel", 0.04, "--model", "spins")
                        .err())
                .contains("the phantom has no pools");
    }

    @Test
    void plainTissuesBesidePoolsTakeAContinuousSaturationWithinTheTolerance() {
        Run run = Run.succeeded(
                "simulate",
                "--sequence",
                "gre",
                "--set",
                "matrix=8",
                "--set",
                "dummies=0",
                "--voxel",
                0.02,
                "--pools",
                "brain",
                "--saturate",
                3.5,
                "--saturation",
                "gaussian=0,pulses=1,duration=2");

        assertThat(run.err()).doesNotContain("tolerance");
        assertThat(run.out()).doesNotContain("spins each");
    }

    @Test
    void convertSaysThatPoolsAreLeftOut() throws IOException {
        Path labels = Files.write(folder.resolve("labels.rawb"), Arrays.copyOf(new byte[] {1}, 181 * 217 * 181));
        Path table = Files.writeString(folder.resolve("t.csv"), "label,density,T1,T2,pools\n1,1,1.25,0.08,p.yaml");

        assertThat(Run.succeeded("convert", labels, folder.resolve("out.phantom"), "--tissues", table, "--b0", 3)
                        .err())
                .contains("cannot hold pools");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "zspectrum|either --sequence FILE or --saturate",
                "zspectrum --saturate 1 --set amide.k=-1|cest_pool.amide.k: is -1",
                "zspectrum --saturate 1 --sweep b1=1,2|no number \"b1\"",
                "zspectrum --saturate 1 --saturation power=2|no setting \"power\"",
                "simulate --saturation b1=1|needs offsets"
            })
    void badInputGivesStatus2(String command, String message) {
        Run run = Run.of(Stream.concat(Stream.of(command.split(" ", -1)), Stream.of("--pools", pools))
                .toArray());

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }
}

package org.spinloom.plots.internal.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Result;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.formats.MappedPhantom;
import org.spinloom.sequences.design.Protocol;

class StudyTest {
    /** Returns a spoiled gradient echo, which point spins get wrong, of the tubes as a built-in or as a file. */
    private static Study study(String phantom, TissueModel model, int spinsPerVoxel, String backend) {
        return Setups.of(
                        "gre",
                        Map.of("matrix", "8"),
                        Map.of(
                                Field.MODEL,
                                model.toString(),
                                Field.SPINS_PER_VOXEL,
                                String.valueOf(spinsPerVoxel),
                                Field.BACKEND,
                                backend))
                .study(
                        new Source.BuiltInSequence(Protocol.gre()),
                        phantom.equals("tubes")
                                ? new Source.Drawn(BuiltInPhantom.TUBES)
                                : new Source.PhantomFile(
                                        Path.of(phantom),
                                        "",
                                        MappedPhantom.of(Phantoms.tubes(0.02)),
                                        MrScanner.standard().larmorHz()));
    }

    @ParameterizedTest
    @CsvSource({
        "tubes, AUTO, 0, auto, VOXELS",
        "sample.h5, AUTO, 0, cpu, VOXELS",
        "tubes.phantom, AUTO, 0, auto, SPINS",
        "tubes.phantom, VOXELS, 0, auto, VOXELS",
        "tubes, AUTO, 1, auto, SPINS",
        "tubes, SPINS, 0, auto, SPINS"
    })
    void theModelFollowsTheRulesOfTheCommandLine(
            String phantom, TissueModel asked, int spinsPerVoxel, String backend, TissueModel expected)
            throws IOException {
        Study.Scene scene = study(phantom, asked, spinsPerVoxel, backend).build();
        Result result = scene.simulation().run();
        boolean voxels = expected == TissueModel.VOXELS;
        assertThat(result.model()).isEqualTo(expected);
        assertThat(scene.summary(result).contains("estimated error")).isEqualTo(voxels);

        assertThat(StudyScript.of(scene).contains(".withModel(TissueModel." + asked.name() + ")"))
                .isEqualTo(voxels);
    }

    @Test
    void aNamedReferenceKeepsTheSpinsThatTheSpoilersNeed() throws IOException {
        Study study = study("tubes", TissueModel.AUTO, 0, "reference");
        assertThat(study.modelToRun()).isEqualTo(TissueModel.SPINS);
        assertThat(study.build().spinsPerVoxel())
                .isGreaterThan(1)
                .isEqualTo(study("tubes", TissueModel.SPINS, 0, "cpu").build().spinsPerVoxel());
    }

    @Test
    void voxelsTakeNoNumberOfSpins() {
        assertThatIllegalArgumentException()
                .isThrownBy(study("tubes", TissueModel.VOXELS, 4, "auto")::build)
                .withMessageContaining("leave Spins a voxel empty");
    }

    @Test
    void fieldsTakeMillisecondsAndMillimetres() throws IOException {
        Study.Scene scene = Setups.study(
                        Setups.of("spin-echo", Map.of("TE", "80", "fov", "220,5", "dwell", "12"), Map.of()))
                .build();
        assertThat(scene.study().values()).isEqualTo(Map.of("TE", 0.08, "fov", 0.2205, "dwell", 12e-6));
        assertThatThrownBy(() -> Setups.study(Setups.of("spin-echo", Map.of("TR", "2,500"), Map.of())))
                .hasMessageContaining("could mark thousands");
        assertThatThrownBy(Setups.study(Setups.of("spin-echo", Map.of("TE", "1"), Map.of()))::build)
                .hasMessageMatching("TE = 1 ms is too short; the shortest possible is [\\d.]+ ms");
    }

    @ParameterizedTest
    @CsvSource({
        "spin-echo, TE, 15, 600",
        "spin-echo, TE, 30000, 300\\d\\d.*",
        "mprage, TI, 900, 2000",
        "mprage, TI, 5000, 5\\d{3}.*"
    })
    void anEmptyTrShowsWhatItHasComeTo(String sequence, String key, String typed, String hint) throws IOException {
        Study.Scene scene = Setups.study(Setups.of(sequence, Map.of(key, typed, "matrix", "8"), Map.of()))
                .build();
        assertThat(SequenceSetting.allOf(scene.study().sequence()))
                .filteredOn(setting -> setting.key().equals("TR"))
                .singleElement()
                .satisfies(tr -> assertThat(tr.hint(scene.guide())).matches(hint));
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0.4, 50%", "0.25, 10, '25%, about 30 s left'", "0.01, 6, '1%, about 10 min left'"})
    void progressTellsTheTimeLeft(double share, double seconds, String text) {
        assertThat(Simulator.progressText(share, seconds)).isEqualTo(text);
    }
}

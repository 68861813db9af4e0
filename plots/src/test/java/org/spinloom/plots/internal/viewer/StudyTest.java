package org.spinloom.plots.internal.viewer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.core.FixedTo;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Result;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.formats.MappedPhantom;
import org.spinloom.formats.internal.maps.MapNames;
import org.spinloom.sequences.design.Protocol;

class StudyTest {
    private static final Models IDEAL = new Models(new MapNames("", "", ""), FixedTo.SCANNER, false, false, 0, 0);

    /** Returns a spoiled gradient echo, which point spins get wrong, of the tubes as a built-in or as a file. */
    private static Study study(String phantom, TissueModel model, int spinsPerVoxel, String backend) {
        return new Study(
                new Source.BuiltInSequence(Protocol.gre()),
                Map.of("matrix", 8.0),
                phantom.equals("tubes")
                        ? new Source.Drawn(BuiltInPhantom.TUBES)
                        : new Source.PhantomFile(Path.of(phantom), MappedPhantom.of(Phantoms.tubes(0.02)), 1.5),
                0.02,
                model,
                spinsPerVoxel,
                List.of(),
                backend,
                new ChosenScanner("", 1.5),
                IDEAL,
                new Body(false, false, false, 0));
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
        assertThat(scene.name(result).endsWith(", voxels")).isEqualTo(voxels);
        assertThat(scene.script().contains(".withModel(TissueModel." + asked.name() + ")"))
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
}

package org.spinloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.TissueChange;
import org.spinloom.motion.Point;

class ChangeTableTest {
    private static final Phantom PAIR = Phantom.builder(2)
            .set(SpinProperty.X_METRES, new double[] {0.01, 0.012})
            .build();

    @TempDir
    Path folder;

    private ChangeTable read(String text) throws IOException {
        return ChangeTable.read(Files.writeString(folder.resolve("changes.csv"), text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t,dR1,dR2,dR2*,ddensity,df\n0,0,0,0,0,0\n60,2,3,-4,0.05,10\n",
                "Time (min);ΔR1 (s^-1);ΔR2 (1/ms);delta R2star (/s);dPD (%);Δf (Hz)\r\n0;0;0;0;0;0\r\n1;2,0;0,0030;-4;5;10\r\n"
            })
    void eachColumnIsACurveInItsUnit(String text) throws IOException {
        Phantom phantom = read(text).applyTo(PAIR);
        assertThat(phantom.changes()).extracting(TissueChange::property).containsExactly(ChangingProperty.values());
        assertThat(phantom.changes().stream()
                        .mapToDouble(change -> change.amount(1) * change.curve().unitTime(30))
                        .toArray())
                .containsExactly(new double[] {1, 1.5, -2, 0.025, 10 * Math.PI}, within(1e-12));
        assertThat(phantom.warnings()).isEmpty();
    }

    @Test
    void aBallOrAMapSaysWhere() throws IOException {
        ChangeTable table = read("t,dR1\n0,0\n1,1\n");
        TissueChange inBall = table.applyTo(PAIR, ChangeTable.ball(new Point(0, 0, 0), 0.011))
                .changes()
                .getFirst();
        assertThat(new double[] {inBall.amount(0), inBall.amount(1)}).containsExactly(1, 0);
        ToDoubleFunction<Point> map = ChangeTable.readWeights(TestVolumes.nifti2(folder.resolve("w.nii"), 0, 24));
        Point filled = PhantomFiles.readLabels(folder.resolve("w.nii"), LabelScheme.FREESURFER, MrScanner.standard())
                .restPosition(0);
        assertThat(map.applyAsDouble(filled)).isEqualTo(24);
        assertThat(map.applyAsDouble(new Point(1, filled.y(), filled.z()))).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "t,R1/0,1/1,2|:1: expected the header",
                "t,T1/0,1/1,2|:1: expected the header",
                "0,1/1,2|:1: expected the header",
                "t,dR1/0,1|:2: a change needs at least two rows",
                "t,dR1/2,1/1,2|:3: its time is before",
                "t,dR1/0,1/1,x|:3: column 2 should be a number",
                "t,dR1 (mM)/0,1/1,2|unknown unit"
            })
    void badTablesAreRefusedWithTheirLine(String text, String cause) {
        assertThatThrownBy(() -> read(text.replace('/', '\n')))
                .isInstanceOf(FormatException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void aPhantomFileRefusesWhatItWouldLose() throws IOException {
        Path file = folder.resolve("a.phantom");
        Phantom changing = read("t,dR1\n0,0\n1,1\n").applyTo(PAIR);
        assertThatThrownBy(() -> PhantomFiles.write(changing, file)).hasMessageContaining("change in time");
        assertThatThrownBy(() -> PhantomFiles.write(
                        PAIR.withFieldGradientsHzPerMetre(_ -> Optional.of(new Point(1, 0, 0))), file))
                .hasMessageContaining("gradient");
        assertThat(file).doesNotExist();
    }

    @Test
    void aMaskOf255GetsAWarning() throws IOException {
        assertThat(read("t,df\n0,0\n1,5000\n").applyTo(PAIR, _ -> 255).warnings())
                .singleElement()
                .asString()
                .contains("weights of up to 255");
    }
}

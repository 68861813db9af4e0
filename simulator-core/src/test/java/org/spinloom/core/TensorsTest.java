package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

class TensorsTest {
    private static final DiffusionTensor FIBRES = DiffusionTensor.ofFibres(new Point(2, -1.5, 1), 1.7e-9, 0.4e-9);

    private static Block lobe(Point direction, double hzPerMetre) {
        return Block.builder()
                .gradient(Axis.X, Trapezoid.of(hzPerMetre * direction.x(), 0, 0.01))
                .gradient(Axis.Y, Trapezoid.of(hzPerMetre * direction.y(), 0, 0.01))
                .gradient(Axis.Z, Trapezoid.of(hzPerMetre * direction.z(), 0, 0.01))
                .build();
    }

    private static double coefficient(Phantom phantom, Point direction) {
        double hzPerMetre = 3e6;
        Sequence pair = Sequence.of(
                Block.builder().rf(RfPulse.block(Math.PI / 2, 1e-5)).build(),
                lobe(direction, hzPerMetre),
                Block.delay(0.02),
                lobe(direction, -hzPerMetre),
                Block.builder().adc(Adc.of(1, 1e-5)).build());
        double b = Math.pow(2 * Math.PI * hzPerMetre * 0.01, 2) * (0.03 - 0.01 / 3);
        return -Math.log(Simulation.of(pair, phantom)
                                .withDiffusion()
                                .run()
                                .signal()
                                .magnitude(0, 0)
                        / phantom.spins())
                / b;
    }

    @Test
    @Tag("slow")
    void sixDirectionsGiveTheTensorBack() {
        Phantom phantom = Phantom.builder(2_000_000).build().withDiffusionTensors(_ -> Optional.of(FIBRES));
        double h = Math.sqrt(0.5);
        double xx = coefficient(phantom, new Point(1, 0, 0));
        double yy = coefficient(phantom, new Point(0, 1, 0));
        double zz = coefficient(phantom, new Point(0, 0, 1));
        assertThat(new double[] {
                    xx,
                    yy,
                    zz,
                    coefficient(phantom, new Point(h, h, 0)) - (xx + yy) / 2,
                    coefficient(phantom, new Point(h, 0, h)) - (xx + zz) / 2,
                    coefficient(phantom, new Point(0, h, h)) - (yy + zz) / 2
                })
                .containsExactly(
                        new double[] {FIBRES.xx(), FIBRES.yy(), FIBRES.zz(), FIBRES.xy(), FIBRES.xz(), FIBRES.yz()},
                        within(0.01 * FIBRES.mean()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void randomScenesMatchTheReference(int seed) {
        Scenes scenes = new Scenes(seed);
        Sequence sequence = scenes.sequence();
        Phantom plain = seed % 2 == 0 ? scenes.phantom(7) : scenes.movingPhantom(7, sequence.durationSeconds());
        Simulation simulation = Simulation.of(
                        sequence,
                        plain.withDiffusionTensors(spin -> Optional.of(FIBRES).filter(_ -> spin > 1)))
                .withDiffusion();
        assertThat(Scenes.errorAgainstReference(simulation, "cpu")).isLessThan(1e-4);
    }

    @Test
    void fibresTurnWithTheirPhantom() {
        DiffusionTensor turned = Phantom.builder(1)
                .build()
                .withDiffusionTensors(_ -> Optional.of(DiffusionTensor.ofFibres(new Point(1, 0, 0), 2e-9, 0)))
                .rotated(Axis.Z, Math.PI / 4)
                .diffusionTensor(0)
                .orElseThrow();
        assertThat(new double[] {turned.xx(), turned.yy(), turned.xy(), turned.zz()})
                .containsExactly(new double[] {1e-9, 1e-9, 1e-9, 0}, within(1e-18));
    }

    @Test
    void aNegativeEigenvalueIsRefused() {
        assertThatThrownBy(() -> new DiffusionTensor(1e-9, 1e-9, 1e-9, 2e-9, 0, 0))
                .hasMessageContaining("negative eigenvalue");
    }

    @Test
    void theWalkUnderEddyCurrentsIsTheSameAtAnyTolerance() {
        Scenes scenes = new Scenes(2);
        Simulation simulation = Simulation.of(
                        scenes.sequence(),
                        scenes.phantom(7).with(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, _ -> 1e-5))
                .withDiffusion()
                .withScanner(MrScanner.standard()
                        .withGradientResponse(GradientResponse.ideal()
                                .withEddyCurrent(Axis.X, Axis.Y, 0.02, 3e-4)
                                .withB0EddyCurrent(Axis.Z, 1e-3, 1e-3)));
        assertThat(simulation
                        .on("cpu")
                        .run()
                        .errorAgainst(simulation
                                .on("reference")
                                .withTolerance(1e-6)
                                .run()
                                .signal()))
                .isLessThan(1e-4);
    }
}

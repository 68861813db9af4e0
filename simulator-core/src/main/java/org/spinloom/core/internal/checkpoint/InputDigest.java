package org.spinloom.core.internal.checkpoint;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Fault;
import org.spinloom.core.GradientNonlinearity;
import org.spinloom.core.internal.model.Changes;
import org.spinloom.core.internal.model.GradientModel;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.RandomWalk;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.SpinPools;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.TimeCurve;
import org.spinloom.motion.internal.Pose;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.RfShape;

/**
 * The SHA-256 of all inputs that bear on a job's sums, and of nothing that is applied afterwards, such as noise and the
 * receiver's phase. It owes nothing to the compiler. Stored checkpoints depend on it, so a new input adds to it only when it
 * is in use, under a name of its own.
 */
final class InputDigest {

    /** A map is a function, so it is known by its values: at each spin's rest position, and along its way at some of these instants. */
    private static final int INSTANTS = 64;

    private static final int LEAST_VISITS = 4;
    private static final int ALL_VISITS = 1 << 20;

    private final Job job;
    private final Monitor monitor;
    private final Digest digest = new Digest();
    private final Map<Object, byte[]> events = new HashMap<>();

    private InputDigest(Job job, Monitor monitor) {
        this.job = job;
        this.monitor = monitor;
    }

    static byte[] of(Job job, boolean reference, @Nullable Fault fault, List<double[]> voxels, Monitor monitor) {
        InputDigest inputs = new InputDigest(job, monitor);
        inputs.digest
                .text("fault " + fault)
                .doubles(
                        job.tolerance(),
                        reference ? 1 : 0,
                        job.sequence().blocks().size());
        job.sequence().blocks().forEach(inputs::addBlock);
        inputs.addSpins();
        inputs.addPools();
        job.spins().changes().terms().forEach(inputs::addChange);
        job.spins().kinematics().movers().forEach(mover -> inputs.addMotion(mover.motion()));
        inputs.addMaps();
        for (int i = 0; i < job.history().size(); i++) {
            inputs.digest
                    .text("instant")
                    .doubles(
                            job.history().instant(i).block(),
                            job.history().instant(i).seconds());
        }
        RandomWalk walk = job.walk();
        if (walk != null) {
            inputs.digest
                    .text("diffusion " + walk.seed())
                    .doubles(job.spins().count(), walk::root)
                    .doubles(walk.earlierCentres());
            Stream.ofNullable(walk.shapes())
                    .flatMap(Stream::of)
                    .forEach(row -> inputs.digest.text("tensors").doubles(row));
        }
        inputs.addGradients();
        voxels.forEach(values -> inputs.digest.text("voxels").doubles(values));
        return inputs.digest.finish();
    }

    private void addGradients() {
        GradientModel gradients = job.scanner().gradients();
        if (gradients.concomitant()) {
            digest.text("concomitant").doubles(job.larmorHz());
        }
        GradientResponse response = gradients.response();
        if (!response.isIdeal()) {
            digest.text("response")
                    .doubles(Stream.of(Axis.values())
                            .mapToDouble(response::delaySeconds)
                            .toArray());
            response.taps().forEach(tap -> digest.doubles(tap.seconds(), tap.x(), tap.y(), tap.z()));
            response.eddyCurrents()
                    .forEach(current -> digest.text("eddy " + current.from() + current.to())
                            .doubles(current.amplitude(), current.tauSeconds()));
        }
        GradientNonlinearity coil = gradients.nonlinearity();
        // Two polynomials that agree at a point with no symmetry are the same, but for chance.
        Stream.ofNullable(coil)
                .map(given -> given.displacement(new Point(
                        0.6180339887 * given.radiusMetres(),
                        0.4142135623 * given.radiusMetres(),
                        0.7320508075 * given.radiusMetres())))
                .forEach(d -> digest.text("nonlinearity").doubles(d.x(), d.y(), d.z()));
    }

    private void addBlock(Block block) {
        monitor.poll();
        digest.text("block").doubles(block.durationSeconds());
        block.rf()
                .ifPresent(rf -> digest.text("rf")
                        .doubles(
                                rf.amplitudeHz(),
                                rf.delaySeconds(),
                                rf.offsets().totalFrequencyHz(job.larmorHz()),
                                rf.offsets().totalPhaseRadians(job.larmorHz()))
                        .bytes(events.computeIfAbsent(rf.shape(), _ -> ofShape(rf.shape()))));
        for (Axis axis : Axis.values()) {
            block.gradient(axis)
                    .ifPresent(gradient -> digest.text(axis.name())
                            .bytes(events.computeIfAbsent(
                                    gradient,
                                    _ -> new Digest()
                                            .doubles(gradient.cornersSeconds())
                                            .doubles(gradient.cornersHzPerMetre())
                                            .finish())));
        }
        block.adc().ifPresent(adc -> digest.text("adc").doubles(adc.samples(), adc.dwellSeconds(), adc.delaySeconds()));
        block.extension(Extension.Rotation.class)
                .ifPresent(turn -> digest.text("rotation").doubles(turn.w(), turn.x(), turn.y(), turn.z()));
        block.extension(Extension.RfShim.class)
                .ifPresent(shim -> digest.text("shim")
                        .doubles(shim.magnitudes().toArray())
                        .doubles(shim.phasesRadians().toArray()));
    }

    private static byte[] ofShape(RfShape shape) {
        return new Digest()
                .doubles(
                        shape.channels(),
                        shape.durationSeconds(),
                        shape.interpolation() == RfShape.Interpolation.HELD ? 1 : 0)
                .doubles(shape.samplesPerChannel(), shape::sampleSeconds)
                .doubles(shape.magnitude().toArray())
                .doubles(shape.phaseTurns().toArray())
                .finish();
    }

    private void addSpins() {
        Spins spins = job.spins();
        int count = spins.count();
        digest.text("spins").doubles(spins.startSeconds());
        Stream.<IntToDoubleFunction>of(spins::density, spins::r1, spins::r2, spins::offResonanceHz)
                .forEach(property -> digest.doubles(count, property));
        IntStream.range(0, 3)
                .forEach(axis -> digest.doubles(count, spin -> spins.rest(axis, spin))
                        .doubles(spins.startAtEquilibrium() ? 0 : count, spin -> spins.initial(axis, spin)));
    }

    private void addPools() {
        Spins spins = job.spins();
        SpinPools pools = spins.pools();
        if (!pools.systems().isEmpty()) {
            digest.text("pools").ints(spins.count(), pools::kind);
            pools.systems().forEach(system -> digest.doubles(system.numbers()));
            IntStream.range(3, 3 * pools.most())
                    .forEach(row -> digest.doubles(spins.count(), spin -> spins.initial(row, spin)));
        }
    }

    private void addChange(Changes.Term term) {
        digest.text("change " + term.property)
                .doubles(term.curve.isPeriodic() ? 1 : 0)
                .doubles(term.curve.knotsSeconds())
                .doubles(term.curve.unitTimes())
                .doubles(term.curve.periods())
                .doubles(job.spins().count(), term::amount);
    }

    private void addMotion(Motion motion) {
        SpinSpan.Range span = motion.span().within(job.spins().count());
        TimeCurve curve = motion.curve();
        digest.text("motion")
                .doubles(span.first(), span.step(), span.count(), curve.isPeriodic() ? 1 : 0)
                .doubles(curve.knotsSeconds())
                .doubles(curve.unitTimes())
                .doubles(curve.periods());
        switch (motion.action()) {
            case Action.Translate(double dx, double dy, double dz) ->
                digest.text("translate").doubles(dx, dy, dz);
            case Action.HeartBeat(double around, double radial, double along) ->
                digest.text("beat").doubles(around, radial, along);
            case Action.Rotate turn -> {
                digest.text("rotate").doubles(turn.pitchRadians(), turn.rollRadians(), turn.yawRadians());
                Optional.ofNullable(turn.centre())
                        .ifPresent(centre -> digest.doubles(centre.x(), centre.y(), centre.z()));
            }
            case Action.Arbitrary path ->
                IntStream.range(0, path.displacements().nodes()).forEach(node -> {
                    IntStream.range(0, 3)
                            .forEach(axis -> digest.text("node")
                                    .doubles(
                                            span.count(),
                                            i -> path.displacements().metres(axis, node, i)));
                    if (path instanceof Action.FlowPath flow) {
                        digest.text("flags")
                                .ints(span.count(), i -> flow.resets().isSet(node, i) ? 1 : 0);
                    }
                });
        }
    }

    private void addMaps() {
        ScannerMaps maps = job.maps();
        Spins spins = job.spins();
        boolean travels = maps.anyVaries() && !spins.kinematics().movers().isEmpty();
        if (!travels && maps.coils() + maps.channels() == 0) {
            return;
        }
        Pose[][] poses = IntStream.range(0, travels ? INSTANTS : 0)
                .mapToObj(i -> spins.kinematics()
                        .posesAt(spins.startSeconds() + job.sequence().durationSeconds() * (i + 0.5) / INSTANTS))
                .toArray(Pose[][]::new);
        int stride = INSTANTS / Math.clamp(ALL_VISITS / spins.count(), LEAST_VISITS, INSTANTS);
        digest.text("maps").doubles(maps.coils(), maps.channels());
        for (int spin = 0; spin < spins.count(); spin++) {
            monitor.poll();
            Point rest = spins.rest(spin);
            addMapValues(rest, rest);
            for (int i = spin % stride; i < poses.length; i += stride) {
                addMapValues(rest, spins.position(poses[i], spin));
            }
        }
    }

    /** The values count in float32, as engines get them, so the last bit of a user's sine does not make other inputs. */
    private void addMapValues(Point rest, Point now) {
        ScannerMaps maps = job.maps();
        double[] values = new double[2 * (maps.coils() + maps.channels()) + 1];
        maps.sensitivities(rest, now, values, 0);
        maps.gains(rest, now, values, 2 * maps.coils());
        values[values.length - 1] = maps.shiftHz(rest, now);
        digest.ints(values.length, i -> Float.floatToIntBits((float) values[i]));
    }
}

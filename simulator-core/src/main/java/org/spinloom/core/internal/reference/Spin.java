package org.spinloom.core.internal.reference;

import org.jspecify.annotations.Nullable;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.GradientNonlinearity;
import org.spinloom.core.internal.model.Changes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.RandomWalk;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.motion.Point;
import org.spinloom.motion.internal.Pose;

/** One spin on its way through the fields, which give it ω = 2π·(B1x, B1y, G·r + Δf) in the rotating frame. */
final class Spin {
    private static final double TAU = 2 * Math.PI;

    /** Below this share of ρ, an error in Mxy counts by its own size and not against Mxy. */
    private static final double WEAKEST = 1e-3;

    private static final double NEGLIGIBLE = 1e-12;

    /** The farthest that a spin moves through a map in a step, which looks at the map five times. */
    private static final double LONGEST_METRES = 2e-3;

    private final Spins spins;
    private final int index;
    private final double density;

    private double offResonanceHz;
    private double densityFactor = 1;
    private final double[] position = new double[3];
    /** How fast the halves of steps may stray from whole ones. Their own error is about 15 times less. */
    private final double radiansPerSecond;

    private final ScannerMaps maps;
    private final ScannerModel scanner;
    private final @Nullable RandomWalk walk;
    private final Point rest;
    private final double[] gains;
    private final double[] sensitivities;

    /** The displacement by diffusion. */
    final double[] walked = new double[3];

    final SpinState state;

    Spin(Job job, int index, double strictness) {
        spins = job.spins();
        maps = job.maps();
        scanner = job.scanner();
        walk = job.walk();
        rest = spins.mapPosition(new Pose[0], index);
        gains = maps.channels() == 0 ? new double[] {1, 0} : new double[2 * maps.channels()];
        sensitivities = maps.coils() == 0 ? new double[] {1, 0} : new double[2 * maps.coils()];
        maps.gains(rest, rest, gains, 0);
        maps.sensitivities(rest, rest, sensitivities, 0);
        this.index = index;

        density = spins.density(index);
        PoolSystem pools = spins.pools().of(index);
        double r2 = pools == null ? spins.r2(index) : pools.slowestR2();
        state = pools == null
                ? new Bloch(density, spins.r1(index), r2, strictness)
                : new BlochMcConnell(pools, density, strictness, ReferenceBackend.aim(job));
        offResonanceHz = spins.offResonanceHz(index);
        radiansPerSecond = ReferenceBackend.aim(job)
                / 5
                / Math.min(job.sequence().durationSeconds(), 3 / (pools == null ? spins.leastR2(index) : r2));
    }

    /** Adds the spin's signal in each coil to the sums from {@code at} on. */
    void addSample(Step.Instant instant, double[] sums, int at) {
        if (instant.poses != null && ScannerMaps.varies(maps.receive())) {
            maps.sensitivities(rest, spins.mapPosition(instant.poses, index), sensitivities, 0);
        }
        double mx = densityFactor * state.mx();
        double my = densityFactor * state.my();
        for (int i = 0; i < sensitivities.length; i += 2) {
            sums[at + i] += sensitivities[i] * mx - sensitivities[i + 1] * my;
            sums[at + i + 1] += sensitivities[i] * my + sensitivities[i + 1] * mx;
        }
    }

    /** Takes the properties of a step. They are straight in time, so without RF their means are exact. */
    private void change(Event.Changed u) {
        Changes changes = spins.changes();
        offResonanceHz = spins.offResonanceHz(index)
                + changes.gain(ChangingProperty.OFF_RESONANCE_RADIANS_PER_SECOND, index, u.mean()) / TAU;
        densityFactor = 1 + changes.gain(ChangingProperty.RELATIVE_DENSITY, index, u.end());
        if (state instanceof Bloch bloch) {
            bloch.relaxAt(
                    spins.r1(index) + changes.gain(ChangingProperty.R1_PER_SECOND, index, u.mean()),
                    spins.r2(index) + changes.gain(ChangingProperty.R2_PER_SECOND, index, u.mean()));
        }
    }

    void advance(Event event) {
        if (event.changed().mean().length > 0) {
            change(event.changed());
        }
        if (walk != null && event.walkStep() >= 0) {
            walk.take(index, event.walkStep(), walked);
        }
        for (int i = 0; i < event.resets().size(); i++) {
            if (event.resets().get(i).appliesTo(index)) {
                state.returnToEquilibrium();
                return;
            }
        }
        Step step = event.step();
        advance(step, omega(step.start), omega(step.middle), omega(step.end));
    }

    /** Takes a step, given ω at its three instants. Where ω may curve, it is halved until the halves agree with the whole. */
    private void advance(Step step, Vector first, Vector half, Vector last) {
        Step.Course course = step.course;
        double exposed = step.hasRf() ? 1 : Math.min(1, state.transverse() / (WEAKEST * density));
        if (course == null || exposed < NEGLIGIBLE || step.seconds < 16 * course.slackSeconds()) {
            solve(step, first, half, last);
            return;
        }
        Step early = step.halves().getFirst();
        Step late = step.halves().getLast();
        Vector quarter = omega(early.middle);
        Vector threeQuarters = omega(late.middle);
        // Simpson's rule on the whole step and on its halves differ by this angle.
        double difference = first.plus(1, last)
                        .plus(-4, quarter.plus(1, threeQuarters))
                        .plus(6, half)
                        .size()
                * step.seconds
                / 12;
        double rounding = last.plus(-1, first).size() * course.slackSeconds() / 8 + 1e-14 * half.size() * step.seconds;
        if (difference <= radiansPerSecond * step.seconds / exposed + rounding && !mayMissAFeature(step)) {
            solve(early, first, quarter, half);
            solve(late, half, threeQuarters, last);
        } else {
            advance(early, first, quarter, half);
            advance(late, half, threeQuarters, last);
        }
    }

    /** Returns whether the spin travels so far through a map that a small feature could lie between the instants. */
    private boolean mayMissAFeature(Step step) {
        Pose[] before = step.start.poses;
        Pose[] after = step.end.poses;
        if (before == null
                || after == null
                || !(ScannerMaps.varies(maps.b0()) || (step.hasRf() && ScannerMaps.varies(maps.transmit())))) {
            return false;
        }
        Point from = spins.mapPosition(before, index);
        Point to = spins.mapPosition(after, index);
        return new Vector(to.x() - from.x(), to.y() - from.y(), to.z() - from.z()).size() > LONGEST_METRES;
    }

    private void solve(Step step, Vector first, Vector half, Vector last) {
        if (step.hasRf()) {
            state.nutate(step.seconds, first, half, last, step.middle.pulseHz);
        } else {
            state.precess(step.seconds, (first.z() + 4 * half.z() + last.z()) / 6);
        }
    }

    private double frequencyHz(Step.Instant instant) {
        Pose[] poses = instant.poses;
        if (poses != null) {
            spins.kinematics().position(poses, index, position);
        } else {
            for (int axis = 0; axis < 3; axis++) {
                position[axis] = spins.rest(axis, index);
            }
        }
        double[] g = instant.gradient;
        double shift = poses != null && ScannerMaps.varies(maps.b0())
                ? maps.shiftHz(rest, spins.mapPosition(poses, index))
                : 0;
        return offResonanceHz
                + shift
                + g[0] * (position[0] + walked[0])
                + g[1] * (position[1] + walked[1])
                + g[2] * (position[2] + walked[2])
                + (scanner.gradients().concomitant() ? concomitantHz(g) : 0)
                + instant.offsetHz
                + nonlinearHz(g);
    }

    private double nonlinearHz(double[] g) {
        GradientNonlinearity coil = scanner.gradients().nonlinearity();
        if (coil == null) {
            return 0;
        }
        Point d = coil.displacement(new Point(position[0], position[1], position[2]));
        return g[0] * d.x() + g[1] * d.y() + g[2] * d.z();
    }

    /** Returns by how much the field across z, which Maxwell's equations tie to a gradient, raises |B|. */
    private double concomitantHz(double[] g) {
        double acrossX = g[0] * position[2] - g[2] * position[0] / 2;
        double acrossY = g[1] * position[2] - g[2] * position[1] / 2;
        return (acrossX * acrossX + acrossY * acrossY) / (2 * scanner.larmorHz());
    }

    /** Returns ω, with the maps of all channels added up. */
    private Vector omega(Step.Instant instant) {
        if (instant.poses != null && instant.b1.length > 0 && ScannerMaps.varies(maps.transmit())) {
            maps.gains(rest, spins.mapPosition(instant.poses, index), gains, 0);
        }
        double x = 0;
        double y = 0;
        for (int i = 0; i < instant.b1.length; i += 2) {
            x += gains[i] * instant.b1[i] - gains[i + 1] * instant.b1[i + 1];
            y += gains[i] * instant.b1[i + 1] + gains[i + 1] * instant.b1[i];
        }
        return new Vector(TAU * x, TAU * y, TAU * frequencyHz(instant));
    }
}

package org.spinloom.core;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.motion.Point;

/** What only some spins of some phantoms have. Each list but the changes has an entry for every spin, or is empty if no spin has one. */
record SpinExtras(
        List<Optional<Pools>> pools,
        List<Optional<DiffusionTensor>> tensors,
        List<Optional<Point>> fieldGradients,
        List<TissueChange> changes,
        SpinLabels labels) {
    static final SpinExtras NONE = new SpinExtras(List.of(), List.of(), List.of(), List.of(), SpinLabels.NONE);

    /** Returns the list for some spins. */
    static <T> List<Optional<T>> of(int spins, IntFunction<Optional<T>> ofSpin) {
        return IntStream.range(0, spins).noneMatch(spin -> ofSpin.apply(spin).isPresent())
                ? List.of()
                : IntStream.range(0, spins).mapToObj(ofSpin).toList();
    }

    static <T> Optional<T> get(List<Optional<T>> all, int spin) {
        return all.isEmpty() ? Optional.empty() : all.get(spin);
    }

    SpinExtras withPools(List<Optional<Pools>> other) {
        return new SpinExtras(other, tensors, fieldGradients, changes, labels);
    }

    SpinExtras withTensors(List<Optional<DiffusionTensor>> other) {
        return new SpinExtras(pools, other, fieldGradients, changes, labels);
    }

    SpinExtras withFieldGradients(List<Optional<Point>> other) {
        return new SpinExtras(pools, tensors, other, changes, labels);
    }

    SpinExtras withLabels(SpinLabels other) {
        return new SpinExtras(pools, tensors, fieldGradients, changes, other);
    }

    SpinExtras withChanges(List<TissueChange> other) {
        return new SpinExtras(pools, tensors, fieldGradients, other, labels);
    }

    /** Returns what a rotation, given by what it does to a vector and by its inverse, makes of these. */
    SpinExtras turned(UnaryOperator<Point> turn, UnaryOperator<Point> back) {
        return new SpinExtras(
                pools,
                tensors.stream()
                        .map(own -> own.map(tensor -> tensor.inAxes(
                                back.apply(new Point(1, 0, 0)),
                                back.apply(new Point(0, 1, 0)),
                                back.apply(new Point(0, 0, 1)))))
                        .toList(),
                fieldGradients.stream().map(own -> own.map(turn)).toList(),
                changes,
                labels);
    }

    /** Returns each spin's {@link DiffusionTensor#walkShape} as six rows, or null if diffusion is the same in all directions. */
    double @Nullable [][] walkShapes() {
        double[] plain = {1, 0, 1, 0, 0, 1};
        return rows(tensors, plain, DiffusionTensor::walkShape);
    }

    /** Returns the field's gradient at each spin as three rows, or null if none has one. */
    double @Nullable [][] gradientRows() {
        return rows(fieldGradients, new double[3], Vectors::of);
    }

    private static <T> double @Nullable [][] rows(
            List<Optional<T>> all, double[] otherwise, Function<T, double[]> numbers) {
        if (all.isEmpty()) {
            return null;
        }
        double[][] rows = new double[otherwise.length][all.size()];
        for (int spin = 0; spin < all.size(); spin++) {
            double[] own = all.get(spin).map(numbers).orElse(otherwise);
            for (int row = 0; row < own.length; row++) {
                rows[row][spin] = own[row];
            }
        }
        return rows;
    }
}

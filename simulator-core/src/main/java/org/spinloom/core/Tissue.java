package org.spinloom.core;

import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;

/** The properties of a spin apart from its position. Immutable. */
public final class Tissue {
    private final Map<SpinProperty, Double> values;

    private final Optional<Pools> pools;
    private final Optional<DiffusionTensor> tensor;

    private Tissue(Map<SpinProperty, Double> values, Optional<Pools> pools, Optional<DiffusionTensor> tensor) {
        this.tensor = tensor;
        this.pools = pools;
        this.values = values;
    }

    /** Returns a tissue on resonance, with no T2*. */
    public static Tissue of(double density, double t1Seconds, double t2Seconds) {
        return new Tissue(Map.of(), Optional.empty(), Optional.empty())
                .with(SpinProperty.DENSITY, density)
                .with(SpinProperty.T1_SECONDS, t1Seconds)
                .with(SpinProperty.T2_SECONDS, t2Seconds);
    }

    /** Returns this tissue with one more property, such as T2* or the off-resonance. */
    public Tissue with(SpinProperty property, double value) {
        if (property.isPosition()) {
            throw new IllegalArgumentException("a tissue has no position");
        }
        property.check(-1, value);
        Map<SpinProperty, Double> more = new EnumMap<>(SpinProperty.class);
        more.putAll(values);
        more.put(property, value);
        return new Tissue(more, pools, tensor);
    }

    /** Returns this tissue with pools. T1 and T2 become those of their water, and the density stands for the water. */
    public Tissue withPools(Pools all) {
        Pool water = all.list().getFirst();
        return new Tissue(values, Optional.of(all), tensor)
                .with(SpinProperty.T1_SECONDS, water.t1Seconds())
                .with(SpinProperty.T2_SECONDS, water.t2Seconds());
    }

    /** Returns the pools, if the tissue has any. */
    public Optional<Pools> pools() {
        return pools;
    }

    /** Returns this tissue with a diffusion tensor, whose mean becomes its diffusion coefficient. */
    public Tissue withDiffusionTensor(DiffusionTensor given) {
        return new Tissue(values, pools, Optional.of(given))
                .with(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, given.mean());
    }

    /** Returns the diffusion tensor, if the tissue has one. Its mean is the diffusion coefficient. */
    public Optional<DiffusionTensor> diffusionTensor() {
        return tensor.map(own -> own.withMean(get(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND)));
    }

    /** Returns a property, or its usual value if it was not set. */
    public double get(SpinProperty property) {
        return values.getOrDefault(property, property.initial());
    }

    @Override
    public String toString() {
        return "Tissue" + values + pools.map(all -> " with " + all).orElse("");
    }
}

package org.spinloom.core.internal.spectrum;

import org.spinloom.core.internal.pools.PoolSystem;

/**
 * The one spin of a Z-spectrum.
 *
 * @param relativeB1 multiplies every pulse
 */
public record Isochromat(PoolSystem pools, double frequencyHz, double relativeB1) {}

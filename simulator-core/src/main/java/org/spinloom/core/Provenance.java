package org.spinloom.core;

import java.io.Serializable;

/**
 * What really computed a signal.
 *
 * @param backend the back end's id, never {@code auto}
 * @param device the processor or device
 * @param driver the version of the driver or of the Java runtime
 * @param flags the settings that bear on the signal's bits
 */
public record Provenance(String backend, String device, String driver, String flags) implements Serializable {}

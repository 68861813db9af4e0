package org.spinloom.gpu.internal.check;

import java.util.List;
import org.spinloom.gpu.internal.code.Kernel;

/**
 * A kernel to examine, and its trials, the largest first.
 *
 * @param probe whether it is a small probe, and not a production kernel
 * @param clamps whether it contains the clamp
 */
public record Subject(String name, boolean probe, boolean clamps, Kernel kernel, List<Trial> trials) {}

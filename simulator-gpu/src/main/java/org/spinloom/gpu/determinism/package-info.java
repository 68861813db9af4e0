/** The determinism checker, which tests whether a device computes what was written. */
@NullMarked
package org.spinloom.gpu.determinism;

import org.jspecify.annotations.NullMarked;

/** Runs kernels many times and judges their output. It knows nothing of planted faults. Not part of the API. */
@NullMarked
package org.spinloom.gpu.internal.check;

import org.jspecify.annotations.NullMarked;

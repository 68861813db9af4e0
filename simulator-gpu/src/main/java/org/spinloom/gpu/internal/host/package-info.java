/** Starts and watches worker processes, and runs kernels in them. Not part of the API. */
@NullMarked
package org.spinloom.gpu.internal.host;

import org.jspecify.annotations.NullMarked;

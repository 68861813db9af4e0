/** The Bloch kernel, written once, and the plan of its launches. Not part of the API. */
@NullMarked
package org.spinloom.gpu.internal.kernel;

import org.jspecify.annotations.NullMarked;

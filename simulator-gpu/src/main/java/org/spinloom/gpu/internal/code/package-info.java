/** A small typed language for kernels, and its three emitters. Not part of the API. */
@NullMarked
package org.spinloom.gpu.internal.code;

import org.jspecify.annotations.NullMarked;

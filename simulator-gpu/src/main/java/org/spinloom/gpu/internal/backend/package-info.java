/** The device back ends. Not part of the API. */
@NullMarked
package org.spinloom.gpu.internal.backend;

import org.jspecify.annotations.NullMarked;

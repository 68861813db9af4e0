/** Compiles a sequence and a motion to a flat table of operations. Not part of the API. */
@NullMarked
package org.spinloom.core.internal.program;

import org.jspecify.annotations.NullMarked;

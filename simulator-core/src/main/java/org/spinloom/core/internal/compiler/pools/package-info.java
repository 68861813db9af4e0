/** Propagators of tissues with pools, which are worked out in float64 and given to engines as tables and matrices. */
@NullMarked
package org.spinloom.core.internal.compiler.pools;

import org.jspecify.annotations.NullMarked;

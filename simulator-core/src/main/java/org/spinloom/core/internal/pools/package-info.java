/** The Bloch–McConnell equations of a tissue with pools, and the small matrices that solve them. */
@NullMarked
package org.spinloom.core.internal.pools;

import org.jspecify.annotations.NullMarked;

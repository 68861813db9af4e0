/** The plain float64 solver that judges the others. Not part of the API. */
@NullMarked
package org.spinloom.core.internal.reference;

import org.jspecify.annotations.NullMarked;

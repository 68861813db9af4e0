/** The inputs of a run, as the compiler and the back ends read them. Not part of the API. */
@NullMarked
package org.spinloom.core.internal.model;

import org.jspecify.annotations.NullMarked;

/** Phantoms, scanners, simulations and their results. */
@NullMarked
package org.spinloom.core;

import org.jspecify.annotations.NullMarked;

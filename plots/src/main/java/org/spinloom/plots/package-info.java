/** Charts of sequences, phantoms, signals and images, and the desktop viewer. */
@NullMarked
package org.spinloom.plots;

import org.jspecify.annotations.NullMarked;

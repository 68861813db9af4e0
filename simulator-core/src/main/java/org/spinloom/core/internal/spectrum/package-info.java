/** A Z-spectrum: what a sequence means for one spin by the conventions of pulseq-cest, and the two ways to solve that. */
@NullMarked
package org.spinloom.core.internal.spectrum;

import org.jspecify.annotations.NullMarked;

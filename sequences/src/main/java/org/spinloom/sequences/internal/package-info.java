/** The waveforms of a block, as the simulator integrates them. Not part of the API. */
@NullMarked
package org.spinloom.sequences.internal;

import org.jspecify.annotations.NullMarked;

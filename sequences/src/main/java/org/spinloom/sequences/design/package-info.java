/** Pulse and gradient design, a scanner's limits, and ready-made sequences. */
@NullMarked
package org.spinloom.sequences.design;

import org.jspecify.annotations.NullMarked;

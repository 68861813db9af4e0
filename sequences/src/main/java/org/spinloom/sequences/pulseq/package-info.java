/** The Pulseq text format, versions 1.2 to 1.5.1. */
@NullMarked
package org.spinloom.sequences.pulseq;

import org.jspecify.annotations.NullMarked;

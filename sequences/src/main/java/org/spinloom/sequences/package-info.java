/** Pulse sequences: events, blocks and k-space. Times are in seconds, fields in Hz and Hz/m. */
@NullMarked
package org.spinloom.sequences;

import org.jspecify.annotations.NullMarked;

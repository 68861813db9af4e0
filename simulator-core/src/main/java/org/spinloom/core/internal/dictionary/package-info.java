/** The signals of many single tissues: through the slice by spins, or with ideal pulses by a phase graph. */
@NullMarked
package org.spinloom.core.internal.dictionary;

import org.jspecify.annotations.NullMarked;

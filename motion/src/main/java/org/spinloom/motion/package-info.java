/** How spins move: a motion is an action, a time curve and a span of spins. */
@NullMarked
package org.spinloom.motion;

import org.jspecify.annotations.NullMarked;

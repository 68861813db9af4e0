/** Evaluates motions for the simulator. Not part of the API. */
@NullMarked
package org.spinloom.motion.internal;

import org.jspecify.annotations.NullMarked;

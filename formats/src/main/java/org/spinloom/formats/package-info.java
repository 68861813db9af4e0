/** Files of phantoms and results. */
@NullMarked
package org.spinloom.formats;

import org.jspecify.annotations.NullMarked;

/** The ready-made phantoms by name, for the command line and the viewer. */
@NullMarked
package org.spinloom.core.internal.catalogue;

import org.jspecify.annotations.NullMarked;

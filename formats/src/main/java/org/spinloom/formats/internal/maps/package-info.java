/** Maps as the command line and the viewer name them. */
@NullMarked
package org.spinloom.formats.internal.maps;

import org.jspecify.annotations.NullMarked;

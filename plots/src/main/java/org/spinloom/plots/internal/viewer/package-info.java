/** The viewer's window. Its methods run on the event thread, and leave slow work to {@link Tasks}. */
@NullMarked
package org.spinloom.plots.internal.viewer;

import org.jspecify.annotations.NullMarked;

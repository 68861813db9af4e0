/** The back end that runs programs on vector units and threads. Not part of the API. */
@NullMarked
package org.spinloom.core.internal.cpu;

import org.jspecify.annotations.NullMarked;

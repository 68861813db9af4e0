/** Raw data in memory, and how a sequence encodes its image. */
@NullMarked
package org.spinloom.formats.internal.raw;

import org.jspecify.annotations.NullMarked;

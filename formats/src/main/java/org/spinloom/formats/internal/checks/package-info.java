/** Checks of values that people often give in other units. */
@NullMarked
package org.spinloom.formats.internal.checks;

import org.jspecify.annotations.NullMarked;

/** The spinloom command. Its commands and flags are stable; its classes are not part of the API. */
@NullMarked
package org.spinloom.cli;

import org.jspecify.annotations.NullMarked;

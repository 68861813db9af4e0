/** Safe writing of files. Not part of the API. */
@NullMarked
package org.spinloom.formats.internal;

import org.jspecify.annotations.NullMarked;

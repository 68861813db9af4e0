/** The process that loads the drivers. It knows flat arrays and no model class. Not part of the API. */
@NullMarked
package org.spinloom.gpu.internal.worker;

import org.jspecify.annotations.NullMarked;

/** The devices that the back ends opencl, aparapi and tornado can run on. */
@NullMarked
package org.spinloom.gpu;

import org.jspecify.annotations.NullMarked;

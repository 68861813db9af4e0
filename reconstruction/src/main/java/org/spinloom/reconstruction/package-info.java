/** From raw data to images. */
@NullMarked
package org.spinloom.reconstruction;

import org.jspecify.annotations.NullMarked;

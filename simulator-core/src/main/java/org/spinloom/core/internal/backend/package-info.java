/** What every back end is given and must return. Not part of the API. */
@NullMarked
package org.spinloom.core.internal.backend;

import org.jspecify.annotations.NullMarked;

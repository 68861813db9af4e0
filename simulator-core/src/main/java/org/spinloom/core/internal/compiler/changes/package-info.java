/** Properties of tissue that change in time. */
@NullMarked
package org.spinloom.core.internal.compiler.changes;

import org.jspecify.annotations.NullMarked;

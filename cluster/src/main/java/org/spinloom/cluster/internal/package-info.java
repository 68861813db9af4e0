/** What stands behind {@link org.spinloom.core.Cluster#spark}. Not part of the API. */
@NullMarked
package org.spinloom.cluster.internal;

import org.jspecify.annotations.NullMarked;

/** Runs a job in batches of spins, here or on a cluster, and keeps the finished ones in a checkpoint. */
@NullMarked
package org.spinloom.core.internal.batch;

import org.jspecify.annotations.NullMarked;

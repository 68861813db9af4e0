/** The charts themselves, and the component that shows one. */
@NullMarked
package org.spinloom.plots.internal.chart;

import org.jspecify.annotations.NullMarked;

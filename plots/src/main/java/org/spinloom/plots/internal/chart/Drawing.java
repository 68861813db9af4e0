package org.spinloom.plots.internal.chart;

/** A chart's data, prepared on any thread. Making a figure from it is quick. */
public interface Drawing {
    Figure figure(Theme theme);
}

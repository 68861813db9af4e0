package org.spinloom.plots.internal.viewer;

import java.math.BigDecimal;

/** Reads numbers as people type them. */
final class Typed {
    private Typed() {}

    /** Takes a point or a comma, but no comma that could be a mark of thousands. */
    static BigDecimal number(String name, String text) {
        if (text.strip().matches("[+-]?[1-9]\\d{0,2},\\d{3}")) {
            throw new IllegalArgumentException(name + " is \"" + text
                    + "\", whose comma could mark thousands or decimals; leave it out, or use a point");
        }
        if (!isNumber(text)) {
            throw new IllegalArgumentException(name + " must be a number, but is \"" + text + "\"");
        }
        return new BigDecimal(text.strip().replace(',', '.').replace('−', '-'));
    }

    static boolean isNumber(String text) {
        return text.strip().matches("[+−-]?(\\d+[.,]?\\d*|[.,]\\d+)([eE][+-]?\\d{1,2})?");
    }
}

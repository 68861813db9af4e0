package org.spinloom.sequences.pulseq;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.spinloom.sequences.Gradient;
import org.spinloom.sequences.Shape;
import org.spinloom.sequences.ShapedGradient;
import org.spinloom.sequences.Trapezoid;

/** The sections {@code [GRADIENTS]} and {@code [TRAP]}, which share their ids. */
final class GradientTable {
    private final Header header;
    private final ShapeTable shapes;
    private final Map<Integer, Gradient> gradients = new HashMap<>();
    /** Before 1.5: the events whose end values are not stored, and which no block has used yet. */
    private final Set<Integer> openEnded = new HashSet<>();

    GradientTable(Sections sections, Header header, ShapeTable shapes) throws PulseqException {
        this.header = header;
        this.shapes = shapes;
        String columns = switch (header.minor) {
            case 5 -> "id amplitude first last shape time_shape delay";
            case 4 -> "id amplitude shape time_shape delay";
            default -> "id amplitude shape delay";
        };
        for (Row row : sections.get("[GRADIENTS]").rows()) {
            row.expect(columns);
            int id = row.newId(gradients);
            ShapedGradient gradient = shaped(row);
            gradients.put(id, gradient);
            if (header.minor < 5 && gradient.timing() instanceof ShapedGradient.Centred) {
                openEnded.add(id);
            }
        }
        for (Row row : sections.get("[TRAP]").rows()) {
            row.expect("id amplitude rise flat fall delay");
            int id = row.newId(gradients);
            double amplitude = row.number("the amplitude");
            double rise = row.microseconds("the rise time");
            double flat = row.microseconds("the flat time");
            double fall = row.microseconds("the fall time");
            double delay = row.microseconds("the delay");
            gradients.put(id, row.make(() -> new Trapezoid(amplitude, rise, flat, fall, delay)));
        }
    }

    private ShapedGradient shaped(Row row) throws PulseqException {
        double amplitude = row.number("the amplitude");
        double first = header.minor >= 5 ? row.number("the first value") : 0;
        double last = header.minor >= 5 ? row.number("the last value") : 0;
        Shape shape = shapes.amplitude(row, row.integer("the shape", 1));
        int timeId = header.minor >= 4 ? row.integer("the time shape", header.minor >= 5 ? -1 : 0) : 0;
        double delay = row.microseconds("the delay");
        ShapedGradient.Timing timing = switch (timeId) {
            case 0 -> new ShapedGradient.Centred(header.gradientRaster, first, last);
            case -1 -> new ShapedGradient.Oversampled(header.gradientRaster, first, last);
            default -> {
                Shape times = shapes.get(row, timeId);
                yield row.make(() -> new ShapedGradient.Corners(header.gradientRaster, times));
            }
        };
        return row.make(() -> new ShapedGradient(amplitude, shape, timing, delay));
    }

    /**
     * Returns an event for a block. Its first use fixes the end values that files before 1.5 do not store.
     *
     * @param carriedOver the gradient on this axis as the block before ended
     */
    Gradient get(Row user, int id, double carriedOver) throws PulseqException {
        Gradient gradient = user.lookUp(gradients, id, "gradient event");
        if (gradient instanceof ShapedGradient open && openEnded.remove(id)) {
            double first = open.delaySeconds() > 0 ? 0 : carriedOver;
            // Each sample is the mean of its cell's two edges.
            double edge = first;
            for (int i = 0; i < open.shape().size(); i++) {
                edge = 2 * open.amplitudeHzPerMetre() * open.shape().get(i) - edge;
            }
            // The alternating sum leaves rounding noise where a gradient ends at zero.
            double last = Math.abs(edge) < 1e-11 * Math.abs(open.amplitudeHzPerMetre()) ? 0 : edge;
            gradient = user.make(() -> new ShapedGradient(
                    open.amplitudeHzPerMetre(),
                    open.shape(),
                    new ShapedGradient.Centred(header.gradientRaster, first, last),
                    open.delaySeconds()));
            gradients.put(id, gradient);
        }
        return gradient;
    }

    /** Returns the value that a gradient hands on to the next block. */
    static double carriedOver(Gradient gradient, double blockSeconds) {
        if (!(gradient instanceof ShapedGradient shaped) || shaped.endSeconds() < blockSeconds - 1e-9) {
            return 0;
        }
        return switch (shaped.timing()) {
            case ShapedGradient.Centred centred -> centred.lastHzPerMetre();
            case ShapedGradient.Oversampled oversampled -> oversampled.lastHzPerMetre();
            case ShapedGradient.Corners _ ->
                shaped.amplitudeHzPerMetre() * shaped.shape().get(shaped.shape().size() - 1);
        };
    }
}

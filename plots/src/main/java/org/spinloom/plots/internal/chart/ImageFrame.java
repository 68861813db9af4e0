package org.spinloom.plots.internal.chart;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.data.Range;
import org.spinloom.formats.MrImage;

/** One frame of an image, with a name for its caption. */
public record ImageFrame(String name, MrImage image, int frame) {
    public ImageFrame {
        if (frame < 0 || frame >= image.frames()) {
            throw new IllegalArgumentException("there is no frame " + frame + "; the last is " + (image.frames() - 1));
        }
    }

    /** Returns the slice with the most signal. */
    public int brightestSlice() {
        double[] sums = IntStream.range(0, image.depth())
                .mapToDouble(k -> values(ImagePart.MAGNITUDE, k).sum())
                .toArray();
        return IntStream.range(0, sums.length)
                .boxed()
                .max(Comparator.comparingDouble(k -> sums[k]))
                .orElseThrow();
    }

    private DoubleStream values(ImagePart part, int slice) {
        MrImage.Values values = part.of(image, frame);
        return IntStream.range(0, image.width() * image.height())
                .mapToDouble(voxel -> values.at(voxel % image.width(), voxel / image.width(), slice))
                .filter(Double::isFinite);
    }

    /** Returns the range of a part in all slices, with 0 in it. */
    public Range range(ImagePart part) {
        if (part == ImagePart.PHASE) {
            return new Range(-Math.PI, Math.PI);
        }
        DoubleSummaryStatistics all = IntStream.range(0, image.depth())
                .boxed()
                .flatMapToDouble(k -> values(part, k))
                .summaryStatistics();
        return new Range(Math.min(0, all.getMin()), Math.max(0, all.getMax()));
    }

    /** Returns whether both have their voxels at the same places. */
    boolean sharesGrid(ImageFrame other) {
        double[] own = image.affine();
        double[] theirs = other.image.affine();
        return image.width() == other.image.width()
                && image.height() == other.image.height()
                && image.depth() == other.image.depth()
                && IntStream.range(0, own.length).allMatch(i -> Math.abs(own[i] - theirs[i]) < 1e-6);
    }

    public String caption(ImagePart part) {
        // Without coil maps, a reconstruction knows the phase only against the first frame.
        String relative = part == ImagePart.MAGNITUDE
                ? ""
                : range(ImagePart.IMAGINARY).getLength() == 0
                        ? "which holds no phase"
                        : CoilImages.isRootSumOfSquares(image) ? "against the first frame" : "";
        return Stream.of(Titles.safe(name), Titles.safe(image.frameName(frame)), relative)
                .filter(each -> !each.isEmpty())
                .collect(Collectors.joining(", "));
    }
}

package org.spinloom.formats;

import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.Phantom;
import org.spinloom.core.Voxel;
import org.spinloom.core.internal.phantom.Lattice;
import org.spinloom.core.internal.phantom.PhantomGrids;
import org.spinloom.formats.internal.raw.Vectors;
import org.spinloom.motion.Point;

/** The box that each spin of a phantom fills, and how those boxes overlap the voxels of a grid. */
final class SpinCells {
    /** Takes a voxel, the share of a spin that lies in it, and the share of the voxel that this fills. */
    interface Overlap {
        void accept(int voxel, double ofSpin, double ofVoxel);
    }

    /** A box that is thinner than this share of a voxel is flat, and an overlap below it is rounding. */
    private static final double THIN = 1e-6;

    private static final Voxel POINT = Voxel.of(0, 0, 0);

    private final Phantom phantom;
    private final Grid grid;
    private final double[] positions;
    private final Slices slices;
    private final Map<Voxel, double[]> widths = new HashMap<>();
    private final Voxel ofGrid;

    /**
     * How a grid's slices take in tissue.
     *
     * @param prisms whether a box that has no thickness of its own lies in every slice
     * @param filling a slice's thickness as a share of the spacing, which is below 1 where there are gaps
     */
    record Slices(boolean prisms, double filling) {}

    SpinCells(Phantom phantom, double[] positions, Grid grid, Slices slices) {
        this.phantom = phantom;
        this.positions = positions;
        this.grid = grid;
        this.slices = slices;
        boolean known = IntStream.range(0, phantom.spins())
                .allMatch(spin -> phantom.voxel(spin).isPresent());
        ofGrid = known ? POINT : PhantomGrids.of(phantom).map(SpinCells::cellOf).orElse(POINT);
    }

    /** Several spins that fill a voxel get an equal share of it each. */
    private static Voxel cellOf(Lattice lattice) {
        Voxel voxel = lattice.voxel();
        double scale = Math.pow(lattice.count, voxel.hasThickness() ? -1.0 / 3 : -0.5);
        List<Point> edges = voxel.edges().stream()
                .map(edge -> new Point(scale * edge.x(), scale * edge.y(), scale * edge.z()))
                .toList();
        return voxel.hasThickness()
                ? Voxel.ofEdges(edges.get(0), edges.get(1), edges.get(2))
                : Voxel.flat(edges.get(0), edges.get(1));
    }

    /** A box that is turned against the grid counts as an upright one with the same spread along each index. */
    private double[] widthsOf(Voxel box) {
        return IntStream.range(0, 3)
                .mapToDouble(index -> Math.sqrt(box.edges().stream()
                        .mapToDouble(edge -> Math.pow(grid.along(index, edge), 2))
                        .sum()))
                .toArray();
    }

    void overlaps(int spin, Overlap sink) {
        Voxel box = phantom.voxel(spin).orElse(ofGrid);
        double[] width = widths.computeIfAbsent(box, this::widthsOf);
        double[] place = grid.place(positions[3 * spin], positions[3 * spin + 1], positions[3 * spin + 2]);
        int[] first = new int[3];
        double[][] shares = new double[3][];
        double volume = 1;
        for (int index = 0; index < 3; index++) {
            boolean everywhere = width[index] < THIN && slices.prisms && !box.hasThickness();
            double low = place[index] + 0.5 - width[index] / 2;
            first[index] = everywhere ? 0 : (int) Math.max(0, Math.floor(low));
            int end = everywhere
                    ? grid.size(index)
                    : (int) Math.min(grid.size(index), Math.floor(low + width[index]) + 1);
            shares[index] = new double[Math.max(0, end - first[index])];
            double gap = index == 2 && !everywhere ? (1 - slices.filling) / 2 : 0;
            for (int i = first[index]; i < end; i++) {
                double overlap = Math.min(i + 1 - gap, low + width[index]) - Math.max(i + gap, low);
                shares[index][i - first[index]] =
                        width[index] >= THIN ? Math.max(0, overlap) / width[index] : gap == 0 || overlap >= 0 ? 1 : 0;
            }
            volume *= width[index] < THIN ? 1 : width[index] / (1 - 2 * gap);
        }
        for (int k = 0; k < shares[2].length; k++) {
            for (int j = 0; j < shares[1].length; j++) {
                for (int i = 0; i < shares[0].length; i++) {
                    double share = shares[0][i] * shares[1][j] * shares[2][k];
                    if (share > THIN) {
                        sink.accept(
                                ((first[2] + k) * grid.size(1) + first[1] + j) * grid.size(0) + first[0] + i,
                                share,
                                share * volume);
                    }
                }
            }
        }
    }

    /**
     * Returns the smallest grid on which every spin is the centre of a voxel.
     *
     * @throws IllegalArgumentException if there is none
     */
    static Grid ownGrid(Phantom phantom) {
        IllegalArgumentException none = new IllegalArgumentException(
                "the spins of " + phantom.name()
                        + " do not lie one to a voxel on a grid, so they give no maps of their own; simulate --truth gives maps on an image's grid");
        Voxel voxel = phantom.voxel(0)
                .or(() -> PhantomGrids.of(phantom)
                        .filter(lattice -> lattice.count == 1)
                        .map(Lattice::voxel))
                .orElseThrow(() -> none);
        double[][] edges = voxel.edges().stream()
                .map(edge -> new double[] {edge.x(), edge.y(), edge.z()})
                .toArray(double[][]::new);
        edges[2] = voxel.hasThickness()
                ? edges[2]
                : Vectors.times(Vectors.length(edges[0]), Vectors.direction(Vectors.cross(edges[0], edges[1])));
        if (Vectors.dot(Vectors.cross(edges[0], edges[1]), edges[2]) == 0) {
            throw none;
        }
        Grid through = new Grid(new int[] {1, 1, 1}, affine(edges, phantom.restPosition(0)));
        IntSummaryStatistics[] reach = {
            new IntSummaryStatistics(), new IntSummaryStatistics(), new IntSummaryStatistics()
        };
        for (int spin = 0; spin < phantom.spins(); spin++) {
            Point point = phantom.restPosition(spin);
            double[] place = through.place(point.x(), point.y(), point.z());
            for (int index = 0; index < 3; index++) {
                if (Math.abs(place[index] - Math.rint(place[index])) > 0.01) {
                    throw none;
                }
                reach[index].accept((int) Math.rint(place[index]));
            }
        }
        double[] affine = through.affine();
        for (int i = 0; i < 9; i++) {
            affine[4 * (i / 3) + 3] += edges[i % 3][i / 3] * reach[i % 3].getMin();
        }
        return new Grid(
                Stream.of(reach)
                        .mapToInt(range -> range.getMax() - range.getMin() + 1)
                        .toArray(),
                affine);
    }

    private static double[] affine(double[][] edges, Point origin) {
        double[] first = {origin.x(), origin.y(), origin.z()};
        return IntStream.range(0, 12)
                .mapToDouble(i -> i % 4 < 3 ? edges[i % 4][i / 4] : first[i / 4])
                .toArray();
    }
}

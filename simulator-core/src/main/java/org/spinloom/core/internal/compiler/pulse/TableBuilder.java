package org.spinloom.core.internal.compiler.pulse;

import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.model.Chebyshev;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Costs;
import org.spinloom.core.internal.program.PropagatorTable;
import org.spinloom.core.internal.program.Table;

/**
 * Works out a {@link PropagatorTable}. As a function of the frequency, a propagator holds no time longer than the pulse, so a few of
 * Chebyshev's points for each turn determine it. It is found at those, in panels of several turns, and then cut into short cells.
 */
final class TableBuilder {
    /** The cells in one turn over the pulse's length. */
    private static final int CELLS_PER_TURN = 8;

    private static final int MAX_PANEL_CELLS = 8 * CELLS_PER_TURN;
    private static final int MAX_FLOATS = 1 << 23;
    private static final int ENTRIES = 12;

    /** Beyond this, a variable's terms cancel each other too much for float32. */
    private static final double MAX_RADIANS = 3;

    /** In the units of {@link Costs}: what any table costs, one step of one anchor, and one product in cutting the cells. */
    private static final double FIXED_COST = 3e7;

    private static final double STEP_COST = 400;
    private static final double PRODUCT_COST = 30;

    private final TableDomain domain;
    private final SparsePolynomial polynomial;
    private final double cellHz;
    private final int firstCell;
    private final int panels;
    private final int panelCells;
    private final int panelPoints;

    /** For each monomial, how many powers of the place in the cell go with it. */
    private final int[] powers;

    private TableBuilder(TableDomain domain, SparsePolynomial polynomial, double error) {
        this.domain = domain;
        this.polynomial = polynomial;
        cellHz = 1 / (CELLS_PER_TURN * domain.window().length());
        Travel.Along hz = domain.frequencies();
        // The margin is for the rounding of a spin's frequency.
        firstCell = (int) Math.round((hz.centre() - hz.halfWidth()) / cellHz - 0.05);
        int cells = (int) Math.round((hz.centre() + hz.halfWidth()) / cellHz + 0.05) - firstCell + 1;
        panels = Math.ceilDiv(cells, MAX_PANEL_CELLS);
        panelCells = Math.ceilDiv(cells, panels);
        double cellRadians = Math.PI / CELLS_PER_TURN;
        panelPoints = Chebyshev.pointsFor(new double[] {panelCells * cellRadians}, 0, error);
        powers = polynomial.monomials.stream()
                .mapToInt(monomial ->
                        Chebyshev.pointsForRate(cellRadians, error / polynomial.monomials.size() / monomial.size()))
                .toArray();
    }

    /** Returns the builder of a table with a relative error, unless the domain is too wide for one. */
    static Optional<TableBuilder> of(TableDomain domain, double error) {
        double[] rates = IntStream.range(0, PropagatorTable.VARIABLES)
                .mapToDouble(domain::radians)
                .toArray();
        if (DoubleStream.of(rates).anyMatch(rate -> rate > MAX_RADIANS)
                || !(domain.frequencies().farthest() * domain.window().length() < 1e5)) {
            return Optional.empty();
        }
        double allowed = error / 2 * (rates[PropagatorTable.AMPLITUDE] > 0 ? domain.flip() : 1);
        return SparsePolynomial.of(rates, allowed)
                .map(polynomial -> new TableBuilder(domain, polynomial, allowed / 2))
                .filter(builder -> (long) builder.cells() * builder.terms() * PropagatorTable.STRIDE <= MAX_FLOATS);
    }

    private int cells() {
        return panels * panelCells;
    }

    int terms() {
        return IntStream.of(powers).sum();
    }

    /** Returns the frequencies that the cells cover, which are a few more than the spins have. */
    Travel.Along frequencies() {
        return new Travel.Along(
                (firstCell + (cells() - 1) / 2.0) * cellHz,
                cells() * cellHz / 2,
                domain.frequencies().speed(),
                domain.frequencies().bend());
    }

    double cost(int steps) {
        double anchors = (double) powers.length * panels * panelPoints;
        return FIXED_COST
                + STEP_COST * anchors * steps
                + PRODUCT_COST * ENTRIES * (anchors * powers.length + (double) cells() * terms() * panelPoints);
    }

    /** Builds the table for spins whose frequency is given as their phase over {@code probeSeconds}. */
    PropagatorTable build(PulsePlanner planner, double probeSeconds, int threads, Monitor monitor) {
        float cellsPerTurn = (float) (1 / (probeSeconds * cellHz));
        Chebyshev points = new Chebyshev(panelPoints);
        // The cells are as wide as the rounded number makes them.
        DMatrixRMaj series =
                polynomial.coefficients(anchors(planner, points, 1 / (probeSeconds * cellsPerTurn), threads, monitor));
        int[] parents = new int[terms()];
        int[] variables = new int[terms()];
        int[] firstTerms = new int[powers.length];
        for (int i = 0, term = 0; i < powers.length; i++) {
            SparsePolynomial.Monomial monomial = polynomial.monomials.get(i);
            firstTerms[i] = term;
            for (int power = 0; power < powers[i]; power++, term++) {
                parents[term] = power == 0 ? firstTerms[monomial.parent()] : term - 1;
                variables[term] = power == 0 ? monomial.variable() : PropagatorTable.PLACE;
            }
        }
        float[] coefficients = new float[cells() * parents.length * PropagatorTable.STRIDE];
        int[] counts = IntStream.of(powers).distinct().toArray();
        Parallel.run(counts.length, threads, monitor, () -> task -> {
            DMatrixRMaj toCells = toCells(points, counts[task]);
            for (int i = 0; i < powers.length; i++) {
                if (powers[i] == counts[task]) {
                    DMatrixRMaj values = CommonOps_DDRM.extractRow(series, i, null);
                    values.reshape(panelPoints, panels * ENTRIES, true);
                    store(
                            CommonOps_DDRM.mult(toCells, values, null),
                            powers[i],
                            firstTerms[i],
                            parents.length,
                            coefficients);
                }
            }
        });
        float[] centres = new float[PropagatorTable.VARIABLES];
        float[] scales = new float[PropagatorTable.VARIABLES];
        for (int variable = PropagatorTable.R1; variable <= PropagatorTable.BEND; variable++) {
            centres[variable] = (float) domain.quantity(variable, 0);
            scales[variable] =
                    (float) (domain.scale(variable) / (variable >= PropagatorTable.SPEED ? probeSeconds : 1));
        }
        return new PropagatorTable(firstCell, cells(), cellsPerTurn, centres, scales, parents, variables, coefficients);
    }

    /** Returns propagators with a row for each monomial's point. A row has each panel's entries at each of the panels' points in turn. */
    private DMatrixRMaj anchors(
            PulsePlanner planner, Chebyshev points, double hzPerCell, int threads, Monitor monitor) {
        int each = panelPoints * panels;
        double[][] quantities = new double[PropagatorTable.VARIABLES][powers.length * each];
        for (int anchor = 0; anchor < powers.length * each; anchor++) {
            double place = anchor % panels + (points.point(anchor % each / panels) + 1) / 2;
            quantities[PropagatorTable.PLACE][anchor] = (firstCell - 0.5 + place * panelCells) * hzPerCell;
            for (int variable = PropagatorTable.R1; variable < quantities.length; variable++) {
                quantities[variable][anchor] = domain.quantity(
                        variable, polynomial.monomials.get(anchor / each).point(variable));
            }
        }
        return DMatrixRMaj.wrap(
                powers.length,
                each * ENTRIES,
                AnchorPropagators.of(domain.window(), planner, quantities, threads, monitor));
    }

    /** Returns the matrix from values at a panel's points to the coefficients of so many powers of the place in each of its cells. */
    private DMatrixRMaj toCells(Chebyshev points, int count) {
        Chebyshev inCell = new Chebyshev(count);
        DMatrixRMaj toPowers = new DMatrixRMaj(count, count);
        for (int point = 0; point < count; point++) {
            for (int power = 0; power < count; power++) {
                toPowers.set(point, power, power == 0 ? 1 : toPowers.get(point, power - 1) * inCell.point(point));
            }
        }
        CommonOps_DDRM.invert(toPowers);
        DMatrixRMaj all = new DMatrixRMaj(panelCells * count, panelPoints);
        for (int cell = 0; cell < panelCells; cell++) {
            double[][] weights = new double[count][];
            for (int point = 0; point < count; point++) {
                weights[point] = points.weightsAt((2 * cell + 1 + inCell.point(point)) / panelCells - 1);
            }
            CommonOps_DDRM.insert(CommonOps_DDRM.mult(toPowers, new DMatrixRMaj(weights), null), all, cell * count, 0);
        }
        return all;
    }

    private void store(DMatrixRMaj ofCells, int count, int firstTerm, int terms, float[] coefficients) {
        for (int row = 0; row < ofCells.numRows; row++) {
            for (int panel = 0; panel < panels; panel++) {
                int at =
                        ((panel * panelCells + row / count) * terms + firstTerm + row % count) * PropagatorTable.STRIDE;
                for (int entry = 0; entry < ENTRIES; entry++) {
                    coefficients[at + entry] = Table.toFloat(ofCells.unsafe_get(row, panel * ENTRIES + entry));
                }
            }
        }
    }
}

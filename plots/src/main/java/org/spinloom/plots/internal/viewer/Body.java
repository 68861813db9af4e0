package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.formats.ChangeTable;
import org.spinloom.formats.PoolsFile;
import org.spinloom.formats.SusceptibilityMap;
import org.spinloom.formats.TensorMap;

/**
 * What makes a study's tissues more like real ones. Each text names a file, or is "" for none.
 *
 * @param pools may also be {@link #OWN_POOLS}
 * @param tensorLayout the program that wrote the tensors
 */
record Body(
        boolean sixPeakFat,
        boolean relaxesWithField,
        boolean susceptibility,
        String pools,
        String tensors,
        String tensorLayout,
        String change,
        String changeRegion) {
    static final String OWN_POOLS = "brain";

    boolean hasPoolsFile() {
        return !pools.isEmpty() && !pools.equals(OWN_POOLS);
    }

    /** A file of pools sets the field. */
    MrScanner applyTo(MrScanner scanner) throws IOException {
        return hasPoolsFile() ? PoolsFile.read(Path.of(pools)).applyTo(scanner) : scanner;
    }

    /** Returns what a file of pools does to a scanner or a phantom, as Java. */
    String poolsJava(String argument) {
        return hasPoolsFile() ? "PoolsFile.read(" + JavaText.path(pools) + ").applyTo(" + argument + ")" : argument;
    }

    private TensorMap.Layout layout() {
        if (tensorLayout.isEmpty()) {
            throw new IllegalArgumentException(
                    "Say under \"Tensors from\" which program wrote the tensors, since each has its own order and axes");
        }
        return TensorMap.Layout.valueOf(tensorLayout.toUpperCase(Locale.ROOT));
    }

    Phantom applyTo(Phantom plain, Source source, MrScanner scanner) throws IOException {
        if ((susceptibility || pools.equals(OWN_POOLS))
                && !(source instanceof Source.Drawn && source.label().startsWith("brain"))) {
            throw new IllegalArgumentException("Only brain2d and brain3d have a susceptibility and pools of their own");
        }
        if (change.isEmpty() && !changeRegion.isEmpty()) {
            throw new IllegalArgumentException("\"Change within\" needs a table under \"Change in time\"");
        }
        Phantom phantom = sixPeakFat ? Phantoms.withSixPeakFat(plain) : plain;
        phantom = relaxesWithField ? Phantoms.relaxingAt(phantom, scanner) : phantom;
        phantom = tensors.isEmpty()
                ? phantom
                : TensorMap.read(Path.of(tensors), layout()).applyTo(phantom);
        phantom = susceptibility ? Head.MAP.applyTo(phantom, scanner) : phantom;
        if (!change.isEmpty()) {
            ChangeTable table = ChangeTable.read(Path.of(change));
            phantom = changeRegion.isEmpty()
                    ? table.applyTo(phantom)
                    : table.applyTo(phantom, ChangeTable.readWeights(Path.of(changeRegion)));
        }
        return hasPoolsFile() ? PoolsFile.read(Path.of(pools)).applyTo(phantom) : phantom;
    }

    /** Its field takes seconds to work out, so it is kept from the first use on. */
    private static final class Head {
        static final SusceptibilityMap MAP = SusceptibilityMap.ofBuiltInHead();

        private Head() {}
    }

    /** Returns what is done to a phantom as Java, given the variable {@code scanner}. */
    String phantomJava(String plain) {
        String phantom = sixPeakFat ? "Phantoms.withSixPeakFat(" + plain + ")" : plain;
        phantom = relaxesWithField ? "Phantoms.relaxingAt(" + phantom + ", scanner)" : phantom;
        phantom = tensors.isEmpty()
                ? phantom
                : "TensorMap.read(" + JavaText.path(tensors) + ", TensorMap.Layout." + layout().name() + ").applyTo("
                        + phantom + ")";
        phantom = susceptibility ? "SusceptibilityMap.ofBuiltInHead().applyTo(" + phantom + ", scanner)" : phantom;
        if (!change.isEmpty()) {
            phantom = "ChangeTable.read(" + JavaText.path(change) + ").applyTo(" + phantom
                    + (changeRegion.isEmpty() ? "" : ", ChangeTable.readWeights(" + JavaText.path(changeRegion) + ")")
                    + ")";
        }
        return poolsJava(phantom);
    }
}

package org.spinloom.formats;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.exceptions.HdfException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.FileKinds;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Tissue;
import org.spinloom.core.internal.phantom.ChemicalShifts;
import org.spinloom.formats.internal.checks.RelaxationTimes;

/**
 * Reads KomaMRI's {@code .phantom} files and anatomies, JEMRIS's samples, MRiLab's objects, MRzero's phantoms, tables of spins and label maps,
 * and writes {@code .phantom} files. A voxel becomes one spin, or one for each species or tissue in it that does not exchange. Each
 * spin knows its {@link Phantom#voxel} if the file gives that.
 */
public final class PhantomFiles {

    private PhantomFiles() {}

    /** Returns whether a file starts, or is named, as one of the formats of phantoms. */
    public static boolean recognises(Path file) throws IOException {
        return HdfGroup.startsAsHdf5(file)
                || FileKinds.start(file).startsWith("MATLAB")
                || FileExtensions.isAny(file, List.of(".json", ".npz"))
                || LabelMap.isNamedAsOne(file)
                || SpinTable.recognises(file);
    }

    /** Reads a phantom for a scanner of 1.5 T; see {@link #read(Path, MrScanner)}. */
    public static Phantom read(Path file) throws IOException {
        return read(file, MrScanner.standard());
    }

    /**
     * Reads a phantom without any B1 maps of its file. Whatever was skipped is in its {@link Phantom#warnings()}.
     *
     * @param scanner scales chemical shifts that the file does not give in hertz
     * @throws FormatException if the file is not valid
     */
    public static Phantom read(Path file, MrScanner scanner) throws IOException {
        MappedPhantom mapped = readWithMaps(file, scanner);
        List<String> warnings = new ArrayList<>(mapped.phantom().warnings());
        if (mapped.transmitMaps().isPresent() || mapped.receiveMaps().isPresent()) {
            warnings.add(file
                    + ": its B1 maps belong to the scanner, and are not part of the phantom; simulate applies them when"
                    + " it is given this file, and PhantomFiles.readWithMaps returns them");
        }
        return mapped.phantom().withWarnings(warnings);
    }

    /** Reads a phantom as {@link #read(Path, MrScanner)} does, together with the B1 maps of its file. */
    public static MappedPhantom readWithMaps(Path file, MrScanner scanner) throws IOException {
        if (LabelMap.isNamedAsOne(file)) {
            LabelMap labels = LabelMap.read(file);
            LabelScheme scheme = labels.usualScheme.orElseThrow(
                    () -> new FormatException(file.toString(), "a NIfTI label map needs a table of its tissues"));
            return MappedPhantom.of(named(labels.filled(scheme, ChemicalShifts.protonTesla(scanner)), file));
        }
        if (FileExtensions.isAny(file, SpinTable.EXTENSIONS)) {
            return MappedPhantom.of(named(SpinTable.read(file, scanner.larmorHz()), file));
        }
        if (!recognises(file) || FileExtensions.isAny(file, List.of(".mnc", ".jld2", ".seqk"))) {
            throw new FormatException(
                    file.toString(),
                    FileKinds.of(file)
                            .map(kind -> FileKinds.mismatch(kind, "a phantom file"))
                            .orElse(
                                    "is not a phantom file: it does not start with the signature of HDF5 or of a MAT-file"));
        }
        try {
            return ofKind(file, scanner);
        } catch (RuntimeException | StackOverflowError e) {
            throw FormatException.of(file, e);
        }
    }

    private static MappedPhantom ofKind(Path file, MrScanner scanner) throws IOException {
        double b0Tesla = ChemicalShifts.protonTesla(scanner);
        UnaryOperator<Phantom> finished = phantom -> RelaxationTimes.checked(named(phantom, file), file);
        String start = FileKinds.start(file);
        if (FileExtensions.isAny(file, List.of(".json"))) {
            return NiftiPhantom.read(file, scanner.b0Tesla()).with(finished);
        }
        if (FileExtensions.isAny(file, List.of(".npz"))) {
            return MrZeroPhantom.ofNpz(file).with(finished);
        }
        if (start.startsWith("MATLAB 5")) {
            return MatPhantoms.readVersion5(file, b0Tesla).with(finished);
        }
        try (HdfFile hdf = new HdfFile(file)) {
            HdfGroup root = new HdfGroup(file.toString(), hdf);
            if (root.has("dataset")) {
                throw new FormatException(file.toString(), "is raw data, not a phantom");
            }
            if (root.has("VObj") || start.startsWith("MATLAB")) {
                return MatPhantoms.readVersion73(file, root, b0Tesla).with(finished);
            }
            return MappedPhantom.of(
                    root.has("sample")
                            ? finished.apply(JemrisSample.read(root))
                            : RelaxationTimes.checked(KomaPhantom.read(root), file));
        }
    }

    private static Phantom named(Phantom phantom, Path file) {
        return phantom.named(String.valueOf(file.getFileName()).replaceFirst("\\.\\w+(\\.gz)?$", ""));
    }

    /**
     * Reads a label map, for 1.5 T, with a table of its tissues. The table's header names the columns {@code label}, {@code density},
     * {@code T1} and {@code T2}, and perhaps {@code T2*}, {@code offset}, {@code name} and {@code pools}, which names a {@link PoolsFile}. Units are s and Hz unless the
     * header says otherwise, as in {@code T1 (ms)}. Label 0 is empty unless the table has it.
     *
     * @throws FormatException if a file is not valid, or a label has no tissue
     */
    public static Phantom readLabels(Path labelMap, Path tissueTable) throws IOException {
        return readLabels(labelMap, tissueTable, MrScanner.standard());
    }

    /** As {@link #readLabels(Path, Path)}, for a scanner whose field turns offsets in ppm into frequencies. */
    public static Phantom readLabels(Path labelMap, Path tissueTable, MrScanner scanner) throws IOException {
        List<String> warnings = new ArrayList<>();
        Map<Integer, Tissue> tissues = TissueTable.read(tissueTable, scanner.larmorHz(), warnings);
        return named(LabelMap.read(labelMap).filled(tissues, tissueTable.toString(), warnings), labelMap);
    }

    /** Reads a label map with Spinloom's own tissues for its scheme. The scanner's field scales the offset of fat. */
    public static Phantom readLabels(Path labelMap, LabelScheme scheme, MrScanner scanner) throws IOException {
        return named(LabelMap.read(labelMap).filled(scheme, ChemicalShifts.protonTesla(scanner)), labelMap);
    }

    /**
     * Writes a phantom in the current layout, in float64, whole or not at all.
     *
     * @throws IllegalArgumentException if the phantom has pools, changes or field gradients, which the format cannot hold
     */
    public static void write(Phantom phantom, Path file) throws IOException {
        if (phantom.hasPools()) {
            throw new IllegalArgumentException(file + ": a .phantom file cannot hold the pools of " + phantom.name()
                    + "; Phantom.withoutPools() gives the water alone");
        }
        if (!phantom.changes().isEmpty()) {
            throw new IllegalArgumentException(file + ": a .phantom file cannot hold the properties of "
                    + phantom.name() + " that change in time; write it before they are added");
        }
        if (IntStream.range(0, phantom.spins())
                .anyMatch(spin -> phantom.fieldGradientHzPerMetre(spin).isPresent())) {
            throw new IllegalArgumentException(
                    file + ": a .phantom file cannot hold the field's gradient across the voxels of " + phantom.name()
                            + "; withFieldGradientsHzPerMetre(_ -> Optional.empty()) keeps the field alone");
        }
        OutputFiles.write(file, draft -> {
            try (WritableHdfFile hdf = HdfFile.write(draft)) {
                KomaPhantom.write(phantom, hdf);
            } catch (HdfException e) {
                throw new IOException(e.getMessage(), e);
            }
        });
    }
}

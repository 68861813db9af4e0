package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Source;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Struct;

/** Phantoms in MAT-files: MRiLab's virtual objects, and the arrays of KomaMRI and MRzero. */
final class MatPhantoms {
    /** Deflate shrinks data at most so many times. */
    private static final int MOST_SHRINKING = 1100;

    private MatPhantoms() {}

    static MappedPhantom readVersion5(Path file, double b0Tesla) throws IOException {
        try (MatFile mat = parse(file, Files.readAllBytes(file))) {
            List<NamedArray> arrays = new ArrayList<>();
            for (MatFile.Entry entry : mat.getEntries()) {
                if (entry.getName().equals("VObj") && entry.getValue() instanceof Struct object) {
                    return MappedPhantom.of(MriLabObject.read(
                            file,
                            b0Tesla,
                            name -> object.getFieldNames().contains(name) && object.get(name) instanceof Matrix matrix
                                    ? Optional.of(array(name, matrix).values())
                                    : Optional.empty()));
                }
                if (entry.getValue() instanceof Matrix matrix) {
                    arrays.add(array(entry.getName(), matrix));
                }
            }
            return ofArrays(file, arrays, b0Tesla);
        }
    }

    static NamedArray array(String name, Matrix matrix) {
        return new NamedArray(
                name,
                IntStream.of(matrix.getDimensions()).boxed().toList(),
                matrix::getDouble,
                matrix.isComplex() ? matrix::getImaginaryDouble : _ -> 0);
    }

    /** The library takes memory for whatever size a damaged file declares. */
    private static MatFile parse(Path file, byte[] bytes) throws FormatException {
        try (Source source = Sources.wrap(bytes)) {
            return Mat5.newReader(source).readMat();
        } catch (IOException e) {
            throw new FormatException(file.toString(), "the file is cut off or damaged", e);
        } catch (OutOfMemoryError e) {
            boolean mayBeSound =
                    (long) bytes.length * MOST_SHRINKING > Runtime.getRuntime().maxMemory() / 2;
            throw new FormatException(
                    file.toString(),
                    mayBeSound
                            ? "the file is damaged, or holds more than Java may use (-Xmx)"
                            : "the file is damaged: it declares more data than it holds",
                    e);
        }
    }

    /** Version 7.3 is HDF5, with the same order of values and the axes in reverse. */
    static MappedPhantom readVersion73(Path file, HdfGroup root, double b0Tesla) throws FormatException {
        if (root.has("VObj")) {
            HdfGroup object = root.group("VObj");
            return MappedPhantom.of(MriLabObject.read(
                    file, b0Tesla, name -> object.has(name) ? Optional.of(object.numbers(name)) : Optional.empty()));
        }
        List<NamedArray> arrays = new ArrayList<>();
        for (String name : root.children()) {
            if (root.isDataset(name)) {
                double[] values = root.numbers(name);
                arrays.add(new NamedArray(
                        name,
                        IntStream.of(root.dimensions(name)).boxed().toList().reversed(),
                        i -> values[i],
                        _ -> 0));
            }
        }
        return ofArrays(file, arrays, b0Tesla);
    }

    private static MappedPhantom ofArrays(Path file, List<NamedArray> arrays, double b0Tesla) throws FormatException {
        List<NamedArray> maps = arrays.stream()
                .filter(array -> array.sizes().size() == 3 || array.sizes().size() == 4)
                .filter(array -> array.sizes().getLast() == MrZeroPhantom.MAT_FIELDS)
                .toList();
        if (maps.size() == 1) {
            return MrZeroPhantom.ofMat(file, maps.getFirst());
        }
        return MappedPhantom.of(KomaAnatomy.of(
                KomaAnatomy.among(arrays)
                        .orElseThrow(
                                () -> new FormatException(
                                        file.toString(),
                                        "is a MAT-file, but no phantom: it has neither MRiLab's struct VObj, nor MRzero's one array of five maps, nor a label image of KomaMRI")),
                b0Tesla));
    }
}

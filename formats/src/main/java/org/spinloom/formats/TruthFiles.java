package org.spinloom.formats;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.internal.raw.NpyWriter;

/**
 * Writes a {@link GroundTruth} as NIfTI maps. For the name {@code head.nii.gz} they are {@code head_density.nii.gz}, {@code head_t1.nii.gz}
 * and so on, and {@code head.json} lists them with their units, the times and the labels.
 */
public final class TruthFiles {
    private static final int VERSION = 1;
    private static final int MOST_FRACTIONS = 32;
    private static final List<String> EXTENSIONS = List.of(".nii", ".nii.gz");

    private record TissueMap(String name, SpinProperty property, String unit, double scale) {}

    private static final List<TissueMap> MAPS = List.of(
            new TissueMap("density", SpinProperty.DENSITY, "sum in the voxel", 1),
            new TissueMap("t1", SpinProperty.T1_SECONDS, "s", 1),
            new TissueMap("t2", SpinProperty.T2_SECONDS, "s", 1),
            new TissueMap("t2star", SpinProperty.T2_STAR_SECONDS, "s", 1),
            new TissueMap("off_resonance", SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, "Hz", 1 / (2 * Math.PI)),
            new TissueMap("diffusion", SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, "m^2/s", 1));

    private static final List<String> OTHERS = List.of("labels", "fractions", "coils", "b1", "b0_map", "displacement");

    private final Path name;
    private final JsonObject listed = new JsonObject();
    private final List<Path> written = new ArrayList<>();

    private TruthFiles(Path name) {
        this.name = name;
    }

    /**
     * Returns all files that {@link #write} may write for a name, so that they can be checked before long work.
     *
     * @throws IOException unless the name ends in {@code .nii.gz} or {@code .nii}
     */
    public static List<Path> files(Path name) throws IOException {
        String extension = FileExtensions.among(name, EXTENSIONS);
        return Stream.concat(
                        Stream.concat(MAPS.stream().map(TissueMap::name), OTHERS.stream())
                                .map(map -> "_" + map + extension),
                        Stream.of("_positions.npy", ".json"))
                .map(ending -> sibling(name, ending))
                .toList();
    }

    private static Path sibling(Path name, String ending) {
        return name.resolveSibling(String.valueOf(name.getFileName()).replaceFirst("(?i)\\.nii(\\.gz)?$", "") + ending);
    }

    /**
     * Writes the tissue's maps and those that the scanner has, and returns the files. If times are given, it adds the displacement and the
     * spins' positions at each. Fractions are left out for more than 32 tissues.
     */
    public static List<Path> write(GroundTruth truth, Path name, double... seconds) throws IOException {
        TruthFiles files = new TruthFiles(name);
        for (TissueMap map : MAPS) {
            NiftiWriter.writeReal(List.of(truth.map(map.property)), map.scale, files.next(map.name, map.unit));
        }
        files.writeLabels(truth);
        if (truth.scanner().receiveCoils().isPresent()) {
            NiftiWriter.writeComplex(truth.receiveMaps(), files.next("coils", "1, a volume for each coil"));
        }
        if (truth.scanner().transmitCoils().isPresent()) {
            NiftiWriter.writeComplex(truth.transmitMaps(), files.next("b1", "1, a volume for each channel"));
        }
        if (truth.scanner().b0Map().isPresent()) {
            NiftiWriter.writeReal(List.of(truth.b0MapHz()), 1, files.next("b0_map", "Hz"));
        }
        if (seconds.length > 0) {
            writeDisplacement(truth, files.next("displacement", "mm, as time x (x, y, z)"), seconds);
            writePositions(truth.phantom(), files.next("positions", ".npy", "m, as time x spin x (x, y, z)"), seconds);
        }
        files.writeList(truth, seconds);
        return List.copyOf(files.written);
    }

    /** Writes the displacement at some times as one NIfTI file of vectors in millimetres, with time as its fourth axis and x, y and z as its fifth. */
    public static void writeDisplacement(GroundTruth truth, Path file, double... seconds) throws IOException {
        FileExtensions.among(file, EXTENSIONS);
        if (seconds.length == 0) {
            throw new IllegalArgumentException("a displacement needs at least one time");
        }
        NiftiWriter.writeVectors(
                DoubleStream.of(seconds).mapToObj(truth::displacement).toList(), 1e3, file);
    }

    private static void writePositions(Phantom phantom, Path file, double[] seconds) throws IOException {
        NpyWriter.write(
                file,
                "'<f8'",
                new int[] {seconds.length, phantom.spins(), 3},
                seconds.length,
                Math.multiplyExact(24, phantom.spins()),
                (row, out) -> out.asDoubleBuffer().put(phantom.positionsAt(seconds[row])));
    }

    private void writeLabels(GroundTruth truth) throws IOException {
        Set<Integer> labels = truth.tissues().keySet();
        if (!labels.isEmpty()) {
            NiftiWriter.writeReal(List.of(truth.labels()), 1, next("labels", "label"));
        }
        if (!labels.isEmpty() && labels.size() <= MOST_FRACTIONS) {
            NiftiWriter.writeReal(
                    labels.stream().map(truth::fraction).toList(),
                    1,
                    next("fractions", "1, a volume for each label in order"));
        }
    }

    private Path next(String map, String unit) throws IOException {
        return next(map, FileExtensions.among(name, EXTENSIONS), unit);
    }

    private Path next(String map, String extension, String unit) {
        Path file = sibling(name, "_" + map + extension);
        JsonObject entry = new JsonObject();
        entry.addProperty("file", String.valueOf(file.getFileName()));
        entry.addProperty("unit", unit);
        listed.add(map, entry);
        written.add(file);
        return file;
    }

    private void writeList(GroundTruth truth, double[] seconds) throws IOException {
        Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
        JsonObject list = new JsonObject();
        list.addProperty("format_version", VERSION);
        list.add("maps", listed);
        list.add("times_s", gson.toJsonTree(seconds));
        list.add("labels", gson.toJsonTree(truth.tissues()));
        written.add(sibling(name, ".json"));
        OutputFiles.writeText(written.getLast(), out -> out.write(gson.toJson(list) + "\n"));
    }
}

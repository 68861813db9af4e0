package org.spinloom.plots.internal.viewer;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jfree.data.Range;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.Signal;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.ImageFiles;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.formats.RawFiles;
import org.spinloom.formats.internal.raw.TimedSignal;
import org.spinloom.formats.internal.raw.Volume;
import org.spinloom.plots.internal.chart.SignalCharts;

/**
 * A session on disk: a zip archive with {@code session.json}, and each run's signal, raw data and image in the usual formats. The names of the
 * records' parts are the JSON's keys.
 */
final class SessionFile {
    static final String EXTENSION = ".spinloom";

    private static final int VERSION = 1;
    private static final String INDEX = "session.json";
    private static final Gson JSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create();

    /**
     * What the window showed.
     *
     * @param chosenRun its index, or −1
     * @param scanMillis the length of the scan for which the stretch of time holds
     */
    record View(String tab, int chosenRun, double scanMillis, double fromMillis, double toMillis) {
        View {
            Objects.requireNonNull(tab);
            if (!(scanMillis >= 0 && fromMillis <= toMillis)) {
                throw new IllegalArgumentException("a stretch of time ends before it starts");
            }
        }
    }

    record Session(Setup setup, View view, List<Run> runs) {}

    /** {@code scanMillis} is 0 where it is not known. */
    private record StoredRun(
            Run.Origin origin,
            String name,
            double scanMillis,
            String imageMethod,
            String noImage,
            List<String> warnings) {
        StoredRun {
            Stream.of(origin, name, imageMethod, noImage, warnings).forEach(Objects::requireNonNull);
        }
    }

    private record Index(int formatVersion, Setup setup, View view, List<StoredRun> runs) {
        Index {
            Stream.of(setup, view).forEach(Objects::requireNonNull);
            runs = List.copyOf(runs);
        }
    }

    private interface Writing {
        void to(Path file) throws IOException;
    }

    private interface Reading<T> {
        T from(Path file) throws IOException;
    }

    private SessionFile() {}

    private static String entry(int run, String part) {
        return "runs/" + (run + 1) + "/" + part;
    }

    /** Writes it whole or not at all. */
    static void write(Session session, Path file) throws IOException {
        OutputFiles.write(file, draft -> {
            try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                zip.setLevel(Deflater.BEST_SPEED);
                zip.putNextEntry(new ZipEntry(INDEX));
                zip.write(JSON.toJson(new Index(
                                VERSION,
                                session.setup,
                                session.view,
                                session.runs.stream().map(SessionFile::stored).toList()))
                        .getBytes(StandardCharsets.UTF_8));
                for (int i = 0; i < session.runs.size(); i++) {
                    RunData data = session.runs.get(i).data;
                    MrImage image = data.image();
                    if (data.timed() != null || (data.samples() != null && data.raw() == null)) {
                        put(zip, entry(i, data.timed() == null ? "signal.csv" : "signal.npy"), data::export);
                    }
                    if (data.raw() != null && data.raw().readouts() > 0) {
                        put(zip, entry(i, "raw.mrd"), data::export);
                    }
                    if (image != null) {
                        put(zip, entry(i, "image.mat"), part -> ImageFiles.write(image, part));
                    }
                }
            }
        });
    }

    private static StoredRun stored(Run run) {
        return new StoredRun(
                run.origin,
                run.given,
                run.samples()
                        .map(SignalCharts.Samples::extent)
                        .map(Range::getLength)
                        .orElse(0.0),
                run.image().map(MrImage::method).orElse(""),
                run.data.noImage(),
                run.data.warnings());
    }

    /** The formats are written to files, and read from them. */
    private static <T> T throughFile(String entry, Reading<T> work) throws IOException {
        Path part = Files.createTempFile("spinloom", entry.substring(entry.lastIndexOf('.')));
        try {
            return work.from(part);
        } finally {
            Files.deleteIfExists(part);
        }
    }

    private static void put(ZipOutputStream zip, String entry, Writing writing) throws IOException {
        zip.putNextEntry(new ZipEntry(entry));
        throughFile(entry, part -> {
            writing.to(part);
            return Files.copy(part, zip);
        });
    }

    static Session read(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            Index index = index(zip, file);
            List<Run> runs = new ArrayList<>();
            for (StoredRun stored : index.runs) {
                Run run = new Run(stored.origin, data(zip, runs.size(), stored), null);
                run.given = stored.name;
                runs.add(run);
            }
            return new Session(index.setup, index.view, runs);
        } catch (ZipException | EOFException | RuntimeException e) {
            throw new IOException(file + ": is no session of the viewer, or is damaged", e);
        }
    }

    private static Index index(ZipFile zip, Path file) throws IOException {
        JsonObject json = JsonParser.parseString(
                        new String(zip.getInputStream(zip.getEntry(INDEX)).readAllBytes(), StandardCharsets.UTF_8))
                .getAsJsonObject();
        int version = json.get("format_version").getAsInt();
        if (version > VERSION) {
            throw new IOException(file + ": is a session of version " + version + ", which needs a later Spinloom");
        }
        return JSON.fromJson(json, Index.class);
    }

    private static <T> Optional<T> get(ZipFile zip, String name, Reading<T> reading) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        return entry == null
                ? Optional.empty()
                : Optional.of(throughFile(name, part -> {
                    try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                        Files.copy(in, part, StandardCopyOption.REPLACE_EXISTING);
                        if (in.getChecksum().getValue() != entry.getCrc()) {
                            throw new ZipException(name + " has another checksum");
                        }
                    }
                    return reading.from(part);
                }));
    }

    private static RunData data(ZipFile zip, int run, StoredRun stored) throws IOException {
        Optional<TimedSignal> timed = get(zip, entry(run, "signal.npy"), TimedSignal::read);
        Optional<Signal> bare = get(zip, entry(run, "signal.csv"), CsvFiles::readSignal);
        Optional<RawData> raw = get(zip, entry(run, "raw.mrd"), RawFiles::read);
        return new RunData(
                timed.map(signal -> SignalCharts.Samples.of(
                                "", signal, stored.scanMillis == 0 ? null : new Range(0, stored.scanMillis)))
                        .or(() -> bare.or(() -> raw.map(RawData::signal))
                                .map(signal -> SignalCharts.Samples.of("", signal)))
                        .orElse(null),
                timed.orElse(null),
                raw.orElse(null),
                get(zip, entry(run, "image.mat"), ImageFiles::read)
                        .map(image -> madeBy(stored.imageMethod, image))
                        .orElse(null),
                stored.noImage,
                stored.warnings);
    }

    private static MrImage madeBy(String method, MrImage image) {
        return new MrImage(new Volume(
                new int[] {image.width(), image.height(), image.depth()},
                image.affine(),
                IntStream.range(0, image.frames()).mapToObj(image::interleaved).toList(),
                IntStream.range(0, image.frames()).mapToObj(image::frameName).toList(),
                method,
                List.of()));
    }
}

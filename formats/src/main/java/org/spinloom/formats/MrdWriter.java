package org.spinloom.formats;

import static java.util.Map.entry;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.formats.Hdf5Writer.Bytes;
import org.spinloom.formats.Hdf5Writer.Datatype;
import org.spinloom.formats.internal.raw.Acquisition;
import org.spinloom.formats.internal.raw.Counter;
import org.spinloom.formats.internal.raw.Encoding;
import org.spinloom.formats.internal.raw.RawScan;
import org.spinloom.formats.internal.raw.Vectors;

/** Writes ISMRMRD's records, one readout at a time. */
final class MrdWriter {
    private static final int MOST_SAMPLES = 65535;
    private static final int RECORDS_AT_ONCE = 2048;

    /** Time stamps count in this unit, as most scanners' do. */
    static final double TICK_SECONDS = 2.5e-3;

    private static final long FIRST_FLAGS = Stream.of(Counter.values())
            .mapToLong(counter -> Acquisition.bit(counter.firstFlag))
            .sum();

    private final RawScan scan;
    private final Encoding encoding;
    private final MrdGeometry geometry;
    private final Hdf5Writer file;
    private final int dimensions;
    private int written;

    private MrdWriter(RawScan scan, FileChannel channel) {
        this.scan = scan;
        encoding = scan.encoding();
        geometry = new MrdGeometry(encoding);
        file = new Hdf5Writer(channel);
        dimensions = encoding.encodedMatrix[2] > 1 ? 3 : 2;
    }

    static void write(RawScan scan, FileChannel channel) throws IOException {
        new MrdWriter(scan, channel).write();
    }

    private static Datatype recordType() {
        Datatype u16 = Datatype.integer(2, false);
        Datatype u32 = Datatype.integer(4, false);
        Datatype u64 = Datatype.integer(8, false);
        Datatype f32 = Datatype.float32();
        Datatype counters = Datatype.compound(Stream.concat(
                        Stream.of(Counter.values()).map(counter -> entry(counter.member, u16)),
                        Stream.of(entry("user", u16.times(8))))
                .toList());
        Datatype head = Datatype.compound(List.of(
                entry("version", u16),
                entry("flags", u64),
                entry("measurement_uid", u32),
                entry("scan_counter", u32),
                entry("acquisition_time_stamp", u32),
                entry("physiology_time_stamp", u32.times(3)),
                entry("number_of_samples", u16),
                entry("available_channels", u16),
                entry("active_channels", u16),
                entry("channel_mask", u64.times(16)),
                entry("discard_pre", u16),
                entry("discard_post", u16),
                entry("center_sample", u16),
                entry("encoding_space_ref", u16),
                entry("trajectory_dimensions", u16),
                entry("sample_time_us", f32),
                entry("position", f32.times(3)),
                entry("read_dir", f32.times(3)),
                entry("phase_dir", f32.times(3)),
                entry("slice_dir", f32.times(3)),
                entry("patient_table_position", f32.times(3)),
                entry("idx", counters),
                entry("user_int", Datatype.integer(4, true).times(8)),
                entry("user_float", f32.times(8))));
        return Datatype.compound(List.of(entry("head", head), entry("traj", f32.list()), entry("data", f32.list())));
    }

    private void write() throws IOException {
        Datatype type = recordType();
        int total = encoding.acquisitions.stream()
                .mapToInt(each -> Math.ceilDiv(each.samples, MOST_SAMPLES))
                .sum();
        long xmlAt = file.reserve(Datatype.text().bytes());
        long recordsAt = file.reserve(Hdf5Writer.roomToGrow(total) * type.bytes());
        Bytes xml = new Bytes().put(MrdHeaderWriter.write(scan, geometry));
        file.write(xmlAt, file.list(xml.size(), xml));
        Bytes records = new Bytes();
        for (Acquisition each : encoding.acquisitions) {
            for (int from = 0; from < each.samples; from += MOST_SAMPLES) {
                record(records, each, from, Math.min(MOST_SAMPLES, each.samples - from), written + 1 == total);
                if (++written % RECORDS_AT_ONCE == 0 || written == total) {
                    file.write(recordsAt + (long) written * type.bytes() - records.size(), records);
                    records.reset();
                }
            }
        }
        long dataset = file.group(new TreeMap<>(Map.of(
                "xml", file.dataset(Datatype.text(), 1, xmlAt), "data", file.growingDataset(type, total, recordsAt))));
        file.finish(file.group(new TreeMap<>(Map.of("dataset", dataset))));
    }

    /** A readout that is too long for one record takes several, with the same counters. */
    private void record(Bytes out, Acquisition each, int from, int samples, boolean last) throws IOException {
        int coils = scan.signal().coils();
        boolean ends = from + samples == each.samples;
        long flags = each.flags & ~(from > 0 ? FIRST_FLAGS : 0) & ~(ends ? 0 : FIRST_FLAGS << 1);
        out.integer(2, 1)
                .integer(8, flags | (last ? Acquisition.bit(Acquisition.LAST) : 0))
                .integer(4, 0)
                .integer(4, written);
        out.integer(4, Math.round((each.startSeconds + from * each.dwellSeconds) / TICK_SECONDS))
                .integer(4, Math.round(each.sinceTriggerSeconds / TICK_SECONDS))
                .put(new byte[8]);
        out.integer(2, samples).integer(2, coils).integer(2, coils);
        BitSet mask = new BitSet();
        mask.set(0, coils);
        out.put(Arrays.copyOf(mask.toByteArray(), 128));
        out.integer(2, Math.clamp(each.discardBefore - from, 0, samples))
                .integer(2, ends ? each.discardAfter : 0)
                .integer(2, Math.clamp(each.centreSample - from, 0, samples - 1));
        out.integer(2, 0)
                .integer(2, dimensions)
                .floats(1e6 * each.dwellSeconds)
                .floats(Vectors.times(1e3, geometry.forPatient(each.position)));
        out.floats(geometry.forPatient(encoding.axes[0]))
                .floats(geometry.forPatient(encoding.axes[1]))
                .floats(geometry.forPatient(encoding.axes[2]))
                .floats(0, 0, 0);
        Stream.of(Counter.values()).forEach(counter -> out.integer(2, each.get(counter)));
        out.put(new byte[16]);
        IntStream.of(each.userInts).forEach(value -> out.integer(4, value));
        out.put(new byte[32]).padded();

        int first = each.first + from;
        double[] trajectory = new double[dimensions * samples];
        Arrays.setAll(trajectory, i -> geometry.place(i % dimensions, first + i / dimensions));
        double[] data = new double[2 * coils * samples];
        Arrays.setAll(
                data,
                i -> i % 2 == 0
                        ? scan.signal().re(i / 2 / samples, first + i / 2 % samples)
                        : scan.signal().im(i / 2 / samples, first + i / 2 % samples));
        out.put(file.list(trajectory.length, new Bytes().floats(trajectory)))
                .put(file.list(data.length, new Bytes().floats(data)));
    }
}

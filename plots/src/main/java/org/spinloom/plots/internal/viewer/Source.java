package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Signal;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.ImageFiles;
import org.spinloom.formats.MappedPhantom;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.formats.RawFiles;
import org.spinloom.formats.internal.raw.TimedSignal;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.pulseq.Pulseq;

/** Where a sequence, a phantom or a run's data comes from. */
sealed interface Source {
    /** Returns what a list shows. */
    String label();

    /** Returns the name of a built-in, or the whole path of a file. */
    default String id() {
        return label();
    }

    /** Returns when a file was saved, or "". */
    default String saved() {
        return "";
    }

    default List<String> warnings() {
        return switch (this) {
            case SequenceFile file -> file.sequence().warnings();
            case PhantomFile file -> file.phantom().warnings();
            case DataFile file -> file.data().warnings();
            case BuiltInSequence _, Drawn _ -> List.of();
        };
    }

    record BuiltInSequence(Protocol protocol) implements Source {
        @Override
        public String label() {
            return protocol.name();
        }

        /** A list finds what is typed by this. */
        @Override
        public String toString() {
            return label();
        }
    }

    record Drawn(BuiltInPhantom phantom) implements Source {
        @Override
        public String label() {
            return phantom.toString();
        }

        @Override
        public String toString() {
            return label();
        }
    }

    sealed interface Opened extends Source {
        Path file();

        @Override
        default String label() {
            return String.valueOf(file().getFileName());
        }

        @Override
        default String id() {
            return file().toString();
        }
    }

    record SequenceFile(Path file, String saved, Sequence sequence) implements Opened {
        @Override
        public String toString() {
            return label();
        }
    }

    /** It is read again when the Larmor frequency changes, since that scales chemical shifts. */
    record PhantomFile(Path file, String saved, MappedPhantom mapped, double larmorHz) implements Opened {
        Phantom phantom() {
            return mapped.phantom();
        }

        @Override
        public String toString() {
            return label();
        }
    }

    /** Raw data, a signal or an image. */
    record DataFile(Path file, RunData data) implements Opened {}

    static String savedAt(Path file) {
        return Instant.ofEpochMilli(file.toFile().lastModified())
                .truncatedTo(ChronoUnit.SECONDS)
                .toString();
    }

    /** Reads a file of any kind that the viewer knows, but for a session. */
    static Source read(Path file, MrScanner scanner) throws IOException {
        String saved = savedAt(file);
        if (FileExtensions.isAny(file, List.of(".mrd")) || RawFiles.recognises(file)) {
            return new DataFile(file, RunData.of(RawFiles.read(file)));
        }
        if (TimedSignal.recognises(file)) {
            return new DataFile(file, RunData.of(TimedSignal.read(file)));
        }
        if (ImageFiles.recognises(file)) {
            return new DataFile(file, RunData.of(ImageFiles.read(file)));
        }
        if (FileExtensions.isAny(file, List.of(".phantom")) || PhantomFiles.recognises(file)) {
            return new PhantomFile(file, saved, PhantomFiles.readWithMaps(file, scanner), scanner.larmorHz());
        }
        if (FileExtensions.isAny(file, List.of(".csv"))) {
            List<String> notes = new ArrayList<>();
            Signal signal = CsvFiles.readSignal(file, notes::add);
            return new DataFile(file, RunData.of(signal, notes));
        }
        return new SequenceFile(file, saved, Pulseq.read(file));
    }
}

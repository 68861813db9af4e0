package org.spinloom.cluster.internal;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.function.Supplier;

/** Java's serialisation, whichever serialiser Spark is set to use. The bytes never outlive a run. */
final class Bytes {

    private static final String FUNCTIONS =
            "the back end \"reference\" sends a scanner's maps to the executors, so a map that is your own function must be serialisable, and in a jar that they have: ";

    private Bytes() {}

    static byte[] of(Serializable value) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        } catch (NotSerializableException e) {
            throw new IllegalArgumentException(FUNCTIONS + e.getMessage() + " is not", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The caller knows the type, having sent for it. */
    @SuppressWarnings("unchecked")
    static <T> Supplier<T> read(byte[] bytes) {
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            T value = (T) in.readObject();
            return () -> value;
        } catch (ClassNotFoundException e) {
            throw new IllegalArgumentException(FUNCTIONS + e.getMessage() + " was not found", e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

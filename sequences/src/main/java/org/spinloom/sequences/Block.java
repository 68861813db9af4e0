package org.spinloom.sequences;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Checks;

/** A stretch of time with at most one RF pulse, one gradient on each axis and one readout. Immutable. */
public final class Block implements Serializable {
    /** Times closer than this count as equal when an event is fitted into its block. */
    private static final double SLACK_SECONDS = 1e-9;

    private final double durationSeconds;
    private final @Nullable RfPulse rf;
    private final @Nullable Gradient gx;
    private final @Nullable Gradient gy;
    private final @Nullable Gradient gz;
    private final @Nullable Adc adc;
    private final List<Extension> extensions;

    private Block(Builder builder, double durationSeconds) {
        this.durationSeconds = durationSeconds;
        rf = builder.rf;
        gx = builder.gx;
        gy = builder.gy;
        gz = builder.gz;
        adc = builder.adc;
        extensions = builder.extensions;
    }

    /** Returns an empty builder. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a block in which nothing is played. */
    public static Block delay(double seconds) {
        return builder().durationSeconds(seconds).build();
    }

    /** Returns a builder that holds this block's events and duration. */
    public Builder toBuilder() {
        Builder builder = builder().durationSeconds(durationSeconds);
        builder.rf = rf;
        builder.gx = gx;
        builder.gy = gy;
        builder.gz = gz;
        builder.adc = adc;
        builder.extensions = extensions;
        return builder;
    }

    /** Returns the block's length. */
    public double durationSeconds() {
        return durationSeconds;
    }

    /** Returns the RF pulse. */
    public Optional<RfPulse> rf() {
        return Optional.ofNullable(rf);
    }

    /** Returns the gradient on an axis, before any rotation. */
    public Optional<Gradient> gradient(Axis axis) {
        return Optional.ofNullable(
                switch (axis) {
                    case X -> gx;
                    case Y -> gy;
                    case Z -> gz;
                });
    }

    /** Returns the readout. */
    public Optional<Adc> adc() {
        return Optional.ofNullable(adc);
    }

    /** Returns the labels, triggers and other extensions, in the order given. */
    public List<Extension> extensions() {
        return extensions;
    }

    /** Returns the first extension of a type. */
    public <T extends Extension> Optional<T> extension(Class<T> type) {
        for (Extension extension : extensions) {
            if (type.isInstance(extension)) {
                return Optional.of(type.cast(extension));
            }
        }
        return Optional.empty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Block that
                && Double.compare(durationSeconds, that.durationSeconds) == 0
                && Objects.equals(rf, that.rf)
                && Objects.equals(gx, that.gx)
                && Objects.equals(gy, that.gy)
                && Objects.equals(gz, that.gz)
                && Objects.equals(adc, that.adc)
                && extensions.equals(that.extensions);
    }

    @Override
    public int hashCode() {
        return Objects.hash(durationSeconds, rf, gx, gy, gz, adc, extensions);
    }

    @Override
    public String toString() {
        return "Block[" + durationSeconds + " s, rf=" + rf + ", gx=" + gx + ", gy=" + gy + ", gz=" + gz + ", adc=" + adc
                + ", extensions=" + extensions + "]";
    }

    /** Collects a block's events. Without a duration, the block ends with its last event. */
    public static final class Builder {
        private double durationSeconds = -1;
        private @Nullable RfPulse rf;
        private @Nullable Gradient gx;
        private @Nullable Gradient gy;
        private @Nullable Gradient gz;
        private @Nullable Adc adc;
        private List<Extension> extensions = List.of();

        private Builder() {}

        /** Sets the block's length, which no event may outlast. */
        public Builder durationSeconds(double seconds) {
            Checks.time("a block's duration", seconds);
            durationSeconds = seconds;
            return this;
        }

        /** Sets the RF pulse. */
        public Builder rf(RfPulse pulse) {
            rf = pulse;
            return this;
        }

        /** Sets the gradient on an axis. */
        public Builder gradient(Axis axis, Gradient gradient) {
            switch (axis) {
                case X -> gx = gradient;
                case Y -> gy = gradient;
                case Z -> gz = gradient;
            }
            return this;
        }

        /** Sets the readout. */
        public Builder adc(Adc readout) {
            adc = readout;
            return this;
        }

        /** Adds extensions. A block takes at most one rotation, one shim and one soft delay. */
        public Builder extensions(List<? extends Extension> more) {
            if (extensions.isEmpty()) {
                extensions = List.copyOf(more);
            } else {
                List<Extension> all = new ArrayList<>(extensions);
                all.addAll(more);
                extensions = List.copyOf(all);
            }
            return this;
        }

        /** Adds one extension, such as a trigger or a rotation. */
        public Builder extension(Extension extension) {
            return extensions(List.of(extension));
        }

        /** Sets a label, such as {@code LIN}, from this block on. */
        public Builder label(String name, int value) {
            return extension(new Extension.LabelSet(name, value));
        }

        @Override
        public String toString() {
            return "Block.Builder"
                    + Stream.of(rf, gx, gy, gz, adc).filter(Objects::nonNull).toList();
        }

        /** Returns the block, or throws if an event outlasts it. */
        public Block build() {
            double end = 0;
            if (rf != null) {
                fit("RF pulse", rf.delaySeconds() + rf.shape().requiredSeconds());
                end = rf.endSeconds();
            }
            end = Math.max(end, gx == null ? 0 : fit("x gradient", gx.endSeconds()));
            end = Math.max(end, gy == null ? 0 : fit("y gradient", gy.endSeconds()));
            end = Math.max(end, gz == null ? 0 : fit("z gradient", gz.endSeconds()));
            end = Math.max(end, adc == null ? 0 : fit("ADC", adc.endSeconds()));
            for (Extension extension : extensions) {
                switch (extension) {
                    case Extension.Trigger t ->
                        end = Math.max(end, fit("trigger", t.delaySeconds() + t.durationSeconds()));
                    case Extension.Rotation _, Extension.RfShim _, Extension.SoftDelay _ -> requireOnlyOne(extension);
                    case Extension.LabelSet _, Extension.LabelIncrement _ -> {}
                }
            }
            Checks.time("the end of a block's events", end);
            return new Block(this, durationSeconds < 0 ? end : durationSeconds);
        }

        private double fit(String event, double endSeconds) {
            if (durationSeconds >= 0 && endSeconds > durationSeconds + SLACK_SECONDS) {
                throw new IllegalArgumentException(String.format(
                        Locale.ROOT,
                        "the %s ends at %.3f us, after its block, which lasts %.3f us",
                        event,
                        endSeconds * 1e6,
                        durationSeconds * 1e6));
            }
            return endSeconds;
        }

        private void requireOnlyOne(Extension extension) {
            if (extensions.stream().filter(extension.getClass()::isInstance).count() > 1) {
                throw new IllegalArgumentException(
                        "a block has more than one " + extension.getClass().getSimpleName());
            }
        }
    }
}

package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.formats.MotionTable;
import org.spinloom.motion.Motion;
import picocli.CommandLine.Option;

/** The options that make a phantom move. */
final class MotionOptions {
    @Option(
            names = "--motion",
            paramLabel = "MOTION",
            description = {
                "Adds a motion. May be repeated. " + MotionOption.SYNTAX,
                "Or a table of rigid motion, with the columns t, x, y, z, pitch, roll, yaw."
            })
    private List<String> motions = new ArrayList<>();

    @Option(
            names = "--motion-columns",
            paramLabel = "NAMES",
            description = "Names the table's columns and units, as in x_mm,y_mm,z_mm,pitch_rad,roll_rad,yaw_rad.")
    private String columns = "";

    @Option(
            names = "--motion-interval",
            paramLabel = "SECONDS",
            description = "The time between the rows of a table that has no column of times.")
    private @Nullable Double interval;

    List<String> texts() {
        return motions;
    }

    boolean areGiven() {
        return !motions.isEmpty() || !columns.isEmpty() || interval != null;
    }

    Phantom applyTo(Phantom still, MotionOption.Context context, Variation variation) throws IOException {
        if ((!columns.isEmpty() || interval != null) && motions.stream().noneMatch(Inputs::isFile)) {
            throw new IllegalArgumentException("--motion-columns and --motion-interval need a table: --motion FILE");
        }
        if (motions.isEmpty() && variation.values().containsKey("motion")) {
            throw new IllegalArgumentException("the factor on motion scales those of --motion, and there are none");
        }
        if (motions.stream().filter(MotionOption::isRandom).count() > 1) {
            throw new IllegalArgumentException("--motion takes one random motion; give it more moves instead");
        }
        Phantom phantom = still;
        for (String motion : motions) {
            Optional<Caller.GivenMotions> given = Caller.given(motion, Caller.GivenMotions.class);
            List<Motion> added;
            if (given.isPresent()) {
                added = given.get().motions();
            } else if (Inputs.isFile(motion)) {
                Phantom moved = table(motion).applyTo(phantom.withoutMotions());
                phantom = phantom.withWarnings(moved.warnings());
                added = moved.motions();
            } else {
                added = MotionOption.parse(motion, context);
            }
            phantom = phantom.with(added.stream().map(variation::scaled).toArray(Motion[]::new));
        }
        return phantom;
    }

    private MotionTable table(String file) throws IOException {
        MotionTable table = MotionTable.read(Path.of(file));
        table = columns.isEmpty() ? table : table.withColumns(columns.split(",", -1));
        return interval == null ? table : table.withIntervalSeconds(interval);
    }

    /** Returns the motions that are drawn. */
    List<Motion> drawn(MotionOption.Context context, Variation variation) {
        return motions.stream()
                .filter(MotionOption::isRandom)
                .flatMap(text -> MotionOption.parse(text, context).stream())
                .map(variation::scaled)
                .toList();
    }
}

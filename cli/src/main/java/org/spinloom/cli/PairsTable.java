package org.spinloom.cli;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;

/** The table of what was drawn for each pair, and of its files. */
final class PairsTable {
    /** Gives the times of a setting's displacement. */
    interface TimesOf {
        double[] of(SweepOption.Choice choice) throws IOException;
    }

    private PairsTable() {}

    /** Writes a row for each pair. That also builds each one's sequence, so one that cannot be built is found before any is run. */
    static void write(PairsFolder folder, int count, PairDraws draws, SceneOptions scene, TimesOf times)
            throws IOException {
        OutputFiles.writeText(folder.place(PairsFolder.TABLE), out -> {
            CsvWriter table =
                    CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
            for (int pair = 0; pair < count; pair++) {
                SweepOption.Choice choice = draws.of(pair);
                Map<String, String> row = new LinkedHashMap<>();
                row.put("pair", Integer.toString(pair));
                row.put("corrupted", folder.corrupted(pair));
                row.put("clean", folder.clean(pair));
                row.put("truth", folder.truth(pair) + ".json");
                row.put("displacement", folder.displacement(pair));
                choice.values()
                        .forEach((name, value) ->
                                row.put(name.matches("[=+@-].*") ? "'" + name : name, value.toPlainString()));
                try {
                    double[] seconds = times.of(choice);
                    IntStream.range(0, seconds.length)
                            .forEach(i -> row.put("displacement" + (i + 1) + "_s", Double.toString(seconds[i])));
                    addMoves(scene.drawnMotions(choice), row);
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException("at the setting " + choice + ": " + e.getMessage(), e);
                }
                if (pair == 0) {
                    table.writeRecord(row.keySet());
                }
                table.writeRecord(row.values());
            }
            table.flush();
        });
    }

    /** Adds when each move of a random motion starts and ends, and the pose that it leads to. */
    private static void addMoves(List<Motion> motions, Map<String, String> row) {
        double[] knots =
                motions.isEmpty() ? new double[0] : motions.getFirst().curve().knotsSeconds();
        for (int move = 0; 2 * move < knots.length; move++) {
            String prefix = "move" + (move + 1) + "_";
            row.put(prefix + "start_s", Double.toString(knots[2 * move]));
            row.put(prefix + "end_s", Double.toString(knots[2 * move + 1]));
            for (Motion motion : motions) {
                double value = motion.curve().unitTimes()[2 * move + 1];
                row.put(
                        prefix + heading(motion.action()),
                        Double.toString(motion.action() instanceof Action.Rotate ? Math.toDegrees(value) : value));
            }
        }
    }

    private static String heading(Action action) {
        return switch (action) {
            case Action.Rotate turn ->
                turn.pitchRadians() != 0 ? "pitch_deg" : turn.rollRadians() != 0 ? "roll_deg" : "yaw_deg";
            case Action.Translate shift -> shift.dxMetres() != 0 ? "x_m" : shift.dyMetres() != 0 ? "y_m" : "z_m";
            default -> throw new IllegalStateException("a random motion is rigid");
        };
    }
}

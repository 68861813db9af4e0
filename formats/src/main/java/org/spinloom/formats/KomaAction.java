package org.spinloom.formats;

import io.jhdf.api.WritableGroup;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spinloom.motion.Action;
import org.spinloom.motion.Displacements;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.ResetFlags;

/** The group {@code action} of a motion in a {@code .phantom} file. Its angles are in degrees. */
final class KomaAction {
    private static final String CENTRE_OF_MASS = "CenterOfMass";
    private static final List<String> STRAINS =
            List.of("circumferential_strain", "radial_strain", "longitudinal_strain");
    private static final List<String> OFFSETS = List.of("dx", "dy", "dz");
    private static final List<String> ANGLES = List.of("pitch", "roll", "yaw");

    /** Julia writes the exponent of a float32 with an f. */
    private static final String NUMBER = "\\s*([+-]?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eEf][+-]?\\d+)?)\\s*";

    private static final Pattern TUPLE = Pattern.compile("\\(" + NUMBER + "," + NUMBER + "," + NUMBER + "\\)");

    private KomaAction() {}

    static Action read(HdfGroup action, List<String> warnings) throws FormatException {
        return switch (action.text("type")) {
            case "Translate" -> {
                action.allowOnly(Set.of("type", "dx", "dy", "dz"));
                double[] d = three(action, OFFSETS);
                yield action.make("", () -> Motion.translate(d[0], d[1], d[2]));
            }
            case "Rotate" -> {
                action.allowOnly(Set.of("type", "pitch", "roll", "yaw", "center"));
                yield readRotation(action, warnings);
            }
            case "HeartBeat" -> {
                action.allowOnly(Set.of("type", STRAINS.get(0), STRAINS.get(1), STRAINS.get(2)));
                double[] s = three(action, STRAINS);
                yield action.make("", () -> Motion.heartBeat(s[0], s[1], s[2]));
            }
            case "Path" -> {
                action.allowOnly(Set.of("type", "dx", "dy", "dz"));
                yield new Action.Path(readDisplacements(action));
            }
            case "FlowPath" -> {
                action.allowOnly(Set.of("type", "dx", "dy", "dz", "spin_reset"));
                Displacements displacements = readDisplacements(action);
                ResetFlags flags = readFlags(action);
                yield action.make("spin_reset", () -> new Action.FlowPath(displacements, flags));
            }
            default -> throw action.error("type", "should be Translate, Rotate, HeartBeat, Path or FlowPath");
        };
    }

    private static double[] three(HdfGroup action, List<String> names) throws FormatException {
        return new double[] {action.number(names.get(0)), action.number(names.get(1)), action.number(names.get(2))};
    }

    private static Action readRotation(HdfGroup action, List<String> warnings) throws FormatException {
        double[] degrees = three(action, ANGLES);
        Action.Rotate rotate = action.make(
                "",
                () -> Motion.rotate(
                        Math.toRadians(degrees[0]), Math.toRadians(degrees[1]), Math.toRadians(degrees[2])));
        if (!action.has("center")) {
            warnings.add(action.place("") + ": the rotation names no centre; the mean position of its spins is used");
            return rotate;
        }
        String centre = action.text("center").strip();
        if (centre.equals(CENTRE_OF_MASS)) {
            return rotate;
        }
        Matcher tuple = TUPLE.matcher(centre);
        if (!tuple.matches()) {
            throw action.error("center", "should be " + CENTRE_OF_MASS + " or (x, y, z)");
        }
        return action.make("center", () -> rotate.about(new Point(julia(tuple, 1), julia(tuple, 2), julia(tuple, 3))));
    }

    private static double julia(Matcher tuple, int group) {
        return Double.parseDouble(tuple.group(group).replace('f', 'e'));
    }

    private static Displacements readDisplacements(HdfGroup action) throws FormatException {
        double[][] dx = action.matrix("dx");
        double[][] dy = action.matrix("dy");
        double[][] dz = action.matrix("dz");
        return action.make("", () -> Displacements.ofMetres(dx, dy, dz));
    }

    private static ResetFlags readFlags(HdfGroup action) throws FormatException {
        double[][] stored = action.matrix("spin_reset");
        boolean[][] flags = new boolean[stored.length][stored[0].length];
        for (int node = 0; node < flags.length; node++) {
            for (int spin = 0; spin < flags[node].length; spin++) {
                if (stored[node][spin] != 0 && stored[node][spin] != 1) {
                    throw action.error("spin_reset", "should hold only 0 and 1, but has " + stored[node][spin]);
                }
                flags[node][spin] = stored[node][spin] == 1;
            }
        }
        return ResetFlags.of(flags);
    }

    static void write(Action action, WritableGroup group) {
        switch (action) {
            case Action.Translate(double dx, double dy, double dz) -> put(group, "Translate", OFFSETS, dx, dy, dz);
            case Action.HeartBeat(double c, double r, double l) -> put(group, "HeartBeat", STRAINS, c, r, l);
            case Action.Rotate rotate -> {
                put(
                        group,
                        "Rotate",
                        ANGLES,
                        degrees(rotate.pitchRadians()),
                        degrees(rotate.rollRadians()),
                        degrees(rotate.yawRadians()));
                Point centre = rotate.centre();
                if (centre == null) {
                    group.putDataset("center", CENTRE_OF_MASS);
                } else {
                    group.putAttribute("center", "(" + centre.x() + ", " + centre.y() + ", " + centre.z() + ")");
                }
            }
            case Action.Path path -> put(group, "Path", path.displacements());
            case Action.FlowPath(Displacements displacements, ResetFlags resets) -> {
                put(group, "FlowPath", displacements);
                boolean[][] flags = new boolean[resets.nodes()][resets.spins()];
                for (int node = 0; node < flags.length; node++) {
                    for (int spin = 0; spin < flags[node].length; spin++) {
                        flags[node][spin] = resets.isSet(node, spin);
                    }
                }
                group.putDataset("spin_reset", flags);
            }
        }
    }

    /** Prefers a round number that reads back to the same radians, so that 30° is not written as 29.999999999999996. */
    private static double degrees(double radians) {
        double round = Math.rint(Math.toDegrees(radians) * 1e9) / 1e9;
        return Math.toRadians(round) == radians ? round : Math.toDegrees(radians);
    }

    private static void put(WritableGroup group, String type, List<String> names, double... values) {
        group.putAttribute("type", type);
        for (int i = 0; i < values.length; i++) {
            group.putAttribute(names.get(i), values[i]);
        }
    }

    private static void put(WritableGroup group, String type, Displacements displacements) {
        group.putAttribute("type", type);
        for (int axis = 0; axis < 3; axis++) {
            double[][] values = new double[displacements.nodes()][displacements.spins()];
            for (int node = 0; node < values.length; node++) {
                for (int spin = 0; spin < values[node].length; spin++) {
                    values[node][spin] = displacements.metres(axis, node, spin);
                }
            }
            group.putDataset(OFFSETS.get(axis), values);
        }
    }
}

package org.spinloom.plots.internal.viewer;

import com.formdev.flatlaf.FlatClientProperties;
import java.util.List;
import java.util.Locale;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JTextField;
import org.spinloom.core.FixedTo;
import org.spinloom.formats.internal.maps.MapNames;

/** The controls that choose a study's {@link Models}. */
final class ModelsForm {
    private final JTextField coils;
    private final JTextField b1;
    private final JTextField b0;
    private final JComboBox<FixedTo> frame;
    private final JCheckBox t2Star = Widgets.named("T2*", new JCheckBox());
    private final JCheckBox diffusion = Widgets.named("Diffusion", new JCheckBox());
    private final JTextField sigma;
    private final JTextField seed;

    ModelsForm(Runnable changed) {
        coils = forFile(
                Widgets.field("Receive coils", "", changed),
                "uniform",
                "A number of loops, or a NIfTI file with a volume for each coil");
        b1 = forFile(Widgets.field("B1", "", changed), "1", "A scale, or a NIfTI file with a volume for each channel");
        b0 = forFile(Widgets.field("B0 map", "", changed), "none", "A NIfTI file in Hz");
        frame = Widgets.choice(
                "Maps fixed to", List.of(FixedTo.values()), each -> each.name().toLowerCase(Locale.ROOT), changed);
        sigma = Widgets.hinted(Widgets.field("Noise σ", "", changed), "0");
        seed = Widgets.hinted(Widgets.field("Seed", "", changed), "0");
        t2Star.addItemListener(_ -> changed.run());
        diffusion.addItemListener(_ -> changed.run());
    }

    static JTextField forFile(JTextField field, String hint, String tip) {
        field.setToolTipText(tip);
        field.putClientProperty(FlatClientProperties.TEXT_FIELD_TRAILING_COMPONENT, Widgets.button("…", () -> {
            JFileChooser chooser = new JFileChooser();
            if (chooser.showOpenDialog(field.getTopLevelAncestor()) == JFileChooser.APPROVE_OPTION) {
                field.setText(chooser.getSelectedFile().getPath());
                field.postActionEvent();
            }
        }));
        return Widgets.hinted(field, hint);
    }

    List<JComponent> controls() {
        return List.of(coils, b1, b0, frame, t2Star, diffusion, sigma, seed);
    }

    /** Returns what is chosen, or throws if a field holds no number. */
    Models models() {
        double chosenSeed = Widgets.number(seed, 0);
        if (chosenSeed != Math.rint(chosenSeed) || Math.abs(chosenSeed) > 1e15) {
            throw new IllegalArgumentException("Seed must be a whole number of up to 15 digits");
        }
        return new Models(
                new MapNames(
                        coils.getText().strip(),
                        b1.getText().strip(),
                        b0.getText().strip()),
                Widgets.chosen(frame),
                t2Star.isSelected(),
                diffusion.isSelected(),
                Widgets.number(sigma, 0),
                (long) chosenSeed);
    }
}

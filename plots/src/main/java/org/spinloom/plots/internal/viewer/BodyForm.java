package org.spinloom.plots.internal.viewer;

import java.util.List;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JTextField;

/** The controls that choose a study's {@link Body}. */
final class BodyForm {
    private final JCheckBox sixPeakFat = Widgets.named("Six-peak fat", new JCheckBox());
    private final JCheckBox relaxesWithField = Widgets.named("T1 follows B0", new JCheckBox());
    private final JCheckBox susceptibility = Widgets.named("Susceptibility", new JCheckBox());
    private final JTextField heartRate;

    BodyForm(Runnable changed) {
        heartRate = Widgets.hinted(Widgets.field("Heart rate (/min)", "", changed), "none");
        heartRate.setToolTipText("Triggers wait for the beats, and the built-in heart and vessel follow them");
        List.of(sixPeakFat, relaxesWithField, susceptibility).forEach(box -> box.addItemListener(_ -> changed.run()));
    }

    List<JComponent> controls() {
        return List.of(susceptibility, relaxesWithField, sixPeakFat, heartRate);
    }

    /** Returns what is chosen, or throws if a field holds no number. */
    Body body() {
        return new Body(
                sixPeakFat.isSelected(),
                relaxesWithField.isSelected(),
                susceptibility.isSelected(),
                Widgets.number(heartRate, 0));
    }
}

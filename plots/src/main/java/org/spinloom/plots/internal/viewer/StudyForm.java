package org.spinloom.plots.internal.viewer;

import com.formdev.flatlaf.FlatClientProperties;
import java.awt.BorderLayout;
import java.awt.Dimension;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTabbedPane;
import javax.swing.JTextField;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.sequences.design.Protocol;

/** The controls that set up a simulation: the sequence and the phantom, above four short pages. */
final class StudyForm {
    private static final List<String> PAGES = List.of("Scan", "Body", "Motion", "Scanner");

    final JPanel panel = new JPanel(new BorderLayout());
    private final Runnable listener;
    private final JComboBox<Source> sequences;
    private final JComboBox<Source> phantoms;
    private final JTabbedPane pages = Widgets.named("Pages", new JTabbedPane());
    private final FormPage scan = new FormPage();
    private final Map<Field, FieldControl> fields = new EnumMap<>(Field.class);
    private final Map<SequenceSetting, JTextField> settings = new LinkedHashMap<>();
    private final MotionList motions = new MotionList(this::changed);
    /** While the program fills in the form, its changes are reported as one. */
    private boolean filling;

    StudyForm(Runnable listener) {
        this.listener = listener;
        sequences = Widgets.choice(
                "Sequence",
                Protocol.all().stream().<Source>map(Source.BuiltInSequence::new).toList(),
                Source::label,
                this::sequenceChosen);
        phantoms = Widgets.choice(
                "Phantom",
                Stream.of(BuiltInPhantom.values())
                        .<Source>map(Source.Drawn::new)
                        .toList(),
                Source::label,
                this::changed);
        Stream.of(Field.values()).forEach(field -> fields.put(field, FieldControl.of(field, this::changed)));
        addPage(scan);
        for (Field.Page kind : Field.Page.values()) {
            FormPage page = new FormPage();
            page.set(Stream.concat(
                            Stream.of(Field.values())
                                    .filter(field -> field.page == kind)
                                    .map(field -> Widgets.row(control(field).component())),
                            kind == Field.Page.MOTION ? Stream.of(motions.panel) : Stream.empty())
                    .toList());
            addPage(page);
        }
        pages.setTabLayoutPolicy(JTabbedPane.SCROLL_TAB_LAYOUT);
        pages.putClientProperty(FlatClientProperties.STYLE, "tabInsets: 4,2,4,2; tabAreaAlignment: fill");
        FormPage top = new FormPage();
        top.set(List.of(captioned(sequences), captioned(phantoms)));
        panel.add(top, BorderLayout.NORTH);
        panel.add(pages);
    }

    private static JPanel captioned(JComboBox<Source> box) {
        JPanel pair = Widgets.captioned(box);
        pair.getComponent(0).setPreferredSize(new Dimension(6 * box.getFont().getSize(), 0));
        box.setMinimumSize(new Dimension(0, box.getPreferredSize().height));
        return pair;
    }

    private void addPage(FormPage page) {
        JScrollPane scroll = new JScrollPane(page);
        scroll.setBorder(BorderFactory.createEmptyBorder());
        pages.addTab(PAGES.get(pages.getTabCount()), scroll);
    }

    private FieldControl control(Field field) {
        return Objects.requireNonNull(fields.get(field));
    }

    private static Optional<Source> find(JComboBox<Source> box, String id) {
        return IntStream.range(0, box.getItemCount())
                .mapToObj(box::getItemAt)
                .filter(source -> source.id().equals(id))
                .findFirst();
    }

    /** Returns whether a sequence or a phantom is on offer. */
    boolean knows(String id) {
        return find(sequences, id).or(() -> find(phantoms, id)).isPresent();
    }

    /** Returns an opened sequence or phantom that has the name of a file which is gone. */
    Optional<String> namesake(Path gone) {
        return Stream.of(sequences, phantoms)
                .flatMap(box -> IntStream.range(0, box.getItemCount()).mapToObj(box::getItemAt))
                .filter(source ->
                        source instanceof Source.Opened && source.label().equals(String.valueOf(gone.getFileName())))
                .map(Source::id)
                .findFirst();
    }

    void choose(String sequence) {
        find(sequences, sequence).ifPresent(sequences::setSelectedItem);
    }

    /** Adds an opened file, or replaces what was read from it before. It is chosen if it was, or if {@code chooses}. */
    void offer(Source source, boolean chooses) {
        JComboBox<Source> box = source instanceof Source.SequenceFile ? sequences : phantoms;
        Optional<Source> old = find(box, source.id());
        Setup before = setup();
        boolean wasChosen = Widgets.chosen(box).id().equals(source.id());
        fill(() -> {
            old.ifPresent(box::removeItem);
            box.insertItemAt(source, 0);
            if (chooses && !wasChosen) {
                box.setSelectedIndex(0);
            } else {
                put(before);
            }
        });
    }

    void offerBackend(String id) {
        FieldControl backend = control(Field.BACKEND);
        String chosen = backend.text().get();
        filling = true;
        List.of(id, chosen).forEach(backend.setText());
        filling = false;
    }

    /** Fills in the form. Its sequence and its phantom must be {@link #knows known}. */
    void restore(Setup setup) {
        fill(() -> put(setup));
    }

    private void put(Setup setup) {
        find(sequences, setup.sequence()).ifPresent(sequences::setSelectedItem);
        find(phantoms, setup.phantom()).ifPresent(phantoms::setSelectedItem);
        settings.forEach((setting, field) ->
                FieldControl.of(field).setText().accept(setup.settings().getOrDefault(setting.key(), "")));
        fields.forEach(
                (field, control) -> control.setText().accept(setup.fields().getOrDefault(field, "")));
        motions.set(setup.motions());
    }

    private void fill(Runnable changes) {
        filling = true;
        changes.run();
        filling = false;
        changed();
    }

    private void sequenceChosen() {
        settings.clear();
        SequenceSetting.allOf(Widgets.chosen(sequences))
                .forEach(setting -> settings.put(
                        setting,
                        Widgets.hinted(Widgets.field(setting.label(), "", this::changed), setting.hint(null))));
        scan.set(
                settings.isEmpty()
                        ? List.of(Widgets.label("This file has no soft delays."))
                        : settings.values().stream().map(Widgets::row).toList());
        changed();
    }

    private void changed() {
        if (!filling) {
            Setup setup = setup();
            JTextField voxel = (JTextField) control(Field.VOXEL).component();
            voxel.setEnabled(Widgets.chosen(phantoms) instanceof Source.Drawn);
            Widgets.hinted(
                    voxel,
                    Widgets.chosen(phantoms) instanceof Source.Drawn drawn
                            ? Decimals.plain(1e3 * drawn.phantom().usualVoxelMetres())
                            : "its own");
            markPage(0, !setup.settings().isEmpty());
            for (Field.Page page : Field.Page.values()) {
                markPage(
                        List.of(Field.Page.values()).indexOf(page) + 1,
                        setup.fields().keySet().stream().anyMatch(field -> field.page == page)
                                || (page == Field.Page.MOTION
                                        && !setup.motions().isEmpty()));
            }
            listener.run();
        }
    }

    /** A dot tells that a page which may be hidden is not at its defaults. */
    private void markPage(int index, boolean isSet) {
        pages.setTitleAt(index, PAGES.get(index) + (isSet ? " •" : ""));
    }

    /** Shows in the empty fields what they have come to. */
    void showDefaults(Study.Scene scene) {
        settings.forEach((setting, field) -> Widgets.hinted(field, setting.hint(scene.guide())));
        Widgets.hinted(
                (JTextField) control(Field.B0).component(),
                Decimals.rounded(scene.scanner().b0Tesla(), 5));
    }

    Setup setup() {
        Map<String, String> typed = new HashMap<>();
        settings.forEach(
                (setting, field) -> typed.put(setting.key(), field.getText().strip()));
        Map<Field, String> texts = new EnumMap<>(Field.class);
        fields.forEach((field, control) -> texts.put(field, control.text().get()));
        Map<String, String> saved = new HashMap<>();
        Stream.of(sequences, phantoms).map(Widgets::chosen).forEach(source -> saved.put(source.id(), source.saved()));
        List.of(typed, texts, saved).forEach(map -> map.values().removeIf(String::isEmpty));
        Setup.filesIn(texts).forEach(file -> saved.put(file.toString(), Source.savedAt(file)));
        return new Setup(
                Widgets.chosen(sequences).id(), Widgets.chosen(phantoms).id(), typed, texts, motions.motions(), saved);
    }

    /** Returns what is chosen, or marks a field that holds no number and throws. */
    Study study() {
        Stream.concat(
                        settings.values().stream(),
                        Stream.of(Field.values())
                                .filter(field -> field.kind == Field.Kind.NUMBER)
                                .map(field -> (JTextField) control(field).component()))
                .forEach(field -> Widgets.number(field, 0));
        return setup().study(Widgets.chosen(sequences), Widgets.chosen(phantoms));
    }
}

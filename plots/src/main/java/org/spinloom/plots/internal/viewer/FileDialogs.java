package org.spinloom.plots.internal.viewer;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.swing.JFileChooser;
import javax.swing.JFrame;
import javax.swing.JOptionPane;
import javax.swing.filechooser.FileNameExtensionFilter;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.FileExtensions;

/** Asks for files to open and to write. */
final class FileDialogs {
    private final JFrame frame;
    private final MessageBar messages;
    private final Supplier<Stream<Path>> inputs;
    private @Nullable File folder = new File(".").getAbsoluteFile();

    FileDialogs(JFrame frame, MessageBar messages, Supplier<Stream<Path>> inputs) {
        this.frame = frame;
        this.messages = messages;
        this.inputs = inputs;
    }

    List<Path> askToOpen() {
        JFileChooser chooser = new JFileChooser(folder);
        chooser.setMultiSelectionEnabled(true);
        chooser.setFileFilter(new FileNameExtensionFilter(
                "Sequences, phantoms, data and sessions",
                "seq",
                "phantom",
                "h5",
                "mat",
                "json",
                "npz",
                "mrd",
                "csv",
                "npy",
                "nii",
                "gz",
                "png",
                "spinloom"));
        if (chooser.showOpenDialog(frame) != JFileChooser.APPROVE_OPTION) {
            return List.of();
        }
        folder = chooser.getCurrentDirectory();
        return Stream.of(chooser.getSelectedFiles()).map(File::toPath).toList();
    }

    private static String extension(String kind) {
        return kind.substring(kind.lastIndexOf('(') + 1, kind.length() - 1);
    }

    /** Each kind is a description that ends in its extension, in brackets. The chosen one is added to a name that has none of them. */
    Optional<Path> askToSave(String name, String... kinds) {
        JFileChooser chooser = new JFileChooser(folder);
        chooser.setAcceptAllFileFilterUsed(false);
        Stream.of(kinds)
                .forEach(kind -> chooser.addChoosableFileFilter(new FileNameExtensionFilter(
                        kind, kind.substring(kind.lastIndexOf('.') + 1, kind.length() - 1))));
        chooser.setSelectedFile(new File(name));
        if (chooser.showSaveDialog(frame) != JFileChooser.APPROVE_OPTION) {
            return Optional.empty();
        }
        folder = chooser.getCurrentDirectory();
        Path given = chooser.getSelectedFile().toPath().toAbsolutePath().normalize();
        Path file = FileExtensions.isAny(
                        given, Stream.of(kinds).map(FileDialogs::extension).toList())
                ? given
                : Path.of(given + extension(chooser.getFileFilter().getDescription()));
        if (inputs.get().anyMatch(input -> isSame(input, file))) {
            messages.complain(file + " is an input, so it is not replaced; choose another name");
            return Optional.empty();
        }
        boolean refused = Files.exists(file)
                && JOptionPane.showConfirmDialog(
                                frame, Widgets.label("Replace " + file + "?"), "Export", JOptionPane.YES_NO_OPTION)
                        != JOptionPane.YES_OPTION;
        return refused ? Optional.empty() : Optional.of(file);
    }

    private static boolean isSame(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException _) {
            return false;
        }
    }
}

package org.spinloom.plots.internal.viewer;

import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.TransferHandler;

/** Opens the files that are dropped on the window. */
final class FileDrop extends TransferHandler {
    private final transient Consumer<Path> open;
    private final transient MessageBar messages;

    FileDrop(Consumer<Path> open, MessageBar messages) {
        this.open = open;
        this.messages = messages;
    }

    @Override
    public boolean canImport(TransferSupport drop) {
        return drop.isDataFlavorSupported(DataFlavor.javaFileListFlavor);
    }

    @Override
    public boolean importData(TransferSupport drop) {
        try {
            ((List<?>) drop.getTransferable().getTransferData(DataFlavor.javaFileListFlavor))
                    .forEach(file -> open.accept(((File) file).toPath()));
            return true;
        } catch (UnsupportedFlavorException | IOException e) {
            messages.complain("what was dropped is not a list of files");
            return false;
        }
    }
}

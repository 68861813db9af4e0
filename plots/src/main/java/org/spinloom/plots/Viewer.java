package org.spinloom.plots;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import javax.swing.SwingUtilities;
import org.spinloom.plots.internal.viewer.UserSettings;
import org.spinloom.plots.internal.viewer.ViewerWindow;

/** The desktop viewer. */
public final class Viewer {
    private Viewer() {}

    /**
     * Opens a window with some sequences, phantoms or raw data, and returns when it has been closed.
     *
     * @throws IllegalStateException if there is no display
     */
    public static void open(List<Path> files) throws InterruptedException {
        requireDisplay("'spinloom plot' draws the same charts into files");
        CountDownLatch closed = new CountDownLatch(1);
        UserSettings settings = UserSettings.load();
        SwingUtilities.invokeLater(() -> {
            try {
                new ViewerWindow(settings, closed::countDown).open(files);
            } catch (RuntimeException | Error e) {
                closed.countDown();
                throw e;
            }
        });
        closed.await();
    }

    static void requireDisplay(String advice) {
        try {
            if (GraphicsEnvironment.isHeadless()) {
                throw new IllegalStateException("there is no display to open a window on; " + advice);
            }
            GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
        } catch (AWTError | LinkageError e) {
            throw new IllegalStateException("the display cannot be opened (" + e.getMessage() + "); " + advice, e);
        }
    }
}

package org.spinloom.plots;

import static org.assertj.core.api.Assertions.within;

import java.awt.AWTException;
import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Point;
import java.awt.Robot;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.JSlider;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import org.spinloom.plots.internal.chart.Figure;
import org.spinloom.plots.internal.chart.PlotView;

/** Works the viewer's real window as a user would: it finds components by their names, and clicks with the mouse. */
public final class WindowDriver {
    private static final long PATIENCE_NANOS = 120_000_000_000L;

    public final Robot robot;

    public WindowDriver() throws AWTException {
        robot = new Robot();
    }

    public static <T> T onEventThread(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, SwingUtilities::invokeLater).join();
    }

    private static Stream<Component> within(Component parent) {
        Component[] children = parent instanceof JMenu menu
                ? menu.getMenuComponents()
                : parent instanceof Container container ? container.getComponents() : new Component[0];
        return Stream.concat(Stream.of(parent), Stream.of(children).flatMap(WindowDriver::within));
    }

    public <T> T await(String what, Supplier<Optional<T>> look) {
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE_NANOS; robot.delay(20)) {
            Optional<T> found = onEventThread(look);
            if (found.isPresent()) {
                return found.get();
            }
        }
        throw new AssertionError("waited in vain for " + what + "; the message is: " + message());
    }

    public void awaitTrue(String what, BooleanSupplier condition) {
        await(what, () -> Optional.of(what).filter(_ -> condition.getAsBoolean()));
    }

    /** Waits for a component that is in view, or for a menu's item. */
    public <T> T find(Class<T> type, Predicate<T> test) {
        return await(
                "a " + type.getSimpleName(),
                () -> Stream.of(Window.getWindows())
                        .filter(Window::isShowing)
                        .flatMap(WindowDriver::within)
                        .filter(each -> each.isShowing() || each instanceof JMenuItem)
                        .filter(type::isInstance)
                        .map(type::cast)
                        .filter(test)
                        .findFirst());
    }

    /** Turns to the page of the form that has a component, if one has. */
    private void reveal(String name) {
        onEventThread(() -> {
            Stream.of(Window.getWindows())
                    .flatMap(WindowDriver::within)
                    .filter(each -> "Pages".equals(each.getName()))
                    .map(JTabbedPane.class::cast)
                    .forEach(pages -> IntStream.range(0, pages.getTabCount())
                            .filter(i -> within(pages.getComponentAt(i)).anyMatch(each -> name.equals(each.getName())))
                            .forEach(pages::setSelectedIndex));
            return name;
        });
    }

    public void key(int code) {
        robot.keyPress(code);
        robot.keyRelease(code);
        robot.waitForIdle();
    }

    /** Returns the colour that the screen shows near a component's right end. */
    public Color groundOf(Component component) {
        robot.waitForIdle();
        Point corner = onEventThread(component::getLocationOnScreen);
        return robot.getPixelColor(corner.x + component.getWidth() - 3, corner.y + 2);
    }

    /** Returns the names of the controls in view that are cut off by the window or by a panel. */
    public List<String> cutOff() {
        robot.waitForIdle();
        return onEventThread(() -> Stream.of(Window.getWindows())
                .flatMap(WindowDriver::within)
                .filter(each -> each.isShowing()
                        && (each instanceof AbstractButton
                                || each instanceof JTextField
                                || each instanceof JComboBox
                                || each instanceof JSlider))
                .filter(each -> each.getWidth() > 0
                        && !((JComponent) each).getVisibleRect().getSize().equals(each.getSize()))
                .map(Component::getName)
                .toList());
    }

    public <T extends Component> T find(Class<T> type, String name) {
        reveal(name);
        return find(type, each -> name.equals(each.getName()));
    }

    public String message() {
        return onEventThread(find(JTextArea.class, "Message")::getText);
    }

    public void awaitMessage(String part) {
        JTextArea area = find(JTextArea.class, "Message");
        awaitTrue("the message " + part, () -> area.getText().contains(part));
    }

    public void point(Component component, double across) {
        robot.waitForIdle();
        Point corner = onEventThread(component::getLocationOnScreen);
        robot.mouseMove(corner.x + (int) (across * component.getWidth()), corner.y + component.getHeight() / 2);
        robot.waitForIdle();
    }

    public void click(String text) {
        reveal(text);
        point(find(AbstractButton.class, button -> text.equals(button.getText()) && button.isEnabled()), 0.5);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        robot.waitForIdle();
    }

    /** Presses a button that may be scrolled out of sight. */
    public void press(String name) {
        later(find(AbstractButton.class, name)::doClick);
    }

    /** Presses two buttons in one event, so that nothing the first one starts can end before the second. */
    public void clickTogether(String first, String second) {
        AbstractButton one = find(AbstractButton.class, button -> first.equals(button.getText()) && button.isEnabled());
        AbstractButton other = find(AbstractButton.class, button -> second.equals(button.getText()));
        later(() -> {
            one.doClick();
            other.doClick();
        });
    }

    private void later(Runnable action) {
        SwingUtilities.invokeLater(action);
        robot.waitForIdle();
    }

    public void menu(String text) {
        later(find(JMenuItem.class, text)::doClick);
    }

    /** Chooses a menu's item, and then a file in its dialog. */
    public void menu(String text, Path file) {
        menu(text);
        chooseFile(file);
    }

    public void chooseFile(Path file) {
        JFileChooser chooser = find(JFileChooser.class, _ -> true);
        later(() -> {
            if (chooser.isMultiSelectionEnabled()) {
                chooser.setSelectedFiles(new File[] {file.toFile()});
            } else {
                chooser.setSelectedFile(file.toFile());
            }
            chooser.approveSelection();
        });
    }

    public void type(String name, String text) {
        JTextField field = find(JTextField.class, name);
        later(() -> {
            field.setText(text);
            field.postActionEvent();
        });
    }

    public String text(String name) {
        return onEventThread(find(JTextField.class, name)::getText);
    }

    public void tick(String name) {
        later(find(JCheckBox.class, name)::doClick);
    }

    public void choose(String name, int index) {
        JComboBox<?> box = find(JComboBox.class, name);
        later(() -> box.setSelectedIndex(index));
    }

    /** Opens a tab, and waits for its chart. */
    public Figure chart(String tab, String titlePart) {
        menu(tab + " Tab");
        PlotView view = find(PlotView.class, tab + " chart");
        return await(
                "the chart " + titlePart,
                () -> view.figure()
                        .filter(figure -> figure.chart().getTitle().getText().contains(titlePart)));
    }
}

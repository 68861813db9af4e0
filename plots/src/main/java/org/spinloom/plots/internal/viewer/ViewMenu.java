package org.spinloom.plots.internal.viewer;

import java.awt.event.KeyEvent;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.swing.JMenu;
import javax.swing.JTabbedPane;
import org.spinloom.plots.internal.chart.PlotView;

/** The menu, with its shortcuts, for the theme, zooming and the tabs. */
final class ViewMenu {
    private ViewMenu() {}

    static JMenu of(
            Runnable switchTheme,
            Supplier<Optional<PlotView>> chartInView,
            JTabbedPane tabs,
            Consumer<String> showTab) {
        JMenu view = Menus.menu(
                "View",
                KeyEvent.VK_V,
                Menus.item("Light or Dark", KeyEvent.VK_D, false, switchTheme),
                null,
                Menus.item(
                        "Zoom In",
                        KeyEvent.VK_EQUALS,
                        false,
                        () -> chartInView.get().ifPresent(chart -> chart.zoom(0.5))),
                Menus.item(
                        "Zoom Out",
                        KeyEvent.VK_MINUS,
                        false,
                        () -> chartInView.get().ifPresent(chart -> chart.zoom(2))),
                Menus.item(
                        "Pan Left",
                        KeyEvent.VK_OPEN_BRACKET,
                        false,
                        () -> chartInView.get().ifPresent(chart -> chart.pan(0, -chart.getWidth() / 4.0, 0))),
                Menus.item(
                        "Pan Right",
                        KeyEvent.VK_CLOSE_BRACKET,
                        false,
                        () -> chartInView.get().ifPresent(chart -> chart.pan(0, chart.getWidth() / 4.0, 0))),
                Menus.item(
                        "Show All",
                        KeyEvent.VK_0,
                        false,
                        () -> chartInView.get().ifPresent(PlotView::showAll)),
                null);
        IntStream.range(0, tabs.getTabCount())
                .forEach(tab -> view.add(Menus.item(
                        tabs.getTitleAt(tab) + " Tab",
                        KeyEvent.VK_1 + tab,
                        false,
                        () -> showTab.accept(tabs.getTitleAt(tab)))));
        return view;
    }
}

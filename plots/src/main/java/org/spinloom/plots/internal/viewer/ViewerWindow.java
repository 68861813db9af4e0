package org.spinloom.plots.internal.viewer;

import com.formdev.flatlaf.FlatDarkLaf;
import com.formdev.flatlaf.FlatLaf;
import com.formdev.flatlaf.FlatLightLaf;
import java.awt.BorderLayout;
import java.awt.CardLayout;
import java.awt.Dimension;
import java.awt.GraphicsEnvironment;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.swing.JFrame;
import javax.swing.JMenu;
import javax.swing.JMenuBar;
import javax.swing.JPanel;
import javax.swing.JTabbedPane;
import javax.swing.WindowConstants;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.plots.internal.chart.Logo;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.Theme;

/** The viewer's window: it joins the form, the files and the runs to the tabs and the menus. */
public final class ViewerWindow {
    private static final String WELCOME = "Welcome";
    private static final String WORK = "Work";

    private final UserSettings settings;
    private final JFrame frame;
    private final Workspace workspace;
    private final Simulator simulator;
    private final OpenFiles files;
    private final FileDialogs dialogs;
    private final Sessions sessions;
    private final RunActions actions;
    private final List<ChartTab> charts;
    private final JTabbedPane tabs;
    private final JPanel cards;
    private final JMenu recent;

    public ViewerWindow(UserSettings settings, Runnable closed) {
        this.settings = settings;
        FlatLaf.setup(settings.theme() == Theme.DARK ? new FlatDarkLaf() : new FlatLightLaf());
        frame = new JFrame("Spinloom");
        tabs = Widgets.named("Tabs", new JTabbedPane());
        cards = new JPanel(new CardLayout());
        recent = new JMenu("Open Recent");
        workspace = new Workspace(new MessageBar());
        simulator = new Simulator(workspace);
        files = new OpenFiles(workspace, simulator.form);
        dialogs = new FileDialogs(frame, workspace.messages, files::inputs);
        sessions = new Sessions(frame, workspace, simulator.form, files, dialogs, tabs);
        actions = new RunActions(frame, workspace, files);
        charts = List.of(
                new SequenceTab(workspace),
                new PhantomTab(workspace),
                new SignalTab(workspace),
                new KSpaceTab(workspace),
                new ImageTab(workspace),
                new CompareTab(workspace, actions));
        frame.addWindowListener(new WindowAdapter() {
            @Override
            public void windowClosing(WindowEvent e) {
                quit();
            }

            @Override
            public void windowClosed(WindowEvent e) {
                files.close();
                workspace.tasks.close();
                closed.run();
            }
        });
    }

    /** Shows the window, with the first screen unless there are files. */
    public void open(List<Path> given) {
        for (ChartTab chart : charts) {
            tabs.addTab(chart.title, chart.panel);
            chart.setTheme(settings.theme());
        }
        tabs.addTab("Devices", new DevicesTab(workspace.tasks, simulator.form::offerBackend).panel);
        tabs.setTabLayoutPolicy(JTabbedPane.SCROLL_TAB_LAYOUT);
        JPanel sidebar = new JPanel(new BorderLayout());
        sidebar.add(simulator.form.panel);
        sidebar.add(simulator.panel, BorderLayout.SOUTH);
        sidebar.setPreferredSize(new Dimension(21 * tabs.getFont().getSize(), 0));
        JPanel work = new JPanel(new BorderLayout());
        work.add(sidebar, BorderLayout.WEST);
        work.add(tabs);
        cards.add(
                Welcome.panel(this::runDemo, this::askToOpen, this::startWork, settings.recent(), this::openFile),
                WELCOME);
        cards.add(work, WORK);
        frame.add(cards);
        frame.add(workspace.messages.panel, BorderLayout.SOUTH);
        frame.setJMenuBar(menus());
        frame.setIconImages(Logo.icons());
        frame.setTransferHandler(new FileDrop(this::openFile, workspace.messages));
        frame.setDefaultCloseOperation(WindowConstants.DO_NOTHING_ON_CLOSE);
        Rectangle screen = GraphicsEnvironment.getLocalGraphicsEnvironment().getMaximumWindowBounds();
        frame.setMinimumSize(new Dimension(Math.min(screen.width, 760), Math.min(screen.height, 480)));
        frame.setSize(Math.min(screen.width, 1600), Math.min(screen.height, 1000));
        frame.setLocationRelativeTo(null);
        simulator.form.choose("spin-echo");
        frame.setVisible(true);
        given.forEach(this::openFile);
    }

    private JMenuBar menus() {
        Exports exports = new Exports(frame, workspace, dialogs);
        JMenu file = Menus.menu(
                "File",
                KeyEvent.VK_F,
                Menus.item("Open…", KeyEvent.VK_O, false, this::askToOpen),
                recent,
                Menus.item("Save Session…", KeyEvent.VK_S, false, () -> sessions.save(this::remember)),
                null,
                Menus.item(
                        "Export Chart…",
                        KeyEvent.VK_E,
                        false,
                        () -> exports.chart(chartInView().orElse(null))),
                Menus.item("Export Data…", KeyEvent.VK_E, true, exports::data),
                Menus.item("Export Sequence…", 0, false, exports::sequence),
                Menus.item("Export Phantom…", 0, false, exports::phantom),
                Menus.item("Copy as Script", KeyEvent.VK_C, true, exports::copyScript),
                null,
                Menus.item("Quit", KeyEvent.VK_Q, false, this::quit));
        JMenu run = Menus.menu(
                "Run",
                KeyEvent.VK_R,
                Menus.item("Simulate Now", KeyEvent.VK_R, false, () -> {
                    startWork();
                    simulator.simulate();
                }),
                Menus.item("Cancel Simulation", KeyEvent.VK_PERIOD, false, simulator::cancel),
                null,
                Menus.item("Rename Run…", 0, false, () -> workspace.run().ifPresent(actions::rename)),
                Menus.item(
                        "Inspect Run…",
                        KeyEvent.VK_I,
                        false,
                        () -> workspace.run().ifPresent(actions::inspect)),
                Menus.item(
                        "Restore Its Settings", 0, false, () -> workspace.run().ifPresent(actions::restore)));
        listRecent();
        JMenuBar bar = new JMenuBar();
        List.of(file, run, ViewMenu.of(this::switchTheme, this::chartInView, tabs, this::showTab), HelpMenu.of(frame))
                .forEach(bar::add);
        return bar;
    }

    private void listRecent() {
        recent.removeAll();
        settings.recent().forEach(name -> recent.add(Menus.item(name, 0, false, () -> openFile(Path.of(name)))));
        recent.setEnabled(recent.getItemCount() > 0);
    }

    private Optional<PlotView> chartInView() {
        return charts.stream()
                .filter(chart -> chart.panel.isShowing())
                .map(chart -> chart.view)
                .findFirst();
    }

    private void startWork() {
        ((CardLayout) cards.getLayout()).show(cards, WORK);
    }

    private void showTab(String title) {
        startWork();
        tabs.setSelectedIndex(Math.max(0, tabs.indexOfTab(title)));
    }

    private void runDemo() {
        showTab("Image");
        simulator.simulate();
    }

    private void openFile(Path given) {
        Path file = given.toAbsolutePath().normalize();
        Consumer<String> show = tab -> {
            showTab(tab);
            remember(file);
        };
        if (FileExtensions.isAny(file, List.of(SessionFile.EXTENSION))) {
            sessions.open(file, this::remember, show);
        } else {
            files.open(file, show);
        }
    }

    private void askToOpen() {
        dialogs.askToOpen().forEach(this::openFile);
    }

    private void quit() {
        sessions.beforeLosingRuns(simulator.isRunning(), this::remember, frame::dispose);
    }

    private void switchTheme() {
        Theme theme = settings.theme() == Theme.DARK ? Theme.LIGHT : Theme.DARK;
        settings.setTheme(theme);
        FlatLaf.setup(theme == Theme.DARK ? new FlatDarkLaf() : new FlatLightLaf());
        workspace.messages.followTheme();
        FlatLaf.updateUI();
        charts.forEach(chart -> chart.setTheme(theme));
        saveSettings();
    }

    private void remember(Path file) {
        settings.remember(file);
        listRecent();
        saveSettings();
    }

    /** The file is small, and must be written before the window closes. */
    private void saveSettings() {
        try {
            settings.save();
        } catch (IOException e) {
            workspace.messages.tell("", List.of("the theme and the recent files are not kept: " + Tasks.explain(e)));
        }
    }
}

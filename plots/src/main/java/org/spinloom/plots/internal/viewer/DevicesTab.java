package org.spinloom.plots.internal.viewer;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.Font;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTable;
import javax.swing.JTextArea;
import javax.swing.ListSelectionModel;
import javax.swing.SwingUtilities;
import javax.swing.table.DefaultTableCellRenderer;
import javax.swing.table.DefaultTableModel;
import org.spinloom.gpu.Device;
import org.spinloom.gpu.determinism.DeterminismCheck;

/** Lists the back ends and devices, and runs the determinism check on one. */
final class DevicesTab {
    private static final int VERDICT = 3;

    final JPanel panel = new JPanel(new BorderLayout());

    private final Tasks tasks;
    private final Consumer<String> offerBackend;
    private final DefaultTableModel rows =
            new DefaultTableModel(new String[] {"Back end", "Device", "Driver", "Verdict"}, 0);
    private final JTable table = Widgets.named("Devices", new JTable(rows));
    private final JTextArea log = Widgets.text("Report");
    private final JCheckBox thorough =
            Widgets.named("All kernels", new JCheckBox("All kernels, which takes a minute or two"));
    private final JButton check = Widgets.button("Check device", this::check);
    private final JButton stop = Widgets.button("Stop", this::stop);
    private List<Device> devices = List.of();
    private boolean listed;
    private int checking = -1;

    DevicesTab(Tasks tasks, Consumer<String> offerBackend) {
        this.tasks = tasks;
        this.offerBackend = offerBackend;
        table.setDefaultEditor(Object.class, null);
        table.setDefaultRenderer(Object.class, Widgets.named("cell", new DefaultTableCellRenderer()));
        table.setSelectionMode(ListSelectionModel.SINGLE_SELECTION);
        table.setPreferredScrollableViewportSize(new Dimension(600, 8 * table.getRowHeight()));
        IntStream.range(0, 4)
                .forEach(column -> table.getColumnModel()
                        .getColumn(column)
                        .setPreferredWidth(List.of(90, 330, 330, 150).get(column)));
        table.getSelectionModel().addListSelectionListener(_ -> selected());
        log.setFont(new Font(Font.MONOSPACED, Font.PLAIN, 12));
        JPanel controls = new JPanel(new WrapLayout());
        List.of(check, stop, thorough).forEach(controls::add);
        JPanel top = new JPanel(new BorderLayout());
        top.add(controls, BorderLayout.NORTH);
        top.add(new JScrollPane(table));
        panel.add(top, BorderLayout.NORTH);
        panel.add(new JScrollPane(log));
        panel.addHierarchyListener(_ -> list());
        enableButtons();
    }

    private void list() {
        if (panel.isShowing() && !listed) {
            listed = true;
            log.setText("Looking for devices…");
            tasks.run(Device.class, Device::all, found -> {
                devices = found;
                found.forEach(device -> rows.addRow(new Object[] {
                    device.id(),
                    device.reasonUnavailable().isPresent() ? "not available" : device.name(),
                    device.driver(),
                    isCheckable(device) ? "not checked" : ""
                }));
                found.stream().filter(DevicesTab::isCheckable).map(Device::id).forEach(offerBackend);
                int first = IntStream.range(0, found.size())
                        .filter(i -> isCheckable(found.get(i)))
                        .findFirst()
                        .orElse(found.size() - 1);
                table.setRowSelectionInterval(first, first);
            });
        }
    }

    private static boolean isCheckable(Device device) {
        return device.reasonUnavailable().isEmpty() && device.id().contains(":");
    }

    private void selected() {
        if (checking < 0 && table.getSelectedRow() >= 0) {
            Device device = devices.get(table.getSelectedRow());
            log.setText(device.reasonUnavailable()
                    .orElse(
                            isCheckable(device)
                                    ? "The check runs each kernel many times, and compares the bits with one another and with the right answer."
                                    : "This back end runs in Java itself, and needs no check."));
        }
        enableButtons();
    }

    private void enableButtons() {
        check.setEnabled(
                checking < 0 && table.getSelectedRow() >= 0 && isCheckable(devices.get(table.getSelectedRow())));
        stop.setEnabled(checking >= 0);
    }

    private void check() {
        checking = table.getSelectedRow();
        DeterminismCheck run = DeterminismCheck.standard()
                .on(devices.get(checking).id())
                .onProgress(line -> SwingUtilities.invokeLater(() -> log.append(line + "\n")));
        DeterminismCheck chosen = thorough.isSelected() ? run : run.only("probes");
        String scope = thorough.isSelected() ? "" : " (probes only)";
        rows.setValueAt("checking…", checking, VERDICT);
        log.setText("");
        enableButtons();
        tasks.run(
                this,
                chosen::run,
                report -> end(report.verdict() + scope, report.toString()),
                why -> end("failed", why));
    }

    private void stop() {
        tasks.cancel(this);
        end("stopped", log.getText());
    }

    private void end(String verdict, String text) {
        rows.setValueAt(verdict, checking, VERDICT);
        checking = -1;
        log.setText(text);
        log.setCaretPosition(0);
        enableButtons();
    }
}

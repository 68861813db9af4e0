package org.spinloom.cli;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.concurrent.Callable;
import org.spinloom.gpu.Device;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "devices", description = "Lists every back end and device, and says what to install for a missing one.")
final class DevicesCommand extends Subcommand implements Callable<Integer> {
    @Option(names = "--json", description = "Prints a JSON list, for scripts.")
    private boolean json;

    @Override
    public Integer call() {
        JsonArray rows = new JsonArray();
        for (Device device : Device.all()) {
            JsonObject row = new JsonObject();
            row.addProperty("id", device.id());
            row.addProperty("name", device.name());
            row.addProperty("available", device.reasonUnavailable().isEmpty());
            device.reasonUnavailable().ifPresent(reason -> row.addProperty("reason", reason));
            row.addProperty("driver", device.driver());
            row.addProperty("gpu", device.isGpu());
            rows.add(row);
            if (!json) {
                String found = device.name() + " (" + (device.isGpu() ? "GPU, " : "") + device.driver() + ")";
                terminal()
                        .row(
                                device.id(),
                                device.reasonUnavailable()
                                        .map(reason -> "not available: " + reason)
                                        .orElse(found));
            }
        }
        if (json) {
            terminal().json(rows);
        }
        return 0;
    }
}

package org.spinloom.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.spinloom.plots.Viewer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "view", description = "Opens the desktop viewer.")
final class ViewCommand extends Subcommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "A sequence, a phantom or raw data to open.")
    private List<Path> files = new ArrayList<>();

    @Override
    public Integer call() throws InterruptedException {
        try {
            Viewer.open(files);
        } catch (IllegalStateException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        return 0;
    }
}

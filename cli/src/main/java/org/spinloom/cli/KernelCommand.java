package org.spinloom.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.spinloom.core.Simulation;
import org.spinloom.core.TissueModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "kernel",
        description = "Prints the source of the device kernels that a simulation needs.",
        footerHeading = "%nExample:%n",
        footer = "  spinloom kernel --phantom flow.phantom --backend aparapi")
final class KernelCommand extends Subcommand implements Callable<Integer> {
    @Mixin
    private SceneOptions scene = new SceneOptions();

    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description =
                    "opencl (the default), aparapi or tornado, which need no driver and give the source for a GPU;"
                            + " or a device such as opencl:0, for the source that it would get.")
    private String backend = "opencl";

    @Override
    public Integer call() throws IOException {
        Simulation simulation = scene.simulation(SweepOption.Choice.NONE, TissueModel.SPINS, true);
        terminal().line(simulation.on(backend).kernelSource().stripTrailing());
        return 0;
    }
}

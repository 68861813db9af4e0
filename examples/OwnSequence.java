// Designs a gradient echo from its parts, checks it against a scanner, saves it as Pulseq, and images a phantom.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    var scanner = Hardware.standard();
    int n = 64;
    double fov = 0.256, dwell = 20e-6;
    var slice = Pulse.sinc(Math.toRadians(30), 2e-3, 4).slice(0.005, scanner);
    var read = Gradients.byAmplitude(1 / (fov * dwell), n * dwell, scanner);
    var blocks = new ArrayList<Block>();
    for (int line = 0; line < n; line++) {
        blocks.add(slice.block());
        blocks.add(scanner.fit(Block.builder()
                .gradient(Axis.X, Gradients.byArea(-read.areaPerMetre() / 2, 1e-3, scanner))
                .gradient(Axis.Y, Gradients.byArea((line - n / 2) / fov, 1e-3, scanner))
                .gradient(Axis.Z, Gradients.byArea(slice.rephasingAreaPerMetre(), 1e-3, scanner))));
        blocks.add(scanner.fit(Block.builder().gradient(Axis.X, read).adc(Adc.of(n, dwell).withDelaySeconds(read.riseSeconds())).label("LIN", line)));
        blocks.add(Block.delay(2));
    }
    var sequence = Sequence.of(blocks);
    Pulseq.write(sequence, out.resolve("own.seq"));
    Plots.sequence(sequence).between(0, 0.006).save(out.resolve("own-diagram.svg"));
    ImageFiles.write(Reconstruction.of(Simulation.of(sequence, Phantoms.sheppLogan(1e-3)).run()).run(), out.resolve("own.png"));
    System.out.printf("The sequence has %d violations%n", scanner.check(sequence).size());
}

// A map of the MT ratio, 1 - S/S0, from gradient echoes with and without a pulse 1.5 kHz off resonance before each excitation.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    var readout = Protocol.gre().with(MATRIX, 96).with(TR_SECONDS, 0.02).with(FLIP_RADIANS, Math.toRadians(6)).build();
    var scan = Saturation.gaussian(5e-6, 0.01).atOffsetsPpm(23.5).withReferencePpm(-3000).withRecoverySeconds(10).beforeEachExcitation(readout);
    var result = Simulation.of(scan, Phantoms.brain2dWithPools(1e-3)).withModel(TissueModel.VOXELS).run();
    var image = Reconstruction.of(result).run();

    double least = 0.4 * image.magnitudeAt(new Point(0.03, -0.03, 0));
    var map = image.map("MT ratio", (i, j, k) -> image.magnitude(i, j, k, 0) < least ? 0 : Math.max(0, 100 * (1 - image.magnitude(i, j, k, 1) / image.magnitude(i, j, k, 0))));
    Plots.image(map).titled("MT ratio in percent").save(out.resolve("mt-ratio.png"));
    System.out.printf("White matter has %.1f percent, and the lesion %.1f%n", map.magnitudeAt(new Point(0.03, -0.03, 0)), map.magnitudeAt(new Point(-0.03, 0.04, 0)));
}

// An amide proton transfer map at 3 T: the asymmetry between images that were saturated at -3.5 and +3.5 ppm.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    var readout = Protocol.gre().with(MATRIX, 80).with(DUMMIES, 0).with(TR_SECONDS, 0).with(FLIP_RADIANS, Math.toRadians(5)).build();
    var scan = Saturation.gaussian(1e-6, 0.05).withTrain(36, 0.005).withRecoverySeconds(10).withReferencePpm(-300).atOffsetsPpm(-3.5, 3.5).before(readout);
    // Fat is left out. Only one of the two offsets would saturate it, and its ringing would hide the lesion.
    var head = Phantoms.brain2dWithPools(1e-3);
    var lean = head.where(spin -> head.get(OFF_RESONANCE_RADIANS_PER_SECOND, spin) == 0);
    var result = Simulation.of(scan, lean).withScanner(MrScanner.ofTesla(3)).withModel(TissueModel.VOXELS).run();
    var image = Reconstruction.of(result).run();

    // A map shows magnitudes, and the semi-solid pool makes the asymmetry negative, so 4 is added.
    var white = new Point(0.03, -0.03, 0);
    double least = 0.6 * image.magnitudeAt(white);
    var map = image.map("APT", (i, j, k) -> image.magnitude(i, j, k, 0) < least ? 0 : Math.max(0, 4 + 100 * (image.magnitude(i, j, k, 1) - image.magnitude(i, j, k, 2)) / image.magnitude(i, j, k, 0)));
    Plots.image(map).titled("MTR asymmetry at 3.5 ppm in percent, plus 4").save(out.resolve("apt.png"));
    System.out.printf("The lesion exceeds white matter by %.2f percent%n", map.magnitudeAt(new Point(-0.03, 0.04, 0)) - map.magnitudeAt(white));
}

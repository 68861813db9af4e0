// Fresh blood enters a slice that fast pulses have saturated, so a vessel outshines the muscle around it.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    var gre = Protocol.gre().with(FOV_METRES, 0.048).with(MATRIX, 32).with(FLIP_RADIANS, Math.toRadians(50)).with(DUMMIES, 20).build();
    var vessel = Phantoms.vessel(1e-3, 0.3);
    // The spoilers need spins that fill each voxel.
    var filled = vessel.withSpinsPerVoxel(Simulation.of(gre, vessel).advisedSpinsPerVoxel().orElse(1), gre);
    var image = Reconstruction.of(Simulation.of(gre, filled).run()).run();

    Plots.image(image).titled("Inflow").save(out.resolve("inflow.png"));
    System.out.printf("Blood is %.1f times as bright as muscle%n", image.magnitudeAt(Point.ORIGIN) / image.magnitudeAt(new Point(0.011, 0, 0)));
}

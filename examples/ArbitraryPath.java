// Each spin follows a path of its own: here the tubes swirl, the inner ones faster than the outer.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    var tubes = Phantoms.tubes(1e-3);
    int nodes = 9;
    double[][] dx = new double[nodes][tubes.spins()], dy = new double[nodes][tubes.spins()], dz = new double[nodes][tubes.spins()];
    for (int node = 0; node < nodes; node++) {
        for (int spin = 0; spin < tubes.spins(); spin++) {
            double x = tubes.get(X_METRES, spin), y = tubes.get(Y_METRES, spin);
            double angle = Math.PI / 2 * node / (nodes - 1) * Math.exp(-Math.hypot(x, y) / 0.06);
            dx[node][spin] = x * Math.cos(angle) - y * Math.sin(angle) - x;
            dy[node][spin] = x * Math.sin(angle) + y * Math.cos(angle) - y;
        }
    }
    var swirling = tubes.with(Motion.path(dx, dy, dz).during(TimeCurve.range(0, 1)));
    var image = Reconstruction.of(Simulation.of(Sequence.of(Block.delay(1)).then(Protocol.epi().build()), swirling).run()).run();

    Plots.phantom(swirling, T2_SECONDS, 1).save(out.resolve("path-phantom.png"));
    Plots.image(image).save(out.resolve("path-image.png"));
    double turned = Math.PI / 2 / Math.E;
    var moved = new Point(0.06 * Math.cos(turned), 0.06 * Math.sin(turned), 0);
    System.out.printf("The right tube has %.2f of the middle one's signal where it went%n", image.magnitudeAt(moved) / image.magnitudeAt(Point.ORIGIN));
}

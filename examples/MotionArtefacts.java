// A head that turns during an echo-planar readout blurs and distorts.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    var epi = Protocol.epi().build();
    var head = Phantoms.brain2d().withOffResonanceTimes(0);
    var turn = Motion.rotate(0, 0, Math.toRadians(4)).during(TimeCurve.range(0.02, 0.06));
    var still = Simulation.of(epi, head).run();
    var moving = Simulation.of(epi, head.with(turn)).run();

    Plots.image(Reconstruction.of(still).run()).titled("Still").save(out.resolve("epi-still.png"));
    Plots.image(Reconstruction.of(moving).run()).titled("Turning by 4°").save(out.resolve("epi-moving.png"));
    Plots.comparison(still, moving).save(out.resolve("epi-difference.png"));
    System.out.printf("Motion changes the signal by %.2f of its size%n", moving.errorAgainst(still.signal()));
}

// At 180° a sinc pulse loses its shape, and a Shinnar-Le Roux pulse keeps it.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    var pulses = new TreeMap<>(Map.of("sinc", Pulse.sinc(Math.PI, 6e-3, 6), "slr", Pulse.shinnarLeRoux(Math.PI, 6e-3, 6)));
    for (var pulse : pulses.entrySet()) {
        var slice = pulse.getValue().slice(0.005, Hardware.standard());
        var profile = SliceProfile.of(Sequence.of(slice.block(), slice.rephasingBlock()), Axis.Z, 0.008, 401);
        Plots.sliceProfile(profile).save(out.resolve("profile-" + pulse.getKey() + ".png"));
        System.out.printf("The %s pulse gives %.2f mm%n", pulse.getKey(), 1e3 * profile.widthMetres().orElseThrow());
    }
}

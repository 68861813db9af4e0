// Builds a dictionary with one spin for each pair of T1 and T2, and looks an unknown tissue up in it.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    var sequence = Protocol.fingerprinting().build();
    int[] frames = sequence.readouts().stream().mapToInt(Readout::firstSample).toArray();
    var entries = Phantom.builder(50 * 40).set(T1_SECONDS, spin -> 0.2 + 0.05 * (spin / 40)).set(T2_SECONDS, spin -> 0.01 + 0.005 * (spin % 40)).build();
    var dictionary = Simulation.of(sequence, entries).recordingSamples(frames).run().history();
    ResultFiles.write(dictionary, out.resolve("dictionary.npy"));

    var unknown = Phantom.builder(1).set(T1_SECONDS, 0.84).set(T2_SECONDS, 0.081).set(DENSITY, 0.7).build();
    var signal = Simulation.of(sequence, unknown).run().signal();
    int best = IntStream.range(0, entries.spins()).boxed().max(Comparator.comparingDouble(spin -> {
        double product = 0, norm = 0;
        for (int frame = 0; frame < frames.length; frame++) {
            var state = dictionary.get(frame);
            product += state.mx(spin) * signal.re(0, frames[frame]) + state.my(spin) * signal.im(0, frames[frame]);
            norm += Math.pow(state.transverse(spin), 2);
        }
        return product / Math.sqrt(norm);
    })).orElseThrow();
    System.out.printf("T1 0.84 s and T2 0.081 s match the entry with T2 %.3f s and T1 %.2f s%n", entries.get(T2_SECONDS, best), entries.get(T1_SECONDS, best));
}

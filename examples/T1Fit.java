// Maps T1 from inversion recovery at several inversion times, by fitting |1 - 2 exp(-TI/T1)| in each voxel.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    double[] times = {0.05, 0.2, 0.5, 1, 2, 5};
    var protocol = Protocol.inversionRecovery().with(MATRIX, 48).with(TR_SECONDS, 20).with(DUMMIES, 0);
    var tubes = Phantoms.tubes(1e-3);
    var images = DoubleStream.of(times).mapToObj(ti -> Reconstruction.of(Simulation.of(protocol.with(TI_SECONDS, ti).build(), tubes).run()).run()).toList();

    var map = images.getFirst().map("T1", (i, j, k) -> fit(times, images.stream().mapToDouble(image -> image.magnitude(i, j, k, 0)).toArray()));
    Plots.image(map).titled("T1 in seconds").save(out.resolve("t1.png"));
    ImageFiles.write(map, out.resolve("t1.nii.gz"));
    System.out.printf("The tube of 0.8 s fits to %.3f s%n", map.magnitudeAt(new Point(0, 0.06, 0)));
}

double fit(double[] times, double[] seen) {
    double best = 0, bestScore = 0;
    for (double t1 = 0.1; t1 < 3 && seen[seen.length - 1] > 5; t1 += 0.002) {
        double product = 0, norm = 0;
        for (int n = 0; n < times.length; n++) {
            double model = Math.abs(1 - 2 * Math.exp(-times[n] / t1));
            product += model * seen[n];
            norm += model * model;
        }
        if (product * product / norm > bestScore) {
            bestScore = product * product / norm;
            best = t1;
        }
    }
    return best;
}

// Z-spectra of a tissue with amide protons and a semi-solid pool, at three strengths of saturation.
void main() throws IOException {
    var out = Files.createDirectories(Path.of("out"));
    var pools = Pools.water(1.3, 0.075)
            .with(Pool.of("amide", 0.002, 1.3, 0.02).withShiftPpm(3.5).withExchangeRate(50))
            .with(Pool.of("mt", 0.05, 1.3, 1e-5).withExchangeRate(23).semiSolid(LineShape.SUPER_LORENTZIAN));
    double[] offsets = IntStream.rangeClosed(-60, 60).mapToDouble(i -> i / 10.0).toArray();
    var sequence = Saturation.block(1e-6, 3).atOffsetsPpm(offsets).withReferencePpm(-300).zSpectrum();
    var experiment = ZSpectrum.of(sequence, pools, MrScanner.ofTesla(3));

    var spectra = new LinkedHashMap<String, Spectrum>();
    for (double microtesla : new double[] {0.5, 1, 2}) {
        spectra.put(microtesla + " µT", experiment.withRelativeB1(microtesla).run());
    }
    Plots.zSpectra(spectra).save(out.resolve("z-spectra.png"));
    System.out.printf("At 1 µT the asymmetry is %.2f percent%n", 100 * spectra.get("1.0 µT").asymmetryAt(3.5));
}

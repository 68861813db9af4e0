// Runs one scan on every back end that is there, and compares each with the float64 reference.
void main() {
    var heart = Phantoms.heart(3e-3);
    var simulation = Simulation.of(Protocol.epi().with(MATRIX, 32).build(), heart);
    var exact = simulation.on("reference").run().signal();
    for (var device : Device.all()) {
        if (device.reasonUnavailable().isEmpty() && !device.id().equals("reference")) {
            System.out.printf("%-10s differs by %.1e%n", device.id(), simulation.on(device.id()).run().errorAgainst(exact));
        }
    }
}

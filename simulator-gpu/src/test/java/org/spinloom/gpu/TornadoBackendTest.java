package org.spinloom.gpu;

import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(
        named = "spinloom.tornado",
        matches = "true",
        disabledReason = "needs the Maven profile tornado")
class TornadoBackendTest extends DeviceContract {
    @Override
    protected String backend() {
        return "tornado";
    }
}

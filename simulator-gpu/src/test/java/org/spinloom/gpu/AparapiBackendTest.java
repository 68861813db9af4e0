package org.spinloom.gpu;

class AparapiBackendTest extends DeviceContract {
    @Override
    protected String backend() {
        return "aparapi";
    }
}

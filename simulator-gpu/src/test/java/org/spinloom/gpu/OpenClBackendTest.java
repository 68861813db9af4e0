package org.spinloom.gpu;

class OpenClBackendTest extends DeviceContract {
    @Override
    protected String backend() {
        return "opencl";
    }
}

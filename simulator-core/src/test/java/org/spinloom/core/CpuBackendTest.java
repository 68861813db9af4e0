package org.spinloom.core;

class CpuBackendTest extends BackendContract {
    @Override
    protected String backend() {
        return "cpu";
    }
}

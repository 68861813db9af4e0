package org.spinloom.core;

class ReferenceBackendTest extends BackendContract {
    @Override
    protected String backend() {
        return "reference";
    }
}

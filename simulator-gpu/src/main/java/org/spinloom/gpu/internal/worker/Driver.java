package org.spinloom.gpu.internal.worker;

import java.util.List;

/** One library's way to a device. Any failure is an exception, never a result from somewhere else. */
public interface Driver {
    List<DeviceInfo> devices();

    /** Builds a kernel; {@code flags} are options for an OpenCL compiler. */
    Built build(int device, String name, String source, String flags) throws Exception;

    /** A kernel with its buffers. */
    interface Built {
        int maxGroupSize();

        /** Makes the buffers hold a work's inputs, and returns whether the kernel may have to be compiled again. */
        boolean load(Work work) throws Exception;

        /** Returns when the launch has finished. */
        void launch(Launch launch) throws Exception;

        float[] output(int floats);

        void release() throws Exception;
    }
}

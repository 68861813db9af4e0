package org.spinloom.gpu.internal.worker;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;

/** OpenCL C through JOCL. It keeps to OpenCL 1.1, which Apple's driver and old cards have. */
final class JoclDriver implements Driver {
    private static final int BUFFERS = 7;
    private static final int WORK = 5;
    private static final int OUT = 6;

    private record Queue(cl_context context, cl_command_queue commands) {}

    private final List<OpenClDevices.Found> found = OpenClDevices.find();
    private final Map<Integer, Queue> queues = new HashMap<>();

    @Override
    public List<DeviceInfo> devices() {
        return OpenClDevices.describe(found);
    }

    @SuppressWarnings("deprecation") // Its replacement needs OpenCL 2.
    private static Queue open(cl_device_id id) {
        cl_context context = CL.clCreateContext(null, 1, new cl_device_id[] {id}, null, null, null);
        return new Queue(context, CL.clCreateCommandQueue(context, id, 0, null));
    }

    @Override
    public Built build(int device, String name, String source, String flags) {
        cl_device_id id = found.get(device).id();
        Queue queue = queues.computeIfAbsent(device, _ -> open(id));
        cl_program program = CL.clCreateProgramWithSource(queue.context, 1, new String[] {source}, null, null);
        // JOCL puts the build log in its exception.
        CL.clBuildProgram(program, 1, new cl_device_id[] {id}, flags, null, null);
        cl_kernel kernel = CL.clCreateKernel(program, name, null);
        long[] kernelLimit = new long[1];
        long[] itemLimits = new long[16];
        CL.clGetKernelWorkGroupInfo(
                kernel, id, CL.CL_KERNEL_WORK_GROUP_SIZE, Sizeof.size_t, Pointer.to(kernelLimit), null);
        CL.clGetDeviceInfo(id, CL.CL_DEVICE_MAX_WORK_ITEM_SIZES, 16L * Sizeof.size_t, Pointer.to(itemLimits), null);
        return new Compiled(queue, program, kernel, Math.clamp(Math.min(kernelLimit[0], itemLimits[0]), 1, 1 << 16));
    }

    private static final class Compiled implements Built {
        private final Queue queue;
        private final cl_program program;
        private final cl_kernel kernel;
        private final int maxGroupSize;
        private final cl_mem[] buffers = new cl_mem[BUFFERS];
        private final int[] capacities = new int[BUFFERS];

        Compiled(Queue queue, cl_program program, cl_kernel kernel, int maxGroupSize) {
            this.queue = queue;
            this.program = program;
            this.kernel = kernel;
            this.maxGroupSize = maxGroupSize;
        }

        @Override
        public int maxGroupSize() {
            return maxGroupSize;
        }

        @Override
        public boolean load(Work work) {
            int[] sizes = work.sizes();
            for (int i = 0; i < BUFFERS; i++) {
                int size = i == 0 ? Launch.NUMBERS : sizes[i - 1];
                if (work.fresh() || capacities[i] < size) {
                    free(i);
                    buffers[i] = CL.clCreateBuffer(queue.context, CL.CL_MEM_READ_WRITE, 4L * size, null, null);
                    capacities[i] = size;
                    CL.clSetKernelArg(kernel, i, Sizeof.cl_mem, Pointer.to(buffers[i]));
                }
            }
            write(1, Pointer.to(work.program().ints), work.program().ints.length);
            write(2, Pointer.to(work.program().floats), work.program().floats.length);
            write(3, Pointer.to(work.spins().ints), work.spins().ints.length);
            write(4, Pointer.to(work.spins().floats), work.spins().floats.length);
            poison(WORK, work.poisoned() ? work.workFloats() : 0);
            poison(OUT, work.outFloats());
            return false;
        }

        private void poison(int buffer, int floats) {
            float[] poison = new float[floats];
            Arrays.fill(poison, Float.NaN);
            write(buffer, Pointer.to(poison), floats);
        }

        private void write(int buffer, Pointer data, int words) {
            if (words > 0) {
                CL.clEnqueueWriteBuffer(queue.commands, buffers[buffer], true, 0, 4L * words, data, 0, null, null);
            }
        }

        @Override
        public void launch(Launch launch) {
            write(0, Pointer.to(launch.numbers), Launch.NUMBERS);
            CL.clEnqueueNDRangeKernel(
                    queue.commands,
                    kernel,
                    1,
                    null,
                    new long[] {launch.items},
                    new long[] {launch.groupSize},
                    0,
                    null,
                    null);
            CL.clFinish(queue.commands);
        }

        @Override
        public float[] output(int floats) {
            float[] out = new float[floats];
            if (floats > 0) {
                CL.clEnqueueReadBuffer(
                        queue.commands, buffers[OUT], true, 0, 4L * floats, Pointer.to(out), 0, null, null);
            }
            return out;
        }

        private void free(int buffer) {
            if (capacities[buffer] > 0) {
                capacities[buffer] = 0;
                CL.clReleaseMemObject(buffers[buffer]);
            }
        }

        @Override
        public void release() {
            for (int i = 0; i < BUFFERS; i++) {
                free(i);
            }
            CL.clReleaseKernel(kernel);
            CL.clReleaseProgram(program);
        }
    }
}

package org.spinloom.gpu.internal.worker;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** Lists the OpenCL devices, sorted by platform so that an index means the same device in every worker. */
final class OpenClDevices {
    record Found(
            cl_device_id id,
            String platform,
            String name,
            String driver,
            long type,
            long maxBufferBytes,
            int floatLanes) {
        DeviceInfo info(int index) {
            boolean gpu = (type & CL.CL_DEVICE_TYPE_GPU) != 0 && (type & CL.CL_DEVICE_TYPE_CPU) == 0;
            return new DeviceInfo(index, name, platform + " " + driver, gpu, maxBufferBytes, floatLanes);
        }
    }

    /** One of OpenCL's functions that fill a buffer with a text. */
    interface Query {
        void fill(long size, Pointer text, long[] length);
    }

    private OpenClDevices() {}

    static List<Found> find() {
        List<Found> found = new ArrayList<>();
        // With no driver, or a platform without devices, these calls return an error and leave the count at 0.
        CL.setExceptionsEnabled(false);
        cl_platform_id[] platforms = new cl_platform_id[64];
        int[] count = new int[1];
        CL.clGetPlatformIDs(platforms.length, platforms, count);
        for (int p = 0; p < Math.min(count[0], platforms.length); p++) {
            cl_platform_id platform = platforms[p];
            cl_device_id[] devices = new cl_device_id[64];
            int[] deviceCount = new int[1];
            CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, devices.length, devices, deviceCount);
            for (int d = 0; d < Math.min(deviceCount[0], devices.length); d++) {
                cl_device_id id = devices[d];
                found.add(new Found(
                        id,
                        text((size, text, length) ->
                                CL.clGetPlatformInfo(platform, CL.CL_PLATFORM_NAME, size, text, length)),
                        text((size, text, length) -> CL.clGetDeviceInfo(id, CL.CL_DEVICE_NAME, size, text, length)),
                        text((size, text, length) -> CL.clGetDeviceInfo(id, CL.CL_DRIVER_VERSION, size, text, length)),
                        number(id, CL.CL_DEVICE_TYPE),
                        number(id, CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                        floatLanes(id)));
            }
        }
        CL.setExceptionsEnabled(true);
        found.sort(Comparator.comparing(Found::platform));
        return found;
    }

    static List<DeviceInfo> describe(List<Found> found) {
        List<DeviceInfo> devices = new ArrayList<>();
        found.forEach(device -> devices.add(device.info(devices.size())));
        return devices;
    }

    private static String text(Query query) {
        byte[] bytes = new byte[1024];
        query.fill(bytes.length, Pointer.to(bytes), new long[1]);
        return new String(bytes, StandardCharsets.UTF_8).replace("\0", "").strip();
    }

    private static long number(cl_device_id id, int what) {
        long[] value = new long[1];
        CL.clGetDeviceInfo(id, what, Sizeof.cl_long, Pointer.to(value), null);
        return value[0];
    }

    private static int floatLanes(cl_device_id id) {
        int[] lanes = {1};
        CL.clGetDeviceInfo(id, CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, Sizeof.cl_uint, Pointer.to(lanes), null);
        return lanes[0];
    }
}

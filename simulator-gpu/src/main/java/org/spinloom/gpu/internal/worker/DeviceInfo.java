package org.spinloom.gpu.internal.worker;

/**
 * A device as its driver describes it.
 *
 * @param gpu whether it is a graphics processor, and not a CPU or a simulator that claims to be everything
 * @param maxBufferBytes the size of its largest buffer
 * @param floatLanes how many floats its own vectors hold, or 1 if the library does not say
 */
public record DeviceInfo(int index, String name, String driver, boolean gpu, long maxBufferBytes, int floatLanes) {}

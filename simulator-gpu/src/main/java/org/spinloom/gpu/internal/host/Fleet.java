package org.spinloom.gpu.internal.host;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.spinloom.gpu.internal.worker.DeviceInfo;

/** One library's workers, kept between runs. Each serves one thread at a time, as drivers hang when two share one. */
public final class Fleet implements AutoCloseable {
    private static final int WORKERS_PER_DEVICE = 2;

    /** What a thread does with a session that it has borrowed. */
    public interface Use<T> {
        T with(Session session) throws WorkerFailure;
    }

    private final Library library;
    private final Limits limits;
    private final Sabotage sabotage;
    private final Deque<Session> idle = new ArrayDeque<>();
    private final Map<Integer, Semaphore> places = new ConcurrentHashMap<>();
    private volatile List<DeviceInfo> devices = List.of();

    public Fleet(Library library, Limits limits, Sabotage sabotage) {
        this.library = library;
        this.limits = limits;
        this.sabotage = sabotage;
    }

    public Library library() {
        return library;
    }

    public Limits limits() {
        return limits;
    }

    /** Returns a session outside the pool, which the caller closes. */
    public Session newSession() {
        return new Session(library, limits, sabotage, () -> devices);
    }

    /** Returns at least one device, or throws with the reason and what to install. */
    public List<DeviceInfo> devices(Runnable poll) throws WorkerFailure {
        List<DeviceInfo> known = devices;
        if (known.isEmpty()) {
            try {
                known = borrow(0, poll, session -> session.devices(poll));
            } catch (WorkerFailure e) {
                close();
                String reason = e.explanation().lines().findFirst().orElse("");
                throw new WorkerFailure(WorkerFailure.Kind.UNAVAILABLE, reason + "; " + library.advice());
            }
            if (known.isEmpty()) {
                close();
                throw new WorkerFailure(WorkerFailure.Kind.UNAVAILABLE, "no device was found; " + library.advice());
            }
            devices = known;
        }
        return known;
    }

    /** Lends a session, after waiting for a place on the device. */
    public <T> T borrow(int device, Runnable poll, Use<T> use) throws WorkerFailure {
        Semaphore place = places.computeIfAbsent(device, _ -> new Semaphore(WORKERS_PER_DEVICE, true));
        try {
            while (!place.tryAcquire(50, TimeUnit.MILLISECONDS)) {
                poll.run();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the simulation was cancelled");
        }
        Session session = take();
        try {
            return use.with(session);
        } finally {
            giveBack(session);
            place.release();
        }
    }

    private synchronized Session take() {
        return idle.isEmpty() ? newSession() : idle.pop();
    }

    private synchronized void giveBack(Session session) {
        idle.push(session);
    }

    /** Ends the idle workers. */
    @Override
    public synchronized void close() {
        idle.forEach(Session::close);
        idle.clear();
    }
}

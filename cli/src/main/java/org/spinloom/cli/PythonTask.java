package org.spinloom.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Work that the Python package has started on another thread, so that Python can watch it and cancel it. It is not part of the Java API. */
public final class PythonTask {
    static final ExecutorService THREADS = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("spinloom-python-", 1).daemon().factory());

    private final Caller caller;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final StringWriter printed = new StringWriter();
    private @Nullable Thread worker;
    private boolean cancelled;
    private @Nullable Throwable failure;

    /** Hands its results to the caller, and may print. */
    interface Work {
        void run(Caller caller, PrintWriter out) throws Exception;
    }

    private PythonTask(Map<String, Object> inputs) {
        caller = new Caller(inputs);
    }

    static PythonTask start(Map<String, Object> inputs, Work work) {
        PythonTask task = new PythonTask(inputs);
        THREADS.execute(() -> task.run(work));
        return task;
    }

    private void run(Work work) {
        // Threads that Python starts have no loader, and Spark finds its classes by this one.
        Thread.currentThread().setContextClassLoader(PythonTask.class.getClassLoader());
        try {
            if (takeOver(Thread.currentThread())) {
                caller.during(() -> {
                    work.run(caller, new PrintWriter(printed));
                    return this;
                });
            }
        } catch (Throwable e) {
            failure = e;
        } finally {
            takeOver(null);
            ended.countDown();
        }
    }

    /** Says which thread {@link #cancel} is to interrupt, and returns whether the work is still wanted. */
    private synchronized boolean takeOver(@Nullable Thread thread) {
        worker = thread;
        return !cancelled;
    }

    /** Waits for the end, and returns whether it has come. What follows may be asked only then. */
    public boolean waitFor(long milliseconds) throws InterruptedException {
        return ended.await(milliseconds, TimeUnit.MILLISECONDS);
    }

    /** Returns the share of the work that is done. */
    public double share() {
        return caller.share;
    }

    /** Asks the work to stop. */
    public synchronized void cancel() {
        cancelled = true;
        if (worker != null) {
            worker.interrupt();
        }
    }

    /** Returns what the work threw, or null. */
    public @Nullable Throwable failure() {
        return failure;
    }

    public List<String> warnings() {
        return List.copyOf(caller.warnings);
    }

    public List<Object> results() {
        return List.copyOf(caller.results);
    }

    /** Returns what a command printed on its standard output. */
    public String printed() {
        return printed.toString();
    }
}

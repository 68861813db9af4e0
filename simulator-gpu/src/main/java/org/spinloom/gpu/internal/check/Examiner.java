package org.spinloom.gpu.internal.check;

import java.util.List;
import java.util.UUID;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.spinloom.gpu.determinism.Verdict;
import org.spinloom.gpu.internal.host.Session;
import org.spinloom.gpu.internal.host.WorkerFailure;
import org.spinloom.gpu.internal.worker.Work;

/**
 * Runs a kernel many times on one device, spread over fresh builds and over the workers of its sessions.
 *
 * @param groupSizes the work-group sizes to try
 * @param poll throws {@link OutOfTime} when the budget is spent
 * @param cores examiners share this to compile, and take it whole to repeat runs, as a race needs idle cores to show
 */
public record Examiner(
        List<Session> sessions, int device, List<Integer> groupSizes, Runnable poll, ReadWriteLock cores) {

    public Examiner(List<Session> sessions, int device, List<Integer> groupSizes, Runnable poll) {
        this(sessions, device, groupSizes, poll, new ReentrantReadWriteLock());
    }

    /** The time budget is spent. */
    public static final class OutOfTime extends RuntimeException {}

    public static Verdict verdictOn(WorkerFailure failure) {
        return switch (failure.kind()) {
            case UNAVAILABLE -> Verdict.UNAVAILABLE;
            case BUILD_FAILED -> Verdict.BUILD_FAILED;
            case CRASHED, GONE -> Verdict.CRASHED;
            case HUNG -> Verdict.HUNG;
        };
    }

    /** A run is one pass through all of the subject's trials. There are at least as many runs as builds. */
    public Finding examine(Subject subject, int runs, int builds) {
        Tally tally = new Tally();
        int total = Math.max(runs, builds);
        int run = 0;
        int built = 0;
        Lock held = cores.readLock();
        held.lock();
        try {
            for (; built < builds; built++) {
                poll.run();
                held = exchange(held, cores.readLock());
                Session session = sessions.get(built * sessions.size() / builds);
                Session.Build build = session.build(
                        device, subject.kernel(), UUID.randomUUID().toString(), "", poll);
                for (; run < (built + 1L) * total / builds; run++) {
                    // Drivers compile again for each size, so a build of a large kernel gets one, which another shares.
                    int turn = subject.probe()
                            ? run % groupSizes.size()
                            : built % Math.clamp(builds / 2, 1, groupSizes.size());
                    int size = Math.min(groupSizes.get(turn), Integer.highestOneBit(build.maxGroupSize()));
                    // A new build starts with fresh buffers, and later runs reuse them, except for the very last.
                    boolean fresh = run + 1 == total && builds > 1;
                    for (Trial trial : subject.trials()) {
                        poll.run();
                        Work work = trial.work.apply(size).poisoned(fresh);
                        tally.add(run, trial, size, build, work, session.run(build, work, poll, () -> {}));
                        fresh = false;
                    }
                    // Drivers go on compiling in a build's first run.
                    held = exchange(held, cores.writeLock());
                }
            }
            return tally.conclude(Verdict.OK, run, built, "");
        } catch (WorkerFailure e) {
            return tally.conclude(verdictOn(e), run, built, e.explanation());
        } catch (OutOfTime _) {
            return tally.conclude(Verdict.NOT_RUN, run, built, "");
        } finally {
            held.unlock();
        }
    }

    private static Lock exchange(Lock held, Lock wanted) {
        if (!held.equals(wanted)) {
            held.unlock();
            wanted.lock();
        }
        return wanted;
    }

    /** Says what the device makes of inputs on which the standards allow any answer; {@code flags} go to its compiler. */
    public String oddValues(String flags) {
        Subject subject = Probes.oddValues();
        String how = flags.isEmpty() ? "" : "with " + flags + ", ";
        try {
            poll.run();
            Session session = sessions.getFirst();
            Session.Build build = session.build(device, subject.kernel(), "", flags, poll);
            float[] out = session.run(build, subject.trials().getFirst().work.apply(1), poll, () -> {});
            return how + "the clamp turns NaN into " + out[0] + " and -0.0 into " + out[1]
                    + "; the kernels depend on neither";
        } catch (WorkerFailure | OutOfTime _) {
            return how + "the clamp of NaN and -0.0 could not be tried";
        }
    }
}

package org.spinloom.gpu.internal.host;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Fault;
import org.spinloom.gpu.internal.code.Buffer;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Kernel;
import org.spinloom.gpu.internal.code.Statement;
import org.spinloom.gpu.internal.code.Type;
import org.spinloom.gpu.internal.worker.Launch;
import org.spinloom.gpu.internal.worker.Mischief;

/** Plants a fault in kernels on their way to the worker, or in the worker. Only {@link Session} consults it. */
public final class Sabotage {
    private final @Nullable Fault fault;
    private final Mischief mischief;
    private final Predicate<String> victims;
    private final AtomicInteger builds = new AtomicInteger();

    /** Strikes the kernels whose names {@code victims} accepts. */
    public Sabotage(@Nullable Fault fault, Mischief mischief, Predicate<String> victims) {
        this.fault = fault;
        this.mischief = mischief;
        this.victims = victims;
    }

    public static Sabotage of(@Nullable Fault fault) {
        Mischief mischief = fault == Fault.HANG
                ? Mischief.HANG
                : fault == Fault.CRASH ? Mischief.CRASH : fault == Fault.FLAKY_MINMAX ? Mischief.FLAKY : Mischief.NONE;
        return new Sabotage(fault, mischief, _ -> true);
    }

    Mischief mischief(Kernel kernel) {
        return victims.test(kernel.name()) ? mischief : Mischief.NONE;
    }

    Kernel apply(Kernel kernel) {
        if (fault == null || !victims.test(kernel.name())) {
            return kernel;
        }
        return switch (fault) {
            case SWAPPED_MINMAX -> confuseMin(kernel, min -> asMax(min));
            case FLAKY_MINMAX ->
                confuseMin(
                        kernel,
                        min -> Buffer.LAUNCH
                                .at(Expr.num(Launch.FAULT_FLAG))
                                .is(0)
                                .then(min, asMax(min)));
            case FLAKY_BUILD ->
                builds.incrementAndGet() % 3 == 0
                        ? changeOutput(kernel, value -> value.times(Expr.num(1.01f)))
                        : kernel;
            case RACE -> race(kernel);
            case BUILD_FAILURE -> prepend(kernel, List.of(new Statement.Unbuildable()));
            case HANG, CRASH -> kernel;
        };
    }

    private static Expr asMax(Expr min) {
        return new Expr.Call(Expr.Function.MAX, ((Expr.Call) min).arguments(), min.type());
    }

    /** As a real compiler did, confuses min with max only in a kernel that uses both. */
    private static Kernel confuseMin(Kernel kernel, UnaryOperator<Expr> change) {
        Set<Expr.Function> used = EnumSet.noneOf(Expr.Function.class);
        Kernel confused = kernel.rewrite(
                expr -> {
                    if (!(expr instanceof Expr.Call call)) {
                        return expr;
                    }
                    used.add(call.function());
                    return call.function() == Expr.Function.MIN ? change.apply(call) : call;
                },
                statement -> statement);
        return used.contains(Expr.Function.MAX) ? confused : kernel;
    }

    /** Work-items draw tickets from one counter without synchronising, and are right only if they draw in order. */
    private static Kernel race(Kernel kernel) {
        Expr.Variable ticket = new Expr.Variable("ticket", Type.INT);
        Expr skew = Expr.call(Expr.Function.TO_FLOAT, ticket.minus(Expr.call(Expr.Function.GLOBAL_ID)));
        return prepend(
                changeOutput(kernel, value -> value.plus(skew.times(Expr.num(1e-3f)))),
                List.of(
                        new Statement.Assign(ticket, Buffer.LAUNCH.at(Expr.num(Launch.RACE_CELL)), true),
                        new Statement.Store(Buffer.LAUNCH, Expr.num(Launch.RACE_CELL), ticket.plus(1))));
    }

    private static Kernel changeOutput(Kernel kernel, UnaryOperator<Expr> change) {
        return kernel.rewrite(
                expr -> expr,
                statement -> statement instanceof Statement.Store store && store.buffer() == Buffer.OUT
                        ? new Statement.Store(Buffer.OUT, store.index(), change.apply(store.value()))
                        : statement);
    }

    private static Kernel prepend(Kernel kernel, List<Statement> first) {
        List<Statement> body = new ArrayList<>(first);
        body.addAll(kernel.body());
        return new Kernel(kernel.name(), kernel.lanes(), body);
    }
}

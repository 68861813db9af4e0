package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.Locale;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Expr.Function;

/** Ways to write min(max(x, 0), 1), which real compilers have got wrong. No other code uses min or max. */
public enum ClampForm {
    FUSED,
    SEPARATE,
    COMPARISONS;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Expr clamp(Code code, Expr x) {
        return code.let(
                "clamped",
                switch (this) {
                    case FUSED -> call(Function.MIN, call(Function.MAX, x, num(0f)), num(1f));
                    case SEPARATE -> call(Function.MIN, code.let("raised", call(Function.MAX, x, num(0f))), num(1f));
                    case COMPARISONS -> {
                        Expr raised = code.let("raised", x.below(num(0f)).then(num(0f), x));
                        yield raised.above(num(1f)).then(num(1f), raised);
                    }
                });
    }
}

package org.spinloom.cli;

import java.util.List;

/** What every script and shell starts with. */
final class Scripts {
    static final List<String> IMPORTS = List.of(
            "import module java.base;",
            "import org.spinloom.core.*;",
            "import org.spinloom.formats.*;",
            "import org.spinloom.gpu.*;",
            "import org.spinloom.gpu.determinism.*;",
            "import org.spinloom.motion.*;",
            "import org.spinloom.plots.*;",
            "import org.spinloom.reconstruction.*;",
            "import org.spinloom.sequences.*;",
            "import org.spinloom.sequences.design.*;",
            "import org.spinloom.sequences.pulseq.*;",
            "import static org.spinloom.core.SpinProperty.*;",
            "import static org.spinloom.sequences.design.Setting.*;");

    private Scripts() {}

    static String classPath() {
        return System.getProperty("java.class.path");
    }
}

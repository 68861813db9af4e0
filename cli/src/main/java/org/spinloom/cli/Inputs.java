package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.formats.PhantomFiles;

/** Tells what a name on the command line stands for. A file comes before a built-in of the same name. */
final class Inputs {
    static final String SEQUENCES =
            "fid, spin-echo, gre, gre3d, bssfp, tse, inversion-recovery, epi, radial, spiral, phase-contrast, diffusion, fingerprinting, mprage, flair or cine";
    static final String PHANTOMS = "brain2d, brain3d, shepp-logan, tubes, heart or vessel";

    private Inputs() {}

    static boolean isFile(String name) {
        return Files.exists(Path.of(name)) && !Files.isDirectory(Path.of(name));
    }

    /** Returns whether a name is that of a file or of a {@link Caller}'s object, and so of no built-in. */
    static boolean isOwn(String name) {
        return Caller.given(name, Object.class).isPresent() || isFile(name);
    }

    static IOException notFound(String name, String kind, String builtIn) {
        return new IOException(name + (Files.isDirectory(Path.of(name)) ? ": is a folder" : ": no such file")
                + ", and no built-in " + kind + " has that name (" + builtIn + ")");
    }

    static boolean isPhantom(String name) throws IOException {
        return Caller.given(name, Caller.GivenPhantom.class).isPresent()
                || name.endsWith(".phantom")
                || (isFile(name)
                        ? PhantomFiles.recognises(Path.of(name))
                        : BuiltInPhantom.named(name).isPresent());
    }
}

package org.spinloom.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** The outcome of one command, run in this JVM. */
record Run(int status, String out, String err) {
    static Run of(Object... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Arrays.stream(args).map(String::valueOf).toArray(String[]::new);
        int status = Main.run(new PrintWriter(out), new PrintWriter(err), words);
        return new Run(status, out.toString(), err.toString());
    }

    static Run succeeded(Object... args) {
        Run run = of(args);
        assertThat(run.status()).as(run.err()).isZero();
        return run;
    }

    JsonElement json() {
        return JsonParser.parseString(out);
    }
}

package org.spinloom.gpu.determinism;

import java.util.ArrayList;
import java.util.List;

/** A report in the format that CI servers show. */
final class JUnitXml {
    private record Test(String group, String name, Verdict verdict, String detail, boolean skipped) {
        boolean failed() {
            return !skipped && verdict != Verdict.OK;
        }
    }

    private JUnitXml() {}

    static String of(Report report) {
        List<Test> tests = new ArrayList<>();
        for (Report.DeviceResult device : report.devices()) {
            String group = device.id() + " " + device.name();
            device.kernels()
                    .forEach(kernel ->
                            tests.add(new Test(group, kernel.name(), kernel.verdict(), kernel.detail(), false)));
        }
        report.cases()
                .forEach(result -> tests.add(new Test(
                        result.backend() + " cases", result.name(), result.verdict(), result.detail(), false)));
        report.unavailable()
                .forEach(missing -> tests.add(
                        new Test(missing.id(), "available", Verdict.UNAVAILABLE, missing.reason(), !missing.counts())));

        Markup xml = new Markup().line("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
        xml.line(
                "<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"0\" skipped=\"{}\" time=\"{}\">",
                report.plantedFault() == null ? "spinloom check" : "spinloom check. " + report.plantedNotice(),
                tests.size(),
                tests.stream().filter(Test::failed).count(),
                tests.stream().filter(Test::skipped).count(),
                Math.round(report.seconds()));
        for (Test test : tests) {
            xml.line("  <testcase classname=\"{}\" name=\"{}\">", test.group, test.name);
            if (test.failed()) {
                xml.line(
                        "    <failure type=\"{}\" message=\"{}\">{}</failure>",
                        test.verdict,
                        test.verdict,
                        test.detail);
            } else {
                xml.line(
                        test.skipped ? "    <skipped message=\"{}\"/>" : "    <system-out>{}</system-out>",
                        test.detail);
            }
            xml.line("  </testcase>");
        }
        return xml.line("</testsuite>").toString();
    }
}

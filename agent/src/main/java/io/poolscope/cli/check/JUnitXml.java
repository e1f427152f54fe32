package io.poolscope.cli.check;

import io.poolscope.log.Printable;
import java.util.HashMap;
import java.util.Map;

/** A check's result as a suite of tests, which CI servers show: one for each finding. */
public final class JUnitXml {
  private final StringBuilder cases = new StringBuilder();
  private int tests;
  private int failures;
  private int skipped;

  private JUnitXml() {}

  public static String of(CheckResult result) {
    JUnitXml suite = new JUnitXml();
    Map<String, Integer> uses = new HashMap<>();
    for (CheckedFinding finding : result.findings()) {
      // A server keeps only one test of a name.
      int use = uses.merge(finding.key, 1, Integer::sum);
      String name = finding.key + (use == 1 ? "" : " [" + use + "]");
      if (result.fails(finding)) {
        suite.fail(name, String.valueOf(finding.worst.summary), finding.text());
      } else {
        suite.pass(name, finding.isKnown, finding.text());
      }
    }
    result.failingDoubts().forEach(doubt -> suite.fail("unclear " + doubt, doubt, doubt));
    if (suite.failures == 0) {
      suite.pass("no new finding", false, result.text());
    }
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        + ("<testsuite name=\"poolscope\" tests=\""
            + suite.tests
            + "\" failures=\""
            + suite.failures)
        + ("\" errors=\"0\" skipped=\"" + suite.skipped + "\" time=\"0\">\n")
        + suite.cases
        + "</testsuite>\n";
  }

  private void fail(String name, String message, String text) {
    failures++;
    add(name, "<failure message=\"" + attribute(message) + "\">" + content(text) + "</failure>");
  }

  private void pass(String name, boolean isKnown, String text) {
    skipped += isKnown ? 1 : 0;
    add(
        name,
        (isKnown ? "<skipped message=\"In the baseline\"/>" : "")
            + "<system-out>"
            + content(text)
            + "</system-out>");
  }

  private void add(String name, String body) {
    tests++;
    cases.append(
        "  <testcase classname=\"poolscope\" name=\""
            + attribute(name)
            + "\" time=\"0\">"
            + body
            + "</testcase>\n");
  }

  private static String attribute(String text) {
    return content(Printable.line(text));
  }

  /**
   * Not by java.xml, which a slim runtime lacks, and whose writer lets forbidden characters pass.
   */
  private static String content(String text) {
    return Printable.lines(text, "")
        .replaceAll("[\\uFFFE\\uFFFF]", "?")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}

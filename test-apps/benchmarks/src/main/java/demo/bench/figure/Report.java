package demo.bench.figure;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;

/** Prints each figure as it comes, and at the end one table of those that have a target. */
public final class Report {
  private static final String COLUMNS = "%-12s %-46s %9s  %-20s %-8s %s";

  private final PrintStream out;
  private final List<String> verdicts = new ArrayList<>();
  private String row = "";
  private boolean allHold = true;

  public Report(PrintStream out) {
    this.out = out;
  }

  public void begin(String row, String method) {
    this.row = row;
    out.printf("%n%s: %s%n", row, method);
  }

  public void figure(String label, Samples samples) {
    out.println(line("", label, samples, "", ""));
  }

  public void judge(String label, Samples samples, Target target) {
    boolean holds = target.test().test(samples.median());
    allHold &= holds;
    String verdict = holds ? "holds" : "MISSED";
    out.println(line("", label, samples, target.text(), verdict));
    verdicts.add(line(row, label, samples, target.text(), verdict));
  }

  /** Notes that the current row could not be measured. */
  public void failed(Exception cause) {
    allHold = false;
    cause.printStackTrace(out);
    verdicts.add(String.format(COLUMNS, row, "not measured: see above", "", "", "", "FAILED"));
  }

  /** Prints the table, and returns whether every target holds. */
  public boolean finish() {
    if (!verdicts.isEmpty()) {
      out.println();
      out.println(
          String.format(COLUMNS, "row", "measure", "median", "spread", "target", "verdict"));
      verdicts.forEach(out::println);
    }
    return allHold;
  }

  private static String line(
      String row, String label, Samples samples, String target, String verdict) {
    String median = Samples.format(samples.median());
    return String.format(COLUMNS, row, label, median, samples.spread(), target, verdict)
        .stripTrailing();
  }
}

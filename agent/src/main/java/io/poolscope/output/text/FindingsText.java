package io.poolscope.output.text;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.model.Figures.number;
import static io.poolscope.model.Figures.orZero;
import static io.poolscope.output.text.Table.text;

import io.poolscope.log.Printable;
import io.poolscope.model.Figures;
import io.poolscope.output.json.FailuresJson;
import io.poolscope.output.json.FailuresJson.Failure;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.LeaksJson;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The documents of findings, failures and leaks as text. */
public final class FindingsText {
  private static final String INDENT = "  ";
  private static final int TESTS_SHOWN = 10;

  private FindingsText() {}

  public static String findings(List<FindingJson> findings) {
    StringJoiner out = new StringJoiner("\n").setEmptyValue("No findings.\n");
    for (FindingJson finding : findings) {
      out.add(
          heading(finding)
              + "\n"
              + line("", finding.summary)
              + line("Tests: ", tests(finding))
              + line("Advice: ", finding.advice));
    }
    return out.toString();
  }

  static String heading(FindingJson finding) {
    return text(finding.severity).toUpperCase(Locale.ROOT)
        + " "
        + text(finding.rule)
        + " in "
        + text(finding.pool);
  }

  static @Nullable String tests(FindingJson finding) {
    List<String> tests = finding.tests;
    if (tests == null) {
      return null;
    }
    int shown = Math.min(tests.size(), TESTS_SHOWN);
    return String.join(", ", tests.subList(0, shown))
        + (shown < tests.size()
            ? " and " + (tests.size() - shown) + " more, which --json lists"
            : "");
  }

  static boolean isNote(FindingJson finding) {
    return "info".equals(finding.severity);
  }

  static String tally(Failure group) {
    return counted(group.count, "failure") + ", " + number(group.swallowed) + " swallowed";
  }

  public static String failures(FailuresJson document) {
    StringJoiner out = new StringJoiner("\n").setEmptyValue("No task has failed.\n");
    for (Failure group : document.failures) {
      out.add(
          place(group.task, group.pool)
              + tally(group)
              + (orZero(group.unread) > 0 ? ", " + number(group.unread) + " not read yet" : "")
              + (orZero(group.endedSchedules) > 0
                  ? ", " + counted(group.endedSchedules, "schedule") + " ended"
                  : "")
              + (orZero(group.endedThreads) > 0
                  ? ", " + counted(group.endedThreads, "thread") + " ended"
                  : "")
              + "\n"
              + occurrence(group.first, group.last, group.submittedAt)
              + INDENT
              + Printable.lines(Objects.toString(group.stack, Figures.UNKNOWN), INDENT)
              + "\n");
    }
    for (FailuresJson.Dropped dropped : document.droppedFutures) {
      out.add(
          place(dropped.task, dropped.pool)
              + counted(dropped.count, "future")
              + " dropped by "
              + text(dropped.policy)
              + ", never to complete\n"
              + occurrence(dropped.first, dropped.last, dropped.submittedAt));
    }
    return out.toString();
  }

  public static String leaks(LeaksJson document) {
    StringJoiner out = new StringJoiner("\n").setEmptyValue("No ThreadLocal leaks.\n");
    for (LeaksJson.Entry leak : document.leaks) {
      out.add(
          place(leak.task, leak.pool)
              + text(leak.threadLocal)
              + " ("
              + text(leak.kind)
              + ", "
              + counted(leak.count, "time")
              + ")\n"
              + line("Under the key ", leak.mdcKey)
              + line("Holds a ", leak.valueType)
              + line("Set at ", leak.setAt));
    }
    Table table = new Table("POOL", "THREADLOCAL", "VALUE TYPE");
    for (LeaksJson.Entry cache : document.caches) {
      table.row(cache.pool, cache.threadLocal, cache.valueType);
    }
    return out
        + (document.caches.isEmpty() ? "" : "\nPer-thread caches, which are no leaks:\n" + table);
  }

  private static String place(@Nullable String task, @Nullable String pool) {
    return (task == null ? "" : text(task) + " in ") + text(pool) + ": ";
  }

  private static String occurrence(
      @Nullable String first, @Nullable String last, @Nullable String at) {
    return line("First ", text(first) + ", last " + text(last)) + line("Submitted at ", at);
  }

  private static String line(String label, @Nullable String value) {
    return value == null ? "" : INDENT + label + text(value) + "\n";
  }
}

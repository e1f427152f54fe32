package io.poolscope.output.text;

import static io.poolscope.output.text.Figures.counted;
import static io.poolscope.output.text.Figures.text;

import io.poolscope.log.Printable;
import io.poolscope.output.json.Fields;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The documents of findings, failures and leaks as text. */
public final class FindingsText {
  private static final String INDENT = "  ";

  private FindingsText() {}

  public static String findings(List<Fields> findings) {
    StringJoiner out = new StringJoiner("\n").setEmptyValue("No findings.\n");
    for (Fields finding : findings) {
      out.add(
          text(finding.text("severity")).toUpperCase(Locale.ROOT)
              + " "
              + text(finding.text("rule"))
              + " in "
              + text(finding.text("pool"))
              + "\n"
              + line("", finding.text("summary"))
              + line("Advice: ", finding.text("advice")));
    }
    return out.toString();
  }

  public static String failures(Fields document) {
    List<Fields> failures = document.objects("failures");
    failures.sort(
        Comparator.<Fields>comparingLong(group -> group.count("swallowed"))
            .thenComparingLong(group -> group.count("count"))
            .reversed());
    StringJoiner out = new StringJoiner("\n").setEmptyValue("No task has failed.\n");
    for (Fields group : failures) {
      out.add(
          place(group)
              + counted(group.count("count"), "failure")
              + ", "
              + group.count("swallowed")
              + " swallowed"
              + (group.count("unread") > 0 ? ", " + group.count("unread") + " not read yet" : "")
              + (group.count("endedSchedules") > 0
                  ? ", " + counted(group.count("endedSchedules"), "schedule") + " ended"
                  : "")
              + "\n"
              + occurrence(group)
              + INDENT
              + Printable.lines(String.valueOf(group.text("stack")), INDENT)
              + "\n");
    }
    for (Fields dropped : document.objects("droppedFutures")) {
      out.add(
          place(dropped)
              + counted(dropped.count("count"), "future")
              + " dropped by "
              + text(dropped.text("policy"))
              + ", never to complete\n"
              + occurrence(dropped));
    }
    return out.toString();
  }

  public static String leaks(Fields document) {
    List<Fields> leaks = document.objects("leaks");
    List<Fields> caches = document.objects("caches");
    StringJoiner out = new StringJoiner("\n").setEmptyValue("No ThreadLocal leaks.\n");
    for (Fields leak : leaks) {
      out.add(
          place(leak)
              + text(leak.text("threadLocal"))
              + " ("
              + text(leak.text("kind"))
              + ", "
              + counted(leak.count("count"), "time")
              + ")\n"
              + line("Holds a ", leak.text("valueType"))
              + line("Set at ", leak.text("setAt")));
    }
    Table table = new Table("POOL", "THREADLOCAL", "VALUE TYPE");
    for (Fields cache : caches) {
      table.row(cache.text("pool"), cache.text("threadLocal"), cache.text("valueType"));
    }
    return out + (caches.isEmpty() ? "" : "\nPer-thread caches, which are no leaks:\n" + table);
  }

  private static String place(Fields group) {
    String task = group.text("task");
    return (task == null ? "" : text(task) + " in ") + text(group.text("pool")) + ": ";
  }

  private static String occurrence(Fields group) {
    return line("First ", text(group.text("first")) + ", last " + text(group.text("last")))
        + line("Submitted at ", group.text("submittedAt"));
  }

  private static String line(String label, @Nullable String value) {
    return value == null ? "" : INDENT + label + text(value) + "\n";
  }
}

package io.poolscope.output.text;

import static io.poolscope.output.text.Figures.counted;
import static io.poolscope.output.text.Figures.duration;
import static io.poolscope.output.text.Figures.limit;
import static io.poolscope.output.text.Figures.rate;
import static io.poolscope.output.text.Figures.text;

import io.poolscope.output.json.Fields;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The /stats document as text. */
public final class StatsText {
  private static final int MAX_FOLDED_NAMES = 8;

  /** Pools with a backlog first, then busy ones, then by the work that they have done. */
  private static final Comparator<Fields> BUSIEST_FIRST =
      Comparator.<Fields>comparingLong(pool -> pool.object("queue").count("due"))
          .thenComparingLong(pool -> pool.object("threads").count("active"))
          .thenComparingLong(pool -> pool.object("tasks").count("submitted"))
          .reversed();

  private StatsText() {}

  public static String of(Fields stats) {
    List<Fields> pools = stats.objects("pools");
    pools.sort(BUSIEST_FIRST);
    Fields agent = stats.object("agent");
    return headline(agent) + "\n" + table(pools) + limitations(agent);
  }

  public static String headline(Fields agent) {
    return text(agent.text("app"))
        + ", pid "
        + text(agent.number("pid"))
        + ", Java "
        + text(agent.text("java"))
        + ", observed for "
        + duration(agent.number("observedMillis"))
        + "\n";
  }

  /** What the agent could not see; empty if it saw everything. */
  public static String limitations(Fields agent) {
    StringBuilder out = new StringBuilder();
    for (Object sentence : agent.list("degraded")) {
      out.append("Degraded: ").append(text(sentence)).append('\n');
    }
    if (agent.count("hookErrors") > 0) {
      out.append("Degraded: ")
          .append(counted(agent.count("hookErrors"), "error"))
          .append(" in the agent's hooks, so counts may be off.\n");
    }
    return out.length() == 0 ? "" : "\n" + out;
  }

  /** The pools in the order given, with those that were never used folded into a last line. */
  public static String table(List<Fields> pools) {
    if (pools.isEmpty()) {
      return "No pools seen yet.\n";
    }
    Table table =
        new Table(
            "POOL",
            ">BUSY",
            ">QUEUE",
            ">IN/S",
            ">OUT/S",
            ">WAIT P95",
            ">RUN P95",
            ">COMPLETED",
            ">FAILED",
            ">REJECTED",
            "");
    List<String> unused = new ArrayList<>();
    for (Fields pool : pools) {
      Fields threads = pool.object("threads");
      Fields tasks = pool.object("tasks");
      if (isUnused(pool)) {
        unused.add(text(pool.text("name")));
        continue;
      }
      table.row(
          pool.text("name"),
          text(threads.number("active")) + "/" + limit(threads.number("ceiling")),
          text(pool.object("queue").number("size"))
              + "/"
              + limit(pool.object("settings").number("queueCapacity")),
          rate(pool.object("perSecond").number("submitted")),
          rate(pool.object("perSecond").number("completed")),
          duration(pool.object("queueWait").number("p95Millis")),
          duration(pool.object("runTime").number("p95Millis")),
          tasks.number("completed"),
          tasks.number("failed"),
          tasks.number("rejected"),
          remarks(pool));
    }
    return (unused.size() == pools.size() ? "" : table) + folded(unused);
  }

  static boolean isUnused(Fields pool) {
    return pool.object("tasks").count("submitted") == 0
        && pool.object("tasks").count("completed") == 0
        && pool.object("threads").count("size") == 0
        && pool.object("queue").count("size") == 0;
  }

  private static String folded(List<String> names) {
    if (names.isEmpty()) {
      return "";
    }
    int shown = Math.min(names.size(), MAX_FOLDED_NAMES);
    return counted(names.size(), "unused pool")
        + ": "
        + String.join(", ", names.subList(0, shown))
        + (shown < names.size() ? ", ...\n" : "\n");
  }

  private static String remarks(Fields pool) {
    List<String> remarks = new ArrayList<>();
    String state = text(pool.text("state"));
    if (!state.equals("RUNNING")) {
      remarks.add(state.toLowerCase(Locale.ROOT));
    }
    if (pool.count("instances") > 1) {
      remarks.add(counted(pool.count("instances"), "instance"));
    }
    Fields queue = pool.object("queue");
    if (queue.number("due") != null && queue.count("due") < queue.count("size")) {
      remarks.add(queue.count("due") + " due");
    }
    return String.join(", ", remarks);
  }
}

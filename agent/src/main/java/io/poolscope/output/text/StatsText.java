package io.poolscope.output.text;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.model.Figures.duration;
import static io.poolscope.model.Figures.orZero;
import static io.poolscope.output.text.Table.text;
import static java.util.stream.Collectors.toList;

import io.poolscope.output.json.HeaderJson;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.StatsJson;
import io.poolscope.output.json.ThreadGroupJson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The /stats document as text. */
public final class StatsText {
  private static final int MAX_FOLDED_NAMES = 8;
  private static final long NOTABLE_AGE_MILLIS = 6000;

  /** Pools with a backlog first, then busy ones, then by the work that they have done. */
  private static final Comparator<PoolJson> BUSIEST_FIRST =
      Comparator.<PoolJson>comparingLong(pool -> orZero(pool.queue.due))
          .thenComparingLong(pool -> orZero(pool.threads.atWork()))
          .thenComparingLong(pool -> orZero(pool.tasks.submitted))
          .reversed();

  private StatsText() {}

  public static String of(StatsJson stats) {
    return headline(stats)
        + "\n"
        + table(stats.pools)
        + groups(stats.threadGroups)
        + age(stats.jvm.threadsAgeMillis)
        + limitations(stats.agent);
  }

  static String headline(StatsJson stats) {
    HeaderJson.Agent agent = stats.agent;
    return text(agent.app)
        + ", pid "
        + text(agent.pid)
        + ", Java "
        + text(agent.java)
        + ", observed for "
        + duration(agent.observedMillis)
        + GroupText.jvm(stats.jvm)
        + "\n";
  }

  /** What the agent could not see; empty if it saw everything. */
  public static String limitations(HeaderJson.Agent agent) {
    StringBuilder out = new StringBuilder();
    for (String sentence : agent.degraded) {
      out.append("Degraded: ").append(text(sentence)).append('\n');
    }
    agent.unmatched.forEach(sentence -> out.append(text(sentence)).append('\n'));
    if (orZero(agent.hookErrors) > 0) {
      out.append("Degraded: ")
          .append(counted(agent.hookErrors, "error"))
          .append(" in the agent's hooks, so counts may be off.\n");
    }
    return out.length() == 0 ? "" : "\n" + out;
  }

  /** Pools that were never used are folded into a last line. */
  private static String table(List<PoolJson> all) {
    if (all.isEmpty()) {
      return "No pools seen yet.\n";
    }
    List<PoolJson> pools = new ArrayList<>(all);
    pools.sort(BUSIEST_FIRST);
    List<String> unused =
        pools.stream().filter(PoolJson::isUnused).map(pool -> text(pool.name)).collect(toList());
    pools.removeIf(PoolJson::isUnused);
    return (pools.isEmpty() ? "" : PoolTableText.whole(pools)) + folded(unused, "unused pool");
  }

  /** Those that are quiet are folded into a last line. */
  private static String groups(List<ThreadGroupJson> all) {
    List<ThreadGroupJson> shown = new ArrayList<>(all);
    shown.sort(GroupText.busiestFirst());
    List<String> quiet =
        shown.stream().filter(GroupText::isQuiet).map(group -> text(group.name)).collect(toList());
    shown.removeIf(GroupText::isQuiet);
    return (all.isEmpty() ? "" : "\n")
        + (shown.isEmpty() ? "" : GroupText.table(shown, "", group -> ""))
        + folded(quiet, "quiet thread group");
  }

  private static String age(@Nullable Long millis) {
    return orZero(millis) < NOTABLE_AGE_MILLIS
        ? ""
        : "Threads outside the pools are shown as they were "
            + duration(millis)
            + " ago. The commands doctor and top look again.\n";
  }

  private static String folded(List<String> names, String noun) {
    if (names.isEmpty()) {
      return "";
    }
    int shown = Math.min(names.size(), MAX_FOLDED_NAMES);
    return counted(names.size(), noun)
        + ": "
        + String.join(", ", names.subList(0, shown))
        + (shown < names.size() ? ", ...\n" : "\n");
  }
}

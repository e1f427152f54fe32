package io.poolscope.output.text;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.model.Figures.duration;
import static io.poolscope.model.Figures.number;
import static io.poolscope.model.Figures.orZero;
import static io.poolscope.model.Figures.percent;
import static io.poolscope.output.text.Table.text;

import io.poolscope.model.Figures;
import io.poolscope.output.json.JvmJson;
import io.poolscope.output.json.PoolDetailJson;
import io.poolscope.output.json.ThreadGroupDetailJson;
import io.poolscope.output.json.ThreadGroupJson;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Thread groups and the JVM's own figures as text. */
public final class GroupText {
  private static final int STACKS_SHOWN = 3;

  /** Below this, a share is no news. */
  private static final double NOTABLE_SHARE = 0.01;

  private GroupText() {}

  static boolean isQuiet(ThreadGroupJson group) {
    return Boolean.TRUE.equals(group.quiet);
  }

  /** Those with most threads at work first. */
  static Comparator<ThreadGroupJson> busiestFirst() {
    return Comparator.<ThreadGroupJson>comparingLong(group -> -orZero(group.threads.working))
        .thenComparing(group -> text(group.name));
  }

  /** The marks stand before the names, and the heading's is as wide. */
  static String table(
      List<ThreadGroupJson> groups, String heading, Function<ThreadGroupJson, String> mark) {
    Table table = new Table(heading + "THREAD GROUP", ">WORKING", ">CORES", ">STILL FOR", "MOSTLY");
    for (ThreadGroupJson group : groups) {
      PoolDetailJson.Share most =
          group.time == null || group.time.isEmpty() ? null : group.time.get(0);
      table.row(
          mark.apply(group) + nameOf(group),
          text(group.threads.working) + "/" + text(group.threads.size),
          Figures.cores(group.cpuCores),
          duration(group.longestStillMillis),
          most == null
              ? null
              : text(most.cause) + (most.frame == null ? "" : " in " + TopText.prose(most.frame)));
    }
    return table.toString();
  }

  private static String nameOf(ThreadGroupJson group) {
    return text(group.name) + (Boolean.TRUE.equals(group.virtual) ? " (virtual)" : "");
  }

  /** Nothing from an older agent. */
  static String jvm(JvmJson jvm) {
    if (jvm.threads == null) {
      return "";
    }
    return ", "
        + counted(jvm.threads, "thread")
        + (jvm.cpuCores == null ? "" : " on " + Figures.cores(jvm.cpuCores) + " cores")
        + share(", GC ", jvm.gcShare)
        + share(", stalled ", jvm.stallShare)
        + share(", throttled ", jvm.throttledShare);
  }

  private static String share(String label, @Nullable Double share) {
    return share == null || share < NOTABLE_SHARE ? "" : label + percent(share);
  }

  public static String of(ThreadGroupDetailJson group) {
    Table facts = new Table("Thread group", nameOf(group));
    facts.row(
        "Threads",
        "size "
            + number(group.threads.size)
            + ", working "
            + number(group.threads.working)
            + ", idle "
            + number(group.threads.idle));
    facts.row("CPU", Figures.cores(group.cpuCores) + " cores");
    Table places = new Table(">THREADS", "ARE", ">STILL FOR", "FRAME");
    StringBuilder stacks = new StringBuilder();
    int shown = 0;
    for (ThreadGroupDetailJson.Place place : group.places) {
      boolean working = Boolean.TRUE.equals(place.working);
      places.row(
          place.threads, working ? place.cause : "idle", duration(place.stillMillis), place.frame);
      if (working && shown++ < STACKS_SHOWN) {
        stacks.append('\n').append(text(place.thread)).append('\n');
        place.stack.forEach(frame -> stacks.append("    at ").append(text(frame)).append('\n'));
      }
    }
    return facts
        + PoolText.time(group.time)
        + (group.places.isEmpty() ? "" : "\n" + places)
        + stacks;
  }
}

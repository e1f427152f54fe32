package io.poolscope.output.text;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.model.Figures.orZero;
import static io.poolscope.output.text.Table.text;
import static java.util.stream.Collectors.toSet;

import io.poolscope.model.JvmState;
import io.poolscope.output.json.FailuresJson;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.PoolDetailJson;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.ThreadGroupJson;
import io.poolscope.output.json.TopJson;
import io.poolscope.output.text.Screen.Style;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One frame of top: the verdict, the findings, and then all rows or one. */
public final class TopText {
  private static final int LINES_A_SENTENCE = 3;
  private static final Pattern FRAME =
      Pattern.compile("\\b(?:[\\w$]+\\.){1,30}([\\w$]+\\.[\\w$<>]+)\\([\\w$.]+(:\\d+)\\)");

  private TopText() {}

  public static void draw(TopJson document, Screen screen) {
    PoolDetailJson pool = document.pool;
    List<FindingJson> alarms = new ArrayList<>(document.findings);
    alarms.removeIf(FindingsText::isNote);
    String row =
        pool != null ? pool.name : document.threadGroup != null ? document.threadGroup.name : null;
    alarms.removeIf(
        finding -> row != null && !concerns(finding, row) && !JvmState.NAME.equals(finding.pool));

    screen.line(Style.BOLD, StatsText.headline(document).trim());
    verdict(document, row, alarms, screen);
    recentIncidents(document, row, screen);
    for (String limitation : StatsText.limitations(document.agent).split("\n", -1)) {
      if (!limitation.isEmpty()) {
        screen.line(Style.WARNING, limitation);
      }
    }
    findings(alarms, screen);
    screen.line(Style.PLAIN, "");
    String detail =
        pool != null
            ? PoolText.of(pool)
            : document.threadGroup != null ? GroupText.of(document.threadGroup) : null;
    if (detail == null) {
      rows(document, alarms, screen);
      return;
    }
    failures(document.failures, screen);
    for (String line : detail.trim().split("\n", -1)) {
      screen.line(Style.PLAIN, line);
    }
  }

  private static boolean concerns(FindingJson finding, @Nullable String row) {
    return text(finding.pool).equals(row) || finding.otherPools.contains(row);
  }

  private static Style style(FindingJson alarm) {
    return "warning".equals(alarm.severity) ? Style.WARNING : Style.CRITICAL;
  }

  private static Style style(@Nullable String row, List<FindingJson> alarms) {
    return alarms.stream()
        .filter(alarm -> concerns(alarm, row))
        .findFirst()
        .map(TopText::style)
        .orElse(Style.PLAIN);
  }

  private static void verdict(
      TopJson document, @Nullable String row, List<FindingJson> alarms, Screen screen) {
    List<String> unclear = new ArrayList<>(document.unclear);
    unclear.removeIf(sentence -> row != null && !sentence.startsWith(row + ": "));
    if (!alarms.isEmpty()) {
      screen.line(style(alarms.get(0)), troubled(document, alarms));
    } else if (!document.tooEarly.isEmpty()) {
      screen.line(Style.PLAIN, "Too early to tell. " + text(document.tooEarly.get(0)));
    } else if (!unclear.isEmpty()) {
      screen.paragraph(Style.BOLD, "", "Unclear. " + prose(unclear.get(0)), LINES_A_SENTENCE);
    } else if (row != null) {
      screen.line(
          Style.HEALTHY,
          "Nothing is wrong with this " + (document.pool != null ? "pool." : "thread group."));
    } else if (document.verdict == null) {
      screen.line(Style.PLAIN, "No finding, but this older agent looks at pools only.");
    } else {
      screen.line(Style.HEALTHY, "Nothing is wrong.");
    }
  }

  private static void recentIncidents(TopJson document, @Nullable String row, Screen screen) {
    List<FindingJson> recent = IncidentsText.recent(document.resolvedFindings, document.time);
    recent.removeIf(incident -> row != null && !concerns(incident, row));
    if (!recent.isEmpty()) {
      screen.line(
          Style.BOLD,
          "Earlier: "
              + IncidentsText.mention(recent, document.time, " ago")
              + ". "
              + prose(IncidentsText.lines(recent).get(0)));
    }
  }

  private static String troubled(TopJson document, List<FindingJson> alarms) {
    Set<String> rows = alarms.stream().map(alarm -> text(alarm.pool)).collect(toSet());
    if (rows.contains(JvmState.NAME)) {
      return "The JVM needs attention.";
    }
    long pools = document.pools.stream().filter(pool -> rows.contains(pool.name)).count();
    StringJoiner both = new StringJoiner(" and ");
    if (pools > 0) {
      both.add(counted(pools, "pool"));
    }
    if (pools < rows.size()) {
      both.add(counted(rows.size() - pools, "thread group"));
    }
    return both + (rows.size() == 1 ? " needs" : " need") + " attention.";
  }

  /** The groups that are not quiet get up to a third of the room, below the pools. */
  private static void rows(TopJson document, List<FindingJson> alarms, Screen screen) {
    List<ThreadGroupJson> groups = new ArrayList<>(document.threadGroups);
    groups.removeIf(group -> GroupText.isQuiet(group) && style(group.name, alarms) == Style.PLAIN);
    groups.sort(Comparator.comparingLong(group -> orZero(group.rank)));
    List<ThreadGroupJson> shown =
        groups.subList(0, Math.min(groups.size(), Math.max(1, screen.rowsLeft() / 3 - 2)));
    int hidden = document.threadGroups.size() - shown.size();
    pools(document.pools, alarms, screen, shown.isEmpty() ? 0 : shown.size() + 2);
    if (!shown.isEmpty()) {
      String[] lines =
          GroupText.table(shown, mark(Style.PLAIN), group -> mark(style(group.name, alarms)))
              .split("\n", -1);
      screen.line(Style.HEADING, lines[0]);
      for (int i = 0; i < shown.size(); i++) {
        screen.line(style(shown.get(i).name, alarms), lines[i + 1]);
      }
    }
    if (hidden > 0 && screen.rowsLeft() > 0) {
      screen.line(
          Style.FAINT,
          "   and "
              + counted(
                  hidden,
                  shown.size() < groups.size() ? "more thread group" : "quiet thread group"));
    }
  }

  /** They get half of the screen: the worst in full, and then a line each. */
  private static void findings(List<FindingJson> alarms, Screen screen) {
    int kept = screen.rows / 2;
    for (int i = 0; i < alarms.size(); i++) {
      FindingJson alarm = alarms.get(i);
      int room = screen.rowsLeft() - kept;
      int waiting = alarms.size() - i;
      if (i > 0 && room <= 1 && waiting > 1) {
        screen.line(
            Style.FAINT,
            "and " + counted(waiting, "more finding") + "; the doctor command tells them all");
        return;
      }
      boolean follows = alarm.commonEvidence().partOf != null;
      String heading = (follows ? "  With it: " : "") + FindingsText.heading(alarm);
      if (!follows && (i == 0 || room - waiting >= 2 * LINES_A_SENTENCE)) {
        screen.line(style(alarm), heading);
        screen.paragraph(Style.PLAIN, "  ", prose(alarm.summary), LINES_A_SENTENCE);
        screen.paragraph(Style.PLAIN, "  ", "What to do: " + prose(alarm.advice), LINES_A_SENTENCE);
      } else {
        screen.line(style(alarm), heading + ": " + prose(alarm.summary));
      }
    }
  }

  private static void pools(
      List<PoolJson> all, List<FindingJson> alarms, Screen screen, int rowsKept) {
    List<PoolJson> pools = new ArrayList<>(all);
    pools.removeIf(
        pool -> style(pool.name, alarms) == Style.PLAIN && Boolean.TRUE.equals(pool.quiet));
    pools.sort(Comparator.comparingLong(pool -> orZero(pool.rank)));
    int dormant = all.size() - pools.size();
    int room = Math.max(1, screen.rowsLeft() - rowsKept - 1);
    boolean needsFooter = dormant > 0 || pools.size() > room;
    List<PoolJson> shown = pools.subList(0, Math.min(pools.size(), needsFooter ? room - 1 : room));
    String[] lines =
        PoolTableText.fitted(shown, pool -> mark(style(pool.name, alarms)), screen.columns);
    screen.line(Style.HEADING, lines[0]);
    for (int row = 0; row < shown.size(); row++) {
      screen.line(style(shown.get(row).name, alarms), lines[row + 1]);
    }
    List<String> hidden = new ArrayList<>();
    if (shown.size() < pools.size()) {
      hidden.add(counted(pools.size() - shown.size(), "more pool"));
    }
    if (dormant > 0) {
      hidden.add(counted(dormant, "unused or short-lived pool"));
    }
    if (needsFooter) {
      screen.line(Style.FAINT, "   and " + String.join(", and ", hidden));
    }
  }

  private static String mark(Style style) {
    return style == Style.PLAIN ? "   " : style == Style.WARNING ? "!  " : "!! ";
  }

  /** With each stack frame cut down to its class, method and line. */
  static String prose(@Nullable String sentence) {
    return FRAME.matcher(text(sentence)).replaceAll("$1$2");
  }

  private static void failures(List<FailuresJson.Failure> groups, Screen screen) {
    int shown = Math.min(groups.size(), Math.max(1, screen.rows / 10));
    for (FailuresJson.Failure group : groups.subList(0, shown)) {
      String message = group.message == null ? "" : ": " + text(group.message);
      screen.line(Style.PLAIN, FindingsText.tally(group) + ": " + text(group.exception) + message);
    }
    if (shown < groups.size()) {
      screen.line(
          Style.FAINT, "and " + counted(groups.size() - shown, "more kind") + " of failure");
    }
    if (shown > 0) {
      screen.line(Style.PLAIN, "");
    }
  }
}

package io.poolscope.output.text;

import static io.poolscope.output.text.Figures.counted;
import static io.poolscope.output.text.Figures.text;

import io.poolscope.output.json.Fields;
import io.poolscope.output.text.Screen.Style;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One frame of top: the verdict, the findings, and then all pools or one. */
public final class TopText {
  private static final int LINES_A_SENTENCE = 3;
  private static final Pattern FRAME =
      Pattern.compile("\\b(?:[\\w$]+\\.){1,30}([\\w$]+\\.[\\w$<>]+)\\([\\w$.]+(:\\d+)\\)");

  private TopText() {}

  /**
   * The document joins those of /stats and /findings. For one pool it also has that pool's as
   * "pool", and its "failures".
   */
  public static void draw(Fields document, Screen screen) {
    Fields agent = document.object("agent");
    Fields pool = document.object("pool");
    List<Fields> alarms = document.objects("findings");
    alarms.removeIf(finding -> "info".equals(finding.text("severity")));
    alarms.removeIf(finding -> !pool.isEmpty() && !concerns(finding, pool.text("name")));

    screen.line(Style.BOLD, StatsText.headline(agent).trim());
    verdict(document, alarms, screen);
    for (String limitation : StatsText.limitations(agent).split("\n", -1)) {
      if (!limitation.isEmpty()) {
        screen.line(Style.WARNING, limitation);
      }
    }
    findings(alarms, screen);
    screen.line(Style.PLAIN, "");
    if (pool.isEmpty()) {
      new TopTable(alarms).draw(document.objects("pools"), screen);
      return;
    }
    failures(document.objects("failures"), screen);
    for (String line : PoolText.of(pool).trim().split("\n", -1)) {
      screen.line(Style.PLAIN, line);
    }
  }

  static boolean concerns(Fields finding, @Nullable String pool) {
    return text(finding.text("pool")).equals(pool) || finding.list("otherPools").contains(pool);
  }

  static Style style(Fields alarm) {
    return "warning".equals(alarm.text("severity")) ? Style.WARNING : Style.CRITICAL;
  }

  private static void verdict(Fields document, List<Fields> alarms, Screen screen) {
    long troubled = alarms.stream().map(alarm -> alarm.text("pool")).distinct().count();
    if (troubled > 0) {
      screen.line(
          style(alarms.get(0)),
          counted(troubled, "pool") + (troubled == 1 ? " needs" : " need") + " attention.");
    } else if (document.list("pools").isEmpty()) {
      screen.line(Style.PLAIN, "No pool has been seen yet.");
    } else if (!document.list("tooEarly").isEmpty()) {
      screen.line(Style.PLAIN, "Too early to tell. " + text(document.list("tooEarly").get(0)));
    } else {
      screen.line(
          Style.HEALTHY,
          document.containsKey("pool") ? "Nothing is wrong with this pool." : "Nothing is wrong.");
    }
  }

  /** They get half of the screen: the worst in full, and then a line each. */
  private static void findings(List<Fields> alarms, Screen screen) {
    int kept = screen.rows / 2;
    for (int i = 0; i < alarms.size(); i++) {
      Fields alarm = alarms.get(i);
      int room = screen.rowsLeft() - kept;
      int waiting = alarms.size() - i;
      if (i > 0 && room <= 1 && waiting > 1) {
        screen.line(
            Style.FAINT,
            "and " + counted(waiting, "more finding") + "; the doctor command tells them all");
        return;
      }
      boolean follows = alarm.object("evidence").text("partOf") != null;
      String heading =
          (follows ? "  With it: " : "")
              + text(alarm.text("severity")).toUpperCase(Locale.ROOT)
              + (" " + text(alarm.text("rule")) + " in " + text(alarm.text("pool")));
      if (!follows && (i == 0 || room - waiting >= 2 * LINES_A_SENTENCE)) {
        screen.line(style(alarm), heading);
        screen.paragraph(Style.PLAIN, "  ", prose(alarm.text("summary")), LINES_A_SENTENCE);
        screen.paragraph(
            Style.PLAIN, "  ", "What to do: " + prose(alarm.text("advice")), LINES_A_SENTENCE);
      } else {
        screen.line(style(alarm), heading + ": " + prose(alarm.text("summary")));
      }
    }
  }

  /** With each stack frame cut down to its class, method and line. */
  private static String prose(@Nullable String sentence) {
    return FRAME.matcher(text(sentence)).replaceAll("$1$2");
  }

  private static void failures(List<Fields> groups, Screen screen) {
    int shown = Math.min(groups.size(), Math.max(1, screen.rows / 10));
    for (Fields group : groups.subList(0, shown)) {
      String message = group.text("message");
      screen.line(
          Style.PLAIN,
          (counted(group.count("count"), "failure")
                  + ", "
                  + group.count("swallowed")
                  + " swallowed: ")
              + text(group.text("exception"))
              + (message == null ? "" : ": " + text(message)));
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

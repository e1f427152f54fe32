package io.poolscope.output.text;

import static io.poolscope.output.text.Figures.counted;
import static io.poolscope.output.text.Figures.duration;
import static io.poolscope.output.text.Figures.limit;
import static io.poolscope.output.text.Figures.text;

import io.poolscope.output.json.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The doctor's verdict, sizing advice, and where a pool's time goes, as text. */
public final class DoctorText {
  private static final int WIDTH = 100;
  private static final int STACK_LINES = 12;
  private static final int PLACES = 8;

  private DoctorText() {}

  /** One verdict line, each finding, and then what could not be seen. */
  public static String verdict(Fields document, Fields stats, long watchedMillis) {
    List<Fields> alarms = document.objects("findings");
    List<Fields> notes = new ArrayList<>(alarms);
    alarms.removeIf(DoctorText::isNote);
    notes.removeIf(finding -> !isNote(finding));
    List<?> undecided = document.list("tooEarly");
    int pools = stats.list("pools").size();
    String watched =
        counted(pools, "pool")
            + " of "
            + text(stats.object("agent").text("app"))
            + " watched for "
            + duration(watchedMillis);
    StringBuilder out = new StringBuilder();
    if (!alarms.isEmpty()) {
      out.append(trouble(alarms)).append("; ").append(watched).append(".\n");
    } else if (!undecided.isEmpty()) {
      out.append("Too early to tell: no finding so far; ").append(watched).append(".\n");
    } else if (pools == 0) {
      out.append("No pool has been seen in ").append(duration(watchedMillis)).append(".\n");
    } else {
      out.append("Healthy: nothing is wrong; ").append(watched).append(".\n");
    }
    alarms.forEach(finding -> out.append('\n').append(finding(finding)));
    List<String> noted = new ArrayList<>();
    notes.forEach(
        note ->
            noted.add(
                note.text("rule") + " in " + note.text("pool") + ": " + note.text("summary")));
    List<Object> unseen = new ArrayList<>(stats.object("agent").list("degraded"));
    unseen.addAll(document.list("blindSpots"));
    return out
        + section("For information", noted)
        + section("Not decided yet", undecided)
        + section("What the doctor could not see", unseen);
  }

  private static boolean isNote(Fields finding) {
    return "info".equals(finding.text("severity"));
  }

  private static String trouble(List<Fields> alarms) {
    Fields worst = alarms.get(0);
    long stories = alarms.stream().filter(f -> f.object("evidence").text("partOf") == null).count();
    String cause = worst.text("cause");
    return heading(worst)
        + (cause == null || cause.equals("unknown") ? "" : ", cause " + text(cause))
        + (stories > 1 ? ", and " + counted(stories - 1, "other problem") : "");
  }

  private static String heading(Fields finding) {
    return text(finding.text("severity")).toUpperCase(Locale.ROOT)
        + " "
        + text(finding.text("rule"))
        + " in "
        + text(finding.text("pool"));
  }

  private static String finding(Fields finding) {
    Fields evidence = finding.object("evidence");
    boolean follows = evidence.text("partOf") != null;
    String indent = follows ? "    " : "  ";
    StringJoiner figures = new StringJoiner(", ");
    for (Map.Entry<String, @Nullable Object> field : evidence.entrySet()) {
      // The summary has told the names and places.
      if (field.getValue() instanceof Number) {
        figures.add(field.getKey() + "=" + field.getValue());
      }
    }
    evidence.object("time").forEach((cause, share) -> figures.add(cause + "=" + percent(share)));
    StringBuilder out = new StringBuilder(follows ? "  With it: " : "");
    out.append(heading(finding))
        .append(", since ")
        .append(text(finding.text("since")))
        .append('\n');
    out.append(wrapped(indent, text(finding.text("summary"))));
    if (figures.length() > 0) {
      out.append(wrapped(indent, "Evidence: " + figures));
    }
    for (Object frame : upToFrame(evidence.list("stack"), evidence.text("frame"))) {
      out.append(indent).append("    ").append(text(frame)).append('\n');
    }
    return out + wrapped(indent, "What to do: " + finding.text("advice"));
  }

  /** The top of a stack, and the application's frame however deep that is. */
  private static List<Object> upToFrame(List<?> stack, @Nullable String frame) {
    int end = frame == null ? -1 : stack.indexOf(frame);
    int shown = Math.min(end < 0 ? stack.size() : end + 1, STACK_LINES);
    List<Object> lines = new ArrayList<>();
    stack.subList(0, shown).forEach(line -> lines.add("at " + line));
    if (end >= shown) {
      lines.add("...");
      lines.add("at " + frame);
    }
    return lines;
  }

  private static String section(String title, List<?> sentences) {
    StringBuilder out = new StringBuilder(sentences.isEmpty() ? "" : "\n" + title + ":\n");
    sentences.forEach(sentence -> out.append("  - ").append(text(sentence)).append('\n'));
    return out.toString();
  }

  private static String wrapped(String indent, String paragraph) {
    StringBuilder out = new StringBuilder();
    int column = 0;
    for (String word : text(paragraph).split(" ", -1)) {
      if (column > 0 && column + 1 + word.length() > WIDTH) {
        out.append('\n');
        column = 0;
      }
      String gap = column == 0 ? indent : " ";
      out.append(gap).append(word);
      column += gap.length() + word.length();
    }
    return out + "\n";
  }

  private static String percent(@Nullable Object share) {
    return share instanceof Number ? Math.round(100 * ((Number) share).doubleValue()) + "%" : "-";
  }

  /** The advice beside the pool's settings now, and the command that tries it. */
  public static String advice(Fields advice, Fields pool, String target) {
    String name = text(pool.text("name"));
    String reason = wrapped("  ", text(advice.text("reason")));
    if (advice.get("recommended") == null) {
      return "No sizes to recommend for " + name + ".\n" + reason;
    }
    Fields sizes = advice.object("recommended");
    Fields now = pool.object("settings");
    Fields predicted = advice.object("predicted");
    boolean queue = sizes.number("queueCapacity") != null;
    // A pool of one thread may be there to keep its tasks in order.
    boolean single = now.count("max") == 1 && sizes.count("max") > 1;
    return ("Recommended for " + name + ": " + sizes(sizes, queue))
        + (" (now " + sizes(now, queue) + ").\n")
        + reason
        + ("  Predicted: p95 wait " + duration(predicted.number("waitP95Millis")))
        + (", " + percent(predicted.get("rejectedShare")) + " rejected")
        + (", threads " + percent(predicted.get("utilization")) + " busy.\n")
        + (single ? "  With more than one thread, its tasks no longer run in order.\n" : "")
        + "\nTo try it for ten minutes:\n"
        + ("  java -jar poolscope.jar resize " + text(target) + " " + name)
        + (" --core " + sizes.count("core") + " --max " + sizes.count("max"))
        + (queue ? " --queue " + sizes.count("queueCapacity") : "")
        + (" --for 10m" + (single ? " --force\n" : "\n"));
  }

  private static String sizes(Fields settings, boolean withQueue) {
    return "core "
        + limit(settings.number("core"))
        + ", max "
        + limit(settings.number("max"))
        + (withQueue ? ", queue " + limit(settings.number("queueCapacity")) : "");
  }

  /** Nothing until the pool has been sampled. */
  static String time(Fields pool) {
    Table table = new Table("TIME", "CAUSE", "LIBRARY", "FRAME");
    List<Fields> time = pool.objects("time");
    for (Fields part : time.subList(0, Math.min(PLACES, time.size()))) {
      table.row(
          percent(part.get("share")), part.text("cause"), part.text("library"), part.text("frame"));
    }
    Fields lock = pool.object("lock");
    return (time.isEmpty() ? "" : "\n" + table)
        + (lock.isEmpty()
            ? ""
            : text(lock.text("name"))
                + " is held by "
                + text(lock.text("holder"))
                + (lock.get("frame") == null ? "" : ", in " + text(lock.text("frame")))
                + "\n");
  }
}

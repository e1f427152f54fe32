package io.poolscope.output.text;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.model.Figures.duration;
import static io.poolscope.model.Figures.limit;
import static io.poolscope.model.Figures.orZero;
import static io.poolscope.model.Figures.percent;
import static io.poolscope.output.text.Table.text;
import static java.util.stream.Collectors.toList;

import io.poolscope.model.RuleName;
import io.poolscope.model.Verdict;
import io.poolscope.output.json.AdviceJson;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.FindingsJson;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.SettingsJson;
import io.poolscope.output.json.StatsJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The doctor's verdict, sizing advice, and where a pool's time goes, as text. */
public final class DoctorText {
  private static final int WIDTH = 100;
  private static final int STACK_LINES = 12;

  private DoctorText() {}

  /** One verdict line, each finding, and then what could not be seen. */
  public static String verdict(FindingsJson document, StatsJson stats, long watchedMillis) {
    List<FindingJson> alarms = new ArrayList<>(document.findings);
    alarms.removeIf(FindingsText::isNote);
    List<String> undecided = document.tooEarly;
    int pools = stats.pools.size();
    String watched =
        (document.threadsSeen == null
                ? ""
                : counted(document.threadsSeen, "thread")
                    + ", "
                    + counted(document.stacksSeen, "stack")
                    + " and ")
            + counted(pools, "pool")
            + " of "
            + text(stats.agent.app)
            + " watched for "
            + duration(watchedMillis);
    StringBuilder out = new StringBuilder();
    if (!alarms.isEmpty()) {
      out.append(trouble(alarms)).append("; ").append(watched).append(".\n");
    } else if (!undecided.isEmpty()) {
      out.append("Too early to tell: no finding so far; ").append(watched).append(".\n");
    } else if (document.coversPoolsOnly()) {
      out.append("Unclear: no finding, but only pools were looked at; ")
          .append(watched)
          .append(".\n");
    } else if (!document.has(Verdict.HEALTHY)) {
      out.append("Unclear: no finding, but not everything can be judged; ")
          .append(watched)
          .append(".\n");
    } else {
      out.append("Healthy: nothing is wrong; ").append(watched).append(".\n");
    }
    alarms.forEach(finding -> out.append('\n').append(finding(finding)));
    List<String> noted =
        document.findings.stream()
            .filter(FindingsText::isNote)
            .map(note -> text(note.rule) + " in " + text(note.pool) + ": " + text(note.summary))
            .collect(toList());
    noted.addAll(stats.agent.unmatched);
    List<String> unseen = new ArrayList<>(stats.agent.degraded);
    unseen.addAll(document.blindSpots);
    if (document.coversPoolsOnly()) {
      unseen.add(
          "This agent is of an older version, which looks at pools only. Detach it, and run the doctor again.");
    }
    return out
        + section("Cannot be judged", document.unclear)
        + section("For information", noted)
        + section("Not decided yet", undecided)
        + section("What the doctor could not see", unseen);
  }

  private static String trouble(List<FindingJson> alarms) {
    FindingJson worst = alarms.get(0);
    long stories = alarms.stream().filter(f -> f.commonEvidence().partOf == null).count();
    String cause = worst.cause;
    return FindingsText.heading(worst)
        + (cause == null || cause.equals("unknown") ? "" : ", cause " + text(cause))
        + root(worst)
        + (stories > 1 ? ", and " + counted(stories - 1, "other problem") : "");
  }

  /** Nothing where the finding's own threads are the root, or wait in a circle. */
  private static String root(FindingJson finding) {
    String leak = finding.commonEvidence().leak;
    if (leak != null) {
      return ", at the root a leak (" + text(leak) + ")";
    }
    FindingJson.Link root =
        finding.chain.isEmpty() ? null : finding.chain.get(finding.chain.size() - 1);
    String peer = root == null || root.peer == null ? "" : " at " + text(root.peer);
    if (root == null || finding.chain.size() == 1 || RuleName.DEADLOCK.id().equals(finding.rule)) {
      return peer;
    }
    boolean inferred = finding.chain.stream().anyMatch(link -> Boolean.TRUE.equals(link.inferred));
    return ", at the root "
        + (inferred ? "probably " : "")
        + text(root.cause)
        + peer
        + (root.frame == null ? "" : " in " + text(root.frame));
  }

  private static String finding(FindingJson finding) {
    FindingJson.Evidence evidence = finding.commonEvidence();
    boolean follows = evidence.partOf != null;
    String indent = follows ? "    " : "  ";
    StringJoiner figures = new StringJoiner(", ");
    for (Map.Entry<String, @Nullable Object> field : finding.evidence.entrySet()) {
      // The summary has told the names and places.
      if (field.getValue() instanceof Number) {
        figures.add(field.getKey() + "=" + field.getValue());
      }
    }
    evidence.time.forEach((cause, share) -> figures.add(cause + "=" + percent(share)));
    StringBuilder out = new StringBuilder(follows ? "  With it: " : "");
    out.append(FindingsText.heading(finding))
        .append(", since ")
        .append(text(finding.since))
        .append('\n');
    out.append(wrapped(indent, text(finding.summary)));
    if (figures.length() > 0) {
      out.append(wrapped(indent, "Evidence: " + figures));
    }
    for (String frame : upToFrame(evidence.stack, evidence.frame)) {
      out.append(indent).append("    ").append(text(frame)).append('\n');
    }
    return out + wrapped(indent, "What to do: " + text(finding.advice));
  }

  /** The top of a stack, and the application's frame however deep that is. */
  private static List<String> upToFrame(List<String> stack, @Nullable String frame) {
    int end = frame == null ? -1 : stack.indexOf(frame);
    int shown = Math.min(end < 0 ? stack.size() : end + 1, STACK_LINES);
    List<String> lines = new ArrayList<>();
    stack.subList(0, shown).forEach(line -> lines.add("at " + line));
    if (end >= shown) {
      lines.add("...");
      lines.add("at " + frame);
    }
    return lines;
  }

  private static String section(String title, List<String> sentences) {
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

  /** The advice beside the pool's settings now, and the command that tries it. */
  public static String advice(AdviceJson advice, PoolJson pool, String target) {
    String name = text(pool.name);
    String reason = wrapped("  ", text(advice.reason));
    SettingsJson sizes = advice.recommended;
    if (sizes == null) {
      return "No sizes to recommend for " + name + ".\n" + reason;
    }
    SettingsJson now = pool.settings;
    AdviceJson.Predicted predicted = advice.predicted;
    boolean queue = sizes.queueCapacity != null;
    // A pool of one thread may be there to keep its tasks in order.
    boolean single = orZero(now.max) == 1 && orZero(sizes.max) > 1;
    return ("Recommended for " + name + ": " + sizes(sizes, queue))
        + (" (now " + sizes(now, queue) + ").\n")
        + reason
        + ("  Predicted: p95 wait " + duration(predicted.waitP95Millis))
        + (", " + percent(predicted.rejectedShare) + " rejected")
        + (", threads " + percent(predicted.utilization) + " busy.\n")
        + (single ? "  With more than one thread, its tasks no longer run in order.\n" : "")
        + "\nTo try it for ten minutes:\n"
        + ("  java -jar poolscope.jar resize " + text(target) + " " + name)
        + (" --core " + text(sizes.core) + " --max " + text(sizes.max))
        + (queue ? " --queue " + sizes.queueCapacity : "")
        + (" --for 10m" + (single ? " --force\n" : "\n"));
  }

  public static String sizes(SettingsJson settings, boolean withQueue) {
    return "core "
        + limit(settings.core)
        + ", max "
        + limit(settings.max)
        + (withQueue ? ", queue " + limit(settings.queueCapacity) : "");
  }
}

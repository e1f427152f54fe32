package io.poolscope.output.text;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.model.Figures.duration;
import static io.poolscope.model.Figures.limit;
import static io.poolscope.model.Figures.orZero;
import static io.poolscope.model.Figures.percent;
import static io.poolscope.output.text.Table.text;
import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.poolscope.model.Verdict;
import io.poolscope.output.json.AdviceJson;
import io.poolscope.output.json.DoctorJson;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.FindingsJson;
import io.poolscope.output.json.PoolJson;
import io.poolscope.output.json.SettingsJson;
import io.poolscope.output.json.StatsJson;
import java.util.ArrayList;
import java.util.List;

/** The doctor's verdict, sizing advice, and where a pool's time goes, as text. */
public final class DoctorText {

  private DoctorText() {}

  /** Of a live agent. */
  public static String verdict(DoctorJson document, StatsJson stats, long watchedMillis) {
    List<FindingJson> recent = IncidentsText.recent(document.resolvedFindings, stats.time);
    String seen = seen(document, stats) + " watched for " + duration(watchedMillis);
    List<String> unseen = new ArrayList<>(stats.agent.degraded);
    if (document.coversPoolsOnly()) {
      unseen.add(
          "This agent is of an older version, which looks at pools only. Detach it, and run the doctor again.");
    }
    return firstLine(document, IncidentsText.mention(recent, stats.time, " ago"), seen)
        + alarms(document)
        + section(
            "Recent incidents, which the incidents command shows in full",
            IncidentsText.lines(recent))
        + rest(document, stats.agent.unmatched, unseen);
  }

  /** Of a saved report, with all incidents that were over by then. */
  public static String ofReport(DoctorJson document, StatsJson stats) {
    List<FindingJson> over = new ArrayList<>(document.resolvedFindings);
    over.removeIf(FindingsText::isNote);
    StringBuilder resolved =
        new StringBuilder(over.isEmpty() ? "" : "\nResolved by then, each at its worst:\n");
    over.forEach(finding -> resolved.append('\n').append(FindingDetailText.of(finding)));
    return firstLine(
            document,
            IncidentsText.mention(over, stats.time, " before"),
            seen(document, stats) + " as saved at " + text(stats.time))
        + alarms(document)
        + resolved
        + rest(document, stats.agent.unmatched, stats.agent.degraded);
  }

  /** The text says which dumps were read. */
  public static String ofDumps(FindingsJson document, String read) {
    return firstLine(document, "", read)
        + alarms(document)
        + rest(document, emptyList(), emptyList());
  }

  private static String seen(FindingsJson document, StatsJson stats) {
    return (document.threadsSeen == null
            ? ""
            : counted(document.threadsSeen, "thread")
                + ", "
                + counted(document.stacksSeen, "stack")
                + " and ")
        + counted(stats.pools.size(), "pool")
        + " of "
        + text(stats.agent.app);
  }

  private static String firstLine(FindingsJson document, String lately, String seen) {
    List<FindingJson> alarms = alarmsOf(document);
    if (!alarms.isEmpty()) {
      long stories = alarms.stream().filter(f -> f.commonEvidence().partOf == null).count();
      return FindingDetailText.headline(alarms.get(0))
          + (stories > 1 ? ", and " + counted(stories - 1, "other problem") : "")
          + "; "
          + seen
          + ".\n";
    }
    String verdict =
        !document.tooEarly.isEmpty()
            ? "Too early to tell: no finding so far"
            : document.coversPoolsOnly()
                ? "Unclear: no finding, but only pools were looked at"
                : document.has(Verdict.HEALTHY)
                    ? "Healthy: nothing is wrong" + (lately.isEmpty() ? "" : " now")
                    : "Unclear: no finding, but not everything can be judged";
    return verdict + (lately.isEmpty() ? "" : "; " + lately) + "; " + seen + ".\n";
  }

  private static List<FindingJson> alarmsOf(FindingsJson document) {
    List<FindingJson> alarms = new ArrayList<>(document.findings);
    alarms.removeIf(FindingsText::isNote);
    return alarms;
  }

  private static String alarms(FindingsJson document) {
    return alarmsOf(document).stream()
        .map(finding -> "\n" + FindingDetailText.of(finding))
        .collect(joining());
  }

  private static String rest(FindingsJson document, List<String> moreNotes, List<String> degraded) {
    List<String> noted =
        document.findings.stream()
            .filter(FindingsText::isNote)
            .filter(
                note ->
                    document.unclear.stream()
                        .noneMatch(told -> told.startsWith(note.pool + ": " + note.summary)))
            .map(note -> text(note.rule) + " in " + text(note.pool) + ": " + text(note.summary))
            .collect(toList());
    noted.addAll(moreNotes);
    List<String> unseen = new ArrayList<>(degraded);
    unseen.addAll(document.blindSpots);
    return section("Cannot be judged", document.unclear)
        + section("For information", noted)
        + section("Not decided yet", document.tooEarly)
        + section("What the doctor could not see", unseen);
  }

  public static String section(String title, List<String> sentences) {
    StringBuilder out = new StringBuilder(sentences.isEmpty() ? "" : "\n" + title + ":\n");
    sentences.forEach(sentence -> out.append("  - ").append(text(sentence)).append('\n'));
    return out.toString();
  }

  /** The advice beside the pool's settings now, and the command that tries it. */
  public static String advice(AdviceJson advice, PoolJson pool, String target) {
    String name = text(pool.name);
    String reason = FindingDetailText.wrapped("  ", text(advice.reason));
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

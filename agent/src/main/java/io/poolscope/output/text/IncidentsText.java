package io.poolscope.output.text;

import static io.poolscope.model.Figures.counted;
import static io.poolscope.model.Figures.duration;
import static io.poolscope.output.text.Table.text;
import static java.util.stream.Collectors.toList;

import io.poolscope.model.Figures;
import io.poolscope.output.json.FindingJson;
import io.poolscope.output.json.IncidentsJson;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Incidents as a list, and as a mention beside a verdict. */
public final class IncidentsText {
  private static final long RECENT_MILLIS = 24 * 3_600_000;
  private static final int MENTIONED = 5;

  private IncidentsText() {}

  public static String of(IncidentsJson document) {
    StringJoiner out = new StringJoiner("\n").setEmptyValue("No incidents.\n");
    for (IncidentsJson.Incident incident : document.incidents) {
      String partOf = incident.commonEvidence().partOf;
      out.add(
          FindingDetailText.headline(incident)
              + "\n"
              + ("  " + text(incident.app) + ", pid " + text(incident.pid) + ", ")
              + (incident.resolved != null
                  ? period(incident)
                  : "since "
                      + text(incident.since)
                      + (incident.report == null ? ", still open" : ", still open when last saved"))
              + (incident.peak == null ? "" : ", worst at " + text(incident.peak.time))
              + "\n"
              + (partOf == null ? "" : "  It follows from " + text(partOf) + ".\n")
              + FindingDetailText.wrapped("  ", text(incident.summary))
              + FindingDetailText.wrapped("  ", "What to do: " + text(incident.advice))
              + (incident.report == null ? "" : "  Report: " + text(incident.report) + "\n"));
    }
    long dropped = Figures.orZero(document.dropped);
    return out
        + (dropped == 0
            ? ""
            : "\n" + counted(dropped, "older incident") + " made room for these.\n");
  }

  /** Of one that is over. */
  static String period(FindingJson incident) {
    return "from "
        + text(incident.since)
        + " to "
        + text(incident.resolved)
        + " ("
        + duration(millisBetween(incident.since, incident.resolved))
        + ")";
  }

  /** Those that ended in the last day, newest first. */
  static List<FindingJson> recent(List<FindingJson> resolved, @Nullable String now) {
    List<FindingJson> recent = new ArrayList<>(resolved);
    recent.removeIf(
        finding ->
            FindingsText.isNote(finding)
                || Figures.orZero(millisBetween(finding.resolved, now)) > RECENT_MILLIS);
    return recent;
  }

  /** Such as "an incident ended 3 min ago", or nothing. */
  static String mention(List<FindingJson> over, @Nullable String now, String ago) {
    List<FindingJson> causes = causes(over);
    if (causes.isEmpty()) {
      return "";
    }
    return (causes.size() == 1 ? "an incident" : "the last of " + causes.size() + " incidents")
        + " ended "
        + duration(millisBetween(over.get(0).resolved, now))
        + ago;
  }

  static List<String> lines(List<FindingJson> over) {
    return causes(over).stream()
        .limit(MENTIONED)
        .map(incident -> FindingDetailText.headline(incident) + ", " + period(incident))
        .collect(toList());
  }

  /** Without those that only followed from another among them. */
  private static List<FindingJson> causes(List<FindingJson> over) {
    Set<String> ids = over.stream().map(finding -> text(finding.id)).collect(Collectors.toSet());
    List<FindingJson> causes = new ArrayList<>(over);
    causes.removeIf(finding -> ids.contains(text(finding.evidence.get("partOf"))));
    return causes.isEmpty() ? over : causes;
  }

  private static @Nullable Long millisBetween(@Nullable String from, @Nullable String to) {
    try {
      return Math.max(
          0, Duration.between(Instant.parse(text(from)), Instant.parse(text(to))).toMillis());
    } catch (DateTimeException | ArithmeticException unknown) {
      return null;
    }
  }
}

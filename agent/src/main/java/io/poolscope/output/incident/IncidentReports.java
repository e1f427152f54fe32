package io.poolscope.output.incident;

import io.poolscope.model.Finding;
import io.poolscope.model.Peak;
import io.poolscope.model.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides when a report is due, and what its file is called. One report tells of all incidents. */
public final class IncidentReports {
  private static final long SHORTEST_GAP_MILLIS = 5000;

  /** An incident that creeps up for days is saved ever more seldom. */
  private static final int GAPS_IN_ITS_AGE = 10;

  private final OpenIncidents open = new OpenIncidents();
  private final String jvm;

  /** Of each open incident, as the last report has it. */
  private final Map<String, Peak> saved = new HashMap<>();

  private long savedAt;

  /** The text tells this JVM from all others that share the folder. */
  public IncidentReports(String jvm) {
    this.jvm = jvm;
  }

  /** The name of the file that is due now, or null. The findings include the resolved ones. */
  public @Nullable String due(List<Finding> findings, Snapshot now, boolean isLast) {
    open.follow(findings);
    String name =
        !open.opened.isEmpty()
            ? IncidentFolder.nameOf(open.opened.get(0), jvm, "opened")
            : !open.ended.isEmpty()
                ? IncidentFolder.nameOf(open.ended.get(0), jvm, "ended")
                : open.byKey.values().stream()
                    .filter(incident -> hasWorsened(incident, now, isLast))
                    .findFirst()
                    .map(incident -> IncidentFolder.nameOf(incident, jvm, "worst"))
                    .orElse(null);
    if (name != null) {
      savedAt = now.observedMillis;
      saved.clear();
      open.byKey.forEach((key, incident) -> saved.put(key, Objects.requireNonNull(incident.peak)));
    }
    return name;
  }

  private boolean hasWorsened(Finding incident, Snapshot now, boolean isLast) {
    Peak before = saved.get(OpenIncidents.keyOf(incident));
    Peak peak = incident.peak;
    if (peak == null || before == null || peak.equals(before)) {
      return false;
    }
    long gap =
        peak.extent > 2 * before.extent
            ? 0
            : (now.timeMillis - incident.sinceMillis) / GAPS_IN_ITS_AGE;
    return isLast
        || peak.finding.severity != before.finding.severity
        || now.observedMillis - savedAt >= Math.max(SHORTEST_GAP_MILLIS, gap);
  }
}

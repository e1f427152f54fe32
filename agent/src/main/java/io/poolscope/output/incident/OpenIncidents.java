package io.poolscope.output.incident;

import io.poolscope.model.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tells from one tick's findings to the next which incidents have opened and which have ended. */
public final class OpenIncidents {
  /** As of the last tick, each incident's cause first. */
  public final List<Finding> opened = new ArrayList<>();

  public final List<Finding> ended = new ArrayList<>();
  Map<String, Finding> byKey = new LinkedHashMap<>();

  /** Tells one occurrence from another with the same id. */
  static String keyOf(Finding incident) {
    return incident.sinceMillis + " " + incident.id;
  }

  /** The findings include the resolved ones. */
  public void follow(List<Finding> findings) {
    Map<String, Finding> before = byKey;
    byKey = new LinkedHashMap<>();
    opened.clear();
    ended.clear();
    for (Finding finding : findings) {
      if (finding.resolvedMillis == null && finding.isIncident()) {
        byKey.put(keyOf(finding), finding);
        if (!before.containsKey(keyOf(finding))) {
          opened.add(finding);
        }
      } else if (!before.isEmpty() && before.containsKey(keyOf(finding))) {
        ended.add(finding);
      }
    }
  }
}

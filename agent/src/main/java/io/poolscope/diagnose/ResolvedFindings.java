package io.poolscope.diagnose;

import io.poolscope.model.Finding;
import java.util.ArrayList;
import java.util.List;

/** The occurrences that are over. A note never takes the room of an incident. */
final class ResolvedFindings {
  static final int MAX = 200;

  long droppedIncidents;

  /** Newest first. */
  private final List<Finding> kept = new ArrayList<>();

  void add(Finding ended) {
    forgetNote(ended.id);
    kept.add(0, ended);
    if (kept.size() > MAX) {
      int oldest = MAX;
      while (oldest >= 0 && kept.get(oldest).isIncident()) {
        oldest--;
      }
      droppedIncidents += kept.remove(oldest < 0 ? MAX : oldest).isIncident() ? 1 : 0;
    }
  }

  /** Of what never was an incident, only the latest occurrence is of interest. */
  void forgetNote(String id) {
    kept.removeIf(finding -> !finding.isIncident() && finding.id.equals(id));
  }

  List<Finding> newestFirst() {
    return new ArrayList<>(kept);
  }
}

package io.poolscope.diagnose;

import io.poolscope.model.Finding;
import io.poolscope.model.Severity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What cannot be judged. Each stays for some seconds, so that the verdict does not flap. */
final class UnclearRows {
  private static final long STAYS_MILLIS = 5000;

  private final Map<String, FindingCandidate> byId = new LinkedHashMap<>();
  private final Map<String, Long> lastSeen = new HashMap<>();

  void see(FindingCandidate candidate, long now) {
    byId.put(candidate.id, candidate);
    lastSeen.put(candidate.id, now);
  }

  void expire(long now) {
    lastSeen.values().removeIf(seen -> now - seen >= STAYS_MILLIS);
    byId.keySet().retainAll(lastSeen.keySet());
  }

  /** A row with an alarm has been judged after all. */
  List<String> sentences(List<Finding> open) {
    List<String> sentences = new ArrayList<>();
    for (FindingCandidate candidate : byId.values()) {
      if (open.stream()
          .noneMatch(
              finding ->
                  finding.severity != Severity.INFO && finding.pool.equals(candidate.pool))) {
        sentences.add(candidate.pool + ": " + candidate.summary);
      }
    }
    return sentences;
  }
}

package io.poolscope.diagnose;

import io.poolscope.model.Finding;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows suspicions over time, so that a finding opens and resolves without flapping. */
final class Casebook {
  static final int MAX_RESOLVED = 200;

  private static final class Case {
    final long sinceMillis;
    final long firstSeen;
    long lastSeen;
    boolean open;
    Suspicion latest;

    Case(Suspicion first, Snapshot now) {
      sinceMillis = now.timeMillis;
      firstSeen = now.observedMillis;
      latest = first;
    }

    Finding finding(@Nullable Long resolvedMillis) {
      return new Finding(
          latest.id,
          latest.rule.id(),
          latest.severity,
          latest.pool,
          latest.otherPools,
          latest.cause,
          latest.summary,
          latest.advice,
          latest.evidence,
          sinceMillis,
          resolvedMillis);
    }
  }

  private final Map<String, Case> cases = new LinkedHashMap<>();
  private final Map<String, Finding> resolved = new LinkedHashMap<>();

  void update(Map<String, Suspicion> seen, Snapshot now) {
    for (Suspicion suspicion : seen.values()) {
      Case known = cases.computeIfAbsent(suspicion.id, id -> new Case(suspicion, now));
      known.latest = suspicion;
      known.lastSeen = now.observedMillis;
      if (now.observedMillis - known.firstSeen >= suspicion.opensAfterMillis) {
        known.open = true;
        resolved.remove(suspicion.id);
      }
    }
    for (Iterator<Case> all = cases.values().iterator(); all.hasNext(); ) {
      Case known = all.next();
      if (seen.containsKey(known.latest.id)) {
        continue;
      }
      if (!known.open) {
        all.remove();
      } else if (now.observedMillis - known.lastSeen >= known.latest.resolvesAfterMillis) {
        all.remove();
        resolved.put(known.latest.id, known.finding(now.timeMillis));
      }
    }
    while (resolved.size() > MAX_RESOLVED) {
      resolved.remove(resolved.keySet().iterator().next());
    }
  }

  /** Worst first. */
  List<Finding> open() {
    List<Finding> findings = new ArrayList<>();
    cases.values().stream()
        .filter(known -> known.open)
        .sorted(
            Comparator.comparing((Case known) -> known.latest.severity)
                .reversed()
                .thenComparing(known -> known.latest.rule))
        .forEachOrdered(known -> findings.add(known.finding(null)));
    return findings;
  }

  /** Newest first. */
  List<Finding> resolved() {
    List<Finding> findings = new ArrayList<>(resolved.values());
    Collections.reverse(findings);
    return findings;
  }
}

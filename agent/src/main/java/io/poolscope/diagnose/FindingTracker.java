package io.poolscope.diagnose;

import io.poolscope.model.Finding;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows suspicions over time, so that a finding opens and resolves without flapping. */
final class FindingTracker {
  static final int MAX_RESOLVED = 200;

  /** A finding that returns within this time takes {@link #RELAPSE_MILLIS} to resolve again. */
  private static final long RELAPSE_WINDOW_MILLIS = 120_000;

  private static final long RELAPSE_MILLIS = 60_000;

  /** Snapshots come about a second apart, so a whole number of seconds can be just missed. */
  private static final long JITTER_MILLIS = 200;

  private final Map<String, TrackedFinding> tracked = new LinkedHashMap<>();
  private final Map<String, TrackedFinding> resolved = new LinkedHashMap<>();

  void update(Collection<FindingCandidate> suspicions, Snapshot now) {
    if (suspicions.isEmpty() && tracked.isEmpty()) {
      return;
    }
    tracked.values().forEach(known -> known.seen = false);
    for (FindingCandidate candidate : suspicions) {
      tracked
          .computeIfAbsent(candidate.id, id -> new TrackedFinding(candidate))
          .see(candidate, now);
    }
    closeAbsent(now);
    FindingCorrelator correlator = new FindingCorrelator(tracked.values());
    for (TrackedFinding known : tracked.values()) {
      if (!known.open
          && known.isRipe(now.observedMillis + JITTER_MILLIS)
          && !correlator.makesRedundant(known)) {
        open(known, now);
      }
    }
  }

  private void open(TrackedFinding known, Snapshot now) {
    known.open = true;
    TrackedFinding before = resolved.remove(known.latest.id);
    known.relapsed = before != null && now.observedMillis - before.lastSeen < RELAPSE_WINDOW_MILLIS;
  }

  private void closeAbsent(Snapshot now) {
    for (Iterator<TrackedFinding> all = tracked.values().iterator(); all.hasNext(); ) {
      TrackedFinding known = all.next();
      if (known.seen) {
        continue;
      }
      long patience = known.latest.resolvesAfterMillis;
      if (known.relapsed && patience > 0) {
        patience = RELAPSE_MILLIS;
      }
      if (!known.open) {
        all.remove();
      } else if (now.observedMillis + JITTER_MILLIS - known.lastSeen >= patience) {
        all.remove();
        known.resolvedMillis = now.timeMillis;
        resolved.put(known.latest.id, known);
      }
    }
    while (resolved.size() > MAX_RESOLVED) {
      resolved.remove(resolved.keySet().iterator().next());
    }
  }

  /** The pools with a finding that is open or may open. */
  Set<String> pools() {
    Set<String> pools = new HashSet<>();
    tracked.values().forEach(known -> pools.add(known.latest.pool));
    return pools;
  }

  @Nullable Severity openSeverity(String id) {
    TrackedFinding known = tracked.get(id);
    return known != null && known.open ? known.severity : null;
  }

  /** Worst incident first, and in each its cause first. */
  List<Finding> open() {
    return new FindingCorrelator(tracked.values()).tell();
  }

  /** Newest first. */
  List<Finding> resolved() {
    List<Finding> findings = new ArrayList<>();
    resolved.values().forEach(known -> findings.add(known.finding(known.severity, null)));
    Collections.reverse(findings);
    return findings;
  }

  /** What may yet become a finding above info. */
  List<String> tooEarly() {
    FindingCorrelator correlator = new FindingCorrelator(tracked.values());
    List<String> undecided = new ArrayList<>();
    for (TrackedFinding known : tracked.values()) {
      if (!known.open && known.severity != Severity.INFO && !correlator.makesRedundant(known)) {
        undecided.add(known.latest.id + ": " + known.latest.summary);
      }
    }
    return undecided;
  }
}

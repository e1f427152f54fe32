package io.poolscope.diagnose;

import io.poolscope.model.Finding;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows suspicions over time, so that a finding opens and resolves without flapping. */
final class FindingTracker {

  /** A finding that returns within this time takes {@link #RELAPSE_MILLIS} to resolve again. */
  private static final long RELAPSE_WINDOW_MILLIS = 120_000;

  private static final long RELAPSE_MILLIS = 60_000;

  /** Snapshots come about a second apart, so a whole number of seconds can be just missed. */
  private static final long JITTER_MILLIS = 200;

  private final Map<String, TrackedFinding> tracked = new LinkedHashMap<>();

  /** When each finding that has lately resolved was last seen. */
  private final Map<String, Long> resolvedLately = new HashMap<>();

  final ResolvedFindings resolved = new ResolvedFindings();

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
        open(known);
      }
    }
    for (Finding told : correlator.tell()) {
      Objects.requireNonNull(tracked.get(told.id)).notePeak(told, now);
    }
  }

  private void open(TrackedFinding known) {
    known.open = true;
    known.relapsed = resolvedLately.remove(known.latest.id) != null;
    resolved.forgetNote(known.latest.id);
  }

  private void closeAbsent(Snapshot now) {
    for (Iterator<TrackedFinding> all = tracked.values().iterator(); all.hasNext(); ) {
      TrackedFinding known = all.next();
      if (known.seen) {
        if (known.hasFallenToInfo()) {
          resolved.add(known.end(now));
        }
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
        resolved.add(known.end(now));
        resolvedLately.put(known.latest.id, known.lastSeen);
      }
    }
    resolvedLately.values().removeIf(seen -> now.observedMillis - seen >= RELAPSE_WINDOW_MILLIS);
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

package io.poolscope.diagnose;

import io.poolscope.model.Finding;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One suspicion through time. */
final class TrackedFinding {
  FindingCandidate latest;
  Severity severity;
  boolean seen;
  long lastSeen;
  boolean open;
  boolean relapsed;
  @Nullable Long resolvedMillis;

  private boolean isOfPool;
  private long sinceMillis;
  private long heldFrom = -1;
  private long severitySeen;

  TrackedFinding(FindingCandidate first) {
    latest = first;
    severity = first.severity;
  }

  void see(FindingCandidate candidate, Snapshot now) {
    if (candidate.tooEarly && open) {
      return;
    }
    seen = true;
    latest = candidate;
    lastSeen = now.observedMillis;
    if (candidate.tooEarly) {
      heldFrom = -1;
    } else if (heldFrom < 0) {
      heldFrom = now.observedMillis;
      sinceMillis = now.timeMillis;
      isOfPool = now.pool(candidate.pool) != null;
    }
    // Severity rises at once, and falls as slowly as the finding would resolve.
    if (!open
        || candidate.severity.compareTo(severity) >= 0
        || now.observedMillis - severitySeen >= candidate.resolvesAfterMillis) {
      severity = candidate.severity;
      severitySeen = now.observedMillis;
    }
  }

  boolean isRipe(long observedMillis) {
    return heldFrom >= 0 && observedMillis - heldFrom >= latest.opensAfterMillis;
  }

  Finding finding(Severity shown, @Nullable String partOf) {
    Map<String, Object> evidence = latest.evidence;
    if (partOf != null) {
      evidence = new LinkedHashMap<>(evidence);
      evidence.put("partOf", partOf);
    }
    return new Finding(
        latest.id,
        latest.rule.id(),
        shown,
        latest.pool,
        isOfPool,
        latest.otherPools,
        latest.cause,
        latest.summary,
        latest.advice,
        evidence,
        latest.entries,
        latest.chain,
        sinceMillis,
        resolvedMillis);
  }
}

package io.poolscope.diagnose;

import io.poolscope.model.ChainLink;
import io.poolscope.model.Finding;
import io.poolscope.model.Peak;
import io.poolscope.model.Severity;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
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

  private boolean isOfPool;
  private long sinceMillis;
  private long lastSeenMillis;
  private @Nullable Peak peak;
  private List<String> tests = Collections.emptyList();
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
    // The tasks behind it may have ended before it resolves.
    tests = candidate.tests.isEmpty() ? tests : candidate.tests;
    lastSeen = now.observedMillis;
    lastSeenMillis = now.timeMillis;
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

  /** It has just been told so, beside the other open findings. */
  void notePeak(Finding told, Snapshot now) {
    if (peak != null && !isWorseThan(peak, told)) {
      return;
    }
    List<List<String>> stacks = new ArrayList<>();
    for (ChainLink link : latest.chain) {
      stacks.add(
          link.activity.stack.isEmpty() ? now.samples.stackAt(link.activity) : link.activity.stack);
    }
    Map<String, Object> evidence = new LinkedHashMap<>(told.evidence);
    if (!stacks.isEmpty() && !stacks.get(0).isEmpty()) {
      evidence.putIfAbsent("stack", stacks.get(0));
    }
    peak =
        new Peak(
            describe(told.severity, evidence, null, null), now.timeMillis, latest.extent, stacks);
  }

  /** Stacks are read late, so of two moments that are equally bad the later can tell more. */
  private boolean isWorseThan(Peak before, Finding told) {
    int bySeverity = told.severity.compareTo(before.finding.severity);
    int order = bySeverity != 0 ? bySeverity : Double.compare(latest.extent, before.extent);
    return order > 0 || (order == 0 && told.chain.size() > before.finding.chain.size());
  }

  /** It was an alarm, and what is left of it is only a note. */
  boolean hasFallenToInfo() {
    return severity == Severity.INFO && peak != null && peak.finding.severity != Severity.INFO;
  }

  /** Returns the occurrence that ends, at its peak. Whatever still holds is a new one. */
  Finding end(Snapshot now) {
    Finding ended = describe(severity, latest.evidence, now.timeMillis, peak).atPeak();
    sinceMillis = now.timeMillis;
    peak = null;
    tests = latest.tests;
    return ended;
  }

  Finding finding(Severity shown, @Nullable String partOf) {
    Map<String, Object> evidence = latest.evidence;
    if (partOf != null) {
      evidence = new LinkedHashMap<>(evidence);
      evidence.put("partOf", partOf);
    }
    return describe(shown, evidence, null, peak);
  }

  private Finding describe(
      Severity shown,
      Map<String, Object> evidence,
      @Nullable Long resolvedMillis,
      @Nullable Peak worst) {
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
        tests,
        sinceMillis,
        resolvedMillis,
        worst == null ? null : Long.valueOf(lastSeenMillis),
        worst);
  }
}

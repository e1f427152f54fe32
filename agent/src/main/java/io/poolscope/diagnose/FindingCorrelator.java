package io.poolscope.diagnose;

import io.poolscope.model.Finding;
import io.poolscope.model.JvmState;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Groups the findings of one incident. Load findings on one pool belong together, led by the one
 * that is most nearly the cause, and a pool that waits for another joins that pool's incident.
 */
final class FindingCorrelator {
  private static final Set<RuleName> ABOUT_LOAD =
      EnumSet.complementOf(
          EnumSet.of(
              RuleName.THREAD_DIED,
              RuleName.FAILING_TASKS,
              RuleName.PERIODIC_TASK_DIED,
              RuleName.SWALLOWED_EXCEPTION,
              RuleName.THREADLOCAL_LEAK,
              RuleName.POOL_LEAK));

  /** Nothing moves in such a pool, so that its other symptoms would only mislead. */
  private static final Set<RuleName> STANDSTILL =
      EnumSet.of(
          RuleName.DEADLOCK,
          RuleName.STARVATION_DEADLOCK,
          RuleName.STRANDED_TASKS,
          RuleName.SHUTDOWN_STUCK);

  /** Lost work is harm of its own, and always told. */
  private static final Set<RuleName> LOSS = EnumSet.of(RuleName.REJECTING, RuleName.DROPPED_FUTURE);

  private static final Comparator<TrackedFinding> CAUSE_FIRST =
      Comparator.comparing(known -> known.latest.rule);

  private final Collection<TrackedFinding> cases;

  /** Load cases above info that hold, open or about to be, under each pool that they cover. */
  private final Map<String, List<TrackedFinding>> byPool = new HashMap<>();

  FindingCorrelator(Collection<TrackedFinding> cases) {
    this.cases = cases;
    for (TrackedFinding known : cases) {
      FindingCandidate candidate = known.latest;
      if (ABOUT_LOAD.contains(candidate.rule)
          && known.severity != Severity.INFO
          && !candidate.tooEarly) {
        cover(candidate.pool, known);
        if (STANDSTILL.contains(candidate.rule)) {
          candidate.otherPools.forEach(pool -> cover(pool, known));
        }
      }
    }
  }

  private void cover(String pool, TrackedFinding known) {
    byPool.computeIfAbsent(pool, name -> new ArrayList<>()).add(known);
  }

  private List<TrackedFinding> on(String pool) {
    return byPool.getOrDefault(pool, Collections.emptyList());
  }

  /** Whether another case says all that this one would. */
  boolean makesRedundant(TrackedFinding symptom) {
    RuleName rule = symptom.latest.rule;
    if (!ABOUT_LOAD.contains(rule) || LOSS.contains(rule) || symptom.latest.askedFor) {
      return false;
    }
    for (TrackedFinding other : on(symptom.latest.pool)) {
      RuleName cause = other.latest.rule;
      if (cause.compareTo(rule) < 0
          && (STANDSTILL.contains(cause)
              || rule == RuleName.SATURATED
              || rule == RuleName.SLOWDOWN)) {
        return true;
      }
    }
    return false;
  }

  List<Finding> tell() {
    Map<TrackedFinding, List<TrackedFinding>> byLead = new LinkedHashMap<>();
    for (TrackedFinding known : cases) {
      if (known.open) {
        byLead.computeIfAbsent(lead(known), lead -> new ArrayList<>()).add(known);
      }
    }
    List<Map.Entry<TrackedFinding, List<TrackedFinding>>> incidents =
        new ArrayList<>(byLead.entrySet());
    incidents.sort(
        Comparator.comparing(
                (Map.Entry<TrackedFinding, List<TrackedFinding>> incident) ->
                    worst(incident.getValue()))
            .reversed()
            .thenComparing(Map.Entry::getKey, CAUSE_FIRST));
    List<Finding> findings = new ArrayList<>();
    for (Map.Entry<TrackedFinding, List<TrackedFinding>> incident : incidents) {
      TrackedFinding lead = incident.getKey();
      // A cause is as bad as the worst that follows from it.
      Severity worst = worst(incident.getValue());
      findings.add(lead.finding(worst, null));
      incident.getValue().stream()
          .filter(known -> !known.equals(lead))
          .sorted(
              Comparator.comparing((TrackedFinding known) -> known.severity)
                  .reversed()
                  .thenComparing(CAUSE_FIRST))
          .forEachOrdered(known -> findings.add(known.finding(known.severity, lead.latest.id)));
    }
    return findings;
  }

  private static Severity worst(List<TrackedFinding> incident) {
    return Collections.max(incident, Comparator.comparing(known -> known.severity)).severity;
  }

  private TrackedFinding lead(TrackedFinding known) {
    if (!ABOUT_LOAD.contains(known.latest.rule)) {
      return known;
    }
    List<TrackedFinding> path = new ArrayList<>();
    TrackedFinding lead = leadOn(known.latest.pool, known);
    while (!path.contains(lead)) {
      path.add(lead);
      if (!lead.latest.otherPools.isEmpty() && !STANDSTILL.contains(lead.latest.rule)) {
        lead = leadOn(lead.latest.otherPools.get(0), lead);
      }
    }
    // Where pools wait for each other, all must agree on one of them.
    lead =
        Collections.min(
            path.subList(path.indexOf(lead), path.size()), Comparator.comparing(c -> c.latest.id));
    // What holds the whole JVM up is the cause of all that still moves.
    TrackedFinding ofJvm = leadOn(JvmState.NAME, lead);
    return ofJvm.latest.rule == RuleName.GC_PRESSURE && !STANDSTILL.contains(lead.latest.rule)
        ? ofJvm
        : lead;
  }

  private TrackedFinding leadOn(String pool, TrackedFinding otherwise) {
    return on(pool).stream().filter(other -> other.open).min(CAUSE_FIRST).orElse(otherwise);
  }
}

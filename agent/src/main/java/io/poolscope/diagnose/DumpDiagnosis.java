package io.poolscope.diagnose;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import io.poolscope.model.Cause;
import io.poolscope.model.Doubts;
import io.poolscope.model.DumpSeries;
import io.poolscope.model.DumpedRow;
import io.poolscope.model.Finding;
import io.poolscope.model.RuleName;
import io.poolscope.model.RuleSettings;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Thread dumps in, findings out. The rules on threads that need only stacks are those of a live
 * JVM.
 */
public final class DumpDiagnosis {
  /** Three dumps are most often taken 5 s apart, on a clock that may count whole seconds. */
  private static final long STUCK_MILLIS = 9500;

  private static final int MAX_DOUBTS = 20;

  /** Worst first. A dump does not tell when they began, so their times mean nothing. */
  public final List<Finding> findings;

  public final Doubts doubts;

  /** The sentences are on what else stands in the way of an all-clear. */
  public DumpDiagnosis(DumpSeries series, List<String> moreDoubts) {
    Snapshot snapshot =
        new Snapshot(0, 0, emptyList(), emptyList(), emptyList(), emptyList()).with(series.samples);
    FindingTracker tracker = new FindingTracker();
    RuleInput input = new RuleInput(snapshot, RuleSettings.NONE, tracker);
    List<FindingCandidate> all = new ArrayList<>();
    Stream.of(new Deadlocks(), new GcPressure(), new StuckThread(STUCK_MILLIS), new BusyGroup())
        .forEach(rule -> rule.check(input, all));
    // A worker may be there to wait for a helper process that runs for as long as the JVM does.
    all.removeIf(
        candidate ->
            candidate.tooEarly
                || (candidate.rule == RuleName.STUCK_TASK
                    && candidate.cause == Cause.CHILD_PROCESS));
    series.rows.forEach(row -> check(row, input, all));
    // Threads pile up because they stand still, which that finding says.
    Set<List<Object>> growing =
        all.stream()
            .filter(candidate -> candidate.rule == RuleName.THREAD_GROWTH && !candidate.unclear)
            .map(DumpDiagnosis::placeOf)
            .collect(Collectors.toSet());
    all.removeIf(
        candidate -> candidate.rule == RuleName.STUCK_TASK && growing.contains(placeOf(candidate)));

    Set<String> judged = new HashSet<>();
    for (FindingCandidate candidate : all) {
      if (!candidate.unclear) {
        judged.add(candidate.pool);
        judged.addAll(candidate.otherPools);
      }
    }
    all.removeIf(candidate -> candidate.unclear && !judged.add(candidate.pool));
    List<String> unclear = new ArrayList<>(moreDoubts);
    unclear.addAll(series.gaps);
    tellDoubts(all, unclear);
    doubts = new Doubts(emptyList(), unclear);

    for (FindingCandidate candidate : all) {
      candidate.opensAfterMillis = 0;
    }
    tracker.update(all, snapshot);
    findings = tracker.open();
    // One moment is its own peak, which adds the stack to the evidence.
    findings.replaceAll(Finding::atPeak);
  }

  private static List<Object> placeOf(FindingCandidate candidate) {
    return Arrays.asList(candidate.pool, candidate.evidence.get("frame"));
  }

  /** The first rule that is sure of its trouble tells it, or else the first that doubts. */
  private static void check(DumpedRow row, RuleInput input, List<FindingCandidate> out) {
    FindingCandidate doubt = null;
    for (DumpRule rule :
        Arrays.asList(
            new HeldInDumps(),
            new GrowthInDumps(),
            new FullInDumps(),
            new ContendedInDumps(),
            new UnmovedInDumps())) {
      FindingCandidate candidate = rule.check(row, input);
      if (candidate != null && !candidate.unclear) {
        out.add(candidate);
        return;
      }
      doubt = doubt == null ? candidate : doubt;
    }
    if (doubt != null) {
      out.add(doubt);
    }
  }

  /** Of the candidates in doubt, only those that are told and have advice stay, as notes. */
  private static void tellDoubts(List<FindingCandidate> all, List<String> unclear) {
    List<FindingCandidate> doubted =
        all.stream()
            .filter(candidate -> candidate.unclear)
            .sorted(
                Comparator.comparingInt(
                    candidate -> candidate.chain.isEmpty() ? 0 : -candidate.chain.get(0).threads))
            .collect(toList());
    all.removeIf(candidate -> candidate.unclear);
    for (FindingCandidate candidate : doubted.subList(0, Math.min(MAX_DOUBTS, doubted.size()))) {
      unclear.add(
          candidate.pool
              + ": "
              + candidate.summary
              + (candidate.advice.isEmpty() ? "" : " If it is trouble: " + candidate.advice));
      if (!candidate.advice.isEmpty()) {
        all.add(candidate);
      }
    }
    if (doubted.size() > MAX_DOUBTS) {
      unclear.add(
          "The same goes for "
              + (doubted.size() - MAX_DOUBTS)
              + " more pools and groups, with fewer threads at work.");
    }
  }
}

package io.poolscope.diagnose;

import io.poolscope.model.Doubts;
import io.poolscope.model.Finding;
import io.poolscope.model.RuleSettings;
import io.poolscope.model.Snapshot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Snapshots in, findings out. The snapshots are its only clock. Any thread may call it. */
public final class Diagnosis {
  /** A pool's workers are found, and a queue's trend shows, only after a few snapshots. */
  private static final int SNAPSHOTS_TO_JUDGE = 5;

  private final List<Rule> rules =
      Arrays.asList(
          new Deadlocks(),
          new GcPressure(),
          new PinnedCarriers(),
          new BlockedEventLoop(),
          new BusyLoopsOrCarriers(),
          new StarvationDeadlock(),
          new StrandedTasks(),
          new ShutdownStuck(),
          new ThreadGrowth(),
          new StuckTask(),
          new StuckThread(StuckThread.STUCK_MILLIS),
          new ContendedResource(),
          new BusyGroup(),
          new BusyJvm(),
          new CancelledPileup(),
          new LateSchedule(),
          new MaxUnreachable(),
          new MixedWorkload(),
          new Backlog(),
          new Rejecting(),
          new DeadThreads(),
          new PeriodicTaskDied(),
          new DroppedFuture(),
          new FailingTasks(),
          new SwallowedException(),
          new ThreadLocalLeak(),
          new PoolLeak(),
          new SlowTasks(),
          new Slowdown(),
          new FewTasksHoldMostWorkers(),
          new Saturated(),
          new LeftByTests());
  private final FindingTracker tracker = new FindingTracker();
  private final UnclearRows unclear = new UnclearRows();
  private RuleSettings settings = RuleSettings.NONE;
  private boolean sawEveryThread;
  private long snapshots;
  private int ignored;

  public Diagnosis() {}

  /** Takes effect with the next snapshot. */
  public synchronized void configure(RuleSettings settings) {
    this.settings = settings;
  }

  /** Expects a snapshot about once a second. */
  public synchronized void accept(Snapshot snapshot) {
    snapshots++;
    RuleInput input = new RuleInput(snapshot, settings, tracker);
    List<FindingCandidate> suspicions = new ArrayList<>();
    for (Rule rule : rules) {
      rule.check(input, suspicions);
    }
    suspicions.removeIf(candidate -> isIgnored(candidate, input));
    ignored = input.ignored.size();
    for (FindingCandidate candidate : suspicions) {
      if (!candidate.hasOwnTests) {
        candidate.tests = input.testsBehind(candidate);
      }
    }
    suspicions.stream()
        .filter(candidate -> candidate.unclear)
        .forEach(candidate -> unclear.see(candidate, snapshot.observedMillis));
    unclear.expire(snapshot.observedMillis);
    suspicions.removeIf(candidate -> candidate.unclear);
    tracker.update(suspicions, snapshot);
    sawEveryThread = snapshot.samples.census.complete;
  }

  private boolean isIgnored(FindingCandidate candidate, RuleInput input) {
    boolean isIgnored = settings.ignores(candidate.rule, candidate.subjects);
    if (isIgnored && !candidate.tooEarly && !candidate.unclear) {
      input.ignored.add(candidate.id);
    }
    return isIgnored;
  }

  /** How many findings the configuration hides now. */
  public synchronized int ignored() {
    return ignored;
  }

  /** The findings that hold now, worst first, then the resolved ones if asked for. */
  public synchronized List<Finding> findings(boolean withResolved) {
    List<Finding> findings = tracker.open();
    if (withResolved) {
      findings.addAll(tracker.resolved.newestFirst());
    }
    return findings;
  }

  /**
   * The findings, resolved ones too, with those that this snapshot shows at once. Nothing is kept.
   */
  public synchronized List<Finding> ifItEndedWith(Snapshot last) {
    Diagnosis apart = new Diagnosis();
    apart.configure(settings);
    apart.accept(last);
    List<Finding> findings = findings(true);
    for (Finding added : apart.findings(false)) {
      findings.removeIf(
          known ->
              known.id.equals(added.id) && known.resolvedMillis != null && !known.isIncident());
      if (findings.stream()
          .noneMatch(known -> known.id.equals(added.id) && known.resolvedMillis == null)) {
        findings.add(added);
      }
    }
    return findings;
  }

  public synchronized long droppedIncidents() {
    return tracker.resolved.droppedIncidents;
  }

  /** There is no all-clear while there is any. */
  public synchronized Doubts doubts() {
    List<String> undecided = tracker.tooEarly();
    if (snapshots < SNAPSHOTS_TO_JUDGE) {
      undecided.add("The agent has watched for less than " + SNAPSHOTS_TO_JUDGE + " s.");
    } else if (!sawEveryThread) {
      undecided.add("Not every thread group has been sampled yet.");
    }
    return new Doubts(undecided, unclear.sentences(tracker.open()));
  }
}

package io.poolscope.tune;

import io.poolscope.model.Bucket;
import io.poolscope.model.TuningStep;
import io.poolscope.model.TuningStep.Decision;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What was measured at one size. A backlog from before says nothing of the size, so the waits count
 * from when it has drained.
 */
final class Stage {
  private static final double LATE_SHARE_ALLOWED = 0.05;

  /** A second in which fewer tasks than this started in time is part of a backlog. */
  private static final double TIMELY_SHARE = 0.02;

  /** So is a queue that holds this much more work than the aim, whichever end it is served from. */
  private static final double SECONDS_QUEUED = 2;

  private static final int REJECTING_SECONDS = 3;

  final int size;
  double seconds;
  double busySeconds;
  long completed;

  /** These two include the seconds in which the pool settled. */
  long runs;

  long failed;

  /** Since the backlog has drained. */
  double clearSeconds;

  int queued;
  int reserved;
  int mostThreads;

  private final double aimMillis;
  private final NavigableMap<Double, Long> waits = new TreeMap<>();
  private long submitted;
  private long rejected;
  private int firstQueued = -1;
  private int sinceRejection = REJECTING_SECONDS;
  private boolean draining = true;
  private boolean endsInBacklog;

  Stage(int size, double aimMillis) {
    this.size = size;
    this.aimMillis = aimMillis;
  }

  /** A second in which tasks from the size before still run. */
  void settle(Second second) {
    runs += second.completed;
    failed += second.failed;
    queued = second.queued;
    reserved = second.reserved;
    sinceRejection = second.rejected > 0 ? 0 : sinceRejection + 1;
    endsInBacklog = isBacklog(second);
    if (draining && endsInBacklog) {
      waits.clear();
      addWaits(second);
    }
    if (seconds == 0) {
      firstQueued = second.queued;
    }
  }

  void add(Second second) {
    boolean followsBacklog = endsInBacklog;
    int queuedBefore = firstQueued;
    settle(second);
    firstQueued = queuedBefore < 0 ? firstQueued : queuedBefore;
    seconds += second.seconds;
    busySeconds += second.busyThreads * second.seconds;
    completed += second.completed;
    submitted += second.submitted;
    mostThreads = Math.max(mostThreads, second.threads);
    if (draining && (endsInBacklog || followsBacklog)) {
      return;
    }
    if (draining) {
      draining = false;
      waits.clear();
    }
    clearSeconds += second.seconds;
    rejected += second.rejected;
    addWaits(second);
  }

  private void addWaits(Second second) {
    second.waits.forEach(bar -> waits.merge(bar.upToMillis, bar.count, Long::sum));
  }

  private boolean isBacklog(Second second) {
    long started = 0;
    long timely = 0;
    for (Bucket bar : second.waits) {
      started += bar.count;
      timely += isLate(bar.upToMillis) ? 0 : bar.count;
    }
    double throughput = (double) Math.max(second.completed, second.threads) / second.seconds;
    return second.queued > 0
        && ((double) timely <= TIMELY_SHARE * (double) started
            || second.queued > throughput * (aimMillis / 1000 + SECONDS_QUEUED));
  }

  private boolean isLate(double waitMillis) {
    return waitMillis > aimMillis;
  }

  boolean isDraining() {
    return draining;
  }

  /** Infinite if the queue has not become shorter. */
  double secondsToDrain() {
    return queued == 0 ? 0 : queued * seconds / Math.max(0, firstQueued - queued);
  }

  boolean meetsAim() {
    return !draining && rejected == 0 && started() > 0 && lateShare() <= LATE_SHARE_ALLOWED;
  }

  /** Even if no task were late from now until that many seconds have been seen. */
  boolean missesAimWithin(double window) {
    return rejected > 0
        || lateShare() * clearSeconds > LATE_SHARE_ALLOWED * Math.max(window, clearSeconds);
  }

  boolean isRejecting() {
    return rejected > 0 || sinceRejection < REJECTING_SECONDS;
  }

  long started() {
    return waits.values().stream().mapToLong(count -> count).sum();
  }

  double lateShare() {
    long late = waits.tailMap(aimMillis, false).values().stream().mapToLong(count -> count).sum();
    return (double) late / (double) Math.max(1, started());
  }

  double throughput() {
    return (double) completed / seconds;
  }

  /** By Little's law, so that a task which never ends counts too. */
  double runSeconds() {
    return busySeconds / Math.max(0.5, (double) completed);
  }

  /** The threads that can take tasks. A full queue makes some pools grow past their size. */
  int workers() {
    return Math.max(1, Math.max(size, mostThreads) - reserved);
  }

  /** The tasks a second that all workers would finish. */
  double capacity() {
    return workers() / runSeconds();
  }

  /** The threads that the arrivals would keep busy. */
  double load() {
    return (double) submitted / seconds * runSeconds();
  }

  @Nullable Double waitP95Millis() {
    double rest = (1 - LATE_SHARE_ALLOWED) * (double) started();
    for (Map.Entry<Double, Long> bar : waits.entrySet()) {
      rest -= (double) bar.getValue();
      if (rest <= 0) {
        return bar.getKey();
      }
    }
    return null;
  }

  TuningStep step(Decision decision, int next, String reason) {
    return new TuningStep(
        size,
        seconds == 0 ? null : Double.valueOf(throughput()),
        waitP95Millis(),
        completed == 0 || busySeconds == 0 ? null : Double.valueOf(1000 * runSeconds()),
        decision,
        next,
        reason);
  }
}

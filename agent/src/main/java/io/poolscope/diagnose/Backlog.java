package io.poolscope.diagnose;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.poolscope.model.Cause;
import io.poolscope.model.Figures;
import io.poolscope.model.PoolKind.Trait;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RuleName;
import io.poolscope.model.Severity;
import io.poolscope.model.TaskTypeSnapshot;
import io.poolscope.model.WaitingTasks;
import org.jspecify.annotations.Nullable;

/** Work arrives faster than it finishes, or waits in a queue that stays long. */
final class Backlog implements PoolRule {
  private static final int SECONDS = 9;
  private static final double NOTICEABLE_WAIT_MILLIS = 500;
  private static final double LONG_WAIT_MILLIS = 1000;

  /** Few callers wait for longer, so the work is done for nobody. */
  private static final double TIMEOUT_MILLIS = 10_000;

  private static final double LONG_DRAIN_MILLIS = 30_000;

  private static final double MOST_CALLERS = 0.5;
  private static final long MOVED_WITHIN_MILLIS = 5000;

  /** Where nothing has arrived by then, the queue holds one batch. */
  private static final int LONGEST_BATCH_DOUBT_SECONDS = 15;

  private enum Trend {
    GROWING("and the queue keeps growing"),
    STANDING("and the queue stays long"),
    STALLED("and the queue does not move"),
    ABANDONED("and it stays short only as tasks are given up"),
    BATCH("behind long tasks that make progress"),
    DRAINING("and the queue is draining");

    final String words;

    Trend(String words) {
      this.words = words;
    }
  }

  @Override
  public @Nullable FindingCandidate check(PoolSnapshot pool, RuleInput input) {
    int waiting = PoolLoad.waiting(pool);
    double gaveUp = AbandonedTasks.share(pool, SECONDS);
    if (waiting == 0 && gaveUp == 0) {
      return undecided(pool, false);
    }
    double wait = PoolLoad.expectedWaitMillis(pool);
    Trend trend = trend(pool, input);
    int oldest = WaitingTasks.of(pool.kind, pool.queue, pool.workers, pool.history).oldestSeconds();
    Severity severity = severity(pool, input, trend, wait, oldest);
    if (gaveUp > 0 && severity != Severity.CRITICAL) {
      severity = gaveUp >= MOST_CALLERS ? Severity.CRITICAL : Severity.WARNING;
      trend = trend == Trend.GROWING ? trend : Trend.ABANDONED;
    } else if ((severity == null || severity == Severity.INFO)
        && keepsOldTasksWaiting(pool, input, oldest)) {
      severity = oldest * 1000L >= TIMEOUT_MILLIS ? Severity.CRITICAL : Severity.WARNING;
      trend = Trend.STANDING;
    }
    if (JvmLimit.isAfterOneStop(input.samples.jvm) && input.open(RuleName.BACKLOG, pool) == null) {
      return severity == null
          ? null
          : new FindingCandidate(RuleName.BACKLOG, pool.name)
              .tooEarly("The pool may be catching up after the JVM stood still.");
    }
    Integer limit = input.settings.thresholds(pool.name).queueSize;
    boolean overLimit =
        limit != null
            && waiting > limit
            && new RecentHistory(pool, 3).always(p -> p.queued > limit);
    if (overLimit && (severity == null || severity == Severity.INFO)) {
      severity = Severity.WARNING;
    }
    if (severity == null) {
      boolean young = !new RecentHistory(pool, SECONDS).always(p -> p.queued > 0);
      boolean ages =
          oldest >= 2 && oldest < LONGEST_BATCH_DOUBT_SECONDS && holdsItsLength(pool, oldest);
      return undecided(
          pool,
          isLong(pool, wait)
              && (ages || (young && trend != Trend.DRAINING && trend != Trend.BATCH)));
    }
    FindingCandidate candidate =
        describe(pool, input, trend, wait, oldest, gaveUp).severity(severity).steadied(1);
    candidate.askedFor = overLimit;
    return candidate.with("threshold", overLimit ? limit : null);
  }

  private static @Nullable FindingCandidate undecided(PoolSnapshot pool, boolean mayBeABurst) {
    FindingCandidate candidate = new FindingCandidate(RuleName.BACKLOG, pool.name);
    if (AbandonedTasks.share(pool, 3) > 0) {
      return candidate.tooEarly("Callers give up on queued tasks, which may pass.");
    }
    return mayBeABurst
        ? candidate.tooEarly(
            Figures.counted(PoolLoad.waiting(pool), "task") + " queued, which may be a burst.")
        : null;
  }

  /** As with actors, which queue only once each however many messages they have. */
  private static boolean keepsOldTasksWaiting(PoolSnapshot pool, RuleInput input, int oldest) {
    int seconds = Math.min(oldest, 30);
    RecentHistory window = new RecentHistory(pool, seconds);
    return input.ownMillis(oldest * 1000L, Cause.UNKNOWN) >= SECONDS * 1000L
        && holdsItsLength(pool, seconds)
        && window.sum(p -> p.submitted) > window.sum(p -> p.completed) / 2;
  }

  private static boolean holdsItsLength(PoolSnapshot pool, int seconds) {
    int due = PoolLoad.orZero(pool.queue.due);
    return new RecentHistory(pool, seconds + 1).count(p -> p.queued > 1.1 * due + 1) == 0;
  }

  private static boolean isLong(PoolSnapshot pool, double wait) {
    int workers = PoolLoad.orZero(pool.threads.size);
    return wait >= NOTICEABLE_WAIT_MILLIS
        && PoolLoad.waiting(pool) >= Math.max(2, Math.min(workers, 16))
        && PoolLoad.orZero(pool.threads.active) > 0;
  }

  /** Its tasks are long, and their threads move. */
  private static boolean isBatchInProgress(PoolSnapshot pool, RuleInput input) {
    return PoolLoad.isOneBatch(pool)
        && pool.workers.stream()
            .map(worker -> input.sample(pool, worker))
            .anyMatch(
                sample ->
                    sample != null
                        && sample.stillMillis < MOVED_WITHIN_MILLIS
                        && !sample.activity.awaitsWork);
  }

  private static Trend trend(PoolSnapshot pool, RuleInput input) {
    RecentHistory window = new RecentHistory(pool, SECONDS);
    double early = window.part(0, 3).mean(p -> p.queued);
    double middle = window.part(1, 3).mean(p -> p.queued);
    double late = window.part(2, 3).mean(p -> p.queued);
    RecentHistory lately = new RecentHistory(pool, 4);
    if (middle > early && late > middle && lately.rise(p -> p.queued) > 0) {
      return Trend.GROWING;
    }
    double finished = window.sum(p -> p.completed);
    if (finished == 0 && PoolLoad.overruns(pool)) {
      return isBatchInProgress(pool, input) ? Trend.BATCH : Trend.STALLED;
    }
    // A queue that loses a fifth of what the workers take from it is on its way out.
    return !window.keepsArriving() || middle - late > 0.2 * finished / 3
        ? Trend.DRAINING
        : Trend.STANDING;
  }

  private static @Nullable Severity severity(
      PoolSnapshot pool, RuleInput input, Trend trend, double wait, int oldest) {
    RecentHistory window = new RecentHistory(pool, SECONDS);
    Severity open = input.open(RuleName.BACKLOG, pool);
    // A fork-join queue also holds forked tasks, which the rates leave out.
    boolean comparable =
        !pool.kind.has(Trait.RUNS_FORKED_TASKS)
            || oldest >= SECONDS
            || window.mean(p -> p.submitted) > window.mean(p -> p.completed) + 1;
    if (!comparable || !isLong(pool, wait) || (open == null && !window.always(p -> p.queued > 0))) {
      return null;
    }
    Severity byWait = wait >= TIMEOUT_MILLIS ? Severity.CRITICAL : Severity.WARNING;
    boolean alarmed = open != null && open != Severity.INFO;
    switch (trend) {
      case GROWING:
        return window.keepsArriving() || alarmed ? Severity.CRITICAL : open;
      case STALLED:
        return Severity.CRITICAL;
      case STANDING:
        double longQueue = window.mean(p -> p.completed) * LONG_WAIT_MILLIS / 1000;
        return alarmed || window.always(p -> p.queued >= longQueue) ? byWait : open;
      default:
        if (window.keepsArriving() && (alarmed || wait >= LONG_DRAIN_MILLIS)) {
          return Severity.WARNING;
        }
        if (wait < LONG_DRAIN_MILLIS && open == null) {
          return null;
        }
        // A batch may queue all of its work at once, but its workers should not stand in line.
        return input.bottleneck(pool).isSharedResource() ? Severity.WARNING : Severity.INFO;
    }
  }

  private static FindingCandidate describe(
      PoolSnapshot pool, RuleInput input, Trend trend, double wait, int oldest, double gaveUp) {
    RecentHistory window = new RecentHistory(pool, SECONDS);
    double arriving = window.mean(p -> p.submitted);
    double finishing = window.mean(p -> p.completed);
    TaskTypeSnapshot type = PoolLoad.commonestType(pool);
    String submittedAt = type == null ? null : type.submittedAt;
    Bottleneck bottleneck = input.bottleneck(pool);
    String summary =
        Figures.number(arriving)
            + " tasks/s arrive and "
            + Figures.number(finishing)
            + " finish; "
            + Figures.counted(PoolLoad.waiting(pool), "task")
            + " queued"
            + (Double.isInfinite(wait) ? ", " : ", about " + Figures.duration(wait) + " of work, ")
            + trend.words
            + "."
            + (gaveUp > 0
                ? " At least "
                    + Figures.percent(gaveUp)
                    + " of the callers gave up, by a timeout or a cancel."
                : "")
            + (oldest >= 2
                ? " The oldest has waited at least " + Figures.duration(oldest * 1000L) + "."
                : "")
            + bottleneck.sentence()
            + Phrases.optional(" Most are submitted at ", submittedAt, ".");
    String advice = bottleneck.advice();
    if (MaxUnreachable.holds(pool) && !bottleneck.moreThreadsAreUseless()) {
      advice += " This pool grows only if you raise core, not max.";
    }
    if (wait >= TIMEOUT_MILLIS && arriving > 0) {
      advice += " Callers may time out before their turn: a shorter queue would refuse them early.";
    }
    FindingCandidate candidate =
        new FindingCandidate(RuleName.BACKLOG, pool.name)
            .with("submittedPerSecond", Phrases.rounded(arriving))
            .with("completedPerSecond", Phrases.rounded(finishing))
            .measuredBy("queued", PoolLoad.waiting(pool))
            .with("expectedWaitMillis", Double.isInfinite(wait) ? null : Math.round(wait))
            .with("oldestWaitMillis", oldest == 0 ? null : oldest * 1000L)
            .with("gaveUpShare", gaveUp == 0 ? null : Phrases.rounded(gaveUp))
            .about("task", type == null ? null : type.name)
            .with("submittedAt", submittedAt);
    return bottleneck.explain(candidate).says(summary, advice);
  }
}

package io.poolscope.aggregate;

import io.poolscope.aggregate.timing.TimingBatch;
import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.capture.delta.PoolCounts;
import io.poolscope.capture.delta.PoolDelta;
import io.poolscope.capture.delta.PoolIdentity;
import io.poolscope.capture.delta.TypeCounts;
import io.poolscope.capture.delta.WorkerCounts;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.RunState;
import io.poolscope.model.TaskCounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pool object: how much of its counts is in its row, whether they balance, and what was last
 * read.
 */
final class PoolTotals {
  final PoolIdentity identity;

  @Nullable Row row;
  @Nullable GaugeReading reading;
  WorkerCounts workers = new WorkerCounts(0, 0, 0, Collections.emptyList());
  int longestQueue;
  long changedNanos;
  @Nullable Long stoppingSinceNanos;
  boolean asleep;

  /** Null until a pool that was busy at the attach has once been at rest. */
  @Nullable Long unaccounted;

  /** By the index that the deltas use. */
  private final List<TypeTotals> types = new ArrayList<>(0);

  private long submitted;
  private long gone;
  private long fingerprint = -1;
  private long presentAtAttach;
  private long toCoreWorker;
  private long toExtraWorker;
  private long unwantedRuns;

  PoolTotals(PoolIdentity identity) {
    this.identity = identity;
  }

  TypeRow typeRow(int index) {
    return types.get(index).row;
  }

  /** Nothing is allocated between raising a row's count and noting that here. */
  void addTo(Row target, PoolCounts counts) {
    target.ageTimings();
    for (int index = 0; index < counts.types.size(); index++) {
      TypeCounts type = counts.types.get(index);
      if (index == types.size()) {
        types.add(new TypeTotals(target.types.of(type.type)));
      }
      add(type, types.get(index));
    }
    target.toCoreWorker += counts.toCoreWorker - toCoreWorker;
    target.toExtraWorker += counts.toExtraWorker - toExtraWorker;
    target.unwantedRuns += counts.unwantedRuns - unwantedRuns;
    target.workersStarted += counts.workers.started - workers.started;
    target.workersEnded += counts.workers.ended - workers.ended;
    toCoreWorker = counts.toCoreWorker;
    toExtraWorker = counts.toExtraWorker;
    unwantedRuns = counts.unwantedRuns;
    workers = counts.workers;
    longestQueue = Math.max(longestQueue, counts.longestQueue);
    if (counts.lastRejection != null) {
      target.lastRejection = counts.lastRejection;
    }
  }

  /** A count that seems to have fallen is in the middle of a step, and stays as it was. */
  private void add(TypeCounts counts, TypeTotals seen) {
    TaskCounts tasks = counts.tasks;
    long moreSubmitted = Math.max(0, tasks.submitted - seen.submitted);
    long moreCompleted = Math.max(0, tasks.completed - seen.completed);
    long moreFailed = Math.max(0, tasks.failed - seen.failed);
    long moreRejected = Math.max(0, tasks.rejected - seen.rejected);
    long moreRemoved = Math.max(0, tasks.removed - seen.removed);
    seen.add(moreSubmitted, moreCompleted, moreFailed, moreRejected, moreRemoved);
    seen.row.add(moreSubmitted, moreCompleted, moreFailed, moreRejected, moreRemoved);
    submitted += moreSubmitted;
    gone += moreCompleted + moreRejected + moreRemoved;
    if (counts.submittedAt != null) {
      seen.row.submittedAt = counts.submittedAt;
    }
    if (counts.lateRun != null) {
      seen.row.lateRun = counts.lateRun;
    }
  }

  /** After {@link #addTo}. The caller flushes the batches. */
  void addTimings(PackedTimings timings, TimingBatch waits, TimingBatch runs) {
    TypeRow type = null;
    int index = -1;
    for (int i = 0; i < timings.size(); i++) {
      int timing = timings.get(i);
      if (type == null || PackedTimings.type(timing) != index) {
        index = PackedTimings.type(timing);
        type = typeRow(index);
      }
      if (PackedTimings.isWait(timing)) {
        waits.add(type.queueWait, PackedTimings.nanos(timing), PackedTimings.tasks(timing));
      } else {
        runs.add(type.runTime, PackedTimings.nanos(timing), PackedTimings.tasks(timing));
      }
    }
  }

  /** After {@link #addTo}. */
  void note(PoolDelta delta, long now) {
    asleep = delta.status == PoolDelta.Status.ASLEEP;
    GaugeReading latest = delta.reading;
    if (latest == null) {
      return;
    }
    reading = latest;
    if (latest.state != RunState.RUNNING && stoppingSinceNanos == null) {
      stoppingSinceNanos = now;
    }
    Integer queued = latest.queue.size;
    if (queued != null) {
      longestQueue = Math.max(longestQueue, queued);
      balance(queued, now);
    } else if (latest.queue.type != null) {
      unaccounted = null;
    }
  }

  private void balance(int queued, long now) {
    long seen = ((submitted * 31 + gone) * 31 + queued) * 31 + workers.busy;
    if (seen != fingerprint) {
      fingerprint = seen;
      changedNanos = now;
    }
    long remainder = submitted + presentAtAttach - gone - queued - workers.busy;
    boolean atRest = now - changedNanos >= PoolDelta.REST_NANOS;
    if (unaccounted == null
        && identity.olderThanAgent
        && (submitted | gone | queued | workers.busy) != 0) {
      if (atRest) {
        presentAtAttach = -remainder;
        unaccounted = 0L;
      }
    } else if (atRest || remainder == 0) {
      unaccounted = remainder;
    } else if (unaccounted == null) {
      unaccounted = 0L;
    }
  }

  private static final class TypeTotals extends TaskTally {
    final TypeRow row;

    TypeTotals(TypeRow row) {
      this.row = row;
    }
  }
}

package io.poolscope.aggregate;

import io.poolscope.aggregate.timing.RateWindow;
import io.poolscope.capture.PoolCapture;
import io.poolscope.capture.TaskTypeCounters;
import io.poolscope.capture.TimingBuffer;
import io.poolscope.capture.WorkerCapture;
import io.poolscope.capture.WorkerTable;
import io.poolscope.jvm.Threads;
import io.poolscope.model.GaugeReading;
import io.poolscope.model.RejectionSite;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The collector's side of one pool object: what it has carried over to the row, and last saw. */
public final class PoolTotals {
  /** Longer than a task is on its way between two counts. */
  private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** Longer than the window of the rates, which have come down to zero by then. */
  static final long SLEEP_NANOS = TimeUnit.SECONDS.toNanos(RateWindow.TICKS + 2);

  /** The first virtual thread of a JVM has many classes to load before it has a name. */
  private static final long FIRST_THREAD_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** In ticks, for what happens to a sleeping pool without a submission, such as a resize. */
  private static final int PULSE_EVERY = 4;

  private final PoolCapture capture;

  /** Set before the record is published. */
  public boolean olderThanAgent;

  @Nullable Row row;
  public @Nullable GaugeReading reading;
  public @Nullable Settings firstSettings;
  int busy;
  long changedNanos;
  public @Nullable Long stoppingSinceNanos;

  /** Null until a pool that was busy at the attach has once been at rest. */
  @Nullable Long unaccounted;

  /** When the hooks stopped finding the record. */
  public @Nullable Long unfollowedNanos;

  /** Nothing has happened to the pool for a while, so a tick can pass it by. */
  public boolean asleep;

  public long submitted;
  private @Nullable Long threadlessSinceNanos;
  private long gone;
  private long pulse = -1;
  private long pulseNanos;
  private int skippedPulses;
  private long fingerprint = -1;
  private long presentAtAttach;
  private long started;
  private long toCoreWorker;
  private long toExtraWorker;

  public PoolTotals(PoolCapture capture) {
    this.capture = capture;
  }

  public boolean hasCounts() {
    return capture.lanes().length > 0;
  }

  /** Much less work than a collection, and it changes if anything that one would find has. */
  public void takePulse(long now) {
    if (asleep && !capture.stirred && ++skippedPulses % PULSE_EVERY != 0) {
      return;
    }
    capture.stirred = false;
    Object pool = capture.get();
    long beat = pool == null || capture.adapter == null ? 0 : capture.adapter.pulse(pool);
    for (TaskTypeCounters lane : capture.lanes()) {
      beat += lane.submitted();
    }
    for (WorkerCapture worker : capture.workers) {
      beat += worker.run + (worker.ended ? 2 : 1);
    }
    if (beat != pulse) {
      pulse = beat;
      pulseNanos = now;
    }
    asleep =
        now - pulseNanos > SLEEP_NANOS
            && busy == 0
            && stoppingSinceNanos == null
            && unfollowedNanos == null
            && (reading == null
                ? capture.adapter == null
                : pool != null
                    && (reading.threads.active == null || reading.threads.active == 0)
                    && (reading.queue.size == null || reading.queue.size == 0));
  }

  boolean hasWaitedForThread(long now) {
    threadlessSinceNanos = threadlessSinceNanos == null ? now : threadlessSinceNanos;
    return now - threadlessSinceNanos >= FIRST_THREAD_NANOS;
  }

  /** Ends before starts, so that a snapshot never has more completed than submitted. */
  public void collectInto(Row target, long now) {
    target.ageTimings();
    collectWorkers(target, now);
    TimingBuffer ofGuests = capture.guestSamples.get();
    if (ofGuests != null) {
      ofGuests.mergeInto(target);
    }
    long core = capture.toCoreWorker.get();
    long extra = capture.toExtraWorker.get();
    long workers = capture.workersStarted.get();
    target.toCoreWorker += core - toCoreWorker;
    target.toExtraWorker += extra - toExtraWorker;
    target.workersStarted += workers - started;
    toCoreWorker = core;
    toExtraWorker = extra;
    started = workers;
    for (TaskTypeCounters lane : capture.lanes()) {
      collectLane(lane, target.typeRow(lane));
    }
    RejectionSite rejection = capture.lastRejection;
    if (rejection != null) {
      target.lastRejection = rejection;
    }
    read(now);
  }

  private void collectWorkers(Row target, long now) {
    busy = 0;
    for (Iterator<WorkerCapture> each = capture.workers.iterator(); each.hasNext(); ) {
      WorkerCapture worker = each.next();
      if (hasDied(worker) && !worker.ended) {
        WorkerTable.end(worker);
      }
      boolean ended = worker.ended;
      worker.chunk.mergeInto(target);
      int[] completed = worker.completed;
      if (worker.harvested.length < completed.length) {
        worker.harvested = Arrays.copyOf(worker.harvested, completed.length);
      }
      for (int i = 0; i < worker.harvested.length && i < completed.length; i++) {
        // Negative only while the worker is still copying into a longer array.
        int more = completed[i] - worker.harvested[i];
        if (more > 0) {
          TaskTypeCounters lane = capture.lanes()[i];
          target.typeRow(lane).completed += more;
          worker.harvested[i] += more;
          lane.completed += more;
          gone += more;
        }
      }
      int run = worker.run;
      if (run != worker.runSeen) {
        worker.runSeen = run;
        worker.runSeenNanos = now;
      }
      if (ended) {
        each.remove();
        target.workersEnded++;
      } else {
        busy += run & 1;
      }
    }
  }

  /** Without its last hook, which came before the attach had made its record or found no heap. */
  private static boolean hasDied(WorkerCapture worker) {
    Thread thread = worker.thread.get();
    return thread == null || Threads.stateOf(thread) == Thread.State.TERMINATED;
  }

  private void collectLane(TaskTypeCounters lane, TypeRow type) {
    long finished =
        more(
            lane,
            TaskTypeCounters.FINISHED_BY_GUESTS,
            lane.counters.get(TaskTypeCounters.FINISHED_BY_GUESTS));
    lane.completed += finished;
    type.completed += finished;
    gone += finished;
    type.failed += more(lane, TaskTypeCounters.FAILED, lane.counters.get(TaskTypeCounters.FAILED));
    long removed =
        more(
            lane,
            TaskTypeCounters.REMOVED,
            lane.counters.get(TaskTypeCounters.REMOVED)
                - lane.counters.get(TaskTypeCounters.WITHDRAWN));
    long rejected =
        more(lane, TaskTypeCounters.REJECTED, lane.counters.get(TaskTypeCounters.REJECTED));
    long added = more(lane, TaskTypeCounters.SUBMITTED, lane.submitted());
    type.removed += removed;
    type.rejected += rejected;
    type.submitted += added;
    gone += removed + rejected;
    submitted += added;
    if (lane.submittedAt != null) {
      type.submittedAt = lane.submittedAt;
    }
  }

  private static long more(TaskTypeCounters lane, int counter, long total) {
    long more = Math.max(0, total - lane.harvested[counter]);
    lane.harvested[counter] += more;
    return more;
  }

  public void read(long now) {
    Object pool = capture.get();
    if (pool == null || capture.adapter == null) {
      return;
    }
    GaugeReading latest = capture.adapter.read(pool);
    reading = latest;
    firstSettings = firstSettings == null ? latest.settings : firstSettings;
    if (latest.state != RunState.RUNNING && stoppingSinceNanos == null) {
      stoppingSinceNanos = now;
    }
    Integer queued = latest.queue.size;
    if (queued == null) {
      unaccounted = latest.queue.type == null ? unaccounted : null;
      return;
    }
    capture.noteQueueLength(queued);
    balance(queued, now);
    // A submitter may be between its stamp and its offer, so fresh stamps stay.
    if (queued == 0 && capture.stamps != null) {
      capture.stamps.dropOlderThan(now - REST_NANOS);
    }
  }

  private void balance(int queued, long now) {
    long seen = ((submitted * 31 + gone) * 31 + queued) * 31 + busy;
    if (seen != fingerprint) {
      fingerprint = seen;
      changedNanos = now;
    }
    long remainder = submitted + presentAtAttach - gone - queued - busy;
    boolean atRest = now - changedNanos >= REST_NANOS;
    if (unaccounted == null && olderThanAgent && (submitted | gone | queued | busy) != 0) {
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
}

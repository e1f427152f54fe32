package io.poolscope.record;

import io.poolscope.model.RejectionSite;
import io.poolscope.model.RunState;
import io.poolscope.model.Settings;
import io.poolscope.pool.Reading;
import io.poolscope.pool.Threads;
import io.poolscope.record.timing.RateWindow;
import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The collector's side of one pool object: what it has carried over to the row, and last saw. */
final class Harvest {
  /** Longer than a task is on its way between two counts. */
  private static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** Longer than the window of the rates, which have come down to zero by then. */
  static final long SLEEP_NANOS = TimeUnit.SECONDS.toNanos(RateWindow.TICKS + 2);

  /** The first virtual thread of a JVM has many classes to load before it has a name. */
  private static final long FIRST_THREAD_NANOS = TimeUnit.SECONDS.toNanos(3);

  /** In ticks, for what happens to a sleeping pool without a submission, such as a resize. */
  private static final int PULSE_EVERY = 4;

  private final PoolRecord record;

  /** Set before the record is published. */
  boolean olderThanAgent;

  @Nullable Row row;
  @Nullable Reading reading;
  @Nullable Settings firstSettings;
  int busy;
  long changedNanos;
  @Nullable Long stoppingSinceNanos;

  /** Null until a pool that was busy at the attach has once been at rest. */
  @Nullable Long unaccounted;

  /** When the hooks stopped finding the record. */
  @Nullable Long unfollowedNanos;

  /** Nothing has happened to the pool for a while, so a tick can pass it by. */
  boolean asleep;

  long submitted;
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

  Harvest(PoolRecord record) {
    this.record = record;
  }

  boolean hasCounts() {
    return record.lanes().length > 0;
  }

  /** Much less work than a collection, and it changes if anything that one would find has. */
  void takePulse(long now) {
    if (asleep && !record.stirred && ++skippedPulses % PULSE_EVERY != 0) {
      return;
    }
    record.stirred = false;
    Object pool = record.get();
    long beat = pool == null || record.adapter == null ? 0 : record.adapter.pulse(pool);
    for (Lane lane : record.lanes()) {
      beat += lane.submitted();
    }
    for (WorkerRecord worker : record.workers) {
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
                ? record.adapter == null
                : pool != null
                    && (reading.threads.active == null || reading.threads.active == 0)
                    && (reading.queue.size == null || reading.queue.size == 0));
  }

  boolean hasWaitedForThread(long now) {
    threadlessSinceNanos = threadlessSinceNanos == null ? now : threadlessSinceNanos;
    return now - threadlessSinceNanos >= FIRST_THREAD_NANOS;
  }

  /** Ends before starts, so that a snapshot never has more completed than submitted. */
  void collectInto(Row target, long now) {
    target.ageTimings();
    collectWorkers(target, now);
    SampleChunk ofGuests = record.guestSamples.get();
    if (ofGuests != null) {
      ofGuests.mergeInto(target);
    }
    long core = record.toCoreWorker.get();
    long extra = record.toExtraWorker.get();
    long workers = record.workersStarted.get();
    target.toCoreWorker += core - toCoreWorker;
    target.toExtraWorker += extra - toExtraWorker;
    target.workersStarted += workers - started;
    toCoreWorker = core;
    toExtraWorker = extra;
    started = workers;
    for (Lane lane : record.lanes()) {
      collectLane(lane, target.typeRow(lane));
    }
    RejectionSite rejection = record.lastRejection;
    if (rejection != null) {
      target.lastRejection = rejection;
    }
    read(now);
  }

  private void collectWorkers(Row target, long now) {
    busy = 0;
    for (Iterator<WorkerRecord> each = record.workers.iterator(); each.hasNext(); ) {
      WorkerRecord worker = each.next();
      if (hasDied(worker) && !worker.ended) {
        Workers.end(worker);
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
          Lane lane = record.lanes()[i];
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
  private static boolean hasDied(WorkerRecord worker) {
    Thread thread = worker.thread.get();
    return thread == null || Threads.stateOf(thread) == Thread.State.TERMINATED;
  }

  private void collectLane(Lane lane, TypeRow type) {
    long finished = more(lane, Lane.FINISHED_BY_GUESTS, lane.counters.get(Lane.FINISHED_BY_GUESTS));
    lane.completed += finished;
    type.completed += finished;
    gone += finished;
    type.failed += more(lane, Lane.FAILED, lane.counters.get(Lane.FAILED));
    long removed =
        more(
            lane,
            Lane.REMOVED,
            lane.counters.get(Lane.REMOVED) - lane.counters.get(Lane.WITHDRAWN));
    long rejected = more(lane, Lane.REJECTED, lane.counters.get(Lane.REJECTED));
    long added = more(lane, Lane.SUBMITTED, lane.submitted());
    type.removed += removed;
    type.rejected += rejected;
    type.submitted += added;
    gone += removed + rejected;
    submitted += added;
    if (lane.submittedAt != null) {
      type.submittedAt = lane.submittedAt;
    }
  }

  private static long more(Lane lane, int counter, long total) {
    long more = Math.max(0, total - lane.harvested[counter]);
    lane.harvested[counter] += more;
    return more;
  }

  void read(long now) {
    Object pool = record.get();
    if (pool == null || record.adapter == null) {
      return;
    }
    Reading latest = record.adapter.read(pool);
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
    record.noteQueueLength(queued);
    balance(queued, now);
    // A submitter may be between its stamp and its offer, so fresh stamps stay.
    if (queued == 0 && record.stamps != null) {
      record.stamps.dropOlderThan(now - REST_NANOS);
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

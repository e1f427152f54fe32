package io.poolscope.stacks;

import io.poolscope.model.Activity;
import io.poolscope.model.Cause;
import io.poolscope.model.Occupation;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One live thread through time. While it uses no CPU, it still has the stack that was read last.
 */
final class TrackedThread {
  final long id;

  /** Null for a worker of a known pool. */
  @Nullable GroupHistory group;

  /** Set only during a round. */
  @Nullable Thread live;

  /** How many threads it stands for. Of virtual ones, only a sample is followed. */
  double weight = 1;

  Thread.State state = Thread.State.NEW;
  @Nullable Double cpuShare;

  /** Where it was when its stack was read last. */
  GroupPlaces.@Nullable Place place;

  /** Whether it is known to be there now. */
  boolean current;

  /** Its pool counts the task that it runs, and the pool's rules judge that. */
  boolean inCountedTask;

  /** The looks in a row at which it had not moved. Unlike the time, they do not pass in a stall. */
  int stillLooks;

  /** How long it stood still before it last moved. */
  long lastStillMillis;

  /** A search for deadlocks has looked at it since it last moved. */
  boolean searched;

  long lookedAt = -1;
  long readAt = Long.MIN_VALUE / 2;
  private long cpuNanos = -1;
  private long stillSince;

  TrackedThread(long id) {
    this.id = id;
  }

  /**
   * The CPU time is negative where it is unknown. Returns how much it has used since the last look,
   * or 0.
   */
  long look(Thread.State latest, long latestCpuNanos, long now) {
    boolean timed = cpuNanos >= 0 && latestCpuNanos >= 0 && now > lookedAt;
    long used = timed ? Math.max(0, latestCpuNanos - cpuNanos) : 0;
    long allowed = latest == Thread.State.BLOCKED ? WorkerStackHistory.LOCK_RECHECK_NANOS : 0;
    cpuShare = timed ? used / 1e6 / (now - lookedAt) : null;
    if (latest != state || used > allowed) {
      move(now);
    } else {
      stillLooks++;
    }
    current &= timed;
    state = latest;
    cpuNanos = latestCpuNanos;
    lookedAt = now;
    return used;
  }

  /** The CPU time is that of its carrier, which tells of a thread that stays mounted, or 0. */
  void lookAtVirtual(Thread.State latest, boolean mayHaveRun, long carrierNanos, long now) {
    if (mayHaveRun
        || latest != state
        || carrierNanos < 0
        || Math.abs(carrierNanos - cpuNanos) > WorkerStackHistory.LOCK_RECHECK_NANOS) {
      move(now);
    } else {
      stillLooks++;
    }
    state = latest;
    cpuNanos = carrierNanos;
    lookedAt = now;
  }

  /** A place belongs to one group. */
  void join(@Nullable GroupHistory latest) {
    if (latest != group || inCountedTask) {
      place = null;
      current = false;
    }
    group = latest;
  }

  private void move(long now) {
    lastStillMillis = stillMillis();
    stillSince = now;
    stillLooks = 0;
    current = false;
    searched = false;
  }

  void read(GroupPlaces.Place latest, long now) {
    // Without CPU times, only a wait that cannot repeat unseen counts as standing still.
    Cause cause = latest.activity.cause;
    boolean isSameLine =
        place != null
            && place.occupation == latest.occupation
            && Objects.equals(place.activity.frame, latest.activity.frame)
            && (place.activity.cause == cause || latest.activity.has(Activity.Mark.AWAITS_FUTURE));
    if (cpuNanos < 0 && (!isSameLine || cause == Cause.CPU || cause == Cause.SLEEP)) {
      stillSince = now;
    }
    lastStillMillis = isSameLine ? lastStillMillis : 0;
    place = latest;
    readAt = now;
    current = true;
  }

  /** How long it is known to have stood at its place. */
  long stillMillis() {
    return Math.max(0, (current ? lookedAt : readAt) - stillSince);
  }

  /** How long it has not moved, wherever that is. */
  long unmovedMillis() {
    return lookedAt - stillSince;
  }

  boolean isAtWork() {
    return place != null && place.occupation != Occupation.IDLE && !inCountedTask;
  }

  /** As on a socket, where the JVM calls it runnable. */
  boolean waitsInNativeCode() {
    return current && place != null && place.activity.cause != Cause.CPU;
  }
}

package io.poolscope.tune;

import io.poolscope.diagnose.PoolLoad;
import io.poolscope.model.Bucket;
import io.poolscope.model.PoolSnapshot;
import io.poolscope.model.RunState;
import io.poolscope.model.Samples;
import io.poolscope.model.Snapshot;
import io.poolscope.model.TaskCounts;
import io.poolscope.model.WaitingTasks;
import io.poolscope.sizing.ReservedThreads;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Hands a pool's seconds, and a request to stop, to the thread that tunes it. */
final class PoolFeed {
  private static final int MAX_UNREAD = 60;
  private static final long LONGEST_WAIT_MILLIS = 500;

  private final Queue<Second> unread = new ArrayDeque<>();
  private PoolSnapshot pool;
  private Samples samples;
  private long tickMillis = -1;
  private @Nullable Stop stop;

  PoolFeed(PoolSnapshot pool, Samples samples) {
    this.pool = pool;
    this.samples = samples;
  }

  /** The waits are null at the first tick, from which on they are kept. */
  synchronized void tick(Snapshot snapshot, @Nullable List<Bucket> waits) {
    PoolSnapshot now = snapshot.pool(pool.name);
    if (now == null
        || now.state != RunState.RUNNING
        || now.instances.created != pool.instances.created) {
      stop(new Stop(Stop.Why.FAILED, "The pool has ended, or has been renamed or replaced."));
      return;
    }
    if (waits != null && tickMillis >= 0 && !now.history.isEmpty() && unread.size() < MAX_UNREAD) {
      Second second = between(pool.tasks, now, new ReservedThreads(now, snapshot.samples));
      second.seconds = (double) Math.max(1, snapshot.observedMillis - tickMillis) / 1000;
      second.waits = waits;
      unread.add(second);
      notifyAll();
    }
    pool = now;
    samples = snapshot.samples;
    tickMillis = snapshot.observedMillis;
  }

  private static Second between(TaskCounts before, PoolSnapshot now, ReservedThreads reserved) {
    Second second = new Second();
    second.submitted = now.tasks.submitted - before.submitted;
    second.completed = now.tasks.completed - before.completed;
    second.failed = now.tasks.failed - before.failed;
    second.rejected = now.tasks.rejected - before.rejected;
    second.busyThreads =
        Math.max(0, now.history.get(now.history.size() - 1).active - reserved.inLoops);
    second.queued = WaitingTasks.count(now.kind, now.queue);
    second.threads = PoolLoad.orZero(now.threads.size);
    second.reserved = reserved.all();
    return second;
  }

  /** Null after half a second without one. */
  synchronized @Nullable Second poll() {
    if (unread.isEmpty() && stop == null) {
      pause();
    }
    throwIfStopped();
    return unread.poll();
  }

  // The caller waits in a loop of its own.
  @SuppressWarnings("WaitNotInLoop")
  private synchronized void pause() {
    try {
      wait(LONGEST_WAIT_MILLIS);
    } catch (InterruptedException ignored) {
      // The application may interrupt any thread.
    }
  }

  /** After a change, of which they know nothing. */
  synchronized void dropUnread() {
    unread.clear();
  }

  /** The first reason counts. */
  synchronized void stop(Stop reason) {
    stop = stop == null ? reason : stop;
    notifyAll();
  }

  synchronized void throwIfStopped() {
    if (stop != null) {
      throw stop;
    }
  }

  synchronized PoolSnapshot pool() {
    return pool;
  }

  synchronized Samples samples() {
    return samples;
  }
}

package io.poolscope.stacks;

import io.poolscope.jvm.PrivateFields;
import io.poolscope.jvm.Threads;
import io.poolscope.model.AwaitedTask;
import io.poolscope.model.AwaitedTask.Link;
import io.poolscope.model.Cause;
import io.poolscope.model.Snapshot;
import io.poolscope.model.WorkerSnapshot;
import io.poolscope.pool.LivePool;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.AbstractQueuedSynchronizer.ConditionObject;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Works out which task a parked worker waits for, and where that task is. It stops nothing. */
final class WaitTracer {
  private static final double SEARCH_SHARE = 0.01;

  private final TimeBudget budget = new TimeBudget(SEARCH_SHARE);
  private Map<Long, AwaitedTask> before = Collections.emptyMap();

  Map<Long, AwaitedTask> trace(List<PoolStackHistory> pools, LiveThreads live, Snapshot snapshot) {
    Map<Long, AwaitedTask> awaited = new HashMap<>();
    QueueSearch search = new QueueSearch(live, snapshot);
    boolean maySearch = budget.allows(snapshot.observedMillis);
    for (PoolStackHistory pool : pools) {
      for (WorkerStackHistory history : pool.looked) {
        WorkerSnapshot worker = history.worker;
        Thread thread = mayAwaitATask(history) ? live.thread(worker.threadId) : null;
        Object blocker = thread == null ? null : LockSupport.getBlocker(thread);
        if (blocker == null) {
          continue;
        }
        AwaitedTask task = withoutSearch(worker, blocker, live);
        AwaitedTask known = before.get(worker.threadId);
        if (task != null) {
          awaited.put(worker.threadId, task);
        } else if (maySearch) {
          search.seek(history, blocker);
        } else if (known != null && known.run == worker.run) {
          awaited.put(worker.threadId, known);
        }
      }
    }
    long start = System.nanoTime();
    awaited.putAll(search.run());
    budget.charge(System.nanoTime() - start, 0);
    before = awaited;
    return awaited;
  }

  /** A worker whose stack is not known yet may, so that a deadlock of any size shows at once. */
  private static boolean mayAwaitATask(WorkerStackHistory history) {
    Thread.State state = history.worker.state;
    return (state == Thread.State.WAITING || state == Thread.State.TIMED_WAITING)
        && (!history.current
            || history.activity == null
            || history.activity.cause == Cause.SUBTASK);
  }

  private static @Nullable AwaitedTask withoutSearch(
      WorkerSnapshot worker, Object blocker, LiveThreads live) {
    if (blocker instanceof FutureTask) {
      Object runner = PrivateFields.read(blocker, "runner");
      long runnerId = runner instanceof Thread ? Threads.idOf((Thread) runner) : -1;
      LivePool pool = live.owner(runnerId);
      return pool == null
          ? null
          : new AwaitedTask(
              Link.RUNNING, worker.run, pool.name(), Collections.singletonList(runnerId));
    }
    LivePool own = live.owner(worker.threadId);
    if (own != null
        && blocker instanceof ConditionObject
        && blocker.equals(PrivateFields.read(own.executor(), "termination"))) {
      return new AwaitedTask(
          Link.OWN_TERMINATION, worker.run, own.name(), Collections.singletonList(worker.threadId));
    }
    return null;
  }
}

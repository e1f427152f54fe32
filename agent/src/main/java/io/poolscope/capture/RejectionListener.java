package io.poolscope.capture;

import io.poolscope.bootstrap.RejectionHooks;
import io.poolscope.jvm.Frames;
import io.poolscope.model.RejectionSite;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.task.Tasks;
import java.util.concurrent.RejectedExecutionException;
import org.jspecify.annotations.Nullable;

/** Counts each rejection once, where the kind of pool makes it final. */
public final class RejectionListener extends RejectionHooks {
  private final PoolTable pools;
  private final FutureListener futures;

  RejectionListener(PoolTable pools, FutureListener futures) {
    this.pools = pools;
    this.futures = futures;
  }

  @Override
  public void rejected(Object pool, Object task) {
    count(pool, task, false);
  }

  @Override
  public void refused(Object thrown, Object pool, @Nullable Object task) {
    if (task != null && thrown instanceof RejectedExecutionException) {
      count(pool, task, true);
    }
  }

  @Override
  public @Nullable Object callerRuns(Object pool, Object task) {
    PoolCapture capture = pools.captureOf(pool);
    return capture == null || !Tasks.hasFuture(task)
        ? null
        : futures.beginCallerRun(capture.types.ofTask(task));
  }

  @Override
  public void callerRan(@Nullable Object token) {
    futures.endCallerRun(token);
  }

  private void count(Object pool, Object task, boolean byException) {
    PoolCapture capture = pools.captureOf(pool);
    if (capture == null) {
      return;
    }
    PoolAdapter adapter =
        capture.adapter != null ? capture.adapter : capture.context.catalog.adapterOf(pool);
    if (adapter == null || adapter.rejectsByException(pool) != byException) {
      return;
    }
    TaskTypeCounters type = capture.types.ofTask(task);
    type.countRejected();
    TestTracker tests = capture.context.tests;
    String test = tests == null ? null : tests.rejected(capture, task);
    if (capture.wantsRejection) {
      capture.wantsRejection = false;
      capture.lastRejection =
          new RejectionSite(
              Thread.currentThread().getName(),
              type.type.shortName(),
              Frames.spellOrNull(Frames.callerOf(pool)),
              capture.wasShutDown);
    }
    String policy = Tasks.hasFuture(task) ? adapter.silentDropPolicy(pool) : null;
    if (policy != null) {
      futures.dropped(type, task, policy, test);
    }
  }
}

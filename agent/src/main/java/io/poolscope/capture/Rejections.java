package io.poolscope.capture;

import io.poolscope.jvm.Frames;
import io.poolscope.model.PoolKind;
import io.poolscope.model.RejectionSite;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.PoolAdapters;
import io.poolscope.task.Tasks;
import org.jspecify.annotations.Nullable;

/** Counts each rejection once, where the kind of pool makes it final. */
final class Rejections {
  private final PoolTable pools;
  private final FutureListener futures;

  Rejections(PoolTable pools, FutureListener futures) {
    this.pools = pools;
    this.futures = futures;
  }

  void handlerCalled(Object pool, Object task) {
    PoolCapture capture = pools.recordOf(pool);
    PoolAdapter adapter = adapterOf(capture, pool);
    if (capture != null && adapter != null && !adapter.overrulesRejections(pool)) {
      countRejected(capture, pool, task, adapter);
    }
  }

  /** A RejectedExecutionException is on its way to the submitter. */
  void refused(Object pool, Object task) {
    PoolCapture capture = pools.recordOf(pool);
    PoolAdapter adapter = adapterOf(capture, pool);
    // Any other handler of Tomcat's has been counted where it was called.
    if (capture != null
        && adapter != null
        && (adapter.kind(pool) != PoolKind.TOMCAT || adapter.overrulesRejections(pool))) {
      countRejected(capture, pool, task, adapter);
    }
  }

  private static @Nullable PoolAdapter adapterOf(@Nullable PoolCapture capture, Object pool) {
    return capture == null
        ? null
        : capture.adapter != null ? capture.adapter : PoolAdapters.of(pool);
  }

  private void countRejected(PoolCapture capture, Object pool, Object task, PoolAdapter adapter) {
    TaskTypeCounters lane = capture.laneOf(task);
    lane.counters.incrementAndGet(TaskTypeCounters.REJECTED);
    if (capture.wantsRejection) {
      capture.wantsRejection = false;
      capture.lastRejection =
          new RejectionSite(
              Thread.currentThread().getName(),
              lane.type.shortName(),
              Frames.spellOrNull(Frames.callerOf(pool)));
    }
    String policy = Tasks.hasFuture(task) ? adapter.silentDropPolicy(pool) : null;
    if (policy != null) {
      futures.dropped(capture, lane, task, policy);
    }
  }
}

package io.poolscope.record;

import io.poolscope.model.PoolKind;
import io.poolscope.model.RejectionSite;
import io.poolscope.pool.Adapters;
import io.poolscope.pool.Frames;
import io.poolscope.pool.PoolAdapter;
import io.poolscope.pool.Tasks;
import org.jspecify.annotations.Nullable;

/** Counts each rejection once, where the kind of pool makes it final. */
final class Rejections {
  private final Pools pools;
  private final FutureListener futures;

  Rejections(Pools pools, FutureListener futures) {
    this.pools = pools;
    this.futures = futures;
  }

  void handlerCalled(Object pool, Object task) {
    PoolRecord record = pools.recordOf(pool);
    PoolAdapter adapter = adapterOf(record, pool);
    if (record != null && adapter != null && !adapter.overrulesRejections(pool)) {
      countRejected(record, pool, task, adapter);
    }
  }

  /** A RejectedExecutionException is on its way to the submitter. */
  void refused(Object pool, Object task) {
    PoolRecord record = pools.recordOf(pool);
    PoolAdapter adapter = adapterOf(record, pool);
    // Any other handler of Tomcat's has been counted where it was called.
    if (record != null
        && adapter != null
        && (adapter.kind(pool) != PoolKind.TOMCAT || adapter.overrulesRejections(pool))) {
      countRejected(record, pool, task, adapter);
    }
  }

  private static @Nullable PoolAdapter adapterOf(@Nullable PoolRecord record, Object pool) {
    return record == null ? null : record.adapter != null ? record.adapter : Adapters.of(pool);
  }

  private void countRejected(PoolRecord record, Object pool, Object task, PoolAdapter adapter) {
    Lane lane = record.laneOf(task);
    lane.counters.incrementAndGet(Lane.REJECTED);
    if (record.wantsRejection) {
      record.wantsRejection = false;
      record.lastRejection =
          new RejectionSite(
              Thread.currentThread().getName(),
              lane.type.shortName(),
              Frames.spellOrNull(Frames.callerOf(pool)));
    }
    String policy = Tasks.hasFuture(task) ? adapter.silentDropPolicy(pool) : null;
    if (policy != null) {
      futures.dropped(record, lane, task, policy);
    }
  }
}

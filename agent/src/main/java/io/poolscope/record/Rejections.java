package io.poolscope.record;

import io.poolscope.model.PoolKind;
import io.poolscope.model.RejectionSite;
import io.poolscope.pool.Adapters;
import io.poolscope.pool.Frames;
import io.poolscope.pool.PoolAdapter;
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
    PoolAdapter adapter = adapterOf(pool);
    if (adapter != null && !adapter.overrulesRejections(pool)) {
      countRejected(pool, task, adapter);
    }
  }

  /** A RejectedExecutionException is on its way to the submitter. */
  void refused(Object pool, Object task) {
    PoolAdapter adapter = adapterOf(pool);
    // Any other handler of Tomcat's has been counted where it was called.
    if (adapter != null
        && (adapter.kind(pool) != PoolKind.TOMCAT || adapter.overrulesRejections(pool))) {
      countRejected(pool, task, adapter);
    }
  }

  private @Nullable PoolAdapter adapterOf(Object pool) {
    PoolRecord record = pools.recordOf(pool);
    return record == null ? null : record.adapter != null ? record.adapter : Adapters.of(pool);
  }

  private void countRejected(Object pool, Object task, PoolAdapter adapter) {
    PoolRecord record = pools.recordOf(pool);
    if (record == null) {
      return;
    }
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
    String policy = adapter.silentDropPolicy(pool);
    if (policy != null) {
      futures.dropped(record, lane, task, policy);
    }
  }
}

package io.poolscope.capture.delta;

import io.poolscope.model.RejectionSite;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the hooks have recorded of one pool object. Counts are since its start, so that a delta
 * which is lost, or applied in part, is made good by the next. Timings are those since the last
 * delta.
 */
public final class PoolCounts {
  public final List<TypeCounts> types;
  public final List<PackedTimings> timings;
  public final WorkerCounts workers;
  public final long toCoreWorker;
  public final long toExtraWorker;
  public final long unwantedRuns;
  public final int longestQueue;
  public final @Nullable RejectionSite lastRejection;

  public PoolCounts(
      List<TypeCounts> types,
      List<PackedTimings> timings,
      WorkerCounts workers,
      long toCoreWorker,
      long toExtraWorker,
      long unwantedRuns,
      int longestQueue,
      @Nullable RejectionSite lastRejection) {
    this.types = types;
    this.timings = timings;
    this.workers = workers;
    this.toCoreWorker = toCoreWorker;
    this.toExtraWorker = toExtraWorker;
    this.unwantedRuns = unwantedRuns;
    this.longestQueue = longestQueue;
    this.lastRejection = lastRejection;
  }
}

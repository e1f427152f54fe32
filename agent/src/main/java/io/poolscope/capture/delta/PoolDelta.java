package io.poolscope.capture.delta;

import io.poolscope.model.GaugeReading;
import io.poolscope.model.PoolOrigin;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One look at one pool object. It holds nothing of the application. */
public final class PoolDelta {
  /** Whether more deltas will follow. */
  public enum Status {
    AWAKE,
    /** Nothing has happened for longer than any rate looks back, so ticks will pass it by. */
    ASLEEP,
    ENDED,
    /** It was collected without a shutdown. */
    ABANDONED;

    public boolean isLast() {
      return this == ENDED || this == ABANDONED;
    }
  }

  /** Longer than the window of the rates, which have come down to zero by then. */
  public static final long SLEEP_NANOS = TimeUnit.SECONDS.toNanos(12);

  /** Longer than a task is on its way between two counts. */
  public static final long REST_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  public final PoolIdentity pool;
  public final PoolOrigin origin;

  /** Null while the origin is provisional, because the pool has no thread to be named after. */
  public final @Nullable PoolCounts counts;

  /** Null if there is no pool to read. */
  public final @Nullable GaugeReading reading;

  public final Status status;

  public PoolDelta(
      PoolIdentity pool,
      PoolOrigin origin,
      @Nullable PoolCounts counts,
      @Nullable GaugeReading reading,
      Status status) {
    this.pool = pool;
    this.origin = origin;
    this.counts = counts;
    this.reading = reading;
    this.status = status;
  }
}

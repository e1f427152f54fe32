package io.poolscope.output.jmx;

import io.poolscope.model.Snapshot;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client reads attributes one by one, so they share a snapshot until it is old or outdated. */
final class RecentSnapshot {
  private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
  private static final long OLD_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Supplier<Snapshot> source;
  private final LongSupplier changeCount;
  private final LongSupplier clock;
  private @Nullable Snapshot snapshot;
  private long untilNanos;
  private long changes;

  RecentSnapshot(Supplier<Snapshot> source, LongSupplier changeCount, LongSupplier clock) {
    this.source = source;
    this.changeCount = changeCount;
    this.clock = clock;
  }

  synchronized void forget() {
    snapshot = null;
  }

  synchronized Snapshot get() {
    long start = clock.getAsLong();
    long changesNow = changeCount.getAsLong();
    if (snapshot == null || changesNow != changes || start - untilNanos > 0) {
      snapshot = source.get();
      changes = changesNow;
      long end = clock.getAsLong();
      // Where snapshots are slow, a scraper gets a tenth of a core for them.
      untilNanos = end + Math.min(OLD_NANOS, Math.max(FRESH_NANOS, 10 * (end - start)));
    }
    return snapshot;
  }
}

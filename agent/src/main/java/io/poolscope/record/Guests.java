package io.poolscope.record;

import io.poolscope.pool.WeakTable;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The guest runs in progress, found by their thread. Each takes one small entry while it lasts, and
 * counts in its lane's shared counters, so that nothing is left for the collector to walk.
 */
final class Guests {
  private static final int BUCKETS = 16_384;

  private final Handover handover;

  // Made on first use: most programs never have a guest.
  private final AtomicReference<@Nullable WeakTable<GuestRun>> runs = new AtomicReference<>();

  Guests(Handover handover) {
    this.handover = handover;
  }

  @Nullable GuestRun current() {
    WeakTable<GuestRun> table = runs.get();
    return table == null || table.size() == 0 ? null : table.find(Thread.currentThread());
  }

  /** For the current thread, or for one that has yet to start. */
  GuestRun expect(Thread thread, PoolRecord pool, Lane lane, @Nullable Stamp stamp) {
    GuestRun run = new GuestRun(thread, pool, lane, stamp);
    run.outer = table().take(thread);
    table().add(thread, run);
    return run;
  }

  void forget(GuestRun run) {
    table().remove(run);
  }

  void begin(GuestRun run) {
    run.started = true;
    if (run.stamp != null) {
      run.lane.noteTimed();
      run.startNanos = System.nanoTime();
    }
  }

  void end(GuestRun run) {
    if (!table().remove(run)) {
      return;
    }
    if (run.outer != null) {
      table().add(Thread.currentThread(), run.outer);
    }
    Stamp stamp = run.stamp;
    if (stamp != null) {
      sample(run, stamp.shift, run.startNanos - stamp.nanos, System.nanoTime() - run.startNanos);
    }
    run.lane.counters.incrementAndGet(Lane.FINISHED_BY_GUESTS);
  }

  void sweep() {
    WeakTable<GuestRun> table = runs.get();
    if (table != null) {
      table.sweep();
    }
  }

  /** A chunk has one writer at a time: whoever has taken it out of its pool's record. */
  private void sample(GuestRun run, int shift, long waitNanos, long runNanos) {
    SampleChunk chunk = run.pool.guestSamples.getAndSet(null);
    chunk = chunk != null ? chunk : new SampleChunk(run.pool, 2);
    // Every length is even, so the first of the two never fills it.
    chunk.add(run.lane.index, shift, true, waitNanos);
    if (!chunk.add(run.lane.index, shift, false, runNanos)) {
      handover.add(chunk);
      chunk = new SampleChunk(run.pool, Math.min(SampleChunk.MAX_LENGTH, 4 * chunk.samples.length));
      run.pool.guestSamples.compareAndSet(null, chunk);
    } else if (!run.pool.guestSamples.compareAndSet(null, chunk)) {
      handover.add(chunk);
    }
  }

  private WeakTable<GuestRun> table() {
    WeakTable<GuestRun> table;
    while ((table = runs.get()) == null) {
      runs.compareAndSet(null, new WeakTable<>(BUCKETS));
    }
    return table;
  }
}

package io.poolscope.capture.timing;

import io.poolscope.capture.delta.PackedTimings;
import io.poolscope.memory.Store;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The timings of one pool that are in no worker's own buffer. Writers push full buffers on a stack,
 * and the collector takes the whole stack at once, so no buffer is pushed or taken twice.
 */
public final class PoolTimings {
  private static final int MAX_LENGTH = 256;

  private final AtomicReference<@Nullable TimingBuffer> full = new AtomicReference<>();

  /** For threads that are no workers. Whoever has taken it out is its one writer. */
  private final AtomicReference<@Nullable TimingBuffer> shared = new AtomicReference<>();

  private final CollectorSignal collector;

  public PoolTimings(CollectorSignal collector) {
    this.collector = collector;
  }

  /** For a timing that found the buffer full. Returns the buffer to go on with. */
  public TimingBuffer replace(TimingBuffer buffer, int timing) {
    if (!Store.UNMERGED_TIMINGS.hasRoomFor(buffer.bytes())) {
      collector.countDroppedTimings(1);
      return buffer;
    }
    TimingBuffer next = new TimingBuffer(Math.min(MAX_LENGTH, 2 * buffer.length()));
    next.offer(timing);
    handOver(buffer);
    return next;
  }

  /** For a run on a thread that is no worker. */
  public void add(int waitTiming, int runTiming) {
    TimingBuffer buffer = shared.getAndSet(null);
    buffer = buffer == null ? new TimingBuffer(2) : buffer;
    buffer = buffer.offer(waitTiming) ? buffer : replace(buffer, waitTiming);
    buffer = buffer.offer(runTiming) ? buffer : replace(buffer, runTiming);
    if (!shared.compareAndSet(null, buffer)) {
      handOver(buffer);
    }
  }

  private void handOver(TimingBuffer buffer) {
    if (!Store.UNMERGED_TIMINGS.reserve(buffer.bytes())) {
      collector.countDroppedTimings(buffer.length());
      return;
    }
    do {
      buffer.below = full.get();
    } while (!full.compareAndSet(buffer.below, buffer));
    collector.noteFullBuffer();
  }

  /** For the collector. If the heap runs out here timings are lost, and none is passed on twice. */
  public void drainTo(List<PackedTimings> timings) {
    TimingBuffer top = full.get() == null ? null : full.getAndSet(null);
    for (TimingBuffer buffer = top; buffer != null; buffer = buffer.below) {
      Store.UNMERGED_TIMINGS.release(buffer.bytes());
    }
    for (TimingBuffer buffer = top; buffer != null; buffer = buffer.below) {
      timings.add(buffer.takeRest());
    }
    TimingBuffer ofNonWorkers = shared.get();
    if (ofNonWorkers != null) {
      ofNonWorkers.copyNewTo(timings);
    }
  }
}

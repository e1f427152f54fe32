package io.poolscope.capture;

import io.poolscope.capture.timing.IdleWorkers;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The workers of one pool object. {@link WorkerTable} adds them, and the collector removes the
 * ended.
 */
public final class PoolWorkers implements IdleWorkers {
  private static final int MAX_LOOKED_AT = 64;

  final ConcurrentLinkedQueue<WorkerCapture> all = new ConcurrentLinkedQueue<>();
  final AtomicLong started = new AtomicLong();
  final AtomicInteger live = new AtomicInteger();

  /** Of a large pool it is assumed, since a hook cannot look at every worker. */
  @Override
  public boolean mayBeAtLeast(long idleWorkers) {
    if (live.get() > MAX_LOOKED_AT) {
      return idleWorkers <= live.get();
    }
    long idle = 0;
    for (WorkerCapture worker : all) {
      if (!worker.isBusy() && ++idle >= idleWorkers) {
        return true;
      }
    }
    return false;
  }

  /** Whether the collector has seen the end of every one. */
  public boolean isEmpty() {
    return all.isEmpty();
  }

  public List<Thread> threads() {
    List<Thread> threads = new ArrayList<>();
    for (WorkerCapture worker : all) {
      Thread thread = worker.thread.get();
      if (thread != null && !worker.ended) {
        threads.add(thread);
      }
    }
    return threads;
  }
}
